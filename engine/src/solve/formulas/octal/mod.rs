//! The Grundy values of single rows in a take-and-break game.

mod cache;
mod period;
mod recurrence;
mod table;

pub(crate) use cache::row_values;
pub(crate) use table::RowValues;
