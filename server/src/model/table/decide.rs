//! Who may do what at a table. Each command gives events or a refusal, and changes nothing.

use nimatron_protocol::{
    Cause, CauseKind, ErrorCode, Move, OriginKind, Outcome, Reason, Refusal, Status, Strict,
    counted,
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
        let open = self.seats.iter().position(|seat| seat.occupant == Occupant::Open);
        match self.seat_kept_for(player.id).or(open) {
            Some(seat) => Ok(GameEvent::Sat { seat, player: player.clone() }),
            None => Err(self.refusal(ErrorCode::GameFull, "has no open seat")),
        }
    }

    /// Whether a move is a player's own latest one, sent again.
    pub fn is_retry(&self, player: PlayerId, ply: u64, played: &Strict<Move>) -> bool {
        let is_theirs = |&seat: &usize| self.player_for(seat).is_some_and(|one| one.id == player);
        let own_seats = (0..self.seats.len()).filter(is_theirs);
        let mut latest_moves = own_seats.filter_map(|seat| self.seats[seat].latest.as_ref());
        latest_moves.any(|latest| latest.ply == ply && played.get() == Ok(&latest.played))
    }

    /// The event of a move. Once that is applied, ask for [`Table::end_after_move`].
    pub fn play(
        &self,
        seat: usize,
        ply: u64,
        played: &Strict<Move>,
        at: Moment,
    ) -> Result<GameEvent, Refusal> {
        self.check_turn(seat, ply)?;
        let played = played.get()?;
        self.game.check(played)?;
        Ok(GameEvent::Moved { seat, played: played.clone(), spent_ms: at.spent_ms })
    }

    /// The game's end, if this seat has left no legal move or the game has grown too long.
    pub fn end_after_move(&self, seat: usize, at: Moment, most_plies: u64) -> Option<GameEvent> {
        if self.game.is_over() {
            let ending = self.game.position().ending;
            let winners = self.seats_in_play().filter(|&one| ending.is_won(one == seat)).collect();
            Some(ended(winners, Reason::NoMoves, None, at))
        } else if self.ply >= most_plies || self.game.has_outgrown() {
            Some(aborted(CauseKind::TooLong.into(), at))
        } else {
            None
        }
    }

    /// Gives up the game. Before the start, that calls it off or just frees the seat. A maker
    /// without a seat can also call off a game in which only the AI plays.
    ///
    /// With a `forfeit`, the player has not chosen this.
    pub fn resign(
        &self,
        player: PlayerId,
        forfeit: Option<CauseKind>,
        at: Moment,
    ) -> Result<Vec<GameEvent>, Refusal> {
        let is_waiting = self.status() == Status::Waiting;
        let is_maker = self.is_made_by(player);
        let own_seat = self.seat_of(player).or(self.seat_kept_for(player));
        let is_needed_to_start = is_waiting && self.cannot_start_without(player);
        let only_watches_own_game = is_maker && own_seat.is_none() && self.is_left_to_the_ai();
        if is_needed_to_start || only_watches_own_game {
            let chosen = if is_maker { CauseKind::Cancelled } else { CauseKind::Declined };
            return Ok(self.abort(Cause::new(forfeit.unwrap_or(chosen), own_seat), at));
        }

        let seat = self.require_seat(player)?;
        self.check_in_play(seat)?;
        if is_waiting {
            Ok(vec![GameEvent::Stood { seat }])
        } else {
            Ok(self.drop_out(seat, Reason::Resigned, forfeit, at))
        }
    }

    /// Whether the game is being played, and by the AI alone.
    pub fn is_left_to_the_ai(&self) -> bool {
        self.ai_to_move().is_some() && self.players_in_play().next().is_none()
    }

    /// A game needs its maker, and each player for whom it kept a seat.
    fn cannot_start_without(&self, player: PlayerId) -> bool {
        self.is_made_by(player) || self.setup.invited().any(|invited| invited.id == player)
    }

    /// Puts a seat out of the game. The last seat left wins.
    pub fn drop_out(
        &self,
        seat: usize,
        reason: Reason,
        forfeit: Option<CauseKind>,
        at: Moment,
    ) -> Vec<GameEvent> {
        let mut events = vec![GameEvent::Dropped { seat, reason, forfeit, spent_ms: at.spent_ms }];
        let others: Vec<usize> = self.seats_in_play().filter(|&other| other != seat).collect();
        if others.len() == 1 {
            let cause = forfeit.map(|kind| Cause::new(kind, Some(seat)));
            events.push(ended(others, reason, cause, at));
        }
        events
    }

    /// The clock of the seat to move has run out.
    pub fn time_out(&self, at: Moment) -> Vec<GameEvent> {
        self.drop_out(self.mover, Reason::Timeout, None, at)
    }

    /// The seat to move has not made its first move in time.
    pub fn miss_first_move(&self, at: Moment) -> Vec<GameEvent> {
        self.drop_out(self.mover, Reason::Abandoned, Some(CauseKind::NoFirstMove), at)
    }

    /// The seat to move has stayed away. A game that never got going has no winner, unless its
    /// players owed it to a match or a tournament. Nor has one that both its people have left.
    pub fn abandon(&self, at: Moment) -> Vec<GameEvent> {
        let is_unplayed = self.ply == 0 && self.seats_in_play().count() == 2;
        let has_never_come = self.is_on_hold && self.ply < self.seats.len() as u64;
        let never_got_going = is_unplayed || has_never_come;
        if self.is_hot_seat() {
            self.abort(CauseKind::Absent.into(), at)
        } else if never_got_going && self.setup.origin() != OriginKind::Match {
            self.abort(Cause::new(CauseKind::Absent, Some(self.mover)), at)
        } else {
            self.drop_out(self.mover, Reason::Abandoned, None, at)
        }
    }

    /// Ends the game with no winner.
    pub fn abort(&self, cause: Cause, at: Moment) -> Vec<GameEvent> {
        vec![aborted(cause, at)]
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
        if self.setup.task.is_some() {
            return Err(Refusal::new(ErrorCode::NotAllowed, "To try again, go back to the task."));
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
            class: self.setup.class,
            series: Some(Series { previous: self.id, score }),
            ..Setup::new(self.setup.position.clone(), seats, self.setup.clock, unix_ms)
        })
    }

    /// The seat that a player acts for, or the refusal for one who has none.
    pub fn require_seat(&self, player: PlayerId) -> Result<usize, Refusal> {
        self.acting_seat_of(player).ok_or_else(|| {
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
            let why = format!(
                "has had {}, but your move was chosen after {}",
                counted(self.ply, "move"),
                counted(ply, "move")
            );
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

    fn refusal(&self, code: ErrorCode, why: &str) -> Refusal {
        Refusal::new(code, format!("Game {} {why}.", self.code))
    }
}

fn aborted(cause: Cause, at: Moment) -> GameEvent {
    ended(Vec::new(), Reason::Aborted, Some(cause), at)
}

fn ended(winners: Vec<usize>, reason: Reason, cause: Option<Cause>, at: Moment) -> GameEvent {
    let result = Outcome::builder().winners(winners).reason(reason).build();
    GameEvent::Ended { result, cause, at_ms: at.unix_ms }
}
