//! The board of each variant, and their well-known games. The crate's root has the same names.

// Each variant has a file of its own, and a line in `board.rs`.
mod board;
mod count;
mod fibonacci;
mod greedy;
mod heaps;
mod kayles;
mod moore;
mod nim;
mod octal;
mod pins;
mod presets;
mod subtraction;
mod sum;
mod wythoff;

pub(crate) use board::no_such_variant;
pub use board::{Board, Sum};
pub use count::Count;
pub use fibonacci::Fibonacci;
pub use greedy::Greedy;
pub(crate) use heaps::MOST_HEAPS;
pub use kayles::Kayles;
pub use moore::Moore;
pub use nim::Nim;
pub use octal::Octal;
pub use presets::Preset;
pub use subtraction::Subtraction;
pub use wythoff::Wythoff;
