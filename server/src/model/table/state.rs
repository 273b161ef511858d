//! A table's state, and how events change it.

use nimatron_engine::{Budget, Game};
use nimatron_protocol::{Cause, CauseKind, Level, MAX_NUMBER, Move, Outcome, Reason, Status};
use smallvec::SmallVec;

use super::{Footprint, GameEvent, Occupant, Score, Setup};
use crate::model::{Codes, Player, PlayerId, RoomId};

/// The games of matches are small, and far less than this judges any move of theirs.
pub(crate) const JUDGING_STEPS: u64 = 100_000;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Table {
    pub id: RoomId,
    pub code: String,
    pub setup: Setup,
    /// In the order of play. Two are kept inline, which saves each move a cache miss.
    pub seats: SmallVec<[SeatState; 2]>,
    pub game: Game,
    pub ply: u64,
    pub result: Option<Outcome>,
    pub cause: Option<Cause>,
    /// It began while a player was away. Until all are here at once, no clock runs, and nobody
    /// loses by their absence.
    pub is_on_hold: bool,
    /// How many events have been applied, which is the number of the next.
    pub event_count: u64,
    /// The time that hints and pauses have charged since the latest move.
    pub turn_ms: u64,
    pub footprint: Footprint,
    pub(super) title: String,
    pub(super) rules: String,
    pub(super) goal: String,
    /// The seat whose turn it is, or would be if the game were being played.
    pub(super) mover: usize,
}

/// A seat's part in the game so far.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct SeatState {
    pub occupant: Occupant,
    /// Why the seat is out of the game, if it is.
    pub out: Option<Reason>,
    pub forfeit: Option<CauseKind>,
    /// The time left, not counting a turn in progress. It is zero in an untimed game.
    pub clock_ms: u64,
    pub score: Score,
    /// On how many turns the seat had the coach's help.
    pub hints: u64,
    /// Whether it has had help since its latest move.
    pub(super) has_had_help: bool,
    pub(super) latest: Option<LatestMove>,
}

/// A seat's latest move, and the ply that it answered.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct LatestMove {
    pub ply: u64,
    pub played: Move,
}

/// Why a list of events does not make a game.
pub(crate) type Inconsistent = Box<dyn std::error::Error + Send + Sync>;

impl Table {
    /// The table after its `Created` event.
    pub fn new(id: RoomId, codes: &Codes, setup: Setup) -> Result<Self, Inconsistent> {
        let game = Game::start(setup.position.clone(), setup.seats.len())?;
        let new_seat = |occupant: &Occupant| SeatState {
            occupant: occupant.clone(),
            out: None,
            forfeit: None,
            clock_ms: setup.clock.map_or(0, |clock| clock.initial_ms),
            score: Score::default(),
            hints: 0,
            has_had_help: false,
            latest: None,
        };
        let seats = setup.seats.iter().map(new_seat).collect();

        Ok(Self {
            id,
            code: codes.code(id),
            footprint: Footprint::of(&game, setup.seats.len()),
            setup,
            seats,
            ply: 0,
            result: None,
            cause: None,
            is_on_hold: false,
            event_count: 1,
            turn_ms: 0,
            title: game.title(),
            rules: game.rules_text(),
            goal: game.goal_text(),
            game,
            mover: 0,
        })
    }

    pub fn apply(&mut self, event: &GameEvent) -> Result<(), Inconsistent> {
        match event {
            GameEvent::Created(_) => return Err("it is created twice".into()),
            GameEvent::Sat { seat, player } => {
                self.seat_mut(*seat)?.occupant = Occupant::Player(player.clone());
            }
            GameEvent::Stood { seat } => self.seat_mut(*seat)?.occupant = Occupant::Open,
            GameEvent::Held => self.is_on_hold = true,
            GameEvent::Released => self.is_on_hold = false,
            GameEvent::Moved { seat, played, spent_ms } => {
                self.apply_move(*seat, played, *spent_ms)?;
            }
            GameEvent::Dropped { seat, reason, forfeit, spent_ms } => {
                self.charge_mover(*spent_ms);
                let dropped = self.seat_mut(*seat)?;
                dropped.out = Some(*reason);
                dropped.forfeit = *forfeit;
                if self.mover == *seat {
                    self.pass_turn();
                }
            }
            GameEvent::Hinted { seat, spent_ms } => {
                self.charge_mover(*spent_ms);
                self.turn_ms += spent_ms;
                let helped = self.seat_mut(*seat)?;
                helped.hints += 1;
                helped.has_had_help = true;
            }
            GameEvent::Paused { spent_ms } => {
                self.charge_mover(*spent_ms);
                self.turn_ms += spent_ms;
            }
            GameEvent::Ended { result, cause, .. } => {
                for &seat in &result.winners {
                    self.seat_mut(seat)?.score.wins = 1;
                }
                self.result = Some(result.clone());
                self.cause = *cause;
            }
        }
        self.event_count += 1;
        Ok(())
    }

    fn apply_move(
        &mut self,
        seat: usize,
        played: &Move,
        spent_ms: u64,
    ) -> Result<(), Inconsistent> {
        if self.turn() != Some(seat) {
            return Err("a move is out of turn".into());
        }
        if self.setup.rated.is_some() {
            let mark = self.game.judge(played, 2, &mut Budget::new(JUDGING_STEPS));
            self.seats[seat].score.accuracy.count(mark);
        }
        self.game.play(played)?;
        self.charge_mover(spent_ms);

        let running_clock = self.setup.clock.filter(|_| !self.is_on_hold);
        let increment_ms = running_clock.map_or(0, |clock| clock.increment_ms);
        let mover = &mut self.seats[seat];
        mover.clock_ms = MAX_NUMBER.min(mover.clock_ms + increment_ms);
        mover.latest = Some(LatestMove { ply: self.ply, played: played.clone() });
        mover.has_had_help = false;
        mover.score.moves += 1;

        self.ply += 1;
        self.turn_ms = 0;
        self.pass_turn();
        Ok(())
    }

    fn seat_mut(&mut self, seat: usize) -> Result<&mut SeatState, Inconsistent> {
        self.seats.get_mut(seat).ok_or_else(|| "it names a seat that is not there".into())
    }

    fn charge_mover(&mut self, spent_ms: u64) {
        let mover = &mut self.seats[self.mover];
        mover.clock_ms = mover.clock_ms.saturating_sub(spent_ms);
        mover.score.time_ms += spent_ms;
    }

    fn pass_turn(&mut self) {
        let count = self.seats.len();
        let mut following = (1..=count).map(|step| (self.mover + step) % count);
        if let Some(next) = following.find(|&seat| self.is_in_play(seat)) {
            self.mover = next;
        }
    }

    /// The game as it was before the first move.
    pub fn starting_game(&self) -> Game {
        Game::new(self.setup.position.clone()).expect("the table was made from this position")
    }

    pub fn status(&self) -> Status {
        if self.result.is_some() {
            Status::Over
        } else if self.seats.iter().any(|seat| seat.occupant.is_open()) {
            Status::Waiting
        } else {
            Status::Playing
        }
    }

    /// The seat that is open or kept, if there is only one.
    pub fn last_free_seat(&self) -> Option<&Occupant> {
        let mut free = self.seats.iter().map(|seat| &seat.occupant).filter(|one| one.is_open());
        let first = free.next();
        if free.next().is_some() { None } else { first }
    }

    pub fn was_aborted(&self) -> bool {
        self.result.as_ref().is_some_and(|result| result.reason == Reason::Aborted)
    }

    /// The seat to move, if the game is being played.
    pub fn turn(&self) -> Option<usize> {
        (self.status() == Status::Playing).then_some(self.mover)
    }

    /// The level of the AI that is to move, if one is.
    pub fn ai_to_move(&self) -> Option<Level> {
        match self.seats[self.turn()?].occupant {
            Occupant::Ai(level) => Some(level),
            _ => None,
        }
    }

    /// The player who is to move, if one is.
    pub fn player_to_move(&self) -> Option<&Player> {
        self.player_for(self.turn()?)
    }

    /// The player whose connections move for a seat.
    pub fn player_for(&self, seat: usize) -> Option<&Player> {
        match &self.seats[seat].occupant {
            Occupant::HotSeat => self.setup.maker.as_ref(),
            occupant => occupant.player(),
        }
    }

    /// Whether a seat is not out of the game.
    pub fn is_in_play(&self, seat: usize) -> bool {
        self.seats[seat].out.is_none()
    }

    pub fn seats_in_play(&self) -> impl Iterator<Item = usize> {
        (0..self.seats.len()).filter(|&seat| self.is_in_play(seat))
    }

    /// The seated players, in the order of play.
    pub fn players(&self) -> impl Iterator<Item = &Player> {
        self.seats.iter().filter_map(|seat| seat.occupant.player())
    }

    /// The seated players who are not out of the game.
    pub fn players_in_play(&self) -> impl Iterator<Item = &Player> {
        self.seats_in_play().filter_map(|seat| self.seats[seat].occupant.player())
    }

    /// The players for whom seats are still kept.
    pub fn invited(&self) -> impl Iterator<Item = &Player> {
        self.seats.iter().filter_map(|seat| seat.occupant.invited())
    }

    pub fn seat_of(&self, id: PlayerId) -> Option<usize> {
        let is_theirs = |seat: &SeatState| seat.occupant.player().is_some_and(|one| one.id == id);
        self.seats.iter().position(is_theirs)
    }

    /// The seat that a player acts for now. That is their own, unless they share a device and it is
    /// the other person's turn.
    pub fn acting_seat_of(&self, id: PlayerId) -> Option<usize> {
        let own = self.seat_of(id)?;
        Some(self.turn().filter(|_| self.is_hot_seat()).unwrap_or(own))
    }

    /// Whether the maker's device moves for both seats.
    pub fn is_hot_seat(&self) -> bool {
        self.seats.iter().any(|seat| matches!(seat.occupant, Occupant::HotSeat))
    }

    /// The seat that is still kept for a player.
    pub fn seat_kept_for(&self, id: PlayerId) -> Option<usize> {
        let is_theirs = |seat: &SeatState| seat.occupant.invited().is_some_and(|one| one.id == id);
        self.seats.iter().position(is_theirs)
    }

    /// Every player that it names, for bringing their names up to date.
    pub fn players_mut(&mut self) -> impl Iterator<Item = &mut Player> {
        let seated = self.seats.iter_mut().filter_map(|seat| seat.occupant.named_mut());
        self.setup.players_mut().chain(seated)
    }

    pub fn is_made_by(&self, id: PlayerId) -> bool {
        self.setup.maker.as_ref().is_some_and(|maker| maker.id == id)
    }
}
