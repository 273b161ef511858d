//! Building a position from a preset and a player's changes.

use serde_json::{Value, json};

use super::rig::*;

fn build(fields: Value) -> Value {
    with(json!({"type": "build"}), fields)
}

#[test]
fn a_preset_with_changes_is_answered_with_its_position_and_its_rules() {
    let mut rig = Rig::new();
    let ann = rig.player("ann");
    let request = build(json!({"preset": "thai-21", "changes": {"takes": [1, 2]}}));
    let built = json!({
        "type": "built",
        "position": {"variant": "subtraction", "ending": "normal", "heaps": [21], "takes": [1, 2]},
        "rules": "Take 1 or 2 stones. Whoever takes the last stone wins.",
        "dealt": false,
    });
    rig.ask(ann, request, built);
}

#[test]
fn each_deal_is_a_new_one_and_is_marked_as_dealt() {
    let mut rig = Rig::new();
    let ann = rig.player("ann");
    let request = build(json!({"variant": "greedy", "changes": {"heaps": "random"}}));
    let dealt = json!({"type": "built", "dealt": true});

    let first = rig.ask(ann, request.clone(), dealt.clone());
    let second = rig.ask(ann, request, dealt);
    assert_ne!(first["position"], second["position"]);
}

#[test]
fn what_describes_no_game_is_a_bad_position() {
    let mut rig = Rig::new();
    let ann = rig.player("ann");
    for fields in [
        json!({"preset": "chess"}),
        json!({"variant": "chess"}),
        json!({"position": {"variant": "nim"}}),
        json!({"changes": {"haeps": [3]}}),
        json!({"variant": "wythoff", "changes": {"heaps": [1, 2, 3]}}),
    ] {
        rig.refused(ann, build(fields), "bad_position");
    }
    rig.refused(ann, build(json!({"changes": [3, 5]})), "bad_message");
}
