//! How many rows play can split a board into, and how long each can be.

use crate::OctalCode;

/// The most rows that play can leave.
pub(super) fn most_rows(code: OctalCode, rows: &[u64]) -> u64 {
    rows.iter().map(|&pins| most_pieces(code, pins)).sum()
}

/// For each index that a row can come to have, the most pins of a row there that can be played in.
///
/// A split renumbers the rows after it, so a row or its pieces can reach many indexes.
pub(super) fn longest_rows(code: OctalCode, rows: &[u64]) -> Vec<u64> {
    let cost = piece_cost(code).unwrap_or(0);
    let mut longest = vec![0; most_rows(code, rows) as usize];

    // The highest index that the row can have, once all those before it are split up.
    let mut furthest = 0;
    for (first, &pins) in rows.iter().enumerate() {
        let pieces = most_pieces(code, pins) as usize;
        if code.has_move(pins) {
            let reachable = &mut longest[first..furthest + pieces];
            for (index, most) in (first..).zip(reachable) {
                // To get further than that, the row must itself be split, which costs it pins.
                let own_splits = index.saturating_sub(furthest) as u64;
                *most = (*most).max(pins - own_splits * cost);
            }
        }
        furthest += pieces;
    }
    longest
}

/// The most rows that one row can become.
fn most_pieces(code: OctalCode, pins: u64) -> u64 {
    match piece_cost(code) {
        Some(cost) if code.has_move(pins) => pins.div_ceil(cost),
        _ => 1,
    }
}

/// The fewest pins that splitting off a piece takes from a row: one for the piece, and those that
/// fall. There is no such number if no move splits a row.
fn piece_cost(code: OctalCode) -> Option<u64> {
    code.splitting_takes().next().map(|take| take + 1)
}
