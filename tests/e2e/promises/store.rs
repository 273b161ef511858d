//! Opens a store and a saved identity of format 1, and carries on from them.
//!
//! `store-1.json` has the tokens of its made-up players, the codes of its games, and their states.

use serde_json::{Value, json};

use crate::rig::Transport::Tcp;
use crate::rig::*;

fn open() -> (Server, Value) {
    let home = Home::new();
    std::fs::create_dir(home.path().join("server")).unwrap();
    std::fs::write(home.path().join("server/nimatron.db"), include_bytes!("store-1.db")).unwrap();
    (Server::start_in(home, ""), serde_json::from_str(include_str!("store-1.json")).unwrap())
}

fn resume(server: &Server, known: &Value, name: &str) -> Peer {
    let mut peer = server.connect(Tcp);
    assert_eq!(peer.hello(json!({"token": known["tokens"][name]}))["name"], name);
    peer
}

/// The answer, whatever comes before it.
fn ask(peer: &mut Peer, mut request: Value) -> Value {
    request["id"] = json!("asked");
    peer.send(&request);
    peer.until(|message| message["re"] == "asked")
}

#[test]
fn every_game_is_as_it_was() {
    let (server, known) = open();
    let mut ann = resume(&server, &known, "ann");
    for state in known["states"].as_array().unwrap() {
        let found = ask(&mut ann, json!({"type": "watch", "game": state["game"]}));
        for field in [
            "status", "ply", "turn", "position", "start", "last", "clock", "result", "rated",
            "score",
        ] {
            assert_eq!(found[field], state[field], "{field} of {state}");
        }
    }
    assert_eq!(ask(&mut ann, json!({"type": "history", "limit": 100}))["games"], known["history"]);
    assert_eq!(ask(&mut ann, json!({"type": "leaderboard"}))["you"], known["rating"]);
    assert_eq!(
        ask(&mut ann, json!({"type": "watch", "game": known["tournament"]["tournament"]}))["standings"],
        known["tournament"]["standings"]
    );
    let made = ask(&mut ann, invite(&[1]));
    assert!(known["states"].as_array().unwrap().iter().all(|state| state["game"] != made["game"]));
}

#[test]
fn the_running_game_and_the_tournament_go_on_to_their_ends() {
    let (server, known) = open();
    let (mut ann, mut bob) = (resume(&server, &known, "ann"), resume(&server, &known, "bob"));
    ask(&mut bob, take(&known["running"], 1, 1, 2));
    assert_eq!(ann.until(|message| message["type"] == "ended")["result"]["winners"], json!([1]));

    let code = &known["tournament"]["tournament"];
    ask(&mut bob, json!({"type": "resign", "game": code}));
    let over = ann.until(|message| message["type"] == "tournament" && message["status"] == "over");
    assert_eq!(
        json!([over["standings"][0]["name"], over["standings"][0]["points"], over["matches_done"]]),
        json!(["ann", 3, 2])
    );
}

#[test]
fn a_saved_identity_gets_its_seat_back() {
    let ((server, known), home) = (open(), Home::new());
    let folder = home
        .path()
        .join(format!("players/{}/1", server.address.replace("127.0.0.1:", "localhost-")));
    std::fs::create_dir_all(&folder).unwrap();
    std::fs::write(folder.join("identity.json"), include_str!("identity-1.json")).unwrap();
    let played = home.run(
        &format!("play {} --join {}", server.address, known["running"].as_str().unwrap()),
        "2 2\n",
    );
    assert!(
        played.out.contains("You are playing as bob.") && played.out.contains("You win"),
        "{played:?}"
    );
}
