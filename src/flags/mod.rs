//! Flags that several commands share.

mod connection;
mod data;
mod display;
mod game;
mod program;
mod variables;
mod variants;

pub use connection::{Connection, parse_code};
pub use data::Data;
pub use display::{Display, Mode};
pub use game::{Game, parse_position};
pub use program::Timeout;
pub use variables::with_variables;
pub use variants::{parse_variant, parse_variants};
