//! A tournament in the protocol's terms.

use nimatron_protocol::{Message, Standing, TournamentListing};

use super::entrant::Entrant;
use super::state::{Stage, Tournament};
use crate::model::Codes;

impl Tournament {
    /// The `tournament` message. `playing` has the codes of its games in progress.
    pub fn message(&self, codes: &Codes, playing: Vec<String>) -> Message {
        let view = nimatron_protocol::Tournament::builder()
            .tournament(codes.code(self.id))
            .name(&self.terms.name)
            .maker(&self.terms.maker.name)
            .maybe_class(self.terms.class.map(|class| codes.code(class)))
            .status(self.status())
            .aborted(self.stage == Stage::Aborted)
            .variant(&self.terms.variant)
            .maybe_ending(self.terms.ending)
            .clock(self.terms.clock)
            .matches(self.match_count())
            .matches_done(self.matches_done)
            .standings(self.standings())
            .playing(playing)
            .build();
        Message::Tournament(Box::new(view))
    }

    /// The tournament as the lobby lists it.
    pub fn listing(&self, codes: &Codes) -> TournamentListing {
        TournamentListing::builder()
            .tournament(codes.code(self.id))
            .name(&self.terms.name)
            .status(self.status())
            .entrants(self.entrants.len())
            .build()
    }

    fn standings(&self) -> Vec<Standing> {
        let mut order: Vec<usize> = (0..self.entrants.len()).collect();
        order.sort_by(|&one, &other| self.entrants[one].standing_order(&self.entrants[other]));
        order.iter().map(|&index| self.standing(&self.entrants[index], &order)).collect()
    }

    /// `order` has each entrant's index, from the leader down.
    fn standing(&self, entrant: &Entrant, order: &[usize]) -> Standing {
        let ahead = self.entrants.iter().filter(|other| other.standing_order(entrant).is_lt());
        let against = order.iter().map(|&other| entrant.against.get(other).copied().unwrap_or(0));
        Standing::builder()
            .rank(ahead.count() as u64 + 1)
            .name(&entrant.player.name)
            .kind(entrant.player.kind())
            .points(entrant.points())
            .won(entrant.won)
            .drawn(entrant.drawn)
            .lost(entrant.lost)
            .accuracy(entrant.accuracy)
            .time_ms(entrant.time_ms)
            .against(against.collect())
            .withdrawn(entrant.withdrawn)
            .build()
    }
}
