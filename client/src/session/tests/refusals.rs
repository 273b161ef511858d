//! Refusals that come unasked, and those that are about another game.

use std::time::Instant;

use serde_json::json;

use super::rig::*;
use crate::session::RENEWED_SEEK_ID;

#[test]
fn a_seek_that_is_refused_after_a_break_has_ended() {
    let mut rig = Rig::new(&[]);
    rig.seek(json!({"type": "seek"}));
    assert_eq!(rig.receive(refusal("limit_reached")).request, None);

    let refusal = serde_json::from_value(refusal("limit_reached")).unwrap();
    let update = rig.session.receive(refusal, Some(RENEWED_SEEK_ID), Instant::now());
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
