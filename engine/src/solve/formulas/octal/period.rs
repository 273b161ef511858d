//! Guy and Smith's proof that a game's values repeat for ever.

use crate::Period;

/// The shortest period that these first values prove.
///
/// Say that each row from `start` up to `2 * start + length + largest_take` has the value of the
/// row that is `length` longer. Any move in a longer row leaves a part of at least `start`, which
/// can be lengthened or shortened by a period. So the same holds for every longer row.
pub(super) fn proved_period(values: &[u32], largest_take: usize) -> Option<Period> {
    let backwards: Vec<u32> = values.iter().rev().copied().collect();
    for (length, agreeing) in agreement_by_shift(&backwards).into_iter().enumerate().skip(1) {
        let start = values.len() - length - agreeing;
        // That part must not be empty, since an empty row is no row.
        let needed = 2 * start.max(1) + 2 * length + largest_take;
        if values.len() >= needed {
            return Some(Period { start: start as u64, length: length as u64 });
        }
    }
    None
}

/// For each shift, how many values from there on repeat the first ones. This is the Z-algorithm.
fn agreement_by_shift(values: &[u32]) -> Vec<usize> {
    let mut agreement = vec![0; values.len()];
    // Of the runs that repeat the first values, the one that ends furthest on.
    let mut furthest = 0..0;
    for shift in 1..values.len() {
        let mut count = 0;
        if furthest.contains(&shift) {
            count = agreement[shift - furthest.start].min(furthest.end - shift);
        }
        while values.get(shift + count) == Some(&values[count]) {
            count += 1;
        }

        agreement[shift] = count;
        if shift + count > furthest.end {
            furthest = shift..shift + count;
        }
    }
    agreement
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_period_is_claimed_from_a_run_that_is_one_value_too_short() {
        let values: Vec<u32> = [9, 9, 9].into_iter().chain([1, 2].repeat(10)).collect();
        assert_eq!(proved_period(&values[..13], 3), Some(Period { start: 3, length: 2 }));
        assert_eq!(proved_period(&values[..12], 3), None);
    }

    #[test]
    fn a_period_from_the_empty_row_needs_as_long_a_run_as_one_from_the_next() {
        assert_eq!(proved_period(&[0; 6], 2), Some(Period { start: 0, length: 1 }));
        assert_eq!(proved_period(&[0; 5], 2), None);
    }
}
