//! Lists of positions: as lines of JSON, as the sizes of their heaps, or as a judge's cases.

mod cases;
mod columns;
mod headings;
mod reader;
mod sizes;
mod written;

pub use cases::Cases;
pub use reader::{Positions, read_positions};
pub use sizes::{read_heaps, read_takes};
pub use written::{Entry, Written};
