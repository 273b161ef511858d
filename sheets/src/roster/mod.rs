//! Lists of pupils: a name to a line, or a table with a row for each pupil.

mod headings;
mod reader;
mod titles;

pub use reader::read_roster;
