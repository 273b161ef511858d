//! The order of a tournament's standings.

use std::cmp::Ordering;

use nimatron_protocol::Standing;

use super::entrant::Entrant;
use super::state::Tournament;

/// How many standings a message has.
pub(crate) const STANDINGS_A_PAGE: usize = 100;

/// A tournament's entrants as they stand at one moment, the leader first.
pub(crate) struct Ranking<'a> {
    pub(super) tournament: &'a Tournament,
    pub(super) rows: Vec<Row<'a>>,
}

pub(super) struct Row<'a> {
    pub index: usize,
    pub entrant: &'a Entrant,
    /// Entrants who are level in everything share one.
    pub rank: u64,
    /// Buchholz's tie-break, which only a Swiss tournament has.
    pub opponents_points: Option<u64>,
}

impl Tournament {
    pub fn ranking(&self) -> Ranking<'_> {
        let mut rows: Vec<Row> = (0..self.entrants.len()).map(|index| self.row(index)).collect();
        rows.sort_by(Row::order);
        for place in 1..rows.len() {
            let is_level = rows[place].order(&rows[place - 1]).is_eq();
            rows[place].rank = if is_level { rows[place - 1].rank } else { place as u64 + 1 };
        }
        Ranking { tournament: self, rows }
    }

    /// Whether the entrants are few enough for everyone's points against everyone to be shown.
    pub(super) fn has_cross_table(&self) -> bool {
        self.entrants.len() <= STANDINGS_A_PAGE
    }

    fn row(&self, index: usize) -> Row<'_> {
        let entrant = &self.entrants[index];
        let opponents = entrant.against.keys().map(|&other| self.entrants[other].points);
        let opponents_points = self.terms.format.is_swiss().then(|| opponents.sum());
        Row { index, entrant, rank: 1, opponents_points }
    }
}

impl Row<'_> {
    /// `Less` comes first.
    fn order(&self, other: &Self) -> Ordering {
        let own = self.entrant;
        let theirs = other.entrant;
        // The two fractions, cross-multiplied. One who never had a won position has kept none.
        let own_accuracy = own.accuracy.kept * theirs.accuracy.chances.max(1);
        let their_accuracy = theirs.accuracy.kept * own.accuracy.chances.max(1);

        (own.is_dropped().cmp(&theirs.is_dropped()))
            .then(theirs.points.cmp(&own.points))
            .then(other.opponents_points.cmp(&self.opponents_points))
            .then(their_accuracy.cmp(&own_accuracy))
            .then(own.time_ms.cmp(&theirs.time_ms))
    }
}

impl Ranking<'_> {
    pub(super) fn indexes(&self) -> impl Iterator<Item = usize> {
        self.rows.iter().map(|row| row.index)
    }

    /// A page of the standings, after this many entrants.
    pub(super) fn page(&self, from: usize) -> Vec<Standing> {
        let with_against = |row| {
            let mut standing = self.standing(row);
            if self.tournament.has_cross_table() {
                let points = |other| row.entrant.points_against(other);
                standing.against = self.indexes().map(points).collect();
            }
            standing
        };
        self.rows.iter().skip(from).take(STANDINGS_A_PAGE).map(with_against).collect()
    }

    /// One entrant's results, with an empty `against`.
    pub(super) fn standing(&self, row: &Row) -> Standing {
        let entrant = row.entrant;
        let is_over = self.tournament.is_over();
        let is_withdrawn = self.tournament.counts_as_withdrawn(entrant);
        Standing::builder()
            .rank(row.rank)
            .name(&entrant.player.name)
            .kind(entrant.player.kind())
            .points(entrant.points)
            .maybe_opponents_points(row.opponents_points)
            .maybe_bye(entrant.bye)
            .won(entrant.won)
            .drawn(entrant.drawn)
            .lost(entrant.lost)
            .accuracy(entrant.accuracy)
            .time_ms(entrant.time_ms)
            .against(Vec::new())
            .withdrawn(is_withdrawn)
            .dropped(entrant.is_dropped())
            .paused(!is_over && !is_withdrawn && !entrant.is_active())
            .build()
    }
}
