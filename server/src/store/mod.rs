//! The store. All SQL is in this folder.
//!
//! There is one [`Store`], which writes, and any number of [`Reader`]s. Neither knows the hub: a
//! job's result goes back with the ticket that the job came with.
//!
//! What is stored, and the SQL for it, is written once. It reaches SQLite (`sqlite/`) or PostgreSQL
//! (`postgres/`) through the trait in `backend.rs`.

mod backend;
mod classes;
mod commit;
mod connection;
mod copy;
mod database;
mod devices;
mod error;
mod folder_lock;
#[cfg(test)]
mod for_tests;
mod games;
mod history;
mod jobs;
mod join;
mod journal;
mod loaded;
mod matches;
mod players;
mod postgres;
mod profiles;
mod progress;
mod ranks;
mod ratings;
mod reader;
mod registration;
mod replay;
mod retry_keys;
mod reviews;
mod rooms;
mod runs;
mod saved_sets;
mod snapshots;
mod sqlite;
mod sweep;
#[cfg(test)]
mod tests;
mod tournaments;
mod value;
mod version;

pub(crate) use classes::tasks::StoredTask;
pub(crate) use commit::Store;
pub use copy::{Copied, backup_database, migrate};
pub use error::StoreError;
pub(crate) use folder_lock::lock_folder;
pub(crate) use games::Turn;
pub(crate) use postgres::{Candidate, ElectionOutcome, Leader};
pub(crate) use reader::Reader;
pub(crate) use reviews::{Judged, Judgement, Verdict};
pub use sqlite::backup;
pub use version::STORE_VERSION;
