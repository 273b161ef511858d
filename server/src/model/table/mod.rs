//! A table is one game with its seats, clocks and result. The engine knows the rules of the game,
//! and the table knows who may do what.
//!
//! A table changes in two steps. A method in `decide.rs` turns a command into events or a refusal,
//! and changes nothing. Then [`Table::apply`] turns each event into new state. Live play and
//! recovery from the store use the same `apply`.

mod decide;
mod event;
mod footprint;
mod score;
mod setup;
mod snapshot;
mod state;
mod summary;
mod view;

pub(crate) use decide::Moment;
pub(crate) use event::GameEvent;
pub(crate) use footprint::Footprint;
pub(crate) use score::Score;
pub(crate) use setup::{Leg, Occupant, Series, Setup};
pub(crate) use snapshot::{DueSnapshot, SNAPSHOT_INTERVAL};
pub(crate) use state::{Inconsistent, JUDGING_STEPS, SeatState, Table};
pub(crate) use summary::Summary;
