//! Binary columns counted modulo any number: Moore's Nim, and Nim for three or more (Li).
//!
//! Heaps are balanced when every column's count is a multiple of the modulus. In misère, once no
//! heap is above 1, they are balanced when the ones leave a remainder of 1 instead.

use itertools::Itertools;

use crate::solve::search::Search;
use crate::{Ending, TooHard};

/// The binary columns of the largest heap.
const BITS: usize = 53;

/// A heap that is made smaller.
pub(crate) struct Cut {
    pub heap: usize,
    pub new_size: u64,
}

/// How many heaps have each bit.
#[derive(Clone)]
struct Counts([u64; BITS]);

impl Counts {
    fn of(heaps: &[u64]) -> Self {
        let mut counts = [0; BITS];
        for &size in heaps {
            for bit in bits(size) {
                counts[bit] += 1;
            }
        }
        Self(counts)
    }

    fn remove(&mut self, size: u64) {
        for bit in bits(size) {
            self.0[bit] -= 1;
        }
    }

    /// The columns that can be unbalanced, lowest first: the ones, and any other that is in use.
    fn columns(&self) -> impl DoubleEndedIterator<Item = usize> {
        (0..BITS).filter(|&bit| bit == 0 || self.0[bit] > 0)
    }

    /// How many more ones each column needs to be balanced.
    fn needs(&self, modulus: u64, ending: Ending) -> impl Fn(usize) -> u64 {
        let is_endgame = ending == Ending::Misere && self.0[1..].iter().all(|&count| count == 0);
        move |bit| {
            let wanted_remainder = u64::from(is_endgame && bit == 0);
            (wanted_remainder + modulus - self.0[bit] % modulus) % modulus
        }
    }
}

/// The positions of a number's ones, lowest first.
fn bits(size: u64) -> impl Iterator<Item = usize> {
    let mut rest = size;
    std::iter::from_fn(move || {
        if rest == 0 {
            return None;
        }
        let lowest = rest.trailing_zeros();
        rest ^= 1 << lowest;
        Some(lowest as usize)
    })
}

pub(crate) fn is_balanced(heaps: &[u64], modulus: u64, ending: Ending) -> bool {
    let counts = Counts::of(heaps);
    let needs = counts.needs(modulus, ending);
    counts.columns().all(|bit| needs(bit) == 0)
}

/// Balances heaps, not all empty, by cutting fewer than `modulus` of them. `order` ranks the heaps
/// where there is a choice.
pub(crate) fn rebalance(heaps: &[u64], modulus: u64, ending: Ending, order: &[usize]) -> Vec<u64> {
    let large_heaps = heaps.iter().filter(|&&size| size > 1).count() as u64;
    if ending == Ending::Misere && large_heaps < modulus {
        leave_single_stones(heaps, modulus, order)
    } else {
        balance_columns(heaps, modulus, order, |_| {})
    }
}

/// Leaves only single stones, one more than a multiple of the modulus.
pub(crate) fn leave_single_stones(heaps: &[u64], modulus: u64, order: &[usize]) -> Vec<u64> {
    let mut after: Vec<u64> = heaps.iter().map(|&size| size.min(1)).collect();
    let surplus = after.iter().sum::<u64>().saturating_sub(1) % modulus;

    // The large heaps are cut anyway, so they are the first to be emptied.
    let large = order.iter().filter(|&&heap| heaps[heap] > 1);
    let single = order.iter().filter(|&&heap| heaps[heap] == 1);
    for &heap in large.chain(single).take(surplus as usize) {
        after[heap] = 0;
    }
    after
}

/// One column's part in a rebalancing.
pub(crate) struct Adjustment<'a> {
    /// The size of the column's groups.
    pub size: u64,
    /// How many heaps had such a group, not counting those that have lost a larger one.
    pub count: u64,
    /// The heaps that gain or lose one.
    pub heaps: &'a [usize],
    /// Whether they gain it.
    pub is_gift: bool,
}

/// Makes each column's count a multiple of the modulus, from the highest column down. `note` is
/// shown each adjustment.
pub(crate) fn balance_columns(
    heaps: &[u64],
    modulus: u64,
    order: &[usize],
    mut note: impl FnMut(Adjustment),
) -> Vec<u64> {
    let mut after = heaps.to_vec();
    // A heap that has lost a high bit is open: it may have any of the lower ones.
    let mut open: Vec<usize> = Vec::new();

    for bit in (0..BITS).rev() {
        let mask = 1 << bit;
        for &heap in &open {
            after[heap] &= !mask;
        }

        let count = after.iter().filter(|&size| size & mask > 0).count() as u64;
        let surplus = count % modulus;
        if surplus == 0 {
            continue;
        }
        let shortfall = modulus - surplus;
        if shortfall <= open.len() as u64 {
            let given = &open[..shortfall as usize];
            note(Adjustment { size: mask, count, heaps: given, is_gift: true });
            for &heap in given {
                after[heap] |= mask;
            }
        } else {
            let holders = order.iter().copied().filter(|&heap| after[heap] & mask > 0);
            let opened: Vec<usize> = holders.take(surplus as usize).collect();
            note(Adjustment { size: mask, count, heaps: &opened, is_gift: false });
            for heap in opened {
                after[heap] &= !mask;
                open.push(heap);
            }
        }
    }
    after
}

/// The fewest cuts that balance the heaps.
pub(crate) fn fewest_cuts(
    heaps: &[u64],
    players: usize,
    ending: Ending,
    search: &mut Search,
) -> Result<Vec<Cut>, TooHard> {
    let counts = Counts::of(heaps);
    let modulus = players as u64;
    let used: Vec<usize> = (0..heaps.len()).filter(|&heap| heaps[heap] > 0).collect();

    for count in 0..players - 1 {
        for chosen in used.iter().copied().combinations(count) {
            search.spend(steps_to_try(count as u64))?;
            if let Some(cuts) = try_cutting(heaps, &chosen, &counts, modulus, ending) {
                return Ok(cuts);
            }
        }
    }

    // One cut fewer than there are players is always enough.
    let after = rebalance(heaps, modulus, ending, &used);
    let cuts = used
        .into_iter()
        .filter(|&heap| after[heap] < heaps[heap])
        .map(|heap| Cut { heap, new_size: after[heap] })
        .collect();
    Ok(cuts)
}

/// What it costs to try one choice of this many heaps.
fn steps_to_try(count: u64) -> u64 {
    32 + 8 * count
}

/// The most that [`fewest_cuts`] spends on this many heaps.
pub(crate) fn worst_steps(heaps: u64, players: usize) -> u64 {
    let mut steps = 0_u64;
    // How many ways there are to choose `count` of the heaps.
    let mut choices = 1_u64;
    for count in 0..(players as u64 - 1).min(heaps + 1) {
        steps = steps.saturating_add(choices.saturating_mul(steps_to_try(count)));
        choices = choices.saturating_mul(heaps - count) / (count + 1);
    }
    steps
}

/// A heap that may be cut. The one with the fewest spare stones sorts first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct ChosenHeap {
    /// How many of its stones are not yet promised to a column. A cut takes these.
    spare: u64,
    heap: usize,
}

/// Tries to balance the heaps by cutting only those chosen. From the top bit down, the ones that a
/// column needs go to the heaps with the most spare stones.
fn try_cutting(
    heaps: &[u64],
    chosen: &[usize],
    counts: &Counts,
    modulus: u64,
    ending: Ending,
) -> Option<Vec<Cut>> {
    let mut others = counts.clone();
    for &heap in chosen {
        others.remove(heaps[heap]);
    }
    let needs = others.needs(modulus, ending);

    let mut chosen: Vec<ChosenHeap> =
        chosen.iter().map(|&heap| ChosenHeap { spare: heaps[heap], heap }).collect();
    for bit in others.columns().rev() {
        chosen.sort_unstable_by(|one, other| other.cmp(one));
        for heap in chosen.get_mut(..needs(bit) as usize)? {
            heap.spare = heap.spare.checked_sub(1 << bit)?;
        }
    }

    let cut = |ChosenHeap { spare, heap }| Cut { heap, new_size: heaps[heap] - spare };
    Some(chosen.into_iter().map(cut).collect())
}
