//! A round robin: who has entered, which match is next, and the scores so far.
//!
//! Rounds have no common start: a match begins as soon as it is the next one of both its players.
//! A tournament is saved whole at each change, so these shapes are a stored format.

mod schedule;
mod view;

use nimatron_engine::Accuracy;
use nimatron_protocol::{Clock, Ending, ErrorCode, Refusal, Status};
use serde::{Deserialize, Serialize};

use crate::codes::GameId;
use crate::identity::{Player, PlayerId};
use crate::table::Score;

pub(crate) const MAX_ENTRANTS: usize = 40;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Tournament {
    /// From the same counter as the games', so that no code names both.
    pub id: GameId,
    pub terms: Terms,
    pub stage: Stage,
    entrants: Vec<Entrant>,
    matches_done: u64,
}

/// What the maker chose.
#[serde_with::skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Terms {
    pub name: String,
    pub maker: Player,
    pub nonce: Option<u64>,
    pub variant: String,
    pub ending: Option<Ending>,
    pub clock: Clock,
    pub cycles: u64,
    pub at_once: u64,
    pub seed: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Stage {
    Waiting,
    Playing,
    Finished,
    Aborted,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Entrant {
    player: Player,
    withdrawn: bool,
    /// The first round that they have not begun.
    round: u64,
    /// Their matches in progress.
    busy: u64,
    /// Points against each entrant, in order of entry.
    against: Vec<u64>,
    won: u64,
    drawn: u64,
    lost: u64,
    accuracy: Accuracy,
    time_ms: u64,
}

/// A match to begin.
pub(crate) struct Pairing {
    pub players: [Player; 2],
    pub round: u64,
}

impl Tournament {
    pub fn new(id: GameId, terms: Terms) -> Self {
        Self { id, terms, stage: Stage::Waiting, entrants: Vec::new(), matches_done: 0 }
    }

    pub fn status(&self) -> Status {
        match self.stage {
            Stage::Waiting => Status::Waiting,
            Stage::Playing => Status::Playing,
            Stage::Finished | Stage::Aborted => Status::Over,
        }
    }

    pub fn players(&self) -> impl Iterator<Item = &Player> {
        self.entrants.iter().map(|entrant| &entrant.player)
    }

    /// Whether this player has entered, and not withdrawn.
    pub fn has(&self, player: PlayerId) -> bool {
        self.place(player).is_some_and(|place| !self.entrants[place].withdrawn)
    }

    fn place(&self, player: PlayerId) -> Option<usize> {
        self.entrants.iter().position(|entrant| entrant.player.id == player)
    }

    /// One who has withdrawn may come back, for the matches that have not come up yet.
    pub fn enter(&mut self, player: &Player) -> Result<(), Refusal> {
        let full =
            |why: &str| Err(Refusal::new(ErrorCode::GameFull, format!("The tournament {why}.")));
        match (self.place(player.id), self.status()) {
            (Some(_), Status::Over) => {}
            (Some(place), _) => self.entrants[place].withdrawn = false,
            (None, Status::Over) => return full("is over"),
            (None, Status::Playing) => return full("has started; you can still watch it"),
            _ if self.entrants.len() == MAX_ENTRANTS => {
                return full(&format!("has its {MAX_ENTRANTS} entrants"));
            }
            _ => self.entrants.push(Entrant {
                player: player.clone(),
                withdrawn: false,
                round: 0,
                busy: 0,
                against: Vec::new(),
                won: 0,
                drawn: 0,
                lost: 0,
                accuracy: Accuracy::default(),
                time_ms: 0,
            }),
        }
        Ok(())
    }

    /// Before the start, a maker who has not entered calls the tournament off.
    pub fn withdraw(&mut self, player: PlayerId) -> Result<(), Refusal> {
        match (self.place(player), self.stage) {
            (Some(place), Stage::Waiting) => drop(self.entrants.remove(place)),
            (Some(place), Stage::Playing) => self.entrants[place].withdrawn = true,
            (Some(_), _) => {
                return Err(Refusal::new(ErrorCode::GameOver, "The tournament is over."));
            }
            (None, Stage::Waiting) if self.terms.maker.id == player => self.stage = Stage::Aborted,
            (None, _) => {
                return Err(Refusal::new(ErrorCode::NotSeated, "You are not in that tournament."));
            }
        }
        Ok(())
    }

    /// Starting again changes nothing, so a retry is safe.
    pub fn start(&mut self, player: PlayerId) -> Result<(), Refusal> {
        let count = self.entrants.len();
        if self.terms.maker.id != player {
            let why =
                format!("Only {}, who made the tournament, can start it.", self.terms.maker.name);
            return Err(Refusal::new(ErrorCode::NotSeated, why));
        }
        if self.stage == Stage::Waiting {
            if count < 2 {
                return Err(Refusal::new(
                    ErrorCode::NotStarted,
                    "A tournament needs at least 2 entrants.",
                ));
            }
            self.entrants.iter_mut().for_each(|entrant| entrant.against = vec![0; count]);
            self.stage = Stage::Playing;
        }
        Ok(())
    }

    fn matches(&self) -> u64 {
        let count = self.entrants.len() as u64;
        count * count.saturating_sub(1) / 2 * self.terms.cycles
    }

    /// Settles the byes and forfeits that have come up, and returns the matches that can begin.
    pub fn advance(&mut self) -> Vec<Pairing> {
        let (mut pairings, mut moved_on) = (Vec::new(), self.stage == Stage::Playing);
        while std::mem::take(&mut moved_on) {
            for place in 0..self.entrants.len() {
                moved_on |= self.step(place, &mut pairings);
            }
        }
        if self.stage == Stage::Playing && self.matches_done == self.matches() {
            self.stage = Stage::Finished;
        }
        pairings
    }

    /// Takes an entrant into their next round, if it can.
    fn step(&mut self, place: usize, pairings: &mut Vec<Pairing>) -> bool {
        let (count, round) = (self.entrants.len(), self.entrants[place].round);
        let is_ready =
            |entrant: &Entrant| entrant.round == round && entrant.busy < self.terms.at_once;
        if round == schedule::rounds(count) * self.terms.cycles || !is_ready(&self.entrants[place])
        {
            return false;
        }
        let Some(other) = schedule::opponent(count, round, place) else {
            self.entrants[place].round += 1;
            return true;
        };
        if !is_ready(&self.entrants[other]) {
            return false;
        }
        let pair = [place.min(other), place.max(other)];
        for place in pair {
            self.entrants[place].round += 1;
            self.entrants[place].busy += 1;
        }
        let present = pair.map(|place| !self.entrants[place].withdrawn);
        if present == [true; 2] {
            pairings.push(Pairing {
                players: pair.map(|place| self.entrants[place].player.clone()),
                round,
            });
        } else {
            self.settle(
                pair,
                present.map(|present| Score { wins: 2 * u64::from(present), ..Score::default() }),
            );
        }
        true
    }

    /// Takes in the result of a match.
    pub fn report(&mut self, players: [PlayerId; 2], scores: [Score; 2]) {
        if let [Some(one), Some(other)] = players.map(|player| self.place(player)) {
            self.settle([one, other], scores);
        }
    }

    fn settle(&mut self, pair: [usize; 2], scores: [Score; 2]) {
        self.matches_done += 1;
        for (side, opposite) in [(0, 1), (1, 0)] {
            let (entrant, score) = (&mut self.entrants[pair[side]], scores[side]);
            entrant.busy -= 1;
            entrant.against[pair[opposite]] += score.wins;
            entrant.accuracy += score.accuracy;
            entrant.time_ms += score.time_ms;
            match score.wins.cmp(&scores[opposite].wins) {
                std::cmp::Ordering::Greater => entrant.won += 1,
                std::cmp::Ordering::Equal if score.wins > 0 => entrant.drawn += 1,
                _ => entrant.lost += 1,
            }
        }
    }
}
