//! `history` and `replay`.

use serde_json::{Value, json};

use crate::rig::*;

#[test]
fn a_game_is_listed_replayed_and_exported() {
    let server = Server::start("");
    let (home, at) = (Home::new(), &server.address);
    assert!(home.run(&format!("history {at}"), "").out.starts_with("No finished games"));
    home.run(&format!("play {at} --ai hard --heaps 1,2 --ending normal"), "2 1\n1 1\n2 1\n");

    let listed = home.run(&format!("history {at}"), "").out;
    assert!(listed.contains("UTC  won against Computer (hard) in 3 moves (Nim 1-2)"), "{listed}");
    let exported = Home::new().run(&format!("history {at} --name KIM --json"), "").out;
    let games: Value = serde_json::from_str(&exported).unwrap();
    let code = games[0]["game"].as_str().unwrap();

    let story = home.run(&format!("replay {} {at}", code.to_lowercase()), "").out;
    assert!(story.contains("1. kim took 1 stone from row 2"), "{story}");
    assert!(story.ends_with("kim wins: kim took the last stone.\n"), "{story}");
    let record: Value =
        serde_json::from_str(&home.run(&format!("replay {code} {at} --json"), "").out).unwrap();
    assert_eq!(record["moves"][2]["position"]["heaps"], json!([0, 0]));

    let missing = home.run(&format!("replay ZZZZZZ {at}"), "");
    assert_eq!(
        (missing.status, missing.err.trim()),
        (Some(1), "error: No game has the code \"ZZZZZZ\".")
    );
}

#[test]
fn a_game_on_the_built_in_server_is_replayed_with_no_server_named() {
    let home = Home::new();
    let played = home.run("play --ai hard --heaps 2 --ending normal", "2\n").out;
    let code = &played.split_once("Game ").unwrap().1[..6];
    assert!(home.run(&format!("replay {code}"), "").out.contains("1. kim took 2 stones"));
}

#[test]
fn a_long_history_and_a_long_game_are_fetched_whole() {
    let server = Server::start("");
    let (mut ann, mut bob, game) = server.duel(TRANSPORTS, &[1001]);
    for ply in 0..1001 {
        (if ply % 2 == 0 { &mut ann } else { &mut bob }).send(&take(&game, ply, 0, 1));
        ann.expect("moved");
        bob.expect("moved");
    }
    let mut solo = invite(&[1]);
    solo["seats"] = json!([{"kind": "ai", "level": "easy"}, {"kind": "me"}]);
    ann.expect("ended");
    for _ in 0..100 {
        ann.send(&solo);
        ann.until(|message| message["type"] == "ended");
    }
    let fetch =
        |args: String| serde_json::from_str::<Value>(&server.home.run(&args, "").out).unwrap();
    let games = fetch(format!("history {} --name ann --limit 0 --json", server.address));
    assert_eq!((games.as_array().unwrap().len(), &games[100]["game"]), (101, &game));
    let record = fetch(format!("replay {} {} --json", game.as_str().unwrap(), server.address));
    assert_eq!(record["moves"].as_array().unwrap().len(), 1001);
}
