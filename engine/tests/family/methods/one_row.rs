//! The steps of the games that have one row: countdowns and Fibonacci Nim.

use itertools::Itertools;
use serde_json::{Value, json};

use super::reader::{Reader, says, states};
use crate::brute::{list, number};

/// A number as Fibonacci numbers, by always taking the largest that fits.
fn fibonacci_parts(mut number: u64) -> Vec<u64> {
    let mut parts = Vec::new();
    while number > 0 {
        let part =
            [55, 34, 21, 13, 8, 5, 3, 2, 1].into_iter().find(|&part| part <= number).unwrap();
        parts.push(part);
        number -= part;
    }
    parts
}

impl Reader<'_> {
    pub fn one_row_step(&mut self, name: &str, step: &Value) -> bool {
        match self.board["variant"].as_str().unwrap() {
            "count" | "subtraction" => self.countdown_step(name, step),
            "fibonacci" => self.fibonacci_step(name, step),
            _ => false,
        }
    }

    /// What is left to go, after any forced opening that has been mentioned, and the largest move.
    fn countdown(&mut self) -> (u64, u64) {
        if self.board["variant"] == "count" {
            let said = number(&self.board, if self.turns_ahead > 0 { "opening" } else { "said" });
            return (number(&self.board, "target") - said, number(&self.board, "step"));
        }
        let takes = list(&self.board, "takes").into_iter().sorted().collect_vec();
        assert_eq!(takes, (1..=takes.len() as u64).collect_vec());
        self.chosen = self.rows().iter().positions(|&size| size > 0).exactly_one().unwrap();
        (self.rows()[self.chosen], takes.len() as u64)
    }

    fn countdown_step(&mut self, name: &str, step: &Value) -> bool {
        let (left, most) = self.countdown();
        let round = 1 + most * (self.players as u64 - 1);
        let first = u64::from(self.is_misere());
        let nearest = (first..=left).rfind(|number| (number - first) % round == 0);
        let away = nearest.map_or(0, |to| left - to);

        match name {
            "aim_for_one" => assert!(self.is_misere()),
            "forced_opening" => {
                states(step, json!({"say": self.board["opening"]}));
                assert_eq!(self.board["said"], 0);
                self.turns_ahead = 1;
            }
            "opening_ends" => {
                assert_eq!(self.board["opening"], self.board["target"]);
                self.wins = Some(!self.is_misere());
            }
            "round" => states(step, json!({"most": most, "players": self.players, "round": round})),
            "targets" => {
                states(step, json!({"first": first, "round": round, "players": self.players}));
                says(step, format!("({}…)", (first..).step_by(round as usize).take(3).join(", ")));
                self.wins = Some(away > 0);
            }
            "second_player" => {
                states(step, json!({"loses": away == 0}));
                self.wins = self.wins.map(|second_wins| !second_wins);
            }
            "divide" => {
                states(step, json!({"left": left, "round": round, "remainder": left % round}))
            }
            "moves_down" => {
                self.distance = away.div_ceil(most) as usize;
                states(
                    step,
                    json!({"to": nearest, "away": away, "most": most, "moves": self.distance}),
                );
            }
            "step_down" => {
                states(step, json!({"left": left, "to": nearest}));
                self.target = left - away;
            }
            "go_towards" => {
                states(step, json!({"take": away.min(most)}));
                self.target = left - away.min(most);
            }
            "say" => {
                let said = number(&self.board, "said");
                states(step, json!({"said": said, "add": left - self.target}));
                says(step, format!("= {}.", said + left - self.target));
                self.played = Some(json!({"say": said + left - self.target}));
            }
            "say_opening" => self.played = Some(json!({"say": self.board["opening"]})),
            _ => return false,
        }
        true
    }

    fn fibonacci_step(&mut self, name: &str, step: &Value) -> bool {
        let stones = self.rows()[0] - u64::from(self.is_misere());
        let limit = number(&self.board, "limit");
        let parts = fibonacci_parts(stones);

        match name {
            "set_aside" => {
                assert!(self.is_misere());
                states(step, json!({"rest": stones}));
            }
            "only_last_stone" => {
                assert!(self.is_misere() && stones == 0);
                self.wins = Some(false);
            }
            "parts" => states(step, json!({"number": stones, "parts": parts})),
            "smallest_part" => {
                states(step, json!({"part": parts.last(), "limit": limit}));
                self.wins = Some(parts[parts.len() - 1] <= limit);
            }
            "take_part" => {
                let (&part, larger) = parts.split_last().unwrap();
                states(step, json!({"part": part, "next": larger.last()}));
                if let Some(&next) = larger.last() {
                    assert!(next > 2 * part);
                    says(step, format!("at most {},", 2 * part));
                }
                self.played = Some(json!({"heap": 0, "take": part}));
            }
            _ => return false,
        }
        true
    }
}
