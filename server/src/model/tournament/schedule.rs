//! Who meets whom in a round robin, by the circle method.

/// The rounds in which every pair meets once. With an odd number, each round has a bye.
pub(super) fn rounds(entrants: usize) -> u64 {
    (entrants.next_multiple_of(2) - 1) as u64
}

/// An entrant's opponent in a round, or `None` for a bye. Later cycles repeat the first.
pub(super) fn opponent(entrants: usize, round: u64, entrant: usize) -> Option<usize> {
    let circle = rounds(entrants) as usize;
    let round = (round % circle as u64) as usize;
    let other = match entrant {
        _ if entrant == circle => round,
        _ if entrant == round => circle,
        _ => (2 * round + circle - entrant) % circle,
    };
    (other < entrants).then_some(other)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn everyone_meets_everyone_once() {
        for entrants in 2..=40 {
            for entrant in 0..entrants {
                let mut met = Vec::new();
                for round in 0..rounds(entrants) {
                    let Some(other) = opponent(entrants, round, entrant) else { continue };
                    assert_eq!(opponent(entrants, round, other), Some(entrant));
                    met.push(other);
                }
                met.sort_unstable();
                assert_eq!(met, Vec::from_iter((0..entrants).filter(|&other| other != entrant)));
            }
        }
    }
}
