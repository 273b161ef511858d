//! The method for Wythoff's game: leave one of the losing pairs.

use itertools::Itertools;
use serde::Serialize;

use super::common;
use crate::coach::method::{Method, Step};
use crate::solve::formulas::wythoff::{losing_pair, partner};
use crate::{Ending, Figure, MAX_NUMBER, Move};

/// The figure has the first pairs up to this many, and then only those that the steps name.
const MOST_FIRST_PAIRS: u64 = 16;

/// Past this size, the pairs are too many to work out one by one.
const LONG_ROW: u64 = 20;

#[derive(Serialize)]
#[serde(tag = "step", rename_all = "snake_case")]
enum WythoffStep {
    /// Misère has two pairs of its own.
    OtherPairs,
    /// The rule, with the first few pairs.
    PairsLose { first: Vec<[u64; 2]> },
    /// Says how to find a pair that is far down the list.
    GoldenRatio,
    /// Finds the pair that has the gap of these rows.
    Gap { gap: u64, pair: [u64; 2], is_here: bool },
    /// Finds the partner of the row that is kept, and compares the other row with it.
    Partner { kept: usize, size: u64, partner: u64, other: u64 },
    /// Takes from both rows, down to the pair that has their gap.
    TakeBoth { take: u64, pair: [u64; 2] },
}

impl Step for WythoffStep {
    fn sentence(&self) -> String {
        match *self {
            Self::OtherPairs => "The last stone loses, which changes only the two smallest losing \
                                 pairs: 0-1 and 2-2 take the place of 0-0 and 1-2."
                .into(),
            Self::PairsLose { ref first } => format!(
                "Whoever faces one of these pairs of rows loses: {} and so on. Each pair after \
                 these begins with the smallest size not used yet, and its gap, the difference \
                 between its rows, is one more than the gap before.",
                first.iter().map(|pair| pair.iter().join("-")).join(", ")
            ),
            Self::GoldenRatio => {
                "For long rows there is a short cut. From 3-5 on, a pair's smaller size is its gap \
                 times 1.618…, the golden ratio, rounded down. Its larger size is the smaller \
                 times 1.618…, rounded up."
                    .into()
            }
            Self::Gap { gap, pair: [smaller, larger], is_here } => format!(
                "Here the gap is {gap}. The losing pair with that gap is {smaller}-{larger}, which \
                 is {} position.",
                if is_here { "this" } else { "not this" }
            ),
            Self::Partner { kept, size, partner, other } => {
                let other_row = 2 - kept;
                let choice = if other > partner {
                    format!("Row {other_row} has more than {partner}, so cut it to {partner}.")
                } else {
                    format!("Row {other_row} has only {other}, so it cannot be cut to {partner}.")
                };
                format!(
                    "Row {} has {size}, whose partner in a losing pair is {partner}. {choice}",
                    kept + 1
                )
            }
            Self::TakeBoth { take, pair: [smaller, larger] } => format!(
                "So take from both rows, which keeps the gap. Taking {take} from each leaves \
                 {smaller}-{larger}."
            ),
        }
    }

    fn played(&self) -> Option<Move> {
        match *self {
            Self::TakeBoth { take, .. } => Some(Move::Both { take }),
            _ => None,
        }
    }

    fn loss(&self) -> Option<String> {
        matches!(self, Self::PairsLose { .. }).then(|| "a losing pair".into())
    }
}

/// The losing pairs that have these gaps, in rising order.
fn pairs(gaps: impl Iterator<Item = u64>, ending: Ending) -> Vec<[u64; 2]> {
    let pairs = gaps.map(|gap| losing_pair(gap, ending));
    pairs.filter(|&[_, larger]| larger <= MAX_NUMBER).sorted_unstable().dedup().collect()
}

fn figure(rows: [u64; 2], ending: Ending) -> Figure {
    let [one, other] = rows.map(|size| size.abs_diff(partner(size, ending)));
    let named = [one, other, rows[0].abs_diff(rows[1])];
    let first_count = (one.max(other) + 1).clamp(5, MOST_FIRST_PAIRS);
    Figure::Pairs { pairs: pairs((0..first_count).chain(named), ending) }
}

pub(crate) fn method(rows: [u64; 2], ending: Ending) -> Method {
    let smaller = rows[0].min(rows[1]);
    let gap = rows[0].abs_diff(rows[1]);
    let pair = losing_pair(gap, ending);
    let is_here = pair[0] == smaller;

    let mut method = Method::default();
    method.figures.push(figure(rows, ending));
    if ending == Ending::Misere && (smaller < 3 || gap < 2) {
        method.twist_now(WythoffStep::OtherPairs);
    } else if ending == Ending::Misere {
        method.twist_later(WythoffStep::OtherPairs);
    }
    method.add_to_verdict(WythoffStep::PairsLose { first: pairs(0..5, ending) });
    if rows[0].max(rows[1]) > LONG_ROW {
        method.add_to_verdict(WythoffStep::GoldenRatio);
    }
    method.add_to_verdict(WythoffStep::Gap { gap, pair, is_here });
    if is_here {
        return method;
    }

    for (kept, cut) in [(1, 0), (0, 1)] {
        let partner = partner(rows[kept], ending);
        method.add_to_finding(WythoffStep::Partner {
            kept,
            size: rows[kept],
            partner,
            other: rows[cut],
        });
        if rows[cut] > partner {
            method.add_to_finding(common::cut(&rows, cut, partner));
            return method;
        }
    }
    method.add_to_finding(WythoffStep::TakeBoth { take: smaller.saturating_sub(pair[0]), pair });
    method
}
