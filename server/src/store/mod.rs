//! The store, in SQLite. All SQL is in this folder.
//!
//! There is one [`Store`], which writes, and any number of [`Reader`]s. Neither knows the hub: a
//! job's result goes back with the ticket that the job came with.

mod backup;
mod commit;
mod error;
mod games;
mod history;
mod journal;
mod open;
mod players;
mod ratings;
mod reader;
mod retry_keys;
mod rooms;
mod schema;
mod sweep;
#[cfg(test)]
mod tests;
mod tournaments;

pub use backup::backup;
pub(crate) use commit::Store;
pub use error::StoreError;
pub(crate) use reader::Reader;
pub use schema::STORE_VERSION;
