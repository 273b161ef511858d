//! Who may do what at a table. Each command gives events or a refusal, and changes nothing.

use nimatron_protocol::{
    Ending, ErrorCode, Move, OriginKind, Outcome, Reason, Refusal, Status, Strict,
};

use super::{GameEvent, Occupant, Series, Setup, Table};
use crate::model::{Player, PlayerId};

/// When a command comes.
#[derive(Clone, Copy)]
pub(crate) struct Moment {
    /// The time that the seat to move has used since its clock was last charged.
    pub spent_ms: u64,
    pub unix_ms: u64,
}

impl Table {
    /// Seats a player who has no seat yet: in the one that is kept for them, or the first open one.
    pub fn join(&self, player: &Player) -> Result<GameEvent, Refusal> {
        if self.result.is_some() {
            return Err(self.refusal(ErrorCode::GameFull, "is over"));
        }
        let find = |wanted: Occupant| self.seats.iter().position(|seat| seat.occupant == wanted);
        match find(Occupant::Kept(player.clone())).or_else(|| find(Occupant::Open)) {
            Some(seat) => Ok(GameEvent::Sat { seat, player: player.clone() }),
            None => Err(self.refusal(ErrorCode::GameFull, "has no open seat")),
        }
    }

    /// Whether a move is the seat's own latest one, sent again.
    pub fn is_retry(&self, seat: usize, ply: u64, played: &Strict<Move>) -> bool {
        let latest = self.seats[seat].latest.as_ref();
        latest.is_some_and(|latest| latest.ply == ply && played.get() == Ok(&latest.played))
    }

    /// Plays a move. It ends the game if it leaves no other, or if the game has grown too long.
    pub fn play(
        &self,
        seat: usize,
        ply: u64,
        played: &Strict<Move>,
        at: Moment,
        most_plies: u64,
    ) -> Result<Vec<GameEvent>, Refusal> {
        self.check_turn(seat, ply)?;
        let played = played.get()?;
        let mut after = self.game.clone();
        after.play(played)?;

        let moved = GameEvent::Moved { seat, played: played.clone(), spent_ms: at.spent_ms };
        let mut events = vec![moved];
        if after.is_over() {
            let winners = if after.position().ending == Ending::Normal {
                vec![seat]
            } else {
                self.others_in_play(seat)
            };
            events.push(ended(winners, Reason::NoMoves, at));
        } else if self.ply + 1 >= most_plies || after.has_outgrown() {
            events.extend(self.abort(at));
        }
        Ok(events)
    }

    /// Gives up the game. Before the start, that calls it off or just frees the seat. A maker
    /// without a seat can also call off a game in which only the AI plays.
    pub fn resign(&self, player: PlayerId, at: Moment) -> Result<Vec<GameEvent>, Refusal> {
        let is_waiting = self.status() == Status::Waiting;
        if is_waiting && self.cannot_start_without(player) {
            return Ok(self.abort(at));
        }
        if self.is_left_to_the_ai() && self.is_made_by(player) && self.seat_of(player).is_none() {
            return Ok(self.abort(at));
        }

        let seat = self.require_seat(player)?;
        self.check_in_play(seat)?;
        if is_waiting {
            Ok(vec![GameEvent::Stood { seat }])
        } else {
            Ok(self.drop_out(seat, Reason::Resigned, at))
        }
    }

    /// Whether the game is being played, and by the AI alone.
    pub fn is_left_to_the_ai(&self) -> bool {
        self.ai_to_move().is_some() && self.players_in_play().next().is_none()
    }

    /// A game needs its maker, and a rematch needs each player of the game before.
    fn cannot_start_without(&self, player: PlayerId) -> bool {
        let is_invited = self.invited().any(|invited| invited.id == player);
        let has_accepted = self.setup.series.is_some() && self.seat_of(player).is_some();
        self.is_made_by(player) || is_invited || has_accepted
    }

    /// Puts a seat out of the game. The last seat left wins.
    pub fn drop_out(&self, seat: usize, reason: Reason, at: Moment) -> Vec<GameEvent> {
        let mut events = vec![GameEvent::Dropped { seat, reason, spent_ms: at.spent_ms }];
        let others = self.others_in_play(seat);
        if others.len() == 1 {
            events.push(ended(others, reason, at));
        }
        events
    }

    /// The clock of the seat to move has run out.
    pub fn time_out(&self, at: Moment) -> Vec<GameEvent> {
        self.drop_out(self.mover, Reason::Timeout, at)
    }

    /// The seat to move has stayed away. A game that never got going has no winner, unless its
    /// players owed it to a match or a tournament.
    pub fn abandon(&self, at: Moment) -> Vec<GameEvent> {
        let never_got_going = self.ply == 0 && self.seats_in_play().count() == 2;
        if never_got_going && self.setup.origin() != OriginKind::Match {
            self.abort(at)
        } else {
            self.drop_out(self.mover, Reason::Abandoned, at)
        }
    }

    /// Ends the game with no winner.
    pub fn abort(&self, at: Moment) -> Vec<GameEvent> {
        vec![ended(Vec::new(), Reason::Aborted, at)]
    }

    /// Notes help from the coach. All the help that a seat has between two moves counts once.
    pub fn note_help(&self, seat: usize, at: Moment) -> Option<GameEvent> {
        let is_counted = self.seats[seat].has_had_help;
        (!is_counted).then_some(GameEvent::Hinted { seat, spent_ms: at.spent_ms })
    }

    /// The same game again, with each player one seat earlier and the others' seats kept for them.
    pub fn rematch(
        &self,
        maker: &Player,
        nonce: Option<u64>,
        unix_ms: u64,
    ) -> Result<Setup, Refusal> {
        self.require_seat(maker.id)?;
        if self.result.is_none() {
            return Err(self.not_over());
        }

        let mut seats = Vec::new();
        let mut score = Vec::new();
        for (seat, state) in self.seats.iter().enumerate() {
            seats.push(match &state.occupant {
                Occupant::Player(player) if player.id != maker.id => Occupant::Kept(player.clone()),
                other => other.clone(),
            });
            let earlier_wins = self.setup.series.as_ref().and_then(|series| series.score.get(seat));
            score.push(earlier_wins.unwrap_or(&0) + state.score.wins);
        }
        seats.rotate_left(1);
        score.rotate_left(1);

        Ok(Setup {
            maker: Some(maker.clone()),
            nonce,
            unlisted: self.setup.unlisted,
            unsolved: self.setup.unsolved,
            series: Some(Series { previous: self.id, score }),
            ..Setup::new(self.setup.position.clone(), seats, self.setup.clock, unix_ms)
        })
    }

    /// The player's seat, or the refusal for one who has none.
    pub fn require_seat(&self, player: PlayerId) -> Result<usize, Refusal> {
        self.seat_of(player).ok_or_else(|| {
            Refusal::new(ErrorCode::NotSeated, format!("You have no seat in game {}.", self.code))
        })
    }

    /// Checks that this seat is to move, at this ply.
    pub fn check_turn(&self, seat: usize, ply: u64) -> Result<(), Refusal> {
        if self.status() == Status::Waiting {
            return Err(self.refusal(ErrorCode::NotStarted, "is still waiting for players"));
        }
        self.check_in_play(seat)?;
        if ply != self.ply {
            let why = format!("is at ply {}, and this move answers ply {ply}", self.ply);
            return Err(self.refusal(ErrorCode::StalePly, &why));
        }
        if seat != self.mover {
            return Err(Refusal::new(ErrorCode::NotYourTurn, "It is not your turn."));
        }
        Ok(())
    }

    /// The refusal of something that needs the game to have ended.
    pub fn not_over(&self) -> Refusal {
        self.refusal(ErrorCode::NotOver, "has not ended yet")
    }

    fn check_in_play(&self, seat: usize) -> Result<(), Refusal> {
        if self.result.is_some() {
            Err(self.refusal(ErrorCode::GameOver, "is over"))
        } else if !self.is_in_play(seat) {
            Err(self.refusal(ErrorCode::GameOver, "goes on without you"))
        } else {
            Ok(())
        }
    }

    fn others_in_play(&self, seat: usize) -> Vec<usize> {
        self.seats_in_play().filter(|&other| other != seat).collect()
    }

    fn refusal(&self, code: ErrorCode, why: &str) -> Refusal {
        Refusal::new(code, format!("Game {} {why}.", self.code))
    }
}

fn ended(winners: Vec<usize>, reason: Reason, at: Moment) -> GameEvent {
    let result = Outcome::builder().winners(winners).reason(reason).build();
    GameEvent::Ended { result, at_ms: at.unix_ms }
}
