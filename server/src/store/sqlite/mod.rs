//! The store in one SQLite file, which needs no set-up.

mod backend;
mod backup;
mod busy;
mod check;
pub(super) mod log;
pub(super) mod open;
mod schema;

#[cfg(test)]
pub(super) use backend::Sqlite;
pub use backup::backup;
pub(super) use backup::write_whole;
