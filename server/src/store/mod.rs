//! The store, in SQLite. All SQL is in this folder.
//!
//! There is one [`Store`], which writes, and any number of [`Reader`]s. Neither knows the hub: a
//! job's result goes back with the ticket that the job came with.

mod backup;
mod busy;
mod check;
mod classes;
mod commit;
mod database;
mod devices;
mod error;
mod games;
mod history;
mod jobs;
mod journal;
mod log;
mod matches;
mod open;
mod players;
mod profiles;
mod progress;
mod ranks;
mod ratings;
mod reader;
mod replay;
mod retry_keys;
mod reviews;
mod rooms;
mod runs;
mod saved_sets;
mod schema;
mod snapshots;
mod sweep;
#[cfg(test)]
mod tests;
mod tournaments;

pub use backup::backup;
pub(crate) use classes::tasks::StoredTask;
pub(crate) use commit::Store;
pub use error::StoreError;
pub(crate) use games::Turn;
pub(crate) use reader::Reader;
pub(crate) use reviews::{Judged, Judgement, Verdict};
pub use schema::STORE_VERSION;
