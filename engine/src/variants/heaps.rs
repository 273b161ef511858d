//! What the games played on heaps of stones have in common.

use crate::{MAX_NUMBER, Move, MoveRange, Span};

/// In Nim, Kayles and a sum, and in the other variants that have many.
pub(crate) const MOST_HEAPS: usize = 1000;
pub(super) const MANY_HEAPS: usize = 100;

/// More ranges of legal moves than this would not fit in a message.
const MOST_RANGES: usize = 8000;

pub(super) fn validate(heaps: &[u64], most: usize) -> Result<(), String> {
    if heaps.len() > most {
        return Err(format!("This game allows {most} heaps, not {}.", heaps.len()));
    }
    match heaps.iter().find(|&&size| size > MAX_NUMBER) {
        Some(size) => Err(format!("A heap holds at most {MAX_NUMBER}, not {size}.")),
        None => Ok(()),
    }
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
            let stones = if size == 1 { "stone" } else { "stones" };
            Err(format!("Row {row} has only {size} {stones}; you asked for {take}."))
        }
        Some(_) => Ok(()),
    }
}

/// `3-5-7`, or a count of the heaps where the sizes would not fit in a list.
pub(super) fn sizes(heaps: &[u64]) -> String {
    let listed = heaps.iter().take(20).map(u64::to_string).collect::<Vec<_>>().join("-");
    if listed.len() <= 36 { listed } else { format!("with {} heaps", heaps.len()) }
}

pub(super) fn validate_number(name: &str, number: u64, least: u64) -> Result<(), String> {
    if (least..=MAX_NUMBER).contains(&number) {
        return Ok(());
    }
    Err(format!("\"{name}\" is from {least} to {MAX_NUMBER}, not {number}."))
}

pub(super) fn validate_ranges(count: usize) -> Result<(), String> {
    if count <= MOST_RANGES {
        return Ok(());
    }
    Err(format!(
        "The moves here fall into {count} separate ranges, and {MOST_RANGES} is the most; use fewer heaps or takes."
    ))
}

/// Checks a move that takes from one heap, and returns the heap and the count.
pub(super) fn check_move(heaps: &[u64], played: &Move) -> Result<(usize, u64), String> {
    match *played {
        Move::Take { heap, take } => check_take(heaps, heap, take).map(|()| (heap, take)),
        _ => Err("A move in this game names one heap and how many to take.".into()),
    }
}

pub(super) fn apply(heaps: &mut [u64], played: &Move) {
    if let Move::Take { heap, take } = *played {
        heaps[heap] -= take;
    }
}

/// From each heap, any number up to what `most` allows for its size.
pub(super) fn ranges(heaps: &[u64], most: impl Fn(u64) -> u64) -> Vec<MoveRange> {
    let takes = heaps.iter().map(|&size| most(size)).enumerate().filter(|&(_, most)| most > 0);
    takes.map(|(heap, most)| MoveRange::Take { heap, take: Span(1, most) }).collect()
}

pub(super) fn normalise(heaps: &mut Vec<u64>) {
    heaps.retain(|&size| size > 0);
    heaps.sort_unstable();
}

/// The moves that cut a heap to its target.
pub(super) fn cuts(heaps: &[u64], targets: &[u64], most: usize) -> Vec<Move> {
    let cut = |(heap, (&size, &target)): (usize, (&u64, &u64))| {
        (target < size).then(|| Move::Take { heap, take: size - target })
    };
    heaps.iter().zip(targets).enumerate().filter_map(cut).take(most).collect()
}
