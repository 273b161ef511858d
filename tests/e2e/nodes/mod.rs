//! Several nodes on one database. Each test starts a PostgreSQL of its own, so all are ignored
//! unless asked for.

mod compose;
mod faults;
mod moving;
mod one_server;
mod rig;
mod wrong_database;
