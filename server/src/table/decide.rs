//! Who may do what at a table. Each command gives events or a refusal, and changes nothing.

use nimatron_protocol::{Ending, ErrorCode, Move, Outcome, Reason, Refusal, Status, Strict};

use super::{Event, Occupant, Series, Setup, Table};
use crate::identity::{Player, PlayerId};

/// When a command comes.
#[derive(Clone, Copy, Default)]
pub(crate) struct Moment {
    /// The time that the seat to move has used on this turn.
    pub spent_ms: u64,
    pub unix_ms: u64,
}

impl Table {
    /// No events for a player who is seated already.
    pub fn join(&self, player: &Player) -> Result<Vec<Event>, Refusal> {
        if self.seat_of(player.id).is_some() {
            return Ok(Vec::new());
        }
        let find = |wanted: Occupant| self.places.iter().position(|place| place.occupant == wanted);
        let seat = find(Occupant::Kept(player.clone())).or_else(|| find(Occupant::Open));
        let why = if self.result.is_some() { "is over" } else { "has no open seat" };
        match seat.filter(|_| self.status() == Status::Waiting) {
            Some(seat) => Ok(vec![Event::Sat { seat, player: player.clone() }]),
            None => Err(self.refusal(ErrorCode::GameFull, why)),
        }
    }

    /// No events for a seat's own latest move, sent again.
    pub fn play(
        &self,
        seat: usize,
        ply: u64,
        played: &Strict<Move>,
        at: Moment,
        most_plies: u64,
    ) -> Result<Vec<Event>, Refusal> {
        let place = &self.places[seat];
        if place.latest.as_ref().is_some_and(|(was, made)| *was == ply && played.get() == Ok(made))
        {
            return Ok(Vec::new());
        }
        self.check_turn(seat, ply)?;
        let played = played.get()?;
        let mut after = self.game.clone();
        after.play(played)?;
        let mut events = vec![Event::Moved { seat, played: played.clone(), spent_ms: at.spent_ms }];
        if after.is_over() {
            let last_wins = after.position().ending == Ending::Normal;
            let winners = self.in_play().filter(|&other| (other == seat) == last_wins);
            events.push(ended(winners.collect(), Reason::NoMoves, at));
        } else if self.ply + 1 >= most_plies || after.has_outgrown() {
            events.push(ended(Vec::new(), Reason::Aborted, at));
        }
        Ok(events)
    }

    /// Before the start, the maker or an invited player calls the game off; others just get up.
    pub fn resign(&self, player: PlayerId, at: Moment) -> Result<Vec<Event>, Refusal> {
        let waiting = self.status() == Status::Waiting;
        let invited = self.invited().any(|invited| invited.id == player);
        if waiting && (invited || self.setup.series.is_some() && self.seat_of(player).is_some())
            || waiting && self.is_made_by(player)
        {
            return Ok(self.abort(at));
        }
        let seat = self.seated(player)?;
        self.check_in_play(seat)?;
        Ok(if waiting {
            vec![Event::Stood { seat }]
        } else {
            self.drop_out(seat, Reason::Resigned, at)
        })
    }

    /// Puts a seat out. The last seat left wins.
    pub fn drop_out(&self, seat: usize, reason: Reason, at: Moment) -> Vec<Event> {
        let left: Vec<usize> = self.in_play().filter(|&other| other != seat).collect();
        let mut events = vec![Event::Dropped { seat, reason, spent_ms: at.spent_ms }];
        if left.len() == 1 {
            events.push(ended(left, reason, at));
        }
        events
    }

    /// The seat to move has stayed away. A game that never got going has no winner, unless it was
    /// owed to a match or a tournament.
    pub fn abandon(&self, at: Moment) -> Vec<Event> {
        let owed = self
            .setup
            .rated
            .as_ref()
            .is_some_and(|leg| leg.tournament.is_some() || leg.first.is_some());
        if self.ply == 0 && self.in_play().count() == 2 && !owed {
            self.abort(at)
        } else {
            self.drop_out(self.turn, Reason::Abandoned, at)
        }
    }

    /// Notes help from the coach. All that a seat has between two of its moves counts once.
    pub fn hinted(&self, seat: usize, at: Moment) -> Vec<Event> {
        let place = &self.places[seat];
        let moved_at = place.latest.as_ref().map(|&(ply, _)| ply);
        let counted =
            place.hinted_at.is_some_and(|ply| moved_at.is_none_or(|moved_at| ply > moved_at));
        Vec::from_iter((!counted).then_some(Event::Hinted { seat, spent_ms: at.spent_ms }))
    }

    /// Checks that it is this seat's turn.
    pub fn check_turn(&self, seat: usize, ply: u64) -> Result<(), Refusal> {
        if self.status() == Status::Waiting {
            return Err(self.refusal(ErrorCode::NotStarted, "is still waiting for players"));
        }
        self.check_in_play(seat)?;
        if ply != self.ply {
            let why = format!("is at ply {}, and this move answers ply {ply}", self.ply);
            return Err(self.refusal(ErrorCode::StalePly, &why));
        }
        if seat != self.turn {
            return Err(Refusal::new(ErrorCode::NotYourTurn, "It is not your turn."));
        }
        Ok(())
    }

    pub fn abort(&self, at: Moment) -> Vec<Event> {
        vec![ended(Vec::new(), Reason::Aborted, at)]
    }

    /// The same game again, with each seat one place earlier and the others' seats kept for them.
    pub fn rematch(&self, asker: &Player, unix_ms: u64) -> Result<Setup, Refusal> {
        self.seated(asker.id)?;
        let Some(result) = &self.result else {
            return Err(self.refusal(ErrorCode::NotOver, "has not ended yet"));
        };
        let again = |occupant: &Occupant| match occupant {
            Occupant::Player(player) if player.id != asker.id => Occupant::Kept(player.clone()),
            other => other.clone(),
        };
        let wins = |seat: usize| {
            let before = self.setup.series.as_ref().and_then(|series| series.score.get(seat));
            before.unwrap_or(&0) + u64::from(result.winners.contains(&seat))
        };
        let order = (1..self.places.len()).chain([0]);
        let seats = order.clone().map(|seat| again(&self.places[seat].occupant)).collect();
        Ok(Setup {
            maker: Some(asker.clone()),
            unsolved: self.setup.unsolved,
            series: Some(Series { previous: self.id, score: order.map(wins).collect() }),
            ..Setup::new(self.setup.position.clone(), seats, self.setup.clock, unix_ms)
        })
    }

    /// The player's seat, or `not_seated`.
    pub fn seated(&self, player: PlayerId) -> Result<usize, Refusal> {
        self.seat_of(player).ok_or_else(|| {
            Refusal::new(ErrorCode::NotSeated, format!("You have no seat in game {}.", self.code))
        })
    }

    fn check_in_play(&self, seat: usize) -> Result<(), Refusal> {
        if self.result.is_some() {
            Err(self.refusal(ErrorCode::GameOver, "is over"))
        } else if self.places[seat].out.is_some() {
            Err(self.refusal(ErrorCode::GameOver, "goes on without you"))
        } else {
            Ok(())
        }
    }

    fn refusal(&self, code: ErrorCode, why: &str) -> Refusal {
        Refusal::new(code, format!("Game {} {why}.", self.code))
    }
}

fn ended(winners: Vec<usize>, reason: Reason, at: Moment) -> Event {
    Event::Ended {
        result: Outcome::builder().winners(winners).reason(reason).build(),
        at_ms: at.unix_ms,
    }
}
