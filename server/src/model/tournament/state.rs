//! A tournament's state, and who may enter, leave, start or stop it.

use nimatron_protocol::{Clock, Ending, ErrorCode, Refusal, Status};
use serde::{Deserialize, Serialize};

use super::entrant::Entrant;
use crate::model::{Player, PlayerId, RequestKind, RetryKey, RoomId};

pub(crate) const MAX_ENTRANTS: usize = 40;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Tournament {
    pub id: RoomId,
    pub terms: Terms,
    pub(super) stage: Stage,
    /// In order of entry.
    pub(super) entrants: Vec<Entrant>,
    pub(super) matches_done: u64,
    /// The maker entered and then withdrew, so a further `resign` may be that one sent again.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    maker_withdrew: bool,
}

/// What the maker chose.
#[serde_with::skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Terms {
    pub name: String,
    pub maker: Player,
    pub nonce: Option<u64>,
    /// The class whose pupils alone may enter.
    pub class: Option<RoomId>,
    pub variant: String,
    /// Without one, it is drawn with each deal.
    pub ending: Option<Ending>,
    pub clock: Clock,
    /// How many times each pair meets.
    pub cycles: u64,
    /// How many matches an entrant may be in at a time.
    pub at_once: u64,
    /// Decides the deals.
    pub seed: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Stage {
    Waiting,
    Playing,
    Finished,
    Aborted,
}

impl Terms {
    /// How to recognise a request for this tournament that is sent again.
    pub fn retry_key(&self) -> Option<RetryKey> {
        Some(RetryKey { request: RequestKind::Organise, player: self.maker.id, nonce: self.nonce? })
    }
}

impl Tournament {
    pub fn new(id: RoomId, terms: Terms) -> Self {
        Self {
            id,
            terms,
            stage: Stage::Waiting,
            entrants: Vec::new(),
            matches_done: 0,
            maker_withdrew: false,
        }
    }

    pub fn status(&self) -> Status {
        match self.stage {
            Stage::Waiting => Status::Waiting,
            Stage::Playing => Status::Playing,
            Stage::Finished | Stage::Aborted => Status::Over,
        }
    }

    pub fn is_over(&self) -> bool {
        self.status() == Status::Over
    }

    /// Every player that it names, for bringing their names up to date.
    pub fn players_mut(&mut self) -> impl Iterator<Item = &mut Player> {
        let entrants = self.entrants.iter_mut().map(|entrant| &mut entrant.player);
        entrants.chain([&mut self.terms.maker])
    }

    pub fn is_made_by(&self, player: PlayerId) -> bool {
        self.terms.maker.id == player
    }

    /// Every entrant, withdrawn or not.
    pub fn players(&self) -> impl Iterator<Item = &Player> {
        self.entrants.iter().map(|entrant| &entrant.player)
    }

    /// Whether this player has entered, and not withdrawn.
    pub fn has_entrant(&self, player: PlayerId) -> bool {
        self.index_of(player).is_some_and(|index| !self.entrants[index].withdrawn)
    }

    pub(super) fn index_of(&self, player: PlayerId) -> Option<usize> {
        self.entrants.iter().position(|entrant| entrant.player.id == player)
    }

    /// Enters a player. One who has withdrawn comes back, for the matches that have not come up.
    pub fn enter(&mut self, player: &Player) -> Result<(), Refusal> {
        if let Some(index) = self.index_of(player.id) {
            if !self.is_over() {
                self.entrants[index].withdrawn = false;
            }
            return Ok(());
        }

        let refuse =
            |why: &str| Refusal::new(ErrorCode::GameFull, format!("The tournament {why}."));
        match self.stage {
            Stage::Finished | Stage::Aborted => Err(refuse("is over")),
            Stage::Playing => Err(refuse("has started; you can still watch it")),
            Stage::Waiting if self.entrants.len() == MAX_ENTRANTS => {
                Err(refuse(&format!("has its {MAX_ENTRANTS} entrants")))
            }
            Stage::Waiting => {
                self.entrants.push(Entrant::new(player.clone()));
                Ok(())
            }
        }
    }

    /// An entrant withdraws. Before the start, a maker who never entered calls the tournament off.
    pub fn resign(&mut self, player: PlayerId) -> Result<(), Refusal> {
        if self.index_of(player).is_some() {
            if self.is_over() {
                return Err(already_over());
            }
            self.withdraw(player);
        } else if self.stage == Stage::Waiting && self.is_made_by(player) {
            if !self.maker_withdrew {
                self.abort();
            }
        } else {
            return Err(Refusal::new(ErrorCode::NotSeated, "You are not in that tournament."));
        }
        Ok(())
    }

    /// Before the start an entrant leaves the list. After it, they forfeit each match that comes up.
    pub fn withdraw(&mut self, player: PlayerId) {
        let Some(index) = self.index_of(player) else { return };
        if self.stage == Stage::Waiting {
            self.entrants.remove(index);
            self.maker_withdrew |= self.is_made_by(player);
        } else {
            self.entrants[index].withdrawn = true;
        }
    }

    /// Starting again changes nothing, so a retry is safe.
    pub fn start(&mut self, player: PlayerId) -> Result<(), Refusal> {
        self.check_maker(player, "start it")?;
        if self.stage != Stage::Waiting {
            return Ok(());
        }
        let count = self.entrants.len();
        if count < 2 {
            let why = "A tournament needs at least 2 entrants.";
            return Err(Refusal::new(ErrorCode::NotStarted, why));
        }

        for entrant in &mut self.entrants {
            entrant.against = vec![0; count];
        }
        self.stage = Stage::Playing;
        Ok(())
    }

    /// Only before the start, or a maker could void a rated match that they are losing. Calling it
    /// off again changes nothing, so a retry is safe.
    pub fn call_off(&mut self, player: PlayerId) -> Result<(), Refusal> {
        self.check_maker(player, "call it off")?;
        match self.stage {
            Stage::Waiting | Stage::Aborted => {
                self.abort();
                Ok(())
            }
            Stage::Playing => {
                let why = "The tournament has started, so only the server's host can stop it.";
                Err(Refusal::new(ErrorCode::NotAllowed, why))
            }
            Stage::Finished => Err(already_over()),
        }
    }

    /// Ends it with the standings as they are.
    pub fn abort(&mut self) {
        self.stage = Stage::Aborted;
    }

    fn check_maker(&self, player: PlayerId, deed: &str) -> Result<(), Refusal> {
        if self.is_made_by(player) {
            return Ok(());
        }
        let why = format!("Only {}, who made the tournament, can {deed}.", self.terms.maker.name);
        Err(Refusal::new(ErrorCode::NotSeated, why))
    }
}

fn already_over() -> Refusal {
    Refusal::new(ErrorCode::GameOver, "The tournament is over.")
}
