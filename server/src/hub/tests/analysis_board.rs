//! Lines on the analysis board, and their links.

use serde_json::{Value, json};

use super::rig::*;

fn explore(fields: Value) -> Value {
    with(json!({"type": "explore"}), fields)
}

#[test]
fn each_move_is_judged_at_any_ply_and_a_link_gives_the_same_again() {
    let mut rig = Rig::new();
    let ann = rig.player("ann");
    let moves = json!([{"heap": 1, "take": 1}, {"heap": 0, "take": 1}, {"heap": 1, "take": 2}]);
    let options =
        json!([{"move": {"heap": 0, "take": 1}, "wins": false}, {"wins": true}, {"wins": false}]);
    let asked = explore(json!({"position": nim(&[1, 3]), "moves": moves, "ply": 1}));
    let expected =
        json!({"position": nim(&[1, 2]), "moves": moves, "judged": {"options": options}});
    let explored = rig.ask(ann, asked, expected);

    let address = format!(" http://nim.test/#analysis/{}\n", explored["link"].as_str().unwrap());
    let bob = rig.player("bob");
    rig.ask(bob, explore(json!({"link": address})), explored);

    let whole = explore(json!({"position": nim(&[1, 3]), "moves": moves}));
    rig.ask(ann, whole, json!({"ply": 3, "verdict": "No move is left. The first player has won."}));
}

#[test]
fn a_position_that_is_too_hard_can_still_be_played_through() {
    let mut rig = Rig::new();
    let ann = rig.player("ann");
    let parts = json!([{"variant": "kayles", "heaps": [5000]}, {"variant": "nim", "heaps": [3]}]);
    let position = json!({"variant": "sum", "ending": "misere", "parts": parts});
    rig.ask(ann, explore(json!({"position": position})), json!({"ply": 0, "judged": null}));
}

#[test]
fn a_line_that_cannot_be_shown_is_refused() {
    let mut rig = Rig::new();
    let ann = rig.player("ann");
    let one = json!({"heap": 0, "take": 1});
    for (fields, code) in [
        (json!({"link": "eyJwb3NpdGlv"}), "bad_message"),
        (json!({"link": "not a link"}), "bad_message"),
        (json!({"ply": 1}), "bad_message"),
        (json!({"position": nim(&[1]), "moves": [one, one], "ply": 0}), "illegal_move"),
        (json!({"position": {"variant": "chomp"}}), "bad_position"),
        (json!({"position": nim(&[900]), "moves": vec![&one; 501]}), "bad_position"),
    ] {
        rig.refused(ann, explore(fields), code);
    }
}

fn tabulate(position: &Value, rows: u64, largest: u64) -> Value {
    json!({"type": "tabulate", "position": position, "rows": rows, "largest": largest})
}

#[test]
fn a_table_is_whole_even_if_a_quick_search_is_not_enough_and_its_size_is_bounded() {
    let mut rig = Rig::new();
    let ann = rig.player("ann");

    let wythoff = json!({"variant": "wythoff", "ending": "normal", "heaps": [1, 1]});
    let table = rig.ask(ann, tabulate(&wythoff, 2, 100), json!({"winners_unknown_from": null}));
    assert_eq!(table["losing"].as_array().unwrap().last(), Some(&json!([61, 99])));

    for (rows, largest) in [(2, 101), (1, 1001), (3, 5), (0, 5)] {
        rig.refused(ann, tabulate(&wythoff, rows, largest), "bad_message");
    }
    let sum = json!({"variant": "sum", "ending": "normal", "parts": []});
    rig.refused(ann, tabulate(&sum, 1, 5), "bad_position");
}
