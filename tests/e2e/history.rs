//! `history` and `replay`.

use serde_json::json;

use crate::rig::*;

#[test]
fn a_game_is_listed_replayed_and_exported() {
    let server = Server::start("");
    let home = Home::new();
    let at = &server.address;
    assert!(home.output(&format!("history {at}")).starts_with("No finished games"));
    home.run(&format!("play {at} --ai hard --heaps 1,2 --ending normal"), "2 1\n1 1\n2 1\n");

    let listed = home.output(&format!("history {at}"));
    assert!(listed.contains("UTC  won against Computer (hard) in 3 moves (Nim 1-2)"), "{listed}");
    let games = Home::new().run(&format!("history {at} --name KIM --json"), "").json();
    let code = games[0]["game"].as_str().unwrap();

    let replay = home.output(&format!("replay {} {at}", code.to_lowercase()));
    assert!(replay.contains("1. kim took 1 stone from row 2"), "{replay}");
    assert!(replay.ends_with("kim wins: kim took the last stone.\n"), "{replay}");
    let record = home.run(&format!("replay {code} {at} --json"), "").json();
    assert_eq!(record["moves"][2]["position"]["heaps"], json!([0, 0]));

    let missing = home.run(&format!("replay ZZZZZZ {at}"), "");
    missing.assert_status(1);
    assert_eq!(missing.err.trim(), "error: No game has the code \"ZZZZZZ\".");
}

#[test]
fn a_replay_fetches_the_moves_once_and_marks_them_when_the_game_is_over() {
    let server = Server::start("");
    let Duel { mut ann, mut bob, game } = server.duel(TRANSPORTS, &[2]);
    let replay = |address: &str| {
        let code = game.as_str().unwrap();
        server.home.output(&format!("replay {code} {address}"))
    };

    ann.call(take(&game, 0, 0, 1));
    let unfinished = replay(&server.address);
    assert!(unfinished.contains("1. ann took 1 stone"), "{unfinished}");
    assert!(unfinished.ends_with("The game is not over yet.\n"), "{unfinished}");

    bob.call(take(&game, 1, 0, 1));
    let relay = Relay::to(&server.address);
    let finished = replay(&relay.address);
    assert!(finished.contains("threw the win away"), "{finished}");
    assert!(finished.contains("2. bob took 1 stone"), "{finished}");

    let requests = relay.requests();
    assert_eq!(requests.matches(r#""type":"review""#).count(), 1, "{requests}");
    assert_eq!(requests.matches(r#""type":"moves""#).count(), 0, "{requests}");
}

#[test]
fn a_game_on_the_built_in_server_is_replayed_with_no_server_named() {
    let home = Home::new();
    let played = home.run("play --ai hard --heaps 2 --ending normal", "2\n").out;
    let code = &played.split_once("Game ").unwrap().1[..6];
    assert!(home.output(&format!("replay {code}")).contains("1. kim took 2 stones"));
}

#[test]
fn a_long_history_and_a_long_game_are_fetched_whole() {
    let server = Server::start("");
    let mut duel = server.duel(TRANSPORTS, &[1001]);
    duel.play(0..1001);
    let Duel { mut ann, game, .. } = duel;
    ann.expect("ended");

    let mut solo = invite(&[1]);
    solo["seats"] = json!([{"kind": "ai", "level": "easy"}, {"kind": "me"}]);
    for _ in 0..100 {
        ann.send(&solo);
        ann.skip_to("ended");
    }

    let at = &server.address;
    let games = server.home.json_output(&format!("history {at} --name ann --limit 0"));
    assert_eq!(games.as_array().unwrap().len(), 101);
    assert_eq!(games[100]["game"], game);

    let record = server.home.json_output(&format!("replay {} {at}", game.as_str().unwrap()));
    assert_eq!(record["moves"].as_array().unwrap().len(), 1001);
}

#[test]
fn a_review_of_several_pages_is_saved_though_nothing_else_is() {
    let server = Server::start("");
    let mut duel = server.duel(TRANSPORTS, &[1002]);
    duel.play(0..1002);
    assert_eq!(duel.bob.call(json!({"type": "review", "game": duel.game}))["decisive"], 1001);

    let db = server.home.open_store();
    let mut saved = db.prepare("SELECT 1 FROM reviews").unwrap();
    wait_until(|| saved.exists([]).unwrap());
}
