//! What the games played on heaps of stones have in common.

use crate::model::words::counted;
use crate::{MAX_NUMBER, Move, MoveRange, Span};

/// The most heaps in Nim, the games of pins and a sum.
pub(crate) const MOST_HEAPS: usize = 1000;

/// The most heaps in the other variants that may have many: subtraction, Greedy and Moore's Nim.
pub(super) const MOST_HEAPS_OF_OTHERS: usize = 100;

/// More ranges of legal moves than this would not fit in a message.
pub(super) const MOST_RANGES: usize = 8000;

/// A move that takes from one heap.
pub(super) struct Take {
    pub heap: usize,
    pub count: u64,
}

/// Checks that there are at most `most` heaps, and that none is too large.
pub(super) fn validate(heaps: &[u64], most: usize) -> Result<(), String> {
    validate_count(heaps.len(), most)?;
    match heaps.iter().find(|&&size| size > MAX_NUMBER) {
        Some(size) => Err(format!("A row holds at most {MAX_NUMBER}, not {size}.")),
        None => Ok(()),
    }
}

/// Checks that this many heaps are at most `most`.
pub(super) fn validate_count(count: usize, most: usize) -> Result<(), String> {
    if count > most {
        return Err(format!("This game allows {most} rows, not {count}."));
    }
    Ok(())
}

/// Checks that a heap exists and has this many stones to give.
pub(super) fn check_take(heaps: &[u64], heap: usize, take: u64) -> Result<(), String> {
    let row = heap.saturating_add(1);
    match heaps.get(heap) {
        None if heaps.len() == 1 => Err(format!("There is no row {row}; there is only row 1.")),
        None => Err(format!("There is no row {row}; the rows are 1 to {}.", heaps.len())),
        Some(0) => Err(format!("Row {row} is empty.")),
        Some(_) if take == 0 => Err("Take at least 1 stone.".into()),
        Some(&size) if take > size => {
            Err(format!("Row {row} has only {}; you asked for {take}.", counted(size, "stone")))
        }
        Some(_) => Ok(()),
    }
}

/// `3-5-7`, or a count of the heaps where the sizes would not fit in a list.
pub(super) fn sizes(heaps: &[u64]) -> String {
    let listed = heaps.iter().take(20).map(u64::to_string).collect::<Vec<_>>().join("-");
    if listed.len() <= 36 { listed } else { format!("with {} heaps", heaps.len()) }
}

/// Checks that a number, which a player knows as `what`, is at least `least`, and not too large.
pub(super) fn validate_number(what: &str, number: u64, least: u64) -> Result<(), String> {
    if (least..=MAX_NUMBER).contains(&number) {
        return Ok(());
    }
    Err(format!("{what} must be from {least} to {MAX_NUMBER}, not {number}."))
}

/// Checks that this many ranges of legal moves fit in a message.
pub(super) fn validate_ranges(count: usize) -> Result<(), String> {
    if count <= MOST_RANGES {
        return Ok(());
    }
    Err(format!(
        "The moves here fall into {count} separate ranges, and {MOST_RANGES} is the most; use \
         fewer heaps or takes."
    ))
}

/// Checks that a move takes from one heap, and that the heap has those stones.
pub(super) fn check_move(heaps: &[u64], played: &Move) -> Result<Take, String> {
    let Move::Take { heap, take } = *played else {
        return Err("A move in this game names one heap and how many to take.".into());
    };
    check_take(heaps, heap, take)?;
    Ok(Take { heap, count: take })
}

/// Plays a move that takes from one heap.
pub(super) fn apply(heaps: &mut [u64], played: &Move) {
    if let Move::Take { heap, take } = *played {
        heaps[heap] -= take;
    }
}

/// From each heap, any number up to what `most` allows for its size.
pub(super) fn ranges(heaps: &[u64], most: impl Fn(u64) -> u64) -> Vec<MoveRange> {
    heaps
        .iter()
        .map(|&size| most(size))
        .enumerate()
        .filter(|&(_, most)| most > 0)
        .map(|(heap, most)| MoveRange::Take { heap, take: Span(1, most) })
        .collect()
}

/// Forgets the empty heaps, and the order of the others.
pub(super) fn normalise(heaps: &mut Vec<u64>) {
    heaps.retain(|&size| size > 0);
    heaps.sort_unstable();
}

/// The first `most` moves that cut a heap to its target.
pub(super) fn cuts(heaps: &[u64], targets: &[u64], most: usize) -> Vec<Move> {
    heaps
        .iter()
        .zip(targets)
        .enumerate()
        .filter(|(_, (size, target))| target < size)
        .map(|(heap, (size, target))| Move::Take { heap, take: size - target })
        .take(most)
        .collect()
}
