//! What is kept of a finished game for lists. This is a stored format.

use nimatron_protocol::{Cause, Clock, Ending, Outcome};
use serde::{Deserialize, Serialize};

use super::{Occupant, Table};
use crate::model::{PlayerId, RoomId};

/// Enough of a finished game to list it in a history, without replaying it.
#[serde_with::skip_serializing_none]
#[derive(Serialize, Deserialize)]
pub(crate) struct Summary {
    pub title: String,
    pub variant: String,
    pub ending: Ending,
    pub seats: Vec<Occupant>,
    pub clock: Option<Clock>,
    pub ply: u64,
    pub result: Outcome,
    pub cause: Option<Cause>,
    /// The game that it is a rematch of, or its match's first leg.
    pub previous: Option<RoomId>,
    pub tournament: Option<RoomId>,
    pub class: Option<RoomId>,
}

impl Summary {
    /// A game has a summary once it has ended.
    pub fn of(table: &Table) -> Option<Self> {
        Some(Self {
            result: table.result.clone()?,
            cause: table.cause,
            previous: table.setup.previous(),
            tournament: table.setup.tournament(),
            class: table.setup.class,
            title: table.title.clone(),
            variant: table.setup.position.board.variant().into(),
            ending: table.setup.position.ending,
            seats: table.seats.iter().map(|seat| seat.occupant.clone()).collect(),
            clock: table.setup.clock,
            ply: table.ply,
        })
    }

    pub fn players(&self) -> impl Iterator<Item = PlayerId> {
        self.seats.iter().filter_map(Occupant::player).map(|player| player.id)
    }

    /// The winner and the loser, if it was a game between just two players and one of them won.
    pub fn winner_and_loser(&self) -> Option<(PlayerId, PlayerId)> {
        let [Occupant::Player(first), Occupant::Player(second)] = &self.seats[..] else {
            return None;
        };
        match self.result.winners[..] {
            [0] => Some((first.id, second.id)),
            [1] => Some((second.id, first.id)),
            _ => None,
        }
    }

    /// Whether anyone moved or won.
    pub fn was_played(&self) -> bool {
        self.ply > 0 || !self.result.winners.is_empty()
    }
}
