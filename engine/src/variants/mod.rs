//! The variants, one to a file. `board.rs` lists them, and `presets.rs` has their usual games.

mod board;
mod count;
mod fibonacci;
mod greedy;
mod heaps;
mod kayles;
mod moore;
mod nim;
mod presets;
mod subtraction;
mod sum;
mod wythoff;

pub(crate) use board::no_such_variant;
pub use board::{Board, Sum};
pub use count::Count;
pub use fibonacci::Fibonacci;
pub use greedy::Greedy;
pub use kayles::Kayles;
pub use moore::Moore;
pub use nim::Nim;
pub use presets::Preset;
pub use subtraction::Subtraction;
pub use wythoff::Wythoff;
