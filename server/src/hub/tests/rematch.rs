//! Offering, accepting and declining a rematch.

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
    for (end, cause) in [("declined", "declined"), ("ignored", "unanswered"), ("left", "absent")] {
        let mut rig = Rig::new();
        let Duel { ann, bob, game } = finished(&mut rig);
        let next = rig.make(ann, about("rematch", &game));
        match end {
            "declined" => rig.send(bob, about("resign", &next)),
            "ignored" => rig.wait(2 * MINUTE),
            _ => {
                rig.leave(bob);
                rig.wait(10_000);
            }
        }
        let ended = json!({"type": "ended", "game": next, "result": {"reason": "aborted"}});
        rig.hears(ann, with(ended, json!({"cause": {"kind": cause}})));
    }
}

#[test]
fn no_offer_is_made_to_someone_who_has_left() {
    let mut rig = Rig::new();
    let Duel { ann, bob, game } = finished(&mut rig);
    rig.leave(bob);
    rig.refused(ann, about("rematch", &game), "opponent_left");
}

#[test]
fn an_offer_outlasts_a_reload() {
    let mut rig = Rig::new();
    let Duel { ann, bob, game } = finished(&mut rig);
    let next = rig.make(ann, about("rematch", &game));
    rig.leave(bob);
    rig.wait(9000);
    let bob = rig.again(bob);
    rig.hears(bob, json!({"type": "rematch_offer", "game": next}));

    rig.wait(MINUTE);
    rig.hears_nothing(ann);
    rig.ask(bob, about("join", &next), json!({"status": "playing"}));
}

#[test]
fn both_hear_the_chat_while_a_rematch_is_offered_and_after_it_is_declined() {
    let mut rig = Rig::new();
    let Duel { ann, bob, game } = finished(&mut rig);
    let next = rig.make(ann, about("rematch", &game));
    rig.drain(bob);
    let say = |game| with(about("chat", game), json!({"text": "again?"}));

    rig.call(ann, say(&next));
    rig.hears(bob, json!({"type": "said", "game": next}));
    rig.call(bob, about("resign", &next));
    rig.call(ann, say(&next));
    rig.hears(bob, json!({"type": "said", "game": next}));
    rig.call(bob, say(&game));
    rig.hears(ann, json!({"type": "said", "game": game}));
}

#[test]
fn a_rematch_from_an_earlier_game_carries_on_the_score() {
    let mut rig = Rig::new();
    let Duel { ann, bob, game } = finished(&mut rig);
    let mut latest = game.clone();
    for anns_wins in 1..=3 {
        let offered = rig.call(ann, about("rematch", &game));
        assert_eq!(offered["rematch_of"], latest);
        assert_eq!(offered["score"][offered["you"].as_u64().unwrap() as usize], anns_wins);

        latest = rig.call(bob, about("rematch", &game))["game"].take();
        assert_eq!(latest, offered["game"]);
        rig.call(bob, about("resign", &latest));
    }
}

#[test]
fn a_rematch_of_an_offer_that_was_declined_stays_in_the_same_run() {
    let mut rig = Rig::new();
    let Duel { ann, bob, game } = finished(&mut rig);
    let declined = rig.make(ann, about("rematch", &game));
    rig.call(bob, about("resign", &declined));

    let second = rig.call(ann, about("rematch", &declined))["game"].take();
    rig.call(bob, about("join", &second));
    rig.call(bob, about("resign", &second));
    assert_eq!(rig.call(ann, about("rematch", &game))["rematch_of"], second);
}
