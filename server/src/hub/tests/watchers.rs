//! Players can see who watches them, and can keep a game out of the lobby.

use serde_json::json;

use super::rig::*;

#[test]
fn a_player_who_asks_is_told_who_comes_and_goes() {
    let mut rig = Rig::new();
    let Duel { ann, bob, game } = rig.duel(&[9], json!({}));
    let (asking, _) = rig.hello(json!({"token": rig.token(ann), "watchers": true}));
    rig.hears(asking, json!({"type": "state", "watchers": null}));

    let eve = rig.player("eve");
    let eve_again = rig.again(eve);
    for connection in [eve, eve_again] {
        rig.ask(connection, about("watch", &game), json!({"watchers": null}));
    }
    rig.wait(1000);
    let watchers = json!({"count": 1, "names": ["eve"]});
    rig.hears(asking, json!({"type": "watched", "game": game, "watchers": watchers}));
    rig.hears_nothing(asking);
    rig.ask(bob, about("watch", &game), json!({"type": "state", "watchers": watchers}));

    rig.send(eve, about("unwatch", &game));
    rig.leave(eve_again);
    rig.wait(1000);
    rig.hears(asking, json!({"watchers": {"count": 0, "names": []}}));
    rig.hears_nothing(ann);
}

#[test]
fn a_watcher_who_hears_a_line_is_named_before_it() {
    let mut rig = Rig::new();
    let Duel { ann, bob, game } = rig.duel(&[9], json!({}));
    let (asking, _) = rig.hello(json!({"token": rig.token(ann), "watchers": true}));
    rig.drain(asking);

    let eve = rig.player("eve");
    rig.send(eve, about("watch", &game));
    rig.send(bob, json!({"type": "chat", "game": game, "text": "psst"}));
    rig.send(eve, about("unwatch", &game));
    rig.wait(1000);
    rig.hears(asking, json!({"watchers": {"names": ["eve"]}}));
    rig.hears(asking, json!({"type": "said"}));
    rig.hears(asking, json!({"watchers": {"count": 0}}));
}

#[test]
fn a_crowd_is_counted_and_ten_of_it_are_named() {
    let mut rig = Rig::new();
    let Duel { ann, game, .. } = rig.duel(&[9], json!({}));
    for _ in 0..12 {
        let watcher = rig.player("kim");
        rig.send(watcher, about("watch", &game));
    }
    let watchers = rig.call(ann, about("watch", &game))["watchers"].take();
    assert_eq!((&watchers["count"], watchers["names"].as_array().unwrap().len()), (&json!(12), 10));
}

#[test]
fn an_unlisted_game_stays_out_of_the_lobby_through_a_crash_and_a_rematch() {
    let mut rig = Rig::new();
    let Duel { ann, bob, game } = rig.duel(&[9], json!({"unlisted": true}));
    let assert_unlisted = |rig: &mut Rig| {
        let eve = rig.player("eve");
        let lobby = json!({"type": "lobby", "follow": false});
        rig.ask(eve, lobby, json!({"playing": [], "playing_count": 0, "open": []}));
        assert_eq!(rig.hub.counts().games, 1);
    };
    assert_unlisted(&mut rig);
    rig.crash(0);
    assert_unlisted(&mut rig);

    let [ann, bob] = [ann, bob].map(|player| rig.again(player));
    rig.call(ann, about("resign", &game));
    rig.call(ann, about("rematch", &game));
    let state = rig.call(bob, about("rematch", &game));
    assert_fits(&state, json!({"status": "playing", "unlisted": true}));
    assert_unlisted(&mut rig);
}
