//! The rules again, written on JSON, and searched with no theory at all.

use std::collections::HashMap;
use std::rc::Rc;

use itertools::Itertools;
use serde_json::{Value, json};

/// The most players that a [`Truth`] covers.
const MOST_PLAYERS: usize = 6;

/// A legal move, and the board that it leaves.
pub struct Successor {
    pub played: Value,
    pub after: Value,
}

/// Each legal move, in the order in which winning moves are listed.
pub fn successors(board: &Value) -> Vec<Successor> {
    match board["variant"].as_str().unwrap() {
        "nim" => from_one_heap(board, |_, _| true),
        "subtraction" => from_one_heap(board, |_, take| list(board, "takes").contains(&take)),
        "greedy" => {
            from_one_heap(board, |size, _| list(board, "heaps").iter().all(|&other| other <= size))
        }
        "fibonacci" => fibonacci(board),
        "wythoff" => wythoff(board),
        "kayles" => knocks(board, |take, _| take <= 2),
        "octal" => octal(board),
        "moore" => moore(board),
        "count" => count(board),
        "sum" => sum(board),
        other => panic!("the rules of {other} are not written here"),
    }
}

pub fn number(object: &Value, name: &str) -> u64 {
    object[name].as_u64().unwrap()
}

pub fn list(board: &Value, name: &str) -> Vec<u64> {
    serde_json::from_value(board[name].clone()).unwrap()
}

/// The board with one field replaced.
fn with(board: &Value, name: &str, value: Value) -> Value {
    let mut after = board.clone();
    after[name] = value;
    after
}

/// The board with one heap replaced by any number of others.
fn with_heap(board: &Value, heap: usize, replacement: &[u64]) -> Value {
    let heaps = list(board, "heaps");
    with(board, "heaps", json!([&heaps[..heap], replacement, &heaps[heap + 1..]].concat()))
}

/// The takes from a single heap that pass a test on its size and the take.
fn from_one_heap(board: &Value, allows: impl Fn(u64, u64) -> bool) -> Vec<Successor> {
    let mut all = Vec::new();
    for (heap, size) in list(board, "heaps").into_iter().enumerate() {
        for take in (1..=size).filter(|&take| allows(size, take)) {
            let played = json!({"heap": heap, "take": take});
            all.push(Successor { played, after: with_heap(board, heap, &[size - take]) });
        }
    }
    all
}

fn fibonacci(board: &Value) -> Vec<Successor> {
    let mut all = from_one_heap(board, |_, take| take <= number(board, "limit"));
    for Successor { played, after } in &mut all {
        after["limit"] = json!(2 * number(played, "take"));
    }
    all
}

fn wythoff(board: &Value) -> Vec<Successor> {
    let heaps = list(board, "heaps");
    let mut all = from_one_heap(board, |_, _| true);
    for take in 1..=heaps[0].min(heaps[1]) {
        let after = with(board, "heaps", json!([heaps[0] - take, heaps[1] - take]));
        all.push(Successor { played: json!({"both": true, "take": take}), after });
    }
    all
}

/// The takes of neighbouring pins that pass a test on the take and the number of rows left.
fn knocks(board: &Value, allows: impl Fn(u64, usize) -> bool) -> Vec<Successor> {
    let mut all = Vec::new();
    for (heap, pins) in list(board, "heaps").into_iter().enumerate() {
        for take in 1..=pins.min(16) {
            for at in 0..=pins - take {
                let right = pins - take - at;
                if !allows(take, usize::from(at > 0) + usize::from(right > 0)) {
                    continue;
                }
                let rows = if at > 0 && right > 0 { vec![at, right] } else { vec![at + right] };
                let played = json!({"heap": heap, "take": take, "at": at});
                all.push(Successor { played, after: with_heap(board, heap, &rows) });
            }
        }
    }
    all
}

fn octal(board: &Value) -> Vec<Successor> {
    let code = board["code"].as_str().unwrap().as_bytes();
    knocks(board, |take, rows_left| {
        code.get(take as usize + 1).is_some_and(|digit| (digit - b'0') >> rows_left & 1 == 1)
    })
}

fn moore(board: &Value) -> Vec<Successor> {
    let heaps = list(board, "heaps");
    let mut all = Vec::new();
    for takes in heaps.iter().map(|&size| 0..=size).multi_cartesian_product() {
        let taken_from = takes.iter().filter(|&&take| take > 0).count() as u64;
        if (1..=number(board, "k")).contains(&taken_from) {
            let left: Vec<u64> = heaps.iter().zip(&takes).map(|(size, take)| size - take).collect();
            let after = with(board, "heaps", json!(left));
            all.push(Successor { played: json!({"takes": takes}), after });
        }
    }
    all
}

fn count(board: &Value) -> Vec<Successor> {
    let said = number(board, "said");
    let highest = number(board, "target").min(said + number(board, "step"));
    (said + 1..=highest)
        .filter(|&say| said > 0 || board["opening"].is_null() || board["opening"] == say)
        .map(|say| Successor {
            played: json!({"say": say}),
            after: with(board, "said", json!(say)),
        })
        .collect()
}

fn sum(board: &Value) -> Vec<Successor> {
    let mut all = Vec::new();
    for (part, part_board) in board["parts"].as_array().unwrap().iter().enumerate() {
        for within in successors(part_board) {
            let mut after = board.clone();
            after["parts"][part] = within.after;
            all.push(Successor { played: json!({"part": part, "move": within.played}), after });
        }
    }
    all
}

/// All that there is to know about a board.
pub struct Truth {
    pub grundy: u64,
    /// Who moves last in normal play, counting from the mover, by the number of players from 2.
    normal_last_movers: Vec<usize>,
    /// The same in misère.
    misere_last_movers: Vec<usize>,
}

impl Truth {
    /// The truth about a board whose moves lead to these.
    fn before(next: &[Rc<Self>]) -> Self {
        let is_missing = |value: &u64| next.iter().all(|truth| truth.grundy != *value);
        let last_movers = |ending| {
            (2..=MOST_PLAYERS).map(|players| chosen_last_mover(next, ending, players)).collect()
        };
        Self {
            grundy: (0..=next.len() as u64).find(is_missing).unwrap(),
            normal_last_movers: last_movers("normal"),
            misere_last_movers: last_movers("misere"),
        }
    }

    pub fn last_mover(&self, ending: &str, players: usize) -> usize {
        match ending {
            "normal" => self.normal_last_movers[players - 2],
            _ => self.misere_last_movers[players - 2],
        }
    }

    pub fn mover_wins(&self, ending: &str, players: usize) -> bool {
        (self.last_mover(ending, players) == 0) == (ending == "normal")
    }
}

/// The last mover that the mover likes best: the earliest, except that in misère their own seat is
/// the worst.
fn chosen_last_mover(next: &[Rc<Truth>], ending: &str, players: usize) -> usize {
    next.iter()
        .map(|truth| (truth.last_mover(ending, players) + 1) % players)
        .min_by_key(|&seat| if ending == "misere" && seat == 0 { players } else { seat })
        .unwrap_or(players - 1)
}

/// Searches boards, and remembers each by its JSON.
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
            successors(&board).iter().map(|successor| self.truth(&successor.after)).collect();
        let truth = Rc::new(Truth::before(&next));
        self.0.insert(key, truth.clone());
        truth
    }
}
