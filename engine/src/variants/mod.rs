//! The variants, one to a file. `board.rs` lists them.

pub(crate) mod board;
mod count;
mod fibonacci;
mod greedy;
mod heaps;
mod kayles;
mod moore;
mod nim;
pub(crate) mod presets;
mod subtraction;
mod sum;
mod wythoff;

pub use count::Count;
pub use fibonacci::Fibonacci;
pub use greedy::Greedy;
pub(crate) use heaps::MOST_HEAPS;
pub use kayles::Kayles;
pub use moore::Moore;
pub use nim::Nim;
pub use subtraction::Subtraction;
pub use sum::Sum;
pub use wythoff::Wythoff;
