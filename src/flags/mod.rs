//! Flags that several commands share.

mod connection;
mod data;
mod display;
mod export;
mod game;
mod program;
mod submissions;
mod variables;
mod variants;

pub use connection::{Connection, parse_code};
pub use data::Data;
pub use display::{Display, Mode};
pub use export::{Export, Form};
pub use game::{Game, parse_position};
pub use program::{CommandLine, Timeout, parse_timeout};
pub use submissions::Submissions;
pub use variables::with_variables;
pub use variants::{parse_variant, parse_variants};
