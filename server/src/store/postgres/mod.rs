//! The store in a PostgreSQL database, which also decides which node leads.

mod backend;
mod election;
mod failure;
pub(super) mod schema;
mod session;
mod value;

pub(super) use backend::Postgres;
pub(super) use election::try_lock;
pub(crate) use election::{Candidate, ElectionOutcome, Leader};
pub(super) use session::Role;
