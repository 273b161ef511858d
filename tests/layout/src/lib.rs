//! Works out which files of a crate import which, so that tests can keep the imports one way.
//!
//! A file imports another when it names an item that the other *defines*, in a `use` or in any
//! other path, and through any number of re-exports. A `mod` line or a `pub use` alone imports
//! nothing, and code under `#[cfg(test)]` is left out. Calling a method imports nothing either,
//! so a type whose `impl` blocks are in several files, as the hub's router is, counts as one.

mod circles;
mod imports;
mod modules;

pub use circles::circles;
pub use imports::{Import, imports};
