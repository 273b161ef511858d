use serde_json::json;

use super::rig::*;

/// Ann has just won.
fn finished(rig: &mut Rig) -> Duel {
    let duel = rig.duel(&[1], json!({}));
    rig.refused(duel.ann, about("rematch", &duel.game), "not_over");
    rig.send(duel.ann, take(&duel.game, 0, 0, 1));
    rig.drain(duel.ann);
    rig.drain(duel.bob);
    duel
}

#[test]
fn a_rematch_swaps_the_order_and_keeps_score() {
    let mut rig = Rig::new();
    let Duel { ann, bob, game } = finished(&mut rig);
    let next = rig.make(ann, about("rematch", &game));
    rig.hears(
        bob,
        json!({"type": "rematch_offer", "game": next, "rematch_of": game, "name": "ann"}),
    );
    let eve = rig.player("eve");
    rig.refused(eve, about("join", &next), "game_full");
    rig.refused(eve, about("rematch", &game), "not_seated");
    rig.ask(
        bob,
        about("rematch", &game),
        json!({"game": next, "you": 0, "turn": 0, "score": [0, 1]}),
    );
    rig.hears(ann, json!({"status": "playing", "you": 1, "position": nim(&[1])}));
    rig.send(bob, about("resign", &next));
    rig.drain(bob);
    rig.ask(bob, about("rematch", &next), json!({"you": 1, "score": [2, 0]}));
}

#[test]
fn an_offer_ends_when_declined_ignored_or_its_player_leaves() {
    for end in ["declined", "ignored", "left"] {
        let mut rig = Rig::new();
        let Duel { ann, bob, game } = finished(&mut rig);
        let next = rig.make(ann, about("rematch", &game));
        match end {
            "declined" => rig.send(bob, about("resign", &next)),
            "ignored" => rig.wait(2 * MINUTE),
            _ => rig.leave(bob),
        }
        rig.hears(ann, json!({"type": "ended", "game": next, "result": {"reason": "aborted"}}));
    }
}

#[test]
fn no_offer_is_made_to_someone_who_has_left() {
    let mut rig = Rig::new();
    let Duel { ann, bob, game } = finished(&mut rig);
    rig.leave(bob);
    rig.refused(ann, about("rematch", &game), "opponent_left");
}
