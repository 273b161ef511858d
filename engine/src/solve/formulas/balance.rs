//! Binary columns counted modulo any number: Moore's Nim, and Nim for three or more (Li).
//!
//! Heaps are balanced when every column's count is a multiple of the modulus. In misère, once no
//! heap is above 1, they are balanced when the ones leave a remainder of 1 instead.

use itertools::Itertools;

use crate::solve::search::Search;
use crate::{Ending, TooHard};

const BITS: usize = 53;

/// How many heaps have each bit.
#[derive(Clone)]
struct Counts([u64; BITS]);

impl Counts {
    fn of(heaps: &[u64]) -> Self {
        let mut counts = [0; BITS];
        heaps.iter().flat_map(|&size| bits(size)).for_each(|bit| counts[bit] += 1);
        Self(counts)
    }

    /// How many more ones each column needs, from heaps fewer than the modulus.
    fn needs(&self, modulus: u64, ending: Ending) -> impl Fn(usize) -> u64 {
        let is_endgame = ending == Ending::Misere && self.0[1..].iter().all(|&count| count == 0);
        move |bit| (u64::from(is_endgame && bit == 0) + modulus - self.0[bit] % modulus) % modulus
    }
}

fn bits(size: u64) -> impl Iterator<Item = usize> {
    let rests = std::iter::successors(Some(size), |rest| Some(rest & rest.wrapping_sub(1)));
    rests.take_while(|&rest| rest > 0).map(|rest| rest.trailing_zeros() as usize)
}

pub(crate) fn is_balanced(heaps: &[u64], modulus: u64, ending: Ending) -> bool {
    let counts = Counts::of(heaps);
    let needs = counts.needs(modulus, ending);
    (0..BITS).all(|bit| counts.0[bit] == 0 && bit > 0 || needs(bit) == 0)
}

/// Balances heaps, not all empty, by cutting fewer than `modulus` of them. `order` ranks the heaps
/// where there is a choice.
pub(crate) fn rebalance(heaps: &[u64], modulus: u64, ending: Ending, order: &[usize]) -> Vec<u64> {
    let mut after = heaps.to_vec();
    let sized =
        |test: fn(u64) -> bool| order.iter().copied().filter(move |&heap| test(heaps[heap]));
    if ending == Ending::Misere && (sized(|size| size > 1).count() as u64) < modulus {
        after.iter_mut().for_each(|size| *size = (*size).min(1));
        let surplus = after.iter().sum::<u64>().saturating_sub(1) % modulus;
        sized(|size| size > 1)
            .chain(sized(|size| size == 1))
            .take(surplus as usize)
            .for_each(|heap| after[heap] = 0);
        return after;
    }
    // A heap that has lost a high bit is open: it may have any of the lower ones.
    let mut open: Vec<usize> = Vec::new();
    for bit in (0..BITS).rev().map(|bit| 1 << bit) {
        open.iter().for_each(|&heap| after[heap] &= !bit);
        let surplus = after.iter().filter(|&size| size & bit > 0).count() as u64 % modulus;
        if surplus > 0 && modulus - surplus <= open.len() as u64 {
            open[..(modulus - surplus) as usize].iter().for_each(|&heap| after[heap] |= bit);
        } else {
            let holders: Vec<usize> = order
                .iter()
                .copied()
                .filter(|&heap| after[heap] & bit > 0)
                .take(surplus as usize)
                .collect();
            holders.iter().for_each(|&heap| after[heap] &= !bit);
            open.extend(holders);
        }
    }
    after
}

/// The fewest heaps that must be cut to balance them, each with its new size.
pub(crate) fn nearest(
    heaps: &[u64],
    players: usize,
    ending: Ending,
    search: &mut Search,
) -> Result<Vec<(usize, u64)>, TooHard> {
    let (counts, modulus) = (Counts::of(heaps), players as u64);
    let used: Vec<usize> = (0..heaps.len()).filter(|&heap| heaps[heap] > 0).collect();
    for count in 0..players - 1 {
        for chosen in used.iter().copied().combinations(count) {
            search.spend(steps_to_try(count))?;
            if let Some(cuts) = cut(heaps, &chosen, counts.clone(), modulus, ending) {
                return Ok(cuts);
            }
        }
    }
    let after = rebalance(heaps, modulus, ending, &used);
    Ok(used
        .into_iter()
        .filter(|&heap| after[heap] < heaps[heap])
        .map(|heap| (heap, after[heap]))
        .collect())
}

fn steps_to_try(count: usize) -> u64 {
    32 + 8 * count as u64
}

/// The most that [`nearest`] spends on this many heaps.
pub(crate) fn worst_steps(heaps: u64, players: usize) -> u64 {
    let (mut sets, mut steps) = (1_u64, 0_u64);
    for count in 0..(players as u64 - 1).min(heaps + 1) {
        steps = steps.saturating_add(sets.saturating_mul(steps_to_try(count as usize)));
        sets = sets.saturating_mul(heaps - count) / (count + 1);
    }
    steps
}

/// Tries to balance the heaps by cutting only those chosen. From the top bit down, the ones that a
/// column needs go to the heaps with most room left.
fn cut(
    heaps: &[u64],
    chosen: &[usize],
    mut others: Counts,
    modulus: u64,
    ending: Ending,
) -> Option<Vec<(usize, u64)>> {
    chosen.iter().flat_map(|&heap| bits(heaps[heap])).for_each(|bit| others.0[bit] -= 1);
    let needs = others.needs(modulus, ending);
    let mut room: Vec<(u64, usize)> = chosen.iter().map(|&heap| (heaps[heap], heap)).collect();
    for bit in (0..BITS).rev().filter(|&bit| others.0[bit] > 0 || bit == 0) {
        room.sort_unstable_by(|one, other| other.cmp(one));
        for (left, _) in room.get_mut(..needs(bit) as usize)? {
            *left = left.checked_sub(1 << bit)?;
        }
    }
    Some(room.into_iter().map(|(left, heap)| (heap, heaps[heap] - left)).collect())
}
