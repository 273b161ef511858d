//! Rated matches: one deal, played from both seats.
//!
//! The second game, the ratings and the tournament's next matches are all recorded along with the
//! result that calls for them, so no crash can come between.

use nimatron_protocol::{Clock, Ending, Position, Reason};
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

use super::Hub;
use crate::codes::GameId;
use crate::identity::Player;
use crate::store::Record;
use crate::table::{Leg, Occupant, Score, Series, Setup, Table};

pub(super) const USUAL_CLOCK: Clock = Clock { initial_ms: 180_000, increment_ms: 2000 };

/// What a match is played on.
pub(super) struct Deal<'a> {
    pub variant: &'a str,
    /// Without one, it is drawn from the seed.
    pub ending: Option<Ending>,
    pub seed: u64,
}

impl Deal<'_> {
    /// `None` if there is no such variant.
    pub fn position(&self) -> Option<Position> {
        let mut rng = StdRng::seed_from_u64(self.seed);
        let drawn = if rng.random() { Ending::Normal } else { Ending::Misere };
        Position::deal(self.variant, self.ending.unwrap_or(drawn), &mut rng).ok()
    }
}

/// What a finished rated game leaves to be done.
pub(super) struct Sequel {
    id: GameId,
    leg: Leg,
    position: Position,
    clock: Option<Clock>,
    players: [Player; 2],
    /// For the match so far.
    scores: [Score; 2],
    aborted: bool,
    /// The seat that lost by staying away, or ran out of time while away.
    deserter: Option<usize>,
}

impl Hub {
    pub(super) fn begin_match(
        &mut self,
        players: [Player; 2],
        deal: &Deal,
        clock: Clock,
        tournament: Option<GameId>,
    ) {
        let seats = players.map(Occupant::Player).into();
        let id = self.open_table(Setup {
            rated: Some(Leg { tournament, first: None }),
            ..Setup::new(deal.position().unwrap_or_default(), seats, Some(clock), self.now.unix_ms)
        });
        self.tell_state(id, None);
    }

    /// `None` unless the game, which has just ended, was rated.
    pub(super) fn sequel(&self, table: &Table) -> Option<Sequel> {
        let (leg, result) = (table.setup.rated.clone()?, table.result.as_ref()?);
        let players: Vec<Player> = table.players().map(|(_, player)| player.clone()).collect();
        let players: [Player; 2] = players.try_into().ok()?;
        let is_away = |seat: usize| self.members[&players[seat].id].conns.is_empty();
        let deserter = (0..2).find(|&seat| table.places[seat].out.is_some() && is_away(seat));
        Some(Sequel {
            id: table.id,
            scores: [0, 1]
                .map(|seat| table.places[seat].score + leg.first.unwrap_or_default()[seat]),
            leg,
            position: table.setup.position.clone(),
            clock: table.setup.clock,
            players,
            aborted: result.reason == Reason::Aborted,
            deserter,
        })
    }

    pub(super) fn follow_up(&mut self, sequel: Sequel) {
        if sequel.leg.first.is_none() && !sequel.aborted {
            return self.second_game(sequel);
        }
        let Sequel { players, scores, .. } = sequel;
        if !sequel.aborted && scores.iter().any(|score| score.moves > 0) {
            self.out.records.push(Record::Rated {
                players: players.clone(),
                scores,
                at_ms: self.now.unix_ms,
            });
        }
        if let Some(id) = sequel.leg.tournament {
            let deserter = sequel.deserter.map(|seat| players[seat].id);
            self.match_ended(id, players.map(|player| player.id), scores, deserter);
        }
    }

    fn second_game(&mut self, first: Sequel) {
        let ([one, other], scores) = (first.players, [first.scores[1], first.scores[0]]);
        let seats = vec![Occupant::Player(other), Occupant::Player(one)];
        let id = self.open_table(Setup {
            rated: Some(Leg { first: Some(scores), ..first.leg }),
            series: Some(Series {
                previous: first.id,
                score: scores.map(|score| score.wins).into(),
            }),
            ..Setup::new(first.position, seats, first.clock, self.now.unix_ms)
        });
        self.tell_state(id, None);
        // Nobody should have to wait a second time for one who has gone.
        if let Some(seat) = first.deserter {
            let events =
                self.tables[&id].table.drop_out(1 - seat, Reason::Abandoned, self.moment(id));
            self.record(id, events, None);
        }
    }
}
