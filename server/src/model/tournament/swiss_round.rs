//! Pairs one round of a Swiss tournament.
//!
//! A pair is *fresh* if its two have not met. From the leader down, each entrant gets the nearest
//! fresh opponent below them who leaves as many fresh pairs as possible among the rest. So the round
//! has no more repeats than it must.
//!
//! That looks ahead only near the foot of the field. In a group that is more than twice as large as
//! the number of opponents that anyone has had, everyone has a fresh partner, by Dirac's theorem.

use petgraph::algo::maximum_matching;
use petgraph::graph::UnGraph;

use super::entrant::Entrant;

/// The pairs of a round, and its bye. Entrants are named by their indexes.
pub(super) struct Round {
    /// The leaders first.
    pub pairs: Vec<[usize; 2]>,
    pub bye: Option<usize>,
}

/// Pairs the `field`, which is in the order of the standings. There is no round if it needs a bye,
/// and everyone has had one.
pub(super) fn pair_round(entrants: &[Entrant], mut field: Vec<usize>) -> Option<Round> {
    let most_met = field.iter().map(|&index| entrants[index].against.len()).max().unwrap_or(0);
    let meetings = Meetings { entrants, most_met };

    let bye = if field.len().is_multiple_of(2) {
        None
    } else {
        let place = meetings.place_of_bye(&field)?;
        Some(field.remove(place))
    };
    Some(Round { pairs: meetings.pair_off(field), bye })
}

/// Who has met whom.
struct Meetings<'a> {
    entrants: &'a [Entrant],
    /// The most opponents that anyone in the field has had.
    most_met: usize,
}

impl Meetings<'_> {
    /// Of those who have had no bye, the lowest whose absence leaves the most fresh pairs.
    fn place_of_bye(&self, field: &[usize]) -> Option<usize> {
        let places = (0..field.len()).filter(|&place| self.entrants[field[place]].bye.is_none());
        if self.is_large(field.len() - 1) {
            return places.max();
        }
        places.max_by_key(|&place| self.most_fresh_pairs(&without(field, place)))
    }

    fn pair_off(&self, mut rest: Vec<usize>) -> Vec<[usize; 2]> {
        let mut pairs = Vec::new();
        let mut left_over = Vec::new();
        let mut fresh_to_come = self.most_fresh_pairs(&rest);

        while !rest.is_empty() {
            let leader = rest.remove(0);
            let suits = |&place: &usize| {
                self.is_fresh(leader, rest[place])
                    && self.most_fresh_pairs(&without(&rest, place)) + 1 == fresh_to_come
            };
            match (0..rest.len()).find(suits) {
                Some(place) => {
                    pairs.push([leader, rest.remove(place)]);
                    fresh_to_come -= 1;
                }
                None => left_over.push(leader),
            }
        }
        pairs.extend(left_over.as_chunks().0);
        pairs
    }

    fn most_fresh_pairs(&self, group: &[usize]) -> usize {
        if self.is_large(group.len()) {
            return group.len() / 2;
        }
        let places = 0..group.len();
        let all = places.flat_map(|one| (0..one).map(move |other| (one, other)));
        let fresh = all.filter(|&(one, other)| self.is_fresh(group[one], group[other]));
        maximum_matching(&UnGraph::<(), (), usize>::from_edges(fresh)).len()
    }

    /// Whether any group of this size is sure to pair off with no repeat.
    fn is_large(&self, size: usize) -> bool {
        size >= 2 * self.most_met + 2
    }

    fn is_fresh(&self, one: usize, other: usize) -> bool {
        !self.entrants[one].against.contains_key(&other)
    }
}

fn without(group: &[usize], place: usize) -> Vec<usize> {
    [&group[..place], &group[place + 1..]].concat()
}
