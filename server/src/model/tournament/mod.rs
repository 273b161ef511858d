//! A tournament: who has entered, which match is next, and the scores so far.
//!
//! A tournament is saved whole at each change, so the shapes here are a stored format.

mod entrant;
mod round_robin;
mod schedule;
mod state;
mod view;

pub(crate) use round_robin::{PAIRINGS_AT_A_TIME, Pairing};
pub(crate) use state::{MAX_ENTRANTS, Terms, Tournament};
