//! The best try from a small, lost Nim position.
//!
//! Theory calls all such moves equal, so we model the opponent as one who finds a winning move 70%
//! of the time and otherwise moves at random, and maximise the exact chance that they slip.

use std::collections::HashMap;
use std::sync::LazyLock;

use rand::Rng;
use rand::seq::IteratorRandom;

use super::nim_sum::NimSum;
use crate::solve::ai::MEDIUM_SKILL;
use crate::{Ending, Move};

const HEAPS: usize = 5;
const STONES: u64 = 9;

/// Heap sizes in rising order, padded with empty heaps.
type Shape = [u64; HEAPS];

/// For each shape that is won for its mover, the chance that the modelled opponent loses it.
type Odds = HashMap<Shape, f64>;

static NORMAL: LazyLock<Odds> = LazyLock::new(|| tabulate(Ending::Normal));
static MISERE: LazyLock<Odds> = LazyLock::new(|| tabulate(Ending::Misere));

/// `None` where the position is too large for the table, or has no move.
pub(crate) fn best_try(heaps: &[u64], ending: Ending, rng: &mut dyn Rng) -> Option<Move> {
    let used: Vec<usize> = (0..heaps.len()).filter(|&heap| heaps[heap] > 0).collect();
    if used.len() > HEAPS || heaps.iter().any(|&size| size > STONES) {
        return None;
    }
    let sizes: Shape = std::array::from_fn(|at| used.get(at).map_or(0, |&heap| heaps[heap]));
    let odds = if ending == Ending::Normal { &NORMAL } else { &MISERE };
    let chance = |after: &Shape| odds.get(after).copied().unwrap_or(1.0);
    let best = moves(sizes).map(|(_, _, after)| chance(&after)).fold(0.0, f64::max);
    let (at, take, _) =
        moves(sizes).filter(|(_, _, after)| chance(after) > best - 1e-9).choose(rng)?;
    Some(Move::Take { heap: used[at], take })
}

fn moves(sizes: Shape) -> impl Iterator<Item = (usize, u64, Shape)> {
    (0..HEAPS).flat_map(move |at| {
        (1..=sizes[at]).map(move |take| {
            let mut after = sizes;
            after[at] -= take;
            after.sort_unstable();
            (at, take, after)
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
    let (mut count, mut sound_count, mut sound_sum, mut best) = (0.0, 0.0, 0.0, 0.0_f64);
    for (_, _, after) in moves(shape) {
        let chance = our_chance(after, ending, known);
        count += 1.0;
        best = best.max(chance);
        if !NimSum::of(&after).mover_wins(ending) {
            sound_count += 1.0;
            sound_sum += chance;
        }
    }
    let chance = if sound_count == 0.0 {
        best
    } else {
        // After a slip the position is won for us, and we do not give it back.
        let at_random = (sound_sum + count - sound_count) / count;
        MEDIUM_SKILL * sound_sum / sound_count + (1.0 - MEDIUM_SKILL) * at_random
    };
    known.insert(shape, chance);
    chance
}
