//! A tournament: who has entered, which match is next, and the scores so far.
//!
//! Whatever derives `Serialize` here is a stored format.

mod entrant;
mod entrants;
mod entry;
mod estimate;
mod export;
mod matches;
mod outlook;
mod plan;
mod ranking;
mod round_robin;
mod schedule;
mod state;
mod stored;
mod swiss;
mod swiss_round;
mod terms;
#[cfg(test)]
mod tests;
mod timed;
mod view;
mod whereabouts;

pub(crate) use entrant::{Absence, Entrant};
pub(crate) use matches::{PAIRINGS_AT_A_TIME, Pairing};
pub(crate) use plan::plan;
pub(crate) use ranking::{Ranking, STANDINGS_A_PAGE};
pub(crate) use state::Tournament;
pub(crate) use stored::{TournamentChange, TournamentHead};
pub(crate) use terms::{Deals, Format, Terms, USUAL_CLOCK};
#[cfg(test)]
pub(crate) use tests::AllHere;
pub(crate) use whereabouts::Whereabouts;
