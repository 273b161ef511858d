//! Rated matches. A match is two games, called legs, on one deal, with the seats swapped.
//!
//! A match has no state of its own: its second leg carries the scores of the first. What follows a
//! leg is saved in the same commit as that leg's result, so no crash can come between them.

use nimatron_protocol::{CauseKind, Clock, Position, Reason};

use super::context::Context;
use super::event::{Deserter, Event, MatchResult};
use crate::model::{Leg, Occupant, Player, Record, RoomId, Score, Series, Setup, Table};

/// A match that is to begin.
pub(super) struct NewMatch {
    /// In their order of play in the first leg.
    pub players: [Player; 2],
    pub position: Position,
    pub clock: Clock,
    pub leg: Leg,
    /// The class whose tournament it belongs to. Its matches change no rating.
    pub class: Option<RoomId>,
}

impl NewMatch {
    pub fn first_leg(self, context: &Context) -> Event {
        let seats = self.players.map(Occupant::Player).into();
        let setup = Setup {
            rated: Some(self.leg),
            class: self.class,
            ..Setup::new(self.position, seats, Some(self.clock), context.now.unix_ms)
        };
        Event::BeginGame { setup: Box::new(setup), deserter: None }
    }
}

/// If the game that has ended was a leg, begins the second leg or settles the match.
pub(super) fn game_ended(context: &mut Context, table: &Table) -> Option<Event> {
    let leg = table.setup.rated.as_ref()?;
    let players: Vec<Player> = table.players().cloned().collect();
    let players: [Player; 2] = players.try_into().ok()?;
    let earlier = leg.first.unwrap_or_default();
    let scores = [0, 1].map(|seat| table.seats[seat].score + earlier[seat]);
    let deserter = deserter(context, table);

    if leg.first.is_none() && !table.was_aborted() {
        let setup = second_leg(context, table, players, scores);
        return Some(Event::BeginGame { setup: Box::new(setup), deserter });
    }

    let ids = players.each_ref().map(|player| player.id);
    if is_rated(table, scores) {
        let at_ms = context.now.unix_ms;
        context.output.save(Record::MatchEnded { game: table.id, players, scores, at_ms });
    }
    let result = MatchResult { players: ids, scores, deserter };
    Some(Event::MatchEnded { tournament: leg.tournament?, result })
}

/// Whether a match that has ended with this game changes its players' ratings.
fn is_rated(last: &Table, scores: [Score; 2]) -> bool {
    let was_played = !last.was_aborted() && scores.iter().any(|score| score.moves > 0);
    // An organiser who plays could otherwise take rating from an opponent by dropping them.
    let has_a_drop = last.seats.iter().any(|seat| seat.forfeit == Some(CauseKind::Dropped));
    was_played && !has_a_drop && last.setup.class.is_none()
}

/// The player who has lost this leg while away or without a first move, if one has. Nobody should
/// have to wait for them a second time.
fn deserter(context: &Context, table: &Table) -> Option<Deserter> {
    let loser = table.seats.iter().find(|seat| seat.out.is_some())?;
    let player = loser.occupant.player()?.id;

    // Whoever has withdrawn or been put out resigns the second leg too, with the same cause.
    if let Some(
        CauseKind::Withdrew | CauseKind::Dropped | CauseKind::Removed | CauseKind::Teacher,
    ) = loser.forfeit
    {
        return None;
    }

    // A short clock runs out before the time for a first move does.
    let timed_out_with_no_move = loser.out == Some(Reason::Timeout) && loser.score.moves == 0;
    let made_no_first_move = loser.forfeit == Some(CauseKind::NoFirstMove)
        || (timed_out_with_no_move && table.setup.tournament().is_some());

    if made_no_first_move {
        Some(Deserter { player, cause: Some(CauseKind::NoFirstMove) })
    } else if context.players.is_connected(player) {
        None
    } else {
        Some(Deserter { player, cause: None })
    }
}

fn second_leg(
    context: &Context,
    first: &Table,
    mut players: [Player; 2],
    mut scores: [Score; 2],
) -> Setup {
    players.reverse();
    scores.reverse();
    let seats = players.map(Occupant::Player).into();
    Setup {
        rated: first.setup.rated.clone().map(|leg| Leg { first: Some(scores), ..leg }),
        class: first.setup.class,
        series: Some(Series { previous: first.id, score: scores.map(|score| score.wins).into() }),
        ..Setup::new(first.setup.position.clone(), seats, first.setup.clock, context.now.unix_ms)
    }
}
