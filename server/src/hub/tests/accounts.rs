//! Link codes, devices and changes of name.

use ring::signature::{ED25519, UnparsedPublicKey};
use serde_json::{Value, json};

use super::rig::*;
use crate::model::ConnectionId;

fn link_code(rig: &mut Rig, player: ConnectionId) -> Value {
    rig.call(player, json!({"type": "link"}))["code"].take()
}

fn hello_by_link(code: &Value) -> Value {
    json!({"type": "hello", "version": 1, "link": code})
}

fn refuses_link(rig: &mut Rig, code: &Value, error: &str) {
    let connection = rig.connect();
    rig.refused(connection, hello_by_link(code), error);
}

fn rename(name: &str) -> Value {
    json!({"type": "rename", "name": name})
}

#[test]
fn a_server_keeps_its_id_and_proves_it() {
    let mut rig = Rig::new();
    let (_, welcome) = rig.hello(json!({}));
    rig.crash(1);

    let stranger = rig.connect();
    let proof = rig.call(stranger, json!({"type": "prove", "random": "abc"}));
    assert_eq!(proof["server"], welcome["server"]);

    let bytes = |field: &str| hex::decode(proof[field].as_str().unwrap()).unwrap();
    let key = UnparsedPublicKey::new(&ED25519, bytes("server"));
    assert!(key.verify(b"nimatron proof 127.0.0.1 abc", &bytes("signature")).is_ok());
}

#[test]
fn a_link_code_is_good_once_however_it_is_typed_and_outlasts_a_crash() {
    let mut rig = Rig::new();
    let Duel { ann, game, .. } = rig.duel(&[9], json!({}));
    let code = link_code(&mut rig, ann);
    rig.crash(MINUTE);

    let (first_half, second_half) = code.as_str().unwrap().split_at(4);
    let typed = format!(" {}-{second_half}", first_half.to_lowercase());
    let (phone, welcome) = rig.hello(json!({"link": typed}));
    assert_fits(&welcome, json!({"name": "ann", "games": [game]}));
    assert_ne!(welcome["token"], rig.token(ann));
    refuses_link(&mut rig, &code, "bad_token");

    for device in [ann, phone] {
        let again = rig.again(device);
        assert_eq!(rig.call(again, json!({"type": "account"}))["devices"], 2);
    }
}

#[test]
fn a_link_code_lasts_ten_minutes() {
    let mut rig = Rig::new();
    let ann = rig.player("ann");
    let codes = [link_code(&mut rig, ann), link_code(&mut rig, ann)];
    rig.wait(10 * MINUTE - 1);
    rig.hello(json!({"link": codes[0]}));
    rig.wait(1);
    refuses_link(&mut rig, &codes[1], "bad_token");
}

#[test]
fn only_wrong_link_codes_count_as_guesses_even_with_no_limits_by_address() {
    let mut rig = Rig::with(|config| {
        config.limits.link_guesses = 2;
        config.limits.connections_per_address = 0;
    });
    let ann = rig.player("ann");
    for _ in 0..3 {
        let code = link_code(&mut rig, ann);
        rig.hello(json!({"link": code}));
    }

    let code = link_code(&mut rig, ann);
    refuses_link(&mut rig, &json!("22222222"), "bad_token");
    refuses_link(&mut rig, &json!(""), "bad_token");
    refuses_link(&mut rig, &code, "limit_reached");
    rig.wait(MINUTE);
    rig.hello(json!({"link": code}));
}

#[test]
fn a_player_has_only_so_many_devices_and_the_one_in_use_stays() {
    let mut rig = Rig::new();
    let ann = rig.player("ann");
    for _ in 0..25 {
        rig.wait(2 * DAY);
        let laptop = rig.again(ann);
        let code = link_code(&mut rig, laptop);
        rig.hello(json!({"link": code}));
    }
    assert_eq!(rig.call(ann, json!({"type": "account"}))["devices"], 20);
}

#[test]
fn the_host_makes_a_link_code_for_anyone_who_is_not_removed() {
    let mut rig = Rig::new();
    let ann = rig.player("ann");
    rig.leave(ann);
    let host = rig.connect();
    let link = |name| admin(json!({"kind": "link", "name": name}));

    let code = rig.call(host, link("Ann"))["code"].take();
    assert_eq!(rig.hello(json!({"link": code})).1["name"], "ann");
    rig.refused(host, link("bob"), "no_such_player");

    let code = rig.call(host, link("ann"))["code"].take();
    rig.call(host, remove_player("ann"));
    refuses_link(&mut rig, &code, "bad_token");
    rig.refused(host, link("ann"), "no_such_player");
}

#[test]
fn signing_the_others_out_ends_their_connections_tokens_and_link_codes() {
    let mut rig = Rig::new();
    let ann = rig.player("ann");
    let second_tab = rig.again(ann);
    let code = link_code(&mut rig, ann);
    let (phone, _) = rig.hello(json!({"link": code}));
    let phones_code = link_code(&mut rig, phone);

    rig.ask(ann, json!({"type": "sign_out_others"}), json!({"type": "account", "devices": 1}));
    rig.hears(phone, json!({"code": "bad_token"}));
    assert!(rig.closed.contains(&phone) && !rig.closed.contains(&second_tab));

    refuses_link(&mut rig, &phones_code, "bad_token");
    let back = rig.connect();
    rig.refused(back, rig.hello_as(phone), "bad_token");
}

#[test]
fn a_device_that_has_lost_its_token_but_is_still_connected_is_signed_out_too() {
    let mut rig = Rig::new();
    let oldest = rig.player("ann");
    let mut newest = oldest;
    for _ in 0..20 {
        rig.wait(1);
        let code = link_code(&mut rig, newest);
        newest = rig.hello(json!({"link": code})).0;
    }
    rig.call(newest, json!({"type": "sign_out_others"}));
    assert!(rig.closed.contains(&oldest));
}

#[test]
fn a_device_that_is_being_signed_out_can_do_nothing_about_it() {
    let mut rig = Rig::new();
    let ann = rig.player("ann");
    let code = link_code(&mut rig, ann);
    let (phone, _) = rig.hello(json!({"link": code}));
    let linking = rig.again(phone);
    let returning = rig.connect();

    rig.arrive(returning, &rig.hello_as(phone));
    rig.arrive(ann, &json!({"type": "sign_out_others"}));
    rig.arrive(phone, &json!({"type": "sign_out_others"}));
    rig.arrive(linking, &json!({"type": "link"}));
    rig.settle();

    assert!([phone, linking, returning].iter().all(|device| rig.closed.contains(device)));
    assert!(rig.drain(linking).iter().all(|message| message["code"] == "bad_token"));
    rig.again(ann);
}

#[test]
fn only_a_new_player_whose_name_was_taken_is_told_so() {
    let mut rig = Rig::new();
    assert_eq!(rig.hello(json!({"name": "ann"})).1["taken"], Value::Null);
    let (second, welcome) = rig.hello(json!({"name": "ann"}));
    assert_fits(&welcome, json!({"name": "ann-2", "taken": "ann"}));

    let token = rig.token(second);
    assert_eq!(rig.hello(json!({"name": "ann", "token": token})).1["taken"], Value::Null);
}

#[test]
fn a_name_can_be_changed_to_any_good_one_that_is_free() {
    let mut rig = Rig::new();
    let ann = rig.player("ann");
    let second_tab = rig.again(ann);
    rig.player("bob");
    for name in ["BOB", "", "Computer", "bob"] {
        rig.refused(ann, rename(name), "bad_name");
    }

    for name in ["Ann", "anna", "anna"] {
        rig.ask(ann, rename(name), json!({"type": "renamed", "name": name}));
        rig.hears(second_tab, json!({"type": "renamed", "name": name}));
    }
    assert_eq!(rig.hello(json!({"name": "ann"})).1["name"], "ann");

    rig.call(ann, rename("a"));
    rig.call(ann, rename("b"));
    rig.refused(ann, rename("c"), "limit_reached");
}

#[test]
fn games_seeks_and_tournaments_follow_a_new_name() {
    let mut rig = Rig::new();
    let Duel { ann, bob, game: past } = rig.duel(&[9], json!({}));
    rig.call(ann, about("resign", &past));
    let live = rig.call(ann, create(&[9], &["me", "open"]))["game"].take();
    rig.call(bob, about("join", &live));
    let cup = rig.call(ann, json!({"type": "organise"}))["tournament"].take();
    rig.call(ann, about("join", &cup));
    rig.call(ann, json!({"type": "seek"}));

    rig.call(ann, rename("anna"));
    rig.hears(bob, json!({"game": live, "seats": [{"name": "anna"}, {}]}));
    rig.ask(bob, json!({"type": "seek"}), json!({"type": "seeking"}));
    assert!(rig.hears(bob, json!({"type": "state"}))["seats"].to_string().contains("anna"));

    for _ in ["before a restart", "after it"] {
        let eye = rig.player("eye");
        for game in [&past, &live] {
            assert_eq!(rig.call(eye, about("watch", game))["seats"][0]["name"], "anna");
        }
        let standings = rig.call(eye, about("watch", &cup));
        assert_eq!([&standings["maker"], &standings["standings"][0]["name"]], ["anna"; 2]);
        let history = rig.call(eye, json!({"type": "history", "name": "bob"}));
        assert_eq!(history["games"][0]["seats"][0]["name"], "anna");
        rig.crash(1);
    }
}
