//! A tournament's state, and how its organiser starts it and ends it.

use nimatron_protocol::{ErrorCode, Refusal, Status};
use serde::{Deserialize, Serialize};

use super::entrant::Entrant;
use super::entrants::Entrants;
use super::terms::Terms;
use crate::model::{Player, PlayerId, RoomId};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Tournament {
    pub id: RoomId,
    pub terms: Terms,
    pub(super) progress: TournamentProgress,
    pub(super) entrants: Entrants,
}

/// How far a tournament has come.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct TournamentProgress {
    pub stage: Stage,
    pub matches_done: u64,
    /// The maker entered and then withdrew, so a further `resign` may be that one sent again.
    pub maker_withdrew: bool,
    /// In a Swiss tournament: how many rounds have been paired.
    pub round: u64,
    /// The pairs of that round whose matches have yet to begin, the leaders last.
    pub pairs: Vec<[usize; 2]>,
    /// In a timed tournament: for how long it has run. It stands still while the server does.
    pub elapsed_ms: u64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Stage {
    #[default]
    Waiting,
    Playing,
    /// No new match begins.
    Finishing,
    Finished,
    Aborted,
}

impl Stage {
    pub fn is_over(self) -> bool {
        matches!(self, Self::Finished | Self::Aborted)
    }
}

impl Tournament {
    pub fn new(id: RoomId, terms: Terms) -> Self {
        Self { id, terms, progress: TournamentProgress::default(), entrants: Entrants::default() }
    }

    pub fn status(&self) -> Status {
        match self.progress.stage {
            Stage::Waiting => Status::Waiting,
            Stage::Playing | Stage::Finishing => Status::Playing,
            Stage::Finished | Stage::Aborted => Status::Over,
        }
    }

    pub fn is_over(&self) -> bool {
        self.progress.stage.is_over()
    }

    pub fn is_made_by(&self, player: PlayerId) -> bool {
        self.terms.maker.id == player
    }

    pub fn entrant_count(&self) -> usize {
        self.entrants.len()
    }

    /// Every entrant, withdrawn or not.
    pub fn players(&self) -> impl Iterator<Item = &Player> {
        self.entrants.iter().map(|entrant| &entrant.player)
    }

    /// Every player that it names, for bringing their names up to date.
    pub fn players_mut(&mut self) -> impl Iterator<Item = &mut Player> {
        self.entrants.players_mut().chain([&mut self.terms.maker])
    }

    pub(super) fn active_count(&self) -> usize {
        self.entrants.iter().filter(|entrant| entrant.is_active()).count()
    }

    /// Starting again changes nothing, so a retry is safe.
    pub fn start(&mut self, player: PlayerId) -> Result<(), Refusal> {
        // The first release refuses anyone else with `not_seated`, and programs may rely on that.
        self.check_maker(player, "start it")
            .map_err(|refusal| Refusal::new(ErrorCode::NotSeated, refusal.message))?;
        if self.progress.stage != Stage::Waiting {
            return Ok(());
        }
        if self.active_count() < 2 {
            let why = "A tournament needs at least 2 entrants.";
            return Err(Refusal::new(ErrorCode::NotStarted, why));
        }

        // In a round robin, each of those who have been dropped would forfeit a match to everyone.
        if self.terms.format.is_round_robin() {
            for index in self.entrants.filter(Entrant::is_dropped).into_iter().rev() {
                self.entrants.remove(index);
            }
        }
        self.progress.stage = Stage::Playing;
        Ok(())
    }

    /// Lets no new match begin. Finishing again changes nothing.
    pub fn finish(&mut self, player: PlayerId) -> Result<(), Refusal> {
        self.check_maker(player, "finish it")?;
        match self.progress.stage {
            Stage::Waiting => {
                let why =
                    "The tournament has not started, so it has no results. Call it off instead.";
                return Err(Refusal::new(ErrorCode::NotStarted, why));
            }
            Stage::Aborted => return Err(already_over()),
            Stage::Playing => self.progress.stage = Stage::Finishing,
            Stage::Finishing | Stage::Finished => {}
        }
        self.progress.pairs.clear();
        Ok(())
    }

    /// Calling it off again changes nothing.
    pub fn call_off(&mut self, player: PlayerId) -> Result<(), Refusal> {
        self.check_maker(player, "call it off")?;
        if self.progress.stage == Stage::Finished {
            return Err(already_over());
        }
        self.abort();
        Ok(())
    }

    /// Ends it with no winner.
    pub fn abort(&mut self) {
        self.progress.stage = Stage::Aborted;
    }

    pub(super) fn check_maker(&self, player: PlayerId, deed: &str) -> Result<(), Refusal> {
        if self.is_made_by(player) {
            return Ok(());
        }
        let why = format!("Only {}, who made the tournament, can {deed}.", self.terms.maker.name);
        Err(Refusal::new(ErrorCode::NotAllowed, why))
    }
}

pub(super) fn already_over() -> Refusal {
    Refusal::new(ErrorCode::GameOver, "The tournament is over.")
}
