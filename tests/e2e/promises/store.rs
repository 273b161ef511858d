//! Opens a store and a saved identity of format 1, and carries on from them.
//!
//! `store-1.json` has the tokens of its made-up players, the codes of its games, and their states.

use std::net::TcpListener;

use serde_json::{Value, json};

use crate::rig::Transport::Tcp;
use crate::rig::*;

/// Starts a server on a copy of the store.
fn start_server() -> Server {
    Server::start_in(Home::with_store(include_bytes!("store-1.db")), "")
}

/// What the store is known to hold.
fn known() -> Value {
    serde_json::from_str(include_str!("store-1.json")).unwrap()
}

fn resume(server: &Server, name: &str) -> Peer {
    let mut peer = server.connect(Tcp);
    assert_eq!(peer.hello(json!({"token": known()["tokens"][name]}))["name"], name);
    peer
}

#[test]
fn every_game_is_as_it_was() {
    let server = start_server();
    let known = known();
    let mut ann = resume(&server, "ann");

    let states = known["states"].as_array().unwrap();
    for state in states {
        let found = ann.call(watch(&state["game"]));
        for field in [
            "status", "ply", "turn", "position", "start", "last", "clock", "result", "rated",
            "score",
        ] {
            assert_eq!(found[field], state[field], "{field} of {state}");
        }
    }

    assert_eq!(ann.call(json!({"type": "history", "limit": 100}))["games"], known["history"]);
    assert_eq!(ann.call(json!({"type": "leaderboard"}))["you"], known["rating"]);
    let tournament = ann.call(watch(&known["tournament"]["tournament"]));
    assert_eq!(tournament["standings"], known["tournament"]["standings"]);

    let made = ann.call(invite(&[1]));
    assert!(states.iter().all(|state| state["game"] != made["game"]));
}

#[test]
fn the_running_game_and_the_tournament_go_on_to_their_ends() {
    let server = start_server();
    let known = known();
    let mut ann = resume(&server, "ann");
    let mut bob = resume(&server, "bob");

    bob.call(take(&known["running"], 1, 1, 2));
    assert_eq!(ann.skip_to("ended")["result"]["winners"], json!([1]));

    bob.call(resign(&known["tournament"]["tournament"]));
    let over = ann.until(|message| message["type"] == "tournament" && message["status"] == "over");
    assert_eq!(over["standings"][0]["name"], "ann");
    assert_eq!(over["standings"][0]["points"], 3);
    assert_eq!(over["matches_done"], 2);
}

#[test]
fn its_games_count_in_profiles_and_in_their_tournament() {
    let server = start_server();
    let mut ann = resume(&server, "ann");

    let bob = ann.call(json!({"type": "profile", "name": "bob"}));
    assert_eq!(bob["against_you"], json!({"won": 1, "lost": 2}));
    assert_eq!(ann.call(json!({"type": "account"}))["devices"], 1);

    let tournament = &known()["tournament"]["tournament"];
    let games = ann.call(json!({"type": "history", "tournament": tournament}))["games"].take();
    assert_eq!([&games[0]["game"], &games[1]["game"]], ["6J87DD", "TG4Z8C"]);
}

#[test]
fn a_saved_identity_gets_its_seat_back_and_then_follows_its_server() {
    let mut server = start_server();
    let home = Home::new();
    let folder = server.address.replace("127.0.0.1:", "localhost-");
    let original = format!("players/{folder}/1/identity.json");
    home.write(&original, include_str!("identity-1.json"));

    let known = known();
    let played = home.run(&format!("play {}", server.join_args(&known["running"])), "2 2\n");
    assert!(played.out.contains("You are playing as bob."), "{played:?}");
    assert!(played.out.contains("You win"), "{played:?}");

    // The original stays, but is not for whoever claims to be a server with no id.
    server.process.kill();
    assert_eq!(home.read_json(&original)["token"], known["tokens"]["bob"].as_str().unwrap());
    let listener = TcpListener::bind(&server.address).unwrap();
    let asking = home.start(&format!("play {}", server.address));
    StandIn::accept(&listener).deny_having_an_id();
    assert!(StandIn::accept(&listener).answer("hello", json!({"type": "done"}))["token"].is_null());
    drop(asking);

    server.start_again();
    let moved = home.run(&format!("play {} --ai easy", server.address), "quit\n");
    assert!(moved.out.contains("You are playing as bob."), "{moved:?}");
}
