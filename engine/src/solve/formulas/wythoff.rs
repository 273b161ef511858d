//! Wythoff's losing pairs, which follow the golden ratio.

use crate::Ending;

/// `gap` times the golden ratio, rounded down. Floating point is wrong from 102,334,155.
fn golden(gap: u64) -> u64 {
    let gap = u128::from(gap);
    ((gap + (5 * gap * gap).isqrt()) / 2) as u64
}

/// The smaller heap of the losing pair that has this gap.
pub(crate) fn losing_smaller(gap: u64, ending: Ending) -> u64 {
    match (ending, gap) {
        (Ending::Misere, 0) => 2,
        (Ending::Misere, 1) => 0,
        _ => golden(gap),
    }
}

/// The other heap of the losing pair that has this size.
pub(crate) fn partner(size: u64, ending: Ending) -> u64 {
    if ending == Ending::Misere && size < 3 {
        return [1, 0, 2][size as usize];
    }
    let gap = golden(size + 1) - (size + 1);
    if golden(gap) == size { size + gap } else { gap }
}

/// The losing pair that has this gap, smaller heap first.
pub(crate) fn losing_pair(gap: u64, ending: Ending) -> [u64; 2] {
    let smaller = losing_smaller(gap, ending);
    [smaller, smaller + gap]
}
