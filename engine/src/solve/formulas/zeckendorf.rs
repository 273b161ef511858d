//! Zeckendorf's sums, which solve Fibonacci Nim.

/// A number as Fibonacci numbers with no two neighbours, largest first.
pub(crate) fn zeckendorf(number: u64) -> Vec<u64> {
    let mut term = 1;
    let mut next = 2;
    while next <= number {
        let sum = term + next;
        term = next;
        next = sum;
    }

    let mut terms = Vec::new();
    let mut rest = number;
    while rest > 0 {
        if term <= rest {
            terms.push(term);
            rest -= term;
        }
        let previous = next - term;
        next = term;
        term = previous;
    }
    terms
}
