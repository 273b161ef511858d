//! One game's state, and how events change it.
//!
//! [`decide`] turns a command into events or a refusal; [`Table::apply`] turns an event into new
//! state. Live play and recovery use the same `apply`.

mod decide;
mod event;
mod view;

use nimatron_engine::{Budget, Game};
use nimatron_protocol::{Level, Move, Outcome, Reason, Status};

pub(crate) use decide::Moment;
pub(crate) use event::{Event, Leg, Occupant, Score, Series, Setup};

use crate::codes::{Codes, GameId};
use crate::identity::{Player, PlayerId};

/// Rated deals are small, and far less than this judges any move of theirs.
const JUDGING_STEPS: u64 = 100_000;

/// A welcome sends all of a player's states at once, and they must fit in an outbox. So a game counts
/// again for each time that its state is this large.
const USUAL_STATE_BYTES: usize = 24 * 1024;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Table {
    pub id: GameId,
    pub code: String,
    pub setup: Setup,
    pub places: Vec<Place>,
    pub game: Game,
    pub ply: u64,
    pub result: Option<Outcome>,
    /// How many events have been applied, which numbers the next.
    pub events: u64,
    /// Fixed by the starting position.
    pub title: String,
    /// How many games this counts as, among those of a player.
    pub weight: usize,
    rules: String,
    goal: String,
    turn: usize,
}

/// A seat's part in the game so far.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Place {
    pub occupant: Occupant,
    pub out: Option<Reason>,
    /// The time left, not counting a turn in progress. Zero in an untimed game.
    pub clock_ms: u64,
    pub score: Score,
    /// On how many turns the seat had help, and the ply of the latest.
    pub hints: u64,
    hinted_at: Option<u64>,
    /// The seat's latest move, and the ply that it answered.
    latest: Option<(u64, Move)>,
}

/// Why saved events do not make a game.
pub(crate) type Inconsistent = Box<dyn std::error::Error + Send + Sync>;

impl Table {
    pub fn new(id: GameId, codes: &Codes, setup: Setup) -> Result<Self, Inconsistent> {
        let game = Game::start(setup.position.clone(), setup.seats.len())?;
        let clock_ms = setup.clock.map_or(0, |clock| clock.initial_ms);
        let place = |occupant: &Occupant| Place {
            occupant: occupant.clone(),
            out: None,
            clock_ms,
            latest: None,
            score: Score::default(),
            hints: 0,
            hinted_at: None,
        };
        let rules = game.rules_text();
        let state_bytes = 2 * serde_json::to_vec(&setup.position)?.len() + rules.len();
        Ok(Self {
            id,
            weight: 1 + state_bytes / USUAL_STATE_BYTES,
            code: codes.code(id),
            places: setup.seats.iter().map(place).collect(),
            setup,
            title: game.title(),
            rules,
            goal: game.goal_text(),
            game,
            ply: 0,
            result: None,
            events: 1,
            turn: 0,
        })
    }

    pub fn apply(&mut self, event: &Event) -> Result<(), Inconsistent> {
        match event {
            Event::Created(_) => return Err("it is created twice".into()),
            Event::Sat { seat, player } => {
                self.place(*seat)?.occupant = Occupant::Player(player.clone());
            }
            Event::Stood { seat } => self.place(*seat)?.occupant = Occupant::Open,
            Event::Moved { seat, played, spent_ms } => {
                if self.turn() != Some(*seat) {
                    return Err("a move is out of turn".into());
                }
                if self.setup.rated.is_some() {
                    let mark = self.game.judge(played, 2, &mut Budget::new(JUDGING_STEPS));
                    self.places[*seat].score.accuracy.count(mark);
                }
                self.game.play(played)?;
                self.charge(*spent_ms);
                let place = &mut self.places[*seat];
                place.clock_ms += self.setup.clock.map_or(0, |clock| clock.increment_ms);
                place.clock_ms = place.clock_ms.min(nimatron_protocol::MAX_NUMBER);
                place.latest = Some((self.ply, played.clone()));
                place.score.moves += 1;
                self.ply += 1;
                self.pass_turn();
            }
            Event::Dropped { seat, reason, spent_ms } => {
                self.charge(*spent_ms);
                self.place(*seat)?.out = Some(*reason);
                if self.turn == *seat {
                    self.pass_turn();
                }
            }
            Event::Hinted { seat, spent_ms } => {
                self.charge(*spent_ms);
                let ply = self.ply;
                let place = self.place(*seat)?;
                (place.hints, place.hinted_at) = (place.hints + 1, Some(ply));
            }
            Event::Paused { spent_ms } => self.charge(*spent_ms),
            Event::Ended { result, .. } => {
                for &seat in &result.winners {
                    self.place(seat)?.score.wins = 1;
                }
                self.result = Some(result.clone());
            }
        }
        self.events += 1;
        Ok(())
    }

    fn place(&mut self, seat: usize) -> Result<&mut Place, Inconsistent> {
        self.places.get_mut(seat).ok_or_else(|| "it names a seat that is not there".into())
    }

    fn charge(&mut self, spent_ms: u64) {
        let place = &mut self.places[self.turn];
        place.clock_ms = place.clock_ms.saturating_sub(spent_ms);
        place.score.time_ms += spent_ms;
    }

    fn pass_turn(&mut self) {
        let count = self.places.len();
        let mut after = (1..=count).map(|step| (self.turn + step) % count);
        self.turn = after.find(|&seat| self.places[seat].out.is_none()).unwrap_or(self.turn);
    }

    pub fn status(&self) -> Status {
        let is_open = |place: &Place| matches!(place.occupant, Occupant::Open | Occupant::Kept(_));
        if self.result.is_some() {
            Status::Over
        } else if self.places.iter().any(is_open) {
            Status::Waiting
        } else {
            Status::Playing
        }
    }

    /// The seat to move, if the game is being played.
    pub fn turn(&self) -> Option<usize> {
        (self.status() == Status::Playing).then_some(self.turn)
    }

    /// The level of the AI that is to move, if one is.
    pub fn ai_to_move(&self) -> Option<Level> {
        match self.places[self.turn()?].occupant {
            Occupant::Ai(level) => Some(level),
            _ => None,
        }
    }

    /// The seats that are not out.
    pub fn in_play(&self) -> impl Iterator<Item = usize> {
        (0..self.places.len()).filter(|&seat| self.places[seat].out.is_none())
    }

    /// The seated players, with their seats.
    pub fn players(&self) -> impl Iterator<Item = (usize, &Player)> {
        self.places
            .iter()
            .enumerate()
            .filter_map(|(seat, place)| Some((seat, place.occupant.player()?)))
    }

    /// The players for whom seats are kept.
    pub fn invited(&self) -> impl Iterator<Item = &Player> {
        self.places.iter().filter_map(|place| place.occupant.invited())
    }

    pub fn seat_of(&self, id: PlayerId) -> Option<usize> {
        self.players().find(|(_, player)| player.id == id).map(|(seat, _)| seat)
    }

    pub fn is_made_by(&self, id: PlayerId) -> bool {
        self.setup.maker.as_ref().is_some_and(|maker| maker.id == id)
    }
}
