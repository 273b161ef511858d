//! Headless players.

use std::process::Command;

use serde_json::{Value, json};

use crate::rig::Transport::Tcp;
use crate::rig::*;

#[test]
fn two_bots_play_their_games_and_their_totals_agree() {
    let server = Server::start("");
    let home = Home::new();
    let mut easy = home.start(&format!("bot ws://{} --level Easy --games 20", server.address));
    let hard = home.run(&format!("bot {} --games 20", server.address), "");
    let easy = easy.finish();

    let won = hard.out.matches(": won ").count();
    assert!(won > 10, "{hard:?}");
    hard.assert_status(0);
    easy.assert_status(0);
    assert_eq!(hard.out.lines().count(), 21);
    assert!(hard.out.ends_with(&format!("Total: 20 games, {won} won, {} lost\n", 20 - won)));
    assert!(easy.out.ends_with(&format!("Total: 20 games, {} won, {won} lost\n", 20 - won)));
}

#[test]
fn a_bot_joins_by_code_and_knows_the_misere_endgame() {
    let server = Server::start("");
    let home = Home::new();
    let mut ann = server.player(Tcp, "ann");
    let create = json!({
        "type": "create",
        "position": {"variant": "nim", "ending": "misere", "heaps": [1, 1, 3]},
        "seats": [{"kind": "open"}, {"kind": "me"}],
    });
    let game = ann.ask(&create, "state")["game"].take();

    let mut bot = home.start(&format!("bot {}", server.join_args(&game)));
    assert_eq!(ann.expect("state")["seats"][0]["kind"], "bot");
    assert_eq!(ann.until(|message| message["ply"] == 1)["position"]["heaps"], json!([1, 1, 1]));
    ann.ask(&resign(&game), "ended");
    assert!(bot.finish().out.ends_with("Total: 1 game, 1 won, 0 lost\n"));

    home.run(&format!("bot {} --join AAAAAA", server.address), "").assert_status(1);
}

#[test]
#[cfg(unix)]
fn a_bot_takes_a_rematch_and_gives_its_total_when_stopped() {
    let server = Server::start("");
    let home = Home::new();
    let mut bot = home.start(&format!("bot {}", server.address));
    let person =
        home.run(&format!("play {} --heaps 9,9,9", server.address), "resign\nyes\nresign\n");
    assert_eq!(person.out.matches("You lose").count(), 2, "{person:?}");
    bot.expect("won");
    bot.expect("won");

    bot.signal("TERM");
    let stopped = bot.finish();
    assert!(stopped.status == Some(0) && stopped.out.ends_with("Total: 2 games, 2 won, 0 lost\n"));
}

#[test]
#[ignore = "needs Python"]
fn the_python_example_wins_every_game_that_it_can() {
    let server = Server::start("");
    let home = Home::new();
    for ending in ["normal", "misere"] {
        let flags = format!("--games 12 --heaps 1,1,3,6 --ending {ending}");
        let mut opponent = home.start(&format!("bot {} {flags}", server.address));
        let mut command = Command::new("python3");
        command.arg(source("examples/bot.py")).args([&server.address, "12"]);
        let example = Process::start(command).finish();

        assert_eq!((example.status, example.out.lines().count()), (Some(0), 12), "{example:?}");
        // The position is won for whoever starts, and both play perfectly.
        for line in example.out.lines() {
            assert!(line.contains("seat 1") || line.contains("seat 2"), "{example:?}");
            assert_eq!(line.contains("won"), line.contains("seat 1"), "{example:?}");
        }
        opponent.finish().assert_status(0);
    }
}

#[test]
fn a_bot_finishes_a_game_in_which_the_ai_waits_for_its_other_game() {
    let server = Server::start("--no-hints");
    let home = Home::new();
    let mut ann = server.player(Tcp, "ann");
    let anns = ann.call(invite(&[5]))["game"].take();
    let mut create = invite(&[1, 1, 1]);
    create["seats"] = json!([{"kind": "open"}, {"kind": "ai", "level": "hard"}]);
    let computers = ann.call(create)["game"].take();
    let bot_in = |game: &Value| home.start(&format!("bot {}", server.join_args(game)));

    let mut earlier = bot_in(&anns);
    ann.until(|message| message["game"] == anns && message["status"] == "playing");
    earlier.kill();
    ann.call(watch(&computers));
    let mut bot = bot_in(&computers);
    ann.until(|message| message["game"] == computers && message["type"] == "moved");

    ann.call(resign(&anns));
    assert!(bot.finish().out.ends_with("Total: 2 games, 2 won, 0 lost\n"));
}
