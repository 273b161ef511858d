//! The players: they put a load on a subject, and check all that it sends.

pub mod innocents;
mod script;
pub mod simul;
pub mod table;
pub mod tasks;

pub use script::Receiver;
pub use simul::Simul;
pub use table::Table;
