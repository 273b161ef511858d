//! Refusals that come unasked, and those that are about another game.

use serde_json::json;

use super::rig::*;

#[test]
fn a_limit_that_comes_unasked_is_a_notice_and_leaves_the_seek_standing() {
    let mut rig = Rig::new(&[]);
    rig.seek(json!({"type": "seek"}));
    assert_eq!(rig.receive(refusal("limit_reached")).limit_notice(), Some("No."));

    rig.session.reconnected();
    rig.receive(json!({"type": "seeking"}));
    assert_eq!(rig.receive(refusal("limit_reached")).limit_notice(), Some("No."));
    assert!(rig.session.seek().is_some());
}

#[test]
fn a_seek_that_is_refused_after_a_break_has_ended() {
    let mut rig = Rig::new(&[]);
    rig.seek(json!({"type": "seek"}));
    rig.session.reconnected();
    assert_eq!(rig.receive(refusal("no_such_game")).request, None);

    let update = rig.receive(refusal("limit_reached"));
    assert_eq!(update.limit_notice(), None);
    assert_eq!(json!(update.request), json!({"type": "seek"}));
    assert!(rig.session.seek().is_none());
}

#[test]
fn only_a_refusal_to_play_the_ai_points_to_the_game_that_it_names() {
    let disabled = json!({"type": "error", "code": "disabled", "message": "No.", "game": "TWO"});
    for (request, expected) in [
        (json!({"type": "rematch", "game": "OLD"}), Some("TWO")),
        (json!({"type": "hint", "game": "TWO", "step": 1}), None),
    ] {
        let mut rig = Rig::new(&["ONE", "TWO"]);
        rig.send(request);
        let update = rig.answer(disabled.clone());
        assert_eq!(update.game_to_end_first(), expected);
    }
}
