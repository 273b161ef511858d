use std::time::Duration;

use serde_json::{Value, json};

use super::rig::*;
use crate::model::ConnectionId;

/// Wins a game of one move against the AI.
fn win(rig: &mut Rig, ann: ConnectionId) -> Value {
    let game = rig.make(ann, create(&[2], &["me", "easy"]));
    rig.play(&[ann], take(&game, 0, 0, 2));
    rig.hears(ann, json!({"type": "ended"}));
    game
}

#[test]
fn finished_games_come_in_pages_the_latest_first() {
    let mut rig = Rig::new();
    let ann = rig.player("ann");
    let bob = rig.player("bob");
    let games: Vec<Value> = (0..3).map(|_| win(&mut rig, ann)).collect();
    rig.make(ann, create(&[5], &["me", "easy"]));
    let won = |game: &Value| json!({"game": game, "seat": 0, "ply": 1, "result": {"winners": [0]}});

    let first = json!({"name": "ann", "games": [won(&games[2]), won(&games[1])]});
    let page = rig.ask(ann, json!({"type": "history", "limit": 2}), first);
    let rest = json!({"type": "history", "name": "ANN", "before": page["next"]});
    rig.ask(bob, rest, json!({"games": [won(&games[0])], "next": null}));
    rig.ask(bob, json!({"type": "history"}), json!({"name": "bob", "games": []}));
    rig.refused(bob, json!({"type": "history", "name": "eve"}), "no_such_player");
    rig.refused(bob, json!({"type": "history", "before": "?"}), "bad_message");
}

#[test]
fn a_games_moves_come_in_pages_with_the_time_that_each_took() {
    let mut rig = Rig::new();
    let Duel { ann, bob, game } = rig.duel(&[9], json!({}));
    for (ply, table) in [[ann, bob], [bob, ann], [ann, bob]].iter().enumerate() {
        rig.wait(100 * (ply as u64 + 1));
        rig.play(table, take(&game, ply as u64, 0, 1));
    }
    let moved = |ply: u64| json!({"ply": ply, "spent_ms": ply * 100, "position": nim(&[9 - ply])});
    let request = about("moves", &game);
    rig.ask(
        ann,
        with(request.clone(), json!({"limit": 2})),
        json!({"moves": [moved(1), moved(2)], "next": 2}),
    );
    rig.ask(ann, with(request, json!({"from": 2})), json!({"moves": [moved(3)], "next": null}));
    rig.refused(ann, about("moves", &json!("ZZZZZZ")), "no_such_game");
}

#[test]
fn old_games_are_pruned_only_if_asked_and_their_codes_are_not_used_again() {
    for keep in [None, Some(Duration::from_millis(2 * DAY))] {
        let mut rig = Rig::with(|config| config.keep_games = keep);
        let ann = rig.player("ann");
        let old = win(&mut rig, ann);
        rig.wait(2 * DAY - MINUTE);
        rig.ask(ann, about("watch", &old), json!({"status": "over"}));
        rig.wait(DAY);
        let Some(_) = keep else {
            rig.ask(ann, about("watch", &old), json!({"status": "over"}));
            continue;
        };
        rig.refused(ann, about("watch", &old), "no_such_game");
        rig.ask(ann, json!({"type": "history"}), json!({"games": []}));
        rig.crash(0);
        let ann = rig.again(ann);
        assert_ne!(win(&mut rig, ann), old);
    }
}

#[test]
fn an_idle_guest_is_forgotten_but_not_one_who_is_here_or_has_played() {
    let mut rig = Rig::new();
    let [idle, here, played] = ["idle", "here", "played"].map(|name| rig.player(name));
    win(&mut rig, played);
    rig.leave(idle);
    rig.leave(played);
    rig.wait(31 * DAY);
    rig.again(here);
    rig.again(played);
    let connection = rig.connect();
    rig.refused(
        connection,
        json!({"type": "hello", "version": 1, "token": rig.token(idle)}),
        "bad_token",
    );
    assert_eq!(rig.hello(json!({"name": "idle"})).1["name"], "idle");
}
