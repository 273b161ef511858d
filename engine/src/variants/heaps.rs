//! What the games played on heaps of stones have in common.

use crate::{Ending, MAX_NUMBER};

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

pub(super) fn last_one(thing: &str, ending: Ending) -> String {
    let fate = if ending == Ending::Normal { "wins" } else { "loses" };
    format!("Whoever takes the last {thing} {fate}.")
}
