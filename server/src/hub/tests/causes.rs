//! What players are told of a game that was cut short, or that ended while they were away.

use serde_json::json;

use super::rig::*;

#[test]
fn a_game_that_is_called_off_says_why_now_and_later() {
    let mut rig = Rig::with(|config| config.limits.plies = 2);
    let Duel { ann, bob, game } = rig.duel(&[9], json!({}));
    rig.play(&[ann, bob], take(&game, 0, 0, 1));
    rig.play(&[bob, ann], take(&game, 1, 0, 1));
    let too_long = json!({"cause": {"kind": "too_long"}});
    rig.hears(ann, too_long.clone());
    rig.ask(ann, about("watch", &game), too_long.clone());
    rig.ask(ann, json!({"type": "history"}), json!({"games": [too_long]}));

    let game = rig.make(ann, create(&[9], &["me", "open"]));
    rig.call(bob, admin(json!({"kind": "abort", "game": game})));
    rig.hears(ann, json!({"cause": {"kind": "host"}}));
}

#[test]
fn a_forfeit_is_told_from_a_resignation() {
    let mut rig = Rig::new();
    let Duel { ann, game, .. } = rig.duel(&[9], json!({}));
    let forfeit = |game| with(about("resign", game), json!({"forfeit": true}));
    rig.ask(ann, forfeit(&game), json!({"result": {"reason": "resigned"}, "cause": null}));

    let (bot, _) = rig.hello(json!({"bot": true}));
    let eve = rig.player("eve");
    let game = rig.make(ann, create(&[9], &["me", "open", "open"]));
    rig.call(bot, about("join", &game));
    rig.call(eve, about("join", &game));
    let seats = rig.call(bot, forfeit(&game))["seats"].take();
    assert_eq!([&seats[1]["out"], &seats[1]["forfeit"]], ["resigned", "program_failed"]);

    rig.drain(ann);
    rig.call(bot, remove_player("eve"));
    let ended = rig.drain(ann).pop().unwrap();
    assert_eq!(ended["result"], json!({"winners": [0], "reason": "resigned"}));
    assert_eq!(ended["cause"], json!({"kind": "removed", "seat": 2}));
}

#[test]
fn a_game_that_ended_while_a_player_was_away_is_reported_once() {
    let mut rig = Rig::new();
    let Duel { ann, bob, game } = rig.duel(&[9], json!({}));
    rig.play(&[ann, bob], take(&game, 0, 0, 1));
    rig.leave(bob);
    rig.wait(5 * MINUTE);
    rig.crash(DAY);

    let [ann, bob] = [ann, bob].map(|player| rig.again(player));
    let missed = json!({"type": "missed"});
    let lost = json!({"game": game, "seat": 1, "result": {"winners": [0], "reason": "abandoned"}});
    rig.ask(bob, missed.clone(), json!({"games": [lost]}));
    rig.ask(bob, missed.clone(), json!({"games": []}));
    rig.ask(ann, missed, json!({"games": []}));
}

#[test]
fn only_the_last_few_missed_games_are_kept() {
    let mut rig = Rig::new();
    let ann = rig.player("ann");
    for _ in 0..12 {
        rig.make(ann, create(&[9], &["me", "open"]));
    }
    rig.leave(ann);
    rig.wait(5 * MINUTE);
    let ann = rig.again(ann);
    assert_eq!(rig.call(ann, json!({"type": "missed"}))["games"].as_array().unwrap().len(), 10);
}
