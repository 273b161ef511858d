//! Rated matches. A match is two games, called legs, on one deal, with the seats swapped.
//!
//! A match has no state of its own: its second leg carries the scores of the first. What follows a
//! leg is saved in the same commit as that leg's result, so no crash can come between them.

use nimatron_protocol::{Clock, Ending, Position};
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

use super::context::Context;
use super::event::{Event, MatchResult};
use crate::model::{Leg, Occupant, Player, PlayerId, Record, RoomId, Score, Series, Setup, Table};

pub(super) const USUAL_CLOCK: Clock = Clock { initial_ms: 180_000, increment_ms: 2000 };

/// A match that is to begin.
pub(super) struct NewMatch<'a> {
    /// In their order of play in the first leg.
    pub players: [Player; 2],
    /// One of the engine's variants.
    pub variant: &'a str,
    /// Without one, it is drawn from the seed.
    pub ending: Option<Ending>,
    /// Decides the deal.
    pub seed: u64,
    pub clock: Clock,
    pub tournament: Option<RoomId>,
    /// The class whose tournament that is. Its matches change no rating.
    pub class: Option<RoomId>,
}

impl NewMatch<'_> {
    pub fn first_leg(self, context: &Context) -> Event {
        let position = self.deal();
        let seats = self.players.map(Occupant::Player).into();
        let setup = Setup {
            rated: Some(Leg { tournament: self.tournament, first: None }),
            class: self.class,
            ..Setup::new(position, seats, Some(self.clock), context.now.unix_ms)
        };
        Event::BeginGame { setup: Box::new(setup), deserter: None }
    }

    fn deal(&self) -> Position {
        let mut rng = StdRng::seed_from_u64(self.seed);
        let drawn = if rng.random() { Ending::Normal } else { Ending::Misere };
        Position::deal(self.variant, self.ending.unwrap_or(drawn), &mut rng).unwrap_or_default()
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
    let is_rated = !table.was_aborted() && scores.iter().any(|score| score.moves > 0);
    if is_rated && table.setup.class.is_none() {
        let at_ms = context.now.unix_ms;
        context.output.save(Record::MatchEnded { game: table.id, players, scores, at_ms });
    }
    let result = MatchResult { players: ids, scores, deserter };
    Some(Event::MatchEnded { tournament: leg.tournament?, result })
}

/// The player who lost while they were away. Nobody should have to wait for them a second time.
fn deserter(context: &Context, table: &Table) -> Option<PlayerId> {
    let losers = table.seats.iter().filter(|seat| seat.out.is_some());
    let mut losers = losers.filter_map(|seat| seat.occupant.player()).map(|player| player.id);
    losers.find(|&player| !context.players.is_connected(player))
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
        rated: Some(Leg { tournament: first.setup.tournament(), first: Some(scores) }),
        class: first.setup.class,
        series: Some(Series { previous: first.id, score: scores.map(|score| score.wins).into() }),
        ..Setup::new(first.setup.position.clone(), seats, first.setup.clock, context.now.unix_ms)
    }
}
