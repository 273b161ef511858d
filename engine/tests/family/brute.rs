//! The rules again, written on JSON, and searched with no theory at all.

use std::collections::HashMap;
use std::rc::Rc;

use serde_json::{Value, json};

/// Each move with the board that it leaves, in the order in which winning moves are listed.
pub fn options(board: &Value) -> Vec<(Value, Value)> {
    let number = |name: &str| board[name].as_u64().unwrap();
    let list =
        |name: &str| serde_json::from_value::<Vec<u64>>(board[name].clone()).unwrap_or_default();
    let with = |name: &str, value: Value| {
        let mut after = board.clone();
        after[name] = value;
        after
    };
    let (variant, heaps, mut all) = (board["variant"].as_str().unwrap(), list("heaps"), Vec::new());
    for (heap, &size) in heaps.iter().enumerate() {
        let leaving = |rows: &[u64]| {
            with("heaps", json!([&heaps[..heap], rows, &heaps[heap + 1..]].concat()))
        };
        for take in 1..=size {
            let (played, mut after) =
                (json!({"heap": heap, "take": take}), leaving(&[size - take]));
            match variant {
                "nim" | "wythoff" => all.push((played, after)),
                "subtraction" if list("takes").contains(&take) => all.push((played, after)),
                "greedy" if heaps.iter().all(|&other| other <= size) => all.push((played, after)),
                "fibonacci" if take <= number("limit") => {
                    after["limit"] = json!(2 * take);
                    all.push((played, after));
                }
                "kayles" if take <= 2 => all.extend((0..=size - take).map(|at| {
                    let right = size - take - at;
                    let rows = if at > 0 && right > 0 { vec![at, right] } else { vec![at + right] };
                    (json!({"heap": heap, "take": take, "at": at}), leaving(&rows))
                })),
                _ => {}
            }
        }
    }
    match variant {
        "wythoff" => all.extend((1..=heaps[0].min(heaps[1])).map(|take| {
            (
                json!({"both": true, "take": take}),
                with("heaps", json!([heaps[0] - take, heaps[1] - take])),
            )
        })),
        "moore" => {
            let lists = heaps.iter().fold(vec![vec![]], |lists: Vec<Vec<u64>>, &size| {
                lists
                    .iter()
                    .flat_map(|list| (0..=size).map(move |take| [&list[..], &[take]].concat()))
                    .collect()
            });
            for takes in lists {
                if (1..=number("k"))
                    .contains(&(takes.iter().filter(|&&take| take > 0).count() as u64))
                {
                    let left: Vec<u64> =
                        heaps.iter().zip(&takes).map(|(size, take)| size - take).collect();
                    all.push((json!({"takes": takes}), with("heaps", json!(left))));
                }
            }
        }
        "count" => {
            for say in number("said") + 1..=number("target").min(number("said") + number("step")) {
                if number("said") > 0 || board["opening"].is_null() || board["opening"] == say {
                    all.push((json!({"say": say}), with("said", json!(say))));
                }
            }
        }
        "sum" => {
            for (part, inner) in board["parts"].as_array().unwrap().iter().enumerate() {
                for (played, left) in options(inner) {
                    let mut after = board.clone();
                    after["parts"][part] = left;
                    all.push((json!({"part": part, "move": played}), after));
                }
            }
        }
        _ => {}
    }
    all
}

/// All that there is to know about a board.
pub struct Truth {
    pub grundy: u64,
    /// By ending, then by the number of players from 2: who moves last, counting from the mover.
    last_mover: [[usize; 5]; 2],
}

impl Truth {
    pub fn last_mover(&self, ending: &str, players: usize) -> usize {
        self.last_mover[usize::from(ending == "misere")][players - 2]
    }

    pub fn mover_wins(&self, ending: &str, players: usize) -> bool {
        (self.last_mover(ending, players) == 0) == (ending == "normal")
    }
}

#[derive(Default)]
pub struct Oracle(HashMap<String, Rc<Truth>>);

impl Oracle {
    pub fn truth(&mut self, board: &Value) -> Rc<Truth> {
        let mut board = board.clone();
        if let Some(Value::Array(heaps)) = board.get_mut("heaps") {
            heaps.sort_by_key(Value::as_u64);
        }
        let key = board.to_string();
        if let Some(truth) = self.0.get(&key) {
            return truth.clone();
        }
        let next: Vec<Rc<Truth>> =
            options(&board).iter().map(|(_, after)| self.truth(after)).collect();
        let last_mover = [0, 1].map(|misere| {
            std::array::from_fn(|index| {
                let players = index + 2;
                let seats =
                    next.iter().map(|truth| (truth.last_mover[misere][index] + 1) % players);
                seats
                    .min_by_key(|&seat| if misere == 1 && seat == 0 { players } else { seat })
                    .unwrap_or(players - 1)
            })
        });
        let grundy = (0..=next.len() as u64)
            .find(|&value| next.iter().all(|truth| truth.grundy != value))
            .unwrap();
        self.0.entry(key).or_insert(Rc::new(Truth { grundy, last_mover })).clone()
    }
}
