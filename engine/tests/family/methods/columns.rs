//! The steps that split numbers into groups: the nim-sum, values, and Moore's and Li's methods.

use itertools::Itertools;
use serde_json::{Value, json};

use super::reader::{Reader, groups, parity, says, states};
use crate::brute::{list, number, successors};

/// The sizes of group, largest first, whose counts among some numbers are not multiples of this.
pub fn unbalanced(numbers: &[u64], modulus: u64) -> Vec<u64> {
    let counts = numbers.iter().flat_map(|&number| groups(number)).counts();
    let sizes = counts.into_iter().filter(|&(_, count)| !(count as u64).is_multiple_of(modulus));
    sizes.map(|(size, _)| size).sorted().rev().collect()
}

pub fn nim_sum(numbers: &[u64]) -> u64 {
    unbalanced(numbers, 2).iter().sum()
}

/// The value of each row of up to `largest`, from the rule that the steps state.
pub fn row_values(board: &Value, largest: u64) -> Vec<u64> {
    let mut values: Vec<u64> = Vec::new();
    for size in 0..=largest {
        let mut row = board.clone();
        row["heaps"] = json!([size]);
        let value_of =
            |rows: Vec<u64>| nim_sum(&rows.iter().map(|&row| values[row as usize]).collect_vec());
        let reached =
            successors(&row).iter().map(|next| value_of(list(&next.after, "heaps"))).collect_vec();
        values.push((0..=reached.len() as u64).find(|value| !reached.contains(value)).unwrap());
    }
    values
}

impl Reader<'_> {
    fn values(&self) -> Vec<u64> {
        self.pieces.iter().map(|(_, value)| *value).collect()
    }

    fn ones(&self) -> u64 {
        self.values().iter().filter(|&&value| value == 1).count() as u64
    }

    /// Chooses the first piece whose value passes a test, and gives its name.
    fn choose(&mut self, test: impl Fn(u64) -> bool) -> Value {
        self.chosen = self.values().into_iter().position(test).unwrap();
        self.pieces[self.chosen].0.clone()
    }

    pub fn column_step(&mut self, name: &str, step: &Value) -> bool {
        if let Some(kind) = step.get("kind") {
            assert_eq!(kind, if self.has_values { "grundy" } else { "stones" });
        }
        self.nim_step(name, step) || self.odd_ones_step(name, step) || self.moore_step(name, step)
    }

    fn nim_step(&mut self, name: &str, step: &Value) -> bool {
        match name {
            "use_values" => {
                self.has_values = true;
                self.pieces.clear();
            }
            "values" => self.find_values(step),
            "not_yet" => assert!(self.is_misere() && self.large_count() >= 2),
            "nim_sum" => {
                self.nim_sum = nim_sum(&self.values());
                states(
                    step,
                    json!({"odd": unbalanced(&self.values(), 2), "nim_sum": self.nim_sum}),
                );
            }
            "zero_loses" => {
                states(step, json!({"ending": self.ending}));
                self.wins = Some(self.nim_sum > 0);
            }
            "pick" => {
                let group = unbalanced(&self.values(), 2)[0];
                let piece = self.choose(|value| groups(value).contains(&group));
                states(step, json!({"group": group, "piece": piece}));
            }
            "xor" => {
                let value = self.values()[self.chosen];
                self.target = nim_sum(&[value, self.nim_sum]);
                let [own, other, rest] = [value, self.nim_sum, self.target]
                    .map(|number| groups(number).iter().join(" + "));
                let rest = if rest.is_empty() { "nothing" } else { &rest };
                says(step, format!("({own}) and ({other}), so the rest is {rest}."));
                states(
                    step,
                    json!({"value": value, "nim_sum": self.nim_sum, "target": self.target}),
                );
            }
            "try_moves" => self.try_moves(step),
            _ => return false,
        }
        true
    }

    /// The values of one game's pieces, found as the step says.
    fn values_by(&mut self, source: &Value, board: &Value) -> Vec<u64> {
        let rows = || list(board, "heaps").into_iter();
        match source["by"].as_str().unwrap() {
            "size" => rows().collect(),
            "remainder" => rows().map(|size| size % number(source, "divisor")).collect(),
            "to_go" => {
                vec![(number(board, "target") - number(board, "said")) % number(source, "divisor")]
            }
            "whole_game" => vec![self.oracle.truth(board).grundy],
            _ => {
                let values = row_values(board, rows().max().unwrap());
                rows().map(|size| values[size as usize]).collect()
            }
        }
    }

    fn game(&self, game: &Value) -> Value {
        match game.as_u64() {
            Some(part) => self.board["parts"][part as usize].clone(),
            None => self.board.clone(),
        }
    }

    fn find_values(&mut self, step: &Value) {
        let game = &step["game"];
        let board = self.game(game);
        let values = self.values_by(&step["source"], &board);
        let to_go = || json!([number(&board, "target") - number(&board, "said")]);
        let sizes = board.get("heaps").cloned().unwrap_or_else(to_go);
        states(step, json!({"values": values, "sizes": sizes}));

        let names_rows = game.is_null() || values.len() > 1;
        for (row, value) in values.into_iter().enumerate() {
            self.pieces.push((json!({"game": game, "row": names_rows.then_some(row)}), value));
        }
    }

    /// Tries the moves in order, until one gives the chosen piece, or any piece, its target.
    fn try_moves(&mut self, step: &Value) {
        let wanted = (!step["piece"].is_null()).then_some(self.chosen);
        states(
            step,
            json!({"piece": wanted.map(|index| &self.pieces[index].0), "target": self.target}),
        );

        for next in successors(&self.board) {
            let game = next.played["part"].clone();
            let played = if game.is_null() { &next.played } else { &next.played["move"] };
            let row = match played.get("takes") {
                Some(_) => json!(list(played, "takes").iter().position(|&take| take > 0)),
                None => played["heap"].clone(),
            };
            let is_moved = |(name, _): &(Value, u64)| {
                name["game"] == game && (name["row"].is_null() || name["row"] == row)
            };
            let moved = self.pieces.iter().position(is_moved).unwrap();
            if wanted.is_some_and(|index| index != moved) {
                continue;
            }

            // The move changes one piece, and so changes the whole board's value by as much.
            let change = self.board_value(&next.after) ^ nim_sum(&self.values());
            if self.values()[moved] ^ change == self.target {
                self.check_rows_left(step, &self.game(&game), played);
                self.played = Some(next.played);
                return;
            }
        }
        panic!("no move fits {step}");
    }

    fn board_value(&mut self, board: &Value) -> u64 {
        if board["variant"] == "kayles" || board["variant"] == "octal" {
            return nim_sum(&self.values_by(&json!({"by": "split_rows"}), board));
        }
        self.oracle.truth(board).grundy
    }

    fn check_rows_left(&self, step: &Value, board: &Value, played: &Value) {
        if step["leaves"].is_null() {
            return;
        }
        let left = list(board, "heaps")[number(played, "heap") as usize] - number(played, "take");
        let at = played["at"].as_u64().unwrap_or(0);
        let rows = [at, left - at].into_iter().filter(|&size| size > 0).collect_vec();
        states(step, json!({"leaves": rows}));
    }

    fn odd_ones_step(&mut self, name: &str, step: &Value) -> bool {
        let ones = self.ones();
        match name {
            "endgame" => assert!(self.is_misere() && self.large_count() < 2),
            "count_ones" => {
                let large = (self.large_count() > 0).then(|| self.choose(|value| value > 1));
                states(step, json!({"large": large, "ones": ones}));
            }
            "odd_ones_lose" => self.wins = Some(self.large_count() == 1 || ones.is_multiple_of(2)),
            "make_odd" => {
                self.target = 1 - ones % 2;
                says(step, format!("{ones}, which is {}", parity(ones)));
                let piece = &self.pieces[self.chosen].0;
                states(step, json!({"piece": piece, "ones": ones, "target": self.target}));
            }
            "drop_one" => {
                self.target = 0;
                states(step, json!({"piece": self.choose(|value| value == 1)}));
            }
            "raise_one" => {
                self.target = 1;
                assert!(self.values().iter().all(|&value| value == 0));
            }
            _ => return false,
        }
        true
    }

    fn moore_step(&mut self, name: &str, step: &Value) -> bool {
        let k = self.board["k"].as_u64().unwrap_or(self.players as u64 - 1);
        assert!(step.get("k").is_none_or(|stated| stated == k));
        match name {
            "too_many_large" => assert!(self.is_misere() && self.large_count() as u64 > k),
            "few_large" => assert!(self.is_misere() && self.large_count() as u64 <= k),
            "counts" => {
                states(
                    step,
                    json!({"modulus": k + 1, "unbalanced": unbalanced(&self.rows(), k + 1)}),
                );
            }
            "multiples_lose" => self.wins = Some(!unbalanced(&self.rows(), k + 1).is_empty()),
            "rebuild" => {}
            "take_groups" | "give_groups" => self.mend_count(name == "give_groups", k + 1, step),
            "large_rows" => {
                let large = self.rows().iter().positions(|&size| size > 1).collect_vec();
                states(step, json!({"rows": large, "ones": self.ones()}));
            }
            "losing_singles" => {
                let losing = (0..100).filter(|count| count % (k + 1) == 1).take(3).join(", ");
                says(step, format!("are {losing} and so on"));
                self.wins = Some(self.large_count() > 0 || self.ones() % (k + 1) != 1)
            }
            "shrink" => self.shrink(k + 1, step),
            "leave" => {
                states(step, json!({"from": self.rows(), "to": self.rebuilt}));
                let takes = self.rows().into_iter().zip(&self.rebuilt).map(|(from, to)| from - to);
                self.played = Some(json!({"takes": takes.collect_vec()}));
            }
            _ => return false,
        }
        true
    }

    /// Mends the largest size whose count is wrong.
    fn mend_count(&mut self, is_gift: bool, modulus: u64, step: &Value) {
        let size = unbalanced(&self.rebuilt, modulus)[0];
        let has_group = |row: u64| groups(row).contains(&size);
        let count = self.rebuilt.iter().filter(|&&row| has_group(row)).count();
        states(step, json!({"size": size, "count": count}));
        let over = count as u64 % modulus;
        assert_eq!(is_gift, modulus - over <= self.opened.len() as u64);
        let fault = match is_gift {
            true => format!("{} too few", modulus - over),
            false => format!("{over} too many"),
        };
        says(step, fault);

        for row in list(step, "rows").into_iter().map(|row| row as usize) {
            if is_gift {
                assert!(self.opened.contains(&row) && !has_group(self.rebuilt[row]));
                self.rebuilt[row] += size;
            } else {
                assert!(has_group(self.rebuilt[row]));
                self.rebuilt[row] =
                    groups(self.rebuilt[row]).iter().filter(|&&group| group > size).sum();
                self.opened.push(row);
            }
        }
        assert!(!unbalanced(&self.rebuilt, modulus).contains(&size), "{step}");
    }

    fn shrink(&mut self, modulus: u64, step: &Value) {
        let rows = self.rows();
        self.rebuilt = rows.iter().map(|&size| size.min(1)).collect();
        let singles: u64 = self.rebuilt.iter().sum();
        let to = (1..=singles).rfind(|count| count % modulus == 1).unwrap();
        states(step, json!({"has_large": self.large_count() > 0, "singles": singles, "to": to}));
        if singles > to {
            says(step, format!("empty {} row", singles - to));
        }

        let were_cut = rows.iter().positions(|&size| size > 1);
        let others = rows.iter().positions(|&size| size == 1);
        for row in were_cut.chain(others).take((singles - to) as usize) {
            self.rebuilt[row] = 0;
        }
    }
}
