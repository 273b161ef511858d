//! An explanation of every kind, printed to be read. Read the diff aloud when it changes.

use nimatron_engine::Budget;
use serde_json::{Value, json};

use crate::game;

fn rows(variant: &str, heaps: &[u64]) -> Value {
    json!({"variant": variant, "heaps": heaps})
}

fn with(mut board: Value, name: &str, value: Value) -> Value {
    board[name] = value;
    board
}

fn cases() -> Vec<(Value, &'static str, usize)> {
    let takes =
        |heaps: &[u64], takes: &[u64]| with(rows("subtraction", heaps), "takes", json!(takes));
    let fibonacci = |size, limit: u64| with(rows("fibonacci", &[size]), "limit", json!(limit));
    let moore = |heaps: &[u64]| with(rows("moore", heaps), "k", json!(2));
    let to_21 = json!({"variant": "count", "target": 21, "step": 3, "opening": 1});
    let count = |said: u64| with(to_21.clone(), "said", json!(said));
    let sum = |parts: &[Value]| json!({"variant": "sum", "parts": parts});
    vec![
        (rows("nim", &[1, 4, 6]), "normal", 2),
        (rows("nim", &[1, 2, 3]), "normal", 2),
        (rows("nim", &[3, 5, 7]), "misere", 2),
        (rows("nim", &[1, 1, 3]), "misere", 2),
        (rows("nim", &[1, 0, 1]), "misere", 2),
        (rows("nim", &[0]), "misere", 2),
        (rows("nim", &[2, 3, 4]), "normal", 3),
        (rows("nim", &[1, 1]), "misere", 3),
        (takes(&[14], &[1, 2]), "normal", 2),
        (takes(&[9, 8, 3], &[1, 2, 3]), "misere", 2),
        (takes(&[4, 8], &[1, 2, 3]), "misere", 2),
        (takes(&[9, 12, 15], &[1, 3, 4]), "normal", 2),
        (takes(&[12], &[1, 2, 3]), "misere", 3),
        (takes(&[4, 5], &[1, 3]), "misere", 3),
        (count(0), "misere", 2),
        (count(6), "misere", 2),
        (rows("greedy", &[3, 5, 8]), "normal", 2),
        (rows("greedy", &[3, 5, 5, 8]), "misere", 2),
        (fibonacci(21, 20), "normal", 2),
        (fibonacci(20, 19), "normal", 2),
        (fibonacci(2, 2), "misere", 2),
        (rows("wythoff", &[9, 13]), "normal", 2),
        (rows("wythoff", &[4, 5]), "misere", 2),
        (rows("wythoff", &[30, 32]), "normal", 2),
        (rows("kayles", &[4, 11]), "normal", 2),
        (rows("kayles", &[1, 2]), "misere", 2),
        (rows("kayles", &[5, 5, 2]), "misere", 2),
        (rows("kayles", &[3, 7]), "misere", 2),
        (rows("kayles", &[25, 9, 1]), "misere", 2),
        (json!({"variant": "octal", "code": "0.137", "heaps": [7, 12]}), "normal", 2),
        (json!({"variant": "octal", "code": "0.6", "heaps": [3, 5]}), "misere", 2),
        (moore(&[3, 5, 6, 9]), "normal", 2),
        (moore(&[1, 1, 1]), "misere", 2),
        (moore(&[1, 4, 5]), "misere", 2),
        (moore(&[2, 2, 2]), "misere", 2),
        (sum(&[rows("nim", &[3, 5]), takes(&[10], &[1, 2, 3]), rows("kayles", &[7])]), "normal", 2),
        (sum(&[count(16), rows("wythoff", &[1, 1])]), "normal", 2),
        (sum(&[rows("nim", &[1]), count(0)]), "normal", 2),
        (sum(&[rows("nim", &[0]), rows("nim", &[2, 3])]), "normal", 2),
        (sum(&[rows("nim", &[2]), rows("kayles", &[3])]), "misere", 2),
    ]
}

#[test]
fn explanations() {
    let mut lines = Vec::new();
    for (board, ending, players) in cases() {
        let game = game(&board, ending);
        let explanation = game.explain(players, &mut Budget::default()).unwrap();
        let (now, later): (Vec<_>, Vec<_>) =
            explanation.twist.into_iter().partition(|twist| twist.now);

        lines.push(format!("\n# {}, {ending}, {players} players", game.title()));
        lines.push(explanation.summary);
        lines.extend(now.into_iter().map(|twist| twist.text));
        lines.extend(explanation.reasons);
        lines.extend(later.into_iter().map(|twist| twist.text));
        if let Some(winning) = explanation.winning {
            lines.extend(winning.finding);
            lines.push(winning.text);
        }
    }
    insta::assert_snapshot!(lines.join("\n"));
}
