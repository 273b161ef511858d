//! Finds the moves that leave what is wanted, without trying every pin of a long row.

use std::collections::HashSet;

use super::rules::PinGame;
use crate::model::rules::Rules;
use crate::solve::search::Search;
use crate::variants::heaps::MOST_HEAPS;
use crate::{Move, OctalCode, Period, Span, TooHard};

/// A step of a budget pays for trying this many offsets.
const OFFSETS_A_STEP: u64 = 4;

/// The first `most` moves that pass a test on the heap and the pins left on each side.
///
/// The test must be the same for rows of one size, and repeat with the period if there is one.
pub(super) fn moves_where(
    game: &impl PinGame,
    period: Option<Period>,
    most: usize,
    search: &mut Search,
    test: impl Fn(usize, u64, u64) -> bool,
) -> Result<Vec<Move>, TooHard> {
    let code = game.code();
    let mut found = Vec::new();
    // The kinds of row in which no move has passed, and which need not be tried again.
    let mut without_match = HashSet::new();

    for (heap, &pins) in game.rows().iter().enumerate() {
        let kind = shortest_like(pins, period);
        if without_match.contains(&kind) {
            continue;
        }

        let found_before = found.len();
        for take in code.takes() {
            for offsets in code.offsets(pins, take) {
                let tried = kind.min(offsets.1 - offsets.0);
                search.spend(1 + tried / OFFSETS_A_STEP)?;

                let passes = |at| test(heap, at, pins - take - at);
                let passing = offsets_where(offsets, period, &passes);
                let moves = passing.map(|at| Move::Knock { heap, take, at });
                found.extend(moves.take(most - found.len()));
                if found.len() == most {
                    return Ok(found);
                }
            }
        }
        if found.len() == found_before {
            without_match.insert(kind);
        }
    }
    Ok(found)
}

/// The most that [`moves_where`] can spend on offsets, in any position that follows from this one.
pub(super) fn most_steps(game: &impl PinGame, period: Option<Period>) -> u64 {
    let longest = period.map_or(u64::MAX, |period| long_row(period) + period.length);
    let offsets = game.stones().min(longest.saturating_mul(MOST_HEAPS as u64));
    (offsets / OFFSETS_A_STEP).saturating_mul(game.code().splitting_takes().count() as u64)
}

/// A row of this many pins has room for a whole period between its two irregular ends.
fn long_row(Period { start, length }: Period) -> u64 {
    2 * (start + 1) + length + OctalCode::MAX_TAKE
}

/// A row whose moves leave the same values as this one's. Lengthening a long row by a period
/// changes nothing.
fn shortest_like(pins: u64, period: Option<Period>) -> u64 {
    period.map_or(pins, |period| Period { start: long_row(period), ..period }.first_like(pins))
}

/// The offsets that pass a test, in order. Away from the row's ends, only one period is tried.
fn offsets_where<'a>(
    Span(first, last): Span,
    period: Option<Period>,
    passes: &'a impl Fn(u64) -> bool,
) -> Box<dyn Iterator<Item = u64> + 'a> {
    let passing = move |from, to| (from..=to).filter(move |&at| passes(at));
    let is_long = |period: &Period| last - first >= 2 * period.start + period.length;
    let Some(Period { start, length }) = period.filter(is_long) else {
        return Box::new(passing(first, last));
    };

    let middle_first = first + start;
    let middle_last = last - start;
    let in_one_period: Vec<u64> = passing(middle_first, middle_first + length - 1).collect();
    let count = in_one_period.len();
    let in_middle = (0..).map_while(move |index: usize| {
        let periods = index.checked_div(count)? as u64;
        Some(in_one_period[index % count] + periods * length).filter(|&at| at <= middle_last)
    });

    let before_middle = (first..middle_first).filter(move |&at| passes(at));
    Box::new(before_middle.chain(in_middle).chain(passing(middle_last + 1, last)))
}
