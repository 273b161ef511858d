//! A tournament in the protocol's terms.

use std::cmp::Ordering;

use nimatron_protocol::{Message, Standing, TournamentListing};

use super::{Entrant, Stage, Tournament};
use crate::codes::Codes;

impl Entrant {
    fn points(&self) -> u64 {
        self.against.iter().sum()
    }

    /// `Less` is the higher place. One who never had a won position has kept none.
    fn compare(&self, other: &Self) -> Ordering {
        let cross = |one: &Self, other: &Self| one.accuracy.kept * other.accuracy.chances.max(1);
        (other.points().cmp(&self.points()))
            .then(cross(other, self).cmp(&cross(self, other)))
            .then(self.time_ms.cmp(&other.time_ms))
    }
}

impl Tournament {
    pub fn message(&self, codes: &Codes, playing: Vec<String>) -> Message {
        let terms = &self.terms;
        let view = nimatron_protocol::Tournament::builder()
            .tournament(codes.code(self.id))
            .name(&terms.name)
            .maker(&terms.maker.name)
            .status(self.status())
            .aborted(self.stage == Stage::Aborted)
            .variant(&terms.variant)
            .maybe_ending(terms.ending)
            .clock(terms.clock)
            .matches(self.matches())
            .matches_done(self.matches_done)
            .standings(self.standings())
            .playing(playing);
        Message::Tournament(Box::new(view.build()))
    }

    pub fn listing(&self, codes: &Codes) -> TournamentListing {
        let listing =
            TournamentListing::builder().tournament(codes.code(self.id)).name(&self.terms.name);
        listing.status(self.status()).entrants(self.entrants.len()).build()
    }

    fn standings(&self) -> Vec<Standing> {
        let mut order: Vec<usize> = (0..self.entrants.len()).collect();
        order.sort_by(|&one, &other| self.entrants[one].compare(&self.entrants[other]));
        let standing = |&place: &usize| {
            let entrant = &self.entrants[place];
            let ahead = self.entrants.iter().filter(|other| other.compare(entrant).is_lt());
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
                .against(
                    order
                        .iter()
                        .map(|&other| entrant.against.get(other).copied().unwrap_or(0))
                        .collect(),
                )
                .withdrawn(entrant.withdrawn)
                .build()
        };
        order.iter().map(standing).collect()
    }
}
