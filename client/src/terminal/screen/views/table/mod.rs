//! A game, played or watched.

mod draw;
mod keys;
mod log;
mod seats;
mod state;
mod view;
mod waiting;
mod watchers;

pub use state::TableView;
