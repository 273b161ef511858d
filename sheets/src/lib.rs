//! The files that people bring, as they really save or type them, and the CSV that they take away.
//!
//! ```
//! let saved = "Class 4b;;\r\nSurname;First name;Email\r\nAdler;Zoë;z@example.org\r\n";
//! assert_eq!(nimatron_sheets::read_roster(saved)?, ["Zoë Adler"]);
//! # Ok::<(), nimatron_sheets::Unreadable>(())
//! ```

mod lines;
mod positions;
mod roster;
mod rows;
mod text;
mod write;

pub use positions::{Cases, Entry, Positions, Written, read_heaps, read_positions, read_takes};
pub use roster::read_roster;
pub use text::{Unreadable, decode_whole, decoded};
pub use write::{BYTE_ORDER_MARK, CsvWriter, csv_text};
