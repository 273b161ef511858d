//! Challenges by name.

use serde_json::{Value, json};

use super::rig::*;

#[test]
fn a_challenge_shows_the_game_and_only_its_player_can_accept() {
    let mut rig = Rig::new();
    let [ann, bob, eve] = ["ann", "bob", "eve"].map(|name| rig.player(name));
    let waiting =
        json!({"origin": {"kind": "challenge"}, "seats": [{}, {"kind": "open", "name": "bob"}]});
    let game = rig.ask(ann, with(challenge("Bob"), clock(60_000, 0)), waiting)["game"].take();

    let shown = json!({"type": "challenge", "game": game, "name": "ann", "position": nim(&[9])});
    rig.hears(bob, with(shown, clock(60_000, 0)));
    rig.refused(eve, about("join", &game), "game_full");
    rig.ask(bob, about("join", &game), json!({"status": "playing", "on_hold": null}));
}

#[test]
fn each_side_hears_when_the_other_ends_a_challenge() {
    let mut rig = Rig::new();
    let [ann, bob] = ["ann", "bob"].map(|name| rig.player(name));
    let bobs_phone = rig.again(bob);

    let game = rig.make(ann, challenge("bob"));
    assert_eq!(rig.call(bob, about("resign", &game))["type"], "ended");
    rig.hears(ann, json!({"game": game, "cause": {"kind": "declined", "seat": 1}}));
    assert_eq!(rig.drain(bobs_phone)[1], json!({"type": "offer_ended", "game": game}));

    let game = rig.make(ann, challenge("bob"));
    rig.ask(ann, about("resign", &game), json!({"cause": {"kind": "cancelled", "seat": 0}}));
    assert_eq!(rig.drain(bob)[1], json!({"type": "offer_ended", "game": game}));
}

#[test]
fn a_challenge_waits_for_days_and_so_does_its_game() {
    let mut rig = Rig::new();
    let [ann, bob] = ["ann", "bob"].map(|name| rig.player(name));
    rig.leave(bob);
    let game = rig.make(ann, with(challenge("bob"), clock(1000, 0)));
    rig.leave(ann);
    rig.crash(1);
    rig.wait(6 * DAY);

    let bob = rig.again(bob);
    rig.hears(bob, json!({"type": "challenge", "game": game}));
    rig.ask(bob, about("join", &game), json!({"on_hold": true}));
    rig.leave(bob);
    rig.wait(6 * DAY);

    let ann = rig.again(ann);
    rig.drain(ann);
    rig.play(&[ann], take(&game, 0, 0, 1));
    rig.wait(6 * DAY);
    let bob = rig.again(bob);
    assert_eq!(rig.drain(bob)[1]["on_hold"], Value::Null);
    rig.wait(1000);
    rig.hears(bob, json!({"result": {"reason": "timeout"}}));
}

#[test]
fn a_challenge_lapses_after_a_week_and_its_maker_is_told_on_their_return() {
    let mut rig = Rig::new();
    let [ann, bob] = ["ann", "bob"].map(|name| rig.player(name));
    let game = rig.make(ann, challenge("bob"));
    rig.leave(ann);
    rig.wait(7 * DAY);
    assert_eq!(rig.drain(bob)[1], json!({"type": "offer_ended", "game": game}));

    let ann = rig.again(ann);
    let missed = json!({"games": [{"game": game, "cause": {"kind": "unanswered"}}]});
    rig.ask(ann, json!({"type": "missed"}), missed);
}

#[test]
fn a_challenge_needs_another_player_who_takes_them() {
    let mut rig = Rig::new();
    let [ann, bob] = ["ann", "bob"].map(|name| rig.player(name));
    rig.refused(ann, challenge("nobody"), "no_such_player");
    rig.refused(ann, challenge("ann"), "bad_message");
    let twice = json!({"seats": vec![json!({"kind": "player", "name": "bob"}); 2]});
    rig.refused(ann, with(challenge("bob"), twice), "bad_message");

    let takes = |challenges: bool| json!({"type": "account", "challenges": challenges});
    rig.ask(bob, takes(false), json!({"challenges": false}));
    rig.refused(ann, challenge("bob"), "not_allowed");
    rig.ask(bob, takes(true), json!({"challenges": true}));
    rig.make(ann, challenge("bob"));
}

#[test]
fn a_retry_finds_its_game_even_if_the_name_has_changed_since() {
    let mut rig = Rig::new();
    let [ann, bob] = ["ann", "bob"].map(|name| rig.player(name));
    let request = with(challenge("bob"), json!({"nonce": 7}));
    let game = rig.make(ann, request.clone());
    rig.call(bob, json!({"type": "rename", "name": "rob"}));
    assert_eq!(rig.call(ann, request)["game"], game);
    rig.hears_nothing(bob);
}

#[test]
fn one_player_one_address_and_everyone_have_only_so_many_challenges_open() {
    let mut rig = Rig::new();
    let bob = rig.player("bob");
    for (number, total) in [(1, 10), (2, 10), (3, 0)] {
        let mut made = Vec::new();
        for _ in 0..5 {
            let guest = rig.player_at(address(number));
            let answers = (0..5).map(|_| rig.call(guest, challenge("bob")));
            made.push(answers.filter(|answer| answer["code"] != "limit_reached").count());
        }
        assert!(made.iter().all(|&count| count <= 3));
        assert_eq!((made.iter().sum::<usize>(), rig.drain(bob).len()), (total, total));
    }
}

#[test]
fn challenging_and_taking_it_back_floods_nobody() {
    let mut rig = Rig::new();
    let bob = rig.player("bob");
    for _ in 0..10 {
        let guest = rig.player_at(address(1));
        let game = rig.make(guest, challenge("bob"));
        rig.call(guest, with(about("chat", &game), json!({"text": "boo"})));
        rig.call(guest, about("resign", &game));
    }
    assert!(rig.drain(bob).iter().all(|message| message["type"] != "said"));

    let guest = rig.player_at(address(1));
    rig.refused(guest, challenge("bob"), "limit_reached");
    let friend = rig.player_at(address(2));
    rig.make(friend, challenge("bob"));
    rig.wait(MINUTE);
    rig.make(guest, challenge("bob"));
}

#[test]
fn a_challenge_to_a_player_who_is_removed_is_called_off() {
    let mut rig = Rig::new();
    let [ann, _] = ["ann", "bob"].map(|name| rig.player(name));
    rig.make(ann, challenge("bob"));
    let host = rig.connect();
    rig.call(host, remove_player("bob"));
    rig.hears(ann, json!({"cause": {"kind": "removed", "seat": 1}}));
    rig.refused(ann, challenge("bob"), "not_allowed");
}

#[test]
fn players_who_never_meet_earn_no_time_and_cannot_walk_away_from_a_loss() {
    let mut rig = Rig::new();
    let [ann, bob] = ["ann", "bob"].map(|name| rig.player(name));
    let game = rig.make(ann, with(challenge("bob"), clock(1000, 500)));
    rig.leave(ann);
    rig.call(bob, about("join", &game));
    rig.leave(bob);

    for (ply, player) in [ann, bob].into_iter().enumerate() {
        let player = rig.again(player);
        let moved = rig.call(player, take(&game, ply as u64, 0, 1));
        assert_eq!(moved["clocks_ms"], json!([1000, 1000]));
        rig.leave(player);
    }
    rig.wait(7 * DAY);

    let bob = rig.again(bob);
    let result = rig.call(bob, about("watch", &game))["result"].take();
    assert_eq!(result, json!({"winners": [1], "reason": "abandoned"}));
}

#[test]
fn a_hold_ends_when_the_player_who_is_away_is_out() {
    let mut rig = Rig::new();
    let [ann, bob, cat] = ["ann", "bob", "cat"].map(|name| rig.player(name));
    let game = rig.make(ann, with(create(&[9], &["me", "open", "open"]), clock(1000, 0)));
    rig.leave(ann);
    rig.call(bob, about("join", &game));
    assert_eq!(rig.call(cat, about("join", &game))["on_hold"], true);

    rig.call(cat, remove_player("ann"));
    rig.wait(1000);
    assert_eq!(rig.call(cat, about("watch", &game))["result"]["reason"], "timeout");
}
