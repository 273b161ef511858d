//! The best try from a small, lost Nim position.
//!
//! Theory calls all such moves equal, so we model the opponent as one who finds a winning move 70%
//! of the time and otherwise moves at random, and maximise the exact chance that they slip.

use std::collections::HashMap;
use std::sync::LazyLock;

use rand::Rng;
use rand::seq::IteratorRandom;

use super::nim_sum::NimSum;
use crate::solve::level::MEDIUM_SKILL;
use crate::{Ending, Move};

/// The table covers this many heaps.
const HEAPS: usize = 5;

/// The table covers heaps of up to this many stones.
const STONES: u64 = 9;

/// Chances that differ by less than this are equal, but for rounding.
const TOLERANCE: f64 = 1e-9;

/// Heap sizes in rising order, padded with empty heaps.
type Shape = [u64; HEAPS];

/// For each shape that is won for its mover, the chance that the modelled opponent loses it.
type Odds = HashMap<Shape, f64>;

static NORMAL: LazyLock<Odds> = LazyLock::new(|| tabulate(Ending::Normal));
static MISERE: LazyLock<Odds> = LazyLock::new(|| tabulate(Ending::Misere));

/// A move in a shape.
struct ShapeMove {
    /// Which of the shape's heaps it takes from.
    index: usize,
    take: u64,
    after: Shape,
}

/// One of the moves after which the opponent is likeliest to slip; `None` where the position is too
/// large for the table, or has no move.
pub(crate) fn best_try(heaps: &[u64], ending: Ending, rng: &mut dyn Rng) -> Option<Move> {
    let used: Vec<usize> = (0..heaps.len()).filter(|&heap| heaps[heap] > 0).collect();
    if used.len() > HEAPS || heaps.iter().any(|&size| size > STONES) {
        return None;
    }

    let sizes: Shape = std::array::from_fn(|index| used.get(index).map_or(0, |&heap| heaps[heap]));
    let odds = if ending == Ending::Normal { &NORMAL } else { &MISERE };
    let chance = |option: &ShapeMove| odds.get(&option.after).copied().unwrap_or(1.0);

    let best = moves(sizes).map(|option| chance(&option)).fold(0.0, f64::max);
    let chosen = moves(sizes).filter(|option| chance(option) > best - TOLERANCE).choose(rng)?;
    Some(Move::Take { heap: used[chosen.index], take: chosen.take })
}

fn moves(sizes: Shape) -> impl Iterator<Item = ShapeMove> {
    (0..HEAPS).flat_map(move |index| {
        (1..=sizes[index]).map(move |take| {
            let mut after = sizes;
            after[index] -= take;
            after.sort_unstable();
            ShapeMove { index, take, after }
        })
    })
}

fn tabulate(ending: Ending) -> Odds {
    let mut chances = Odds::new();
    our_chance([STONES; HEAPS], ending, &mut chances);
    chances.retain(|shape, _| NimSum::of(shape).mover_wins(ending));
    chances
}

/// Our chance to win from `shape`, with the opponent to move if it is won and us if it is lost.
fn our_chance(shape: Shape, ending: Ending, known: &mut Odds) -> f64 {
    if let Some(&chance) = known.get(&shape) {
        return chance;
    }

    let mut best = 0.0_f64;
    let mut move_count = 0.0;
    let mut winning_count = 0.0;
    let mut chances_after_winning = 0.0;
    for ShapeMove { after, .. } in moves(shape) {
        let chance = our_chance(after, ending, known);
        best = best.max(chance);
        move_count += 1.0;
        if !NimSum::of(&after).mover_wins(ending) {
            winning_count += 1.0;
            chances_after_winning += chance;
        }
    }

    let chance = if winning_count == 0.0 {
        best
    } else {
        // After a slip the position is won for us, and we do not give it back.
        let at_random = (chances_after_winning + move_count - winning_count) / move_count;
        MEDIUM_SKILL * chances_after_winning / winning_count + (1.0 - MEDIUM_SKILL) * at_random
    };
    known.insert(shape, chance);
    chance
}
