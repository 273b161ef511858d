//! Tables agree with the verdicts on their positions, and say what they leave out.

use itertools::iproduct;
use nimatron_engine::{Budget, Tabulation};
use serde_json::{Value, json};

use crate::{ENDINGS, game, heaps, mover_wins};

fn on_heaps(rules: &Value, heaps: &[u64]) -> Value {
    let mut board = rules.clone();
    board["heaps"] = json!(heaps);
    board
}

fn table(board: &Value, ending: &str, rows: usize, largest: u64) -> Option<Tabulation> {
    game(board, ending).tabulate_rows(rows, largest, &mut Budget::new(3_000_000))
}

#[test]
fn a_table_has_what_each_of_its_positions_gives() {
    let variants = [
        json!({"variant": "nim"}),
        json!({"variant": "subtraction", "takes": [2, 4, 7]}),
        json!({"variant": "greedy"}),
        json!({"variant": "wythoff"}),
        json!({"variant": "kayles"}),
        json!({"variant": "moore", "k": 2}),
        json!({"variant": "octal", "code": "0.137"}),
    ];
    for (rules, ending) in iproduct!(&variants, ENDINGS) {
        let table = table(&on_heaps(rules, &[1, 1]), ending, 2, 12).unwrap();

        let mut losing = heaps(2, 12);
        losing.retain(|heaps| !mover_wins(&game(&on_heaps(rules, heaps), ending)));
        assert_eq!(table.losing, losing, "{rules} {ending}");

        let value = |size| {
            let game = game(&on_heaps(rules, &[size, 0]), "normal");
            game.analyse(&mut Budget::default()).unwrap().grundy
        };
        assert_eq!(table.values, (0..=12).map(value).collect(), "{rules}");
        assert_eq!((table.values_unknown_from, table.winners_unknown_from), (None, None));
    }
}

#[test]
fn a_table_says_where_its_values_stop() {
    let fibonacci = json!({"variant": "fibonacci", "heaps": [5], "limit": 4});
    let table = table(&fibonacci, "normal", 1, 2000).unwrap();

    let size = table.values_unknown_from.unwrap();
    assert_eq!(table.values.unwrap().len() as u64, size);
    assert!(table.notes.iter().any(|note| note.contains(&format!("rows of {size} or more"))));
    assert_eq!((table.losing.last().unwrap(), table.winners_unknown_from), (&vec![1597], None));
}

#[test]
fn a_table_says_where_its_winners_stop() {
    let officers = json!({"variant": "octal", "code": "0.6", "heaps": []});
    let table = table(&officers, "misere", 1, 100).unwrap();

    let size = table.winners_unknown_from.unwrap();
    assert!(table.losing.len() > 1 && table.losing.iter().all(|heaps| heaps[0] < size));
    assert!(table.notes[0].contains(&format!("who wins with a row of {size} or more")));
    assert!(table.notes[1].starts_with("No period has been proved"));
    assert_eq!(table.values.unwrap().len(), 101);
}

#[test]
fn a_game_of_one_row_has_no_table_of_two() {
    let count = json!({"variant": "count", "target": 21, "step": 3, "said": 0});
    assert_eq!(table(&count, "normal", 1, 9).unwrap().losing, [[0], [4], [8]]);
    assert_eq!(table(&count, "normal", 2, 9), None);
}

#[test]
fn an_analysis_says_when_its_grundy_value_is_unknown() {
    let is_unknown = |size: u64, ending| {
        let game = game(&json!({"variant": "greedy", "heaps": [size, 3]}), ending);
        game.analyse(&mut Budget::default()).unwrap().grundy_unknown
    };
    assert!(is_unknown(5000, "normal"));
    assert!(!is_unknown(5, "normal") && !is_unknown(5000, "misere"));
}

#[test]
fn a_search_for_the_winners_that_runs_out_costs_a_table_neither_values_nor_period() {
    let dawsons_chess = json!({"variant": "octal", "code": "0.137", "heaps": []});
    let table = table(&dawsons_chess, "misere", 1, 100).unwrap();
    assert!(table.winners_unknown_from.is_some());
    assert!(table.values_unknown_from.is_none() && table.period.is_some());
}

#[test]
fn a_table_of_fibonacci_nim_keeps_a_low_limit() {
    let fibonacci = json!({"variant": "fibonacci", "heaps": [20], "limit": 4});
    assert_eq!(table(&fibonacci, "misere", 1, 14).unwrap().losing, [[6], [9], [14]]);
}
