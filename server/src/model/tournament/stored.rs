//! A tournament as it goes to the store and comes back.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::entrant::Entrant;
use super::entrants::Entrants;
use super::state::{Tournament, TournamentProgress};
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
        self.progress.stage.is_over()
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
        self.head = later.head;
        self.entrant_count = later.entrant_count;
        self.entrants.extend(later.entrants);
        self.entrants.retain(|&index, _| index < later.entrant_count);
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
