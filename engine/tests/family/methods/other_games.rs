//! The steps of Greedy Nim, Wythoff's game, misère Kayles, and Nim for three or more.

use itertools::Itertools;
use serde_json::{Value, json};

use super::columns::{nim_sum, row_values, unbalanced};
use super::reader::{Reader, parity, says, states};
use crate::brute::{list, successors};

/// The largest size among some rows, and how many have it. Empty rows do not count.
fn largest(rows: &[u64]) -> (u64, usize) {
    let size = rows.iter().copied().max().unwrap();
    (size, rows.iter().filter(|&&other| other > 0 && other == size).count())
}

/// Whether some rows are as an exception describes them.
fn is_exception(rows: &[u64], exception: &Value) -> bool {
    let terms: Vec<(String, Vec<u64>)> = serde_json::from_value(exception.clone()).unwrap();
    let is_named = |size: &u64| *size == 0 || terms.iter().any(|(_, sizes)| sizes.contains(size));
    let fits = |(amount, sizes): &(String, Vec<u64>)| {
        let count = rows.iter().filter(|size| sizes.contains(size)).count();
        match amount.as_str() {
            "even" => count % 2 == 0,
            "odd" => count % 2 == 1,
            _ => count == 1,
        }
    };
    rows.iter().all(is_named) && terms.iter().all(fits)
}

impl Reader<'_> {
    pub fn other_step(&mut self, name: &str, step: &Value) -> bool {
        match self.board["variant"].as_str().unwrap() {
            "greedy" => self.greedy_step(name, step),
            "wythoff" => self.wythoff_step(name, step),
            "kayles" | "octal" => self.kayles_step(name, step),
            "nim" => self.several_step(name, step),
            _ => false,
        }
    }

    fn greedy_step(&mut self, name: &str, step: &Value) -> bool {
        let mut rows = self.rows();
        let (size, count) = largest(&rows);
        match name {
            "largest" => {
                states(step, json!({"size": size, "count": count}));
                says(step, format!("an {} number", parity(count as u64)));
            }
            "even_largest_lose" => self.wins = Some(count % 2 == 1),
            "others" => {
                self.chosen = rows.iter().position(|&other| other == size).unwrap();
                rows[self.chosen] = 0;
                let (size, count) = largest(&rows);
                states(step, json!({"row": self.chosen, "size": size, "count": count}));
                self.target = if count % 2 == 1 { size } else { 0 };
                let verb = if self.target > 0 { "cut" } else { "empty" };
                says(step, format!("so {verb} row {}", self.chosen + 1));
            }
            _ => return false,
        }
        true
    }

    /// The first pairs, continued as the rule says.
    fn losing_pairs(&self) -> Vec<[u64; 2]> {
        let first = if self.is_misere() { [[0, 1], [2, 2]] } else { [[0, 0], [1, 2]] };
        let mut pairs = first.to_vec();
        for gap in 2..40 {
            let unused = (0..200).find(|size| !pairs.as_flattened().contains(size)).unwrap();
            pairs.push([unused, unused + gap]);
        }
        pairs
    }

    fn wythoff_step(&mut self, name: &str, step: &Value) -> bool {
        let rows = self.rows();
        let pairs = self.losing_pairs();
        let smaller = rows[0].min(rows[1]);
        let gap = rows[0].abs_diff(rows[1]);
        let pair = *pairs.iter().find(|[one, other]| other - one == gap).unwrap();

        match name {
            "other_pairs" => assert!(self.is_misere()),
            "pairs_lose" => states(step, json!({"first": pairs[..5]})),
            "golden_ratio" => {
                let times = |number: u64| number as f64 * 1.618_034;
                for &[smaller, larger] in &pairs[2..] {
                    assert_eq!(times(larger - smaller).floor() as u64, smaller);
                    assert_eq!(times(smaller).ceil() as u64, larger);
                }
            }
            "gap" => {
                states(step, json!({"gap": gap, "pair": pair, "is_here": pair[0] == smaller}));
                self.wins = Some(pair[0] != smaller);
            }
            "partner" => {
                let kept = step["kept"].as_u64().unwrap() as usize;
                let own = pairs.iter().find(|pair| pair.contains(&rows[kept])).unwrap();
                self.chosen = 1 - kept;
                self.target = own[0] + own[1] - rows[kept];
                let other = rows[self.chosen];
                let comparison = if other > self.target { "more than" } else { "only" };
                says(step, format!("Row {} has {}, whose", kept + 1, rows[kept]));
                says(step, format!("Row {} has {comparison}", self.chosen + 1));
                states(step, json!({"size": rows[kept], "partner": self.target, "other": other}));
            }
            "take_both" => {
                states(step, json!({"take": smaller - pair[0], "pair": pair}));
                self.played = Some(json!({"both": true, "take": smaller - pair[0]}));
            }
            _ => return false,
        }
        true
    }

    /// The number of the first exception that was shown which these rows are.
    fn exception(&self, rows: &[u64]) -> Option<usize> {
        self.exceptions.iter().position(|shown| is_exception(rows, shown)).map(|index| index + 1)
    }

    fn kayles_step(&mut self, name: &str, step: &Value) -> bool {
        assert!(self.is_misere());
        match name {
            "no_exception_near" => {
                let named = list(step, "sizes");
                for next in successors(&self.board) {
                    let rows = list(&next.after, "heaps");
                    assert!(rows.iter().any(|size| *size > 0 && !named.contains(size)));
                }
            }
            "has_exceptions" | "exceptions_reverse" => {}
            "exception" => {
                self.exceptions.push(step["rows"].clone());
                states(step, json!({"number": self.exceptions.len()}));
            }
            "compare" => {
                let exception = self.exception(&self.rows());
                states(step, json!({"exception": exception}));
                self.wins = Some((self.nim_sum > 0) == exception.is_none());
            }
            "test_moves" => self.test_moves(step),
            _ => return false,
        }
        true
    }

    fn test_moves(&mut self, step: &Value) {
        let values = row_values(&self.board, largest(&self.rows()).0);
        for next in successors(&self.board) {
            let rows =
                list(&next.after, "heaps").into_iter().filter(|&size| size > 0).collect_vec();
            let sum = nim_sum(&rows.iter().map(|&size| values[size as usize]).collect_vec());
            let exception = self.exception(&rows);
            if (sum == 0) == exception.is_none() {
                states(step, json!({"leaves": rows, "nim_sum": sum, "exception": exception}));
                self.played = Some(next.played);
                return;
            }
        }
        panic!("no move fits {step}");
    }

    fn has_reached_aim(&self, rows: &[u64]) -> bool {
        let players = self.players as u64;
        if self.is_misere() && rows.iter().all(|&size| size <= 1) {
            return rows.iter().sum::<u64>() % players == 1;
        }
        unbalanced(rows, players).is_empty()
    }

    /// Whether cutting exactly this many of the rows from `first` on can reach the aim.
    fn can_reach_aim(&self, rows: &mut [u64], first: usize, cuts: usize) -> bool {
        if cuts == 0 {
            return self.has_reached_aim(rows);
        }
        (first..rows.len()).any(|row| {
            let size = rows[row];
            let can = (0..size).any(|to| {
                rows[row] = to;
                self.can_reach_aim(rows, row + 1, cuts - 1)
            });
            rows[row] = size;
            can
        })
    }

    fn several_step(&mut self, name: &str, step: &Value) -> bool {
        assert!(step.get("players").is_none_or(|stated| stated == self.players));
        match name {
            "singles_aim" => assert!(self.is_misere()),
            "aim_for_multiples" => {}
            "only_singles" => {
                assert_eq!(self.large_count(), 0);
                states(step, json!({"ones": self.rows().iter().sum::<u64>()}));
            }
            "fewest_cuts" => {
                let cuts: Vec<(usize, u64)> = serde_json::from_value(step["cuts"].clone()).unwrap();
                for &(row, to) in &cuts {
                    assert!(to < self.rebuilt[row]);
                    self.rebuilt[row] = to;
                }
                assert!(self.has_reached_aim(&self.rebuilt));
                for fewer in 0..cuts.len() {
                    assert!(!self.can_reach_aim(&mut self.rows(), 0, fewer));
                }
                self.distance = cuts.len();
                (self.chosen, self.target) = cuts.first().copied().unwrap_or_default();
            }
            "first_cut" => states(step, json!({"row": self.chosen})),
            _ => return false,
        }
        true
    }
}
