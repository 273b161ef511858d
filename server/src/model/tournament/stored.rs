//! A tournament as it goes to the store and comes back.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::entrant::Entrant;
use super::entrants::Entrants;
use super::state::{Stage, Tournament, TournamentProgress};
use super::terms::Terms;
use crate::model::RoomId;

/// All of a tournament but its entrants.
#[derive(Serialize, Deserialize)]
pub(crate) struct TournamentHead {
    pub id: RoomId,
    pub terms: Terms,
    #[serde(flatten)]
    progress: TournamentProgress,
}

impl TournamentHead {
    pub fn is_over(&self) -> bool {
        matches!(self.progress.stage, Stage::Finished | Stage::Aborted)
    }
}

/// What must be saved of a tournament. A match's result changes two entrants of up to a thousand.
pub(crate) struct TournamentChange {
    pub head: TournamentHead,
    pub entrant_count: usize,
    /// The entrants who have changed, by their indexes.
    pub entrants: BTreeMap<usize, Entrant>,
}

impl TournamentChange {
    /// Becomes the one change that does the work of this one and a later one.
    pub fn absorb(&mut self, later: Self) {
        let earlier = std::mem::replace(self, later);
        let later_entrants = std::mem::replace(&mut self.entrants, earlier.entrants);
        self.entrants.extend(later_entrants);
        self.entrants.split_off(&self.entrant_count);
    }
}

impl Tournament {
    pub fn from_store(head: TournamentHead, entrants: Vec<Entrant>) -> Self {
        let TournamentHead { id, terms, progress } = head;
        Self { id, terms, progress, entrants: Entrants::saved(entrants) }
    }

    /// What has changed since the last call.
    pub fn take_change(&mut self) -> TournamentChange {
        TournamentChange {
            head: TournamentHead {
                id: self.id,
                terms: self.terms.clone(),
                progress: self.progress.clone(),
            },
            entrant_count: self.entrants.len(),
            entrants: self.entrants.take_unsaved(),
        }
    }
}
