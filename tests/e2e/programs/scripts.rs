//! Shell scripts as bots, which go wrong in each way that a program can.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::sync::mpsc::{self, RecvTimeoutError};

use serde_json::{Value, json};

use super::rig::*;
use crate::rig::Transport::Tcp;
use crate::rig::*;

#[test]
fn each_failure_is_named_with_its_position_and_forfeits_one_game() {
    let server = Server::start("");
    let failures = [
        ("echo oops >&2; exit 3", "crashed without answering (exit status: 3)", ""),
        ("sleep 600 & exit 0", "ended without answering", ""),
        ("exec >&-; sleep 600", "closed its standard output", ""),
        ("sleep 600", "gave no answer in 2.0s: it hangs", "--timeout 2s"),
        ("cat > /dev/null; echo '{}'", "flush its output after each move", "--timeout 2s"),
        ("printf '{}'; sleep 600", "wrote `{}` and no newline", "--timeout 2s"),
        ("yes flood >&2", "flooded its standard error", ""),
        ("cat /dev/zero", "too long for a move", ""),
        ("printf 'hm\\033[2J\\377\\n'", "answered `hm�[2J�`, which is not JSON", ""),
        ("echo '{\"heap\":0,\"take\":99}'", "an illegal move: Row 1 has only", ""),
        ("echo '{\"row\":0}'", "answered `{\"row\":0}`, an illegal move", ""),
    ];
    for (fault, cause, flags) in failures {
        let home = Home::new();
        let mut ann = server.player(Tcp, "ann");
        let text = faulty_script(fault);
        let mut bot = start_bot(&server, &home, &format!("--games 2 {flags}"), &text);

        let game = seek_game(&mut ann, 95);
        assert_eq!(end_reason(&mut ann, &game), "resigned", "{fault}");

        let game = seek_game(&mut ann, 2);
        let moved = ann.until(|message| {
            message["type"] == "moved" && message["turn"] == 1 || message["type"] == "ended"
        });
        if moved["type"] == "moved" {
            ann.send(&take(&game, 1, 0, 1));
            assert_eq!(end_reason(&mut ann, &game), "no_moves");
        }

        let done = bot.finish();
        assert!(done.status == Some(0) && done.out.contains("in 2 moves"), "{done:?}");
        let position = r#"position: {"ending":"normal","heaps":[9"#;
        assert!(done.err.contains(cause) && done.err.contains(position), "{done:?}");
        assert!(done.err.len() < 40_000 && done.err.matches("forfeited").count() == 1);
    }
}

#[test]
fn a_turn_has_the_legal_moves_and_the_time_and_a_program_may_end_after_each() {
    let server = Server::start("");
    let home = Home::new();
    let mut ann = server.player(Tcp, "ann");
    let mut create = invite(&[4]);
    create["clock"] = json!({"initial_ms": 600_000});
    let game = ann.ask(&create, "state")["game"].take();

    let text = format!("head -n 1 >> turns; head -c 1000000 /dev/zero >&2; {TAKE_ONE}");
    let mut bot = start_bot(&server, &home, &format!("--join {}", game.as_str().unwrap()), &text);
    for ply in [0, 2] {
        ann.until(|message| message["ply"] == ply);
        ann.send(&take(&game, ply, 0, 1));
    }
    assert!(bot.finish().out.ends_with("1 won, 0 lost\n"));

    let turns = home.read("turns");
    let mut turn: Value = serde_json::from_str(turns.lines().next().unwrap()).unwrap();
    let clocks = turn.as_object_mut().unwrap().remove("clocks_ms").unwrap();
    assert!((500_000..=600_000).contains(&clocks[1].as_u64().unwrap()));
    let expected = json!({
        "position": nim(&[3]), "players": 2, "time_left_ms": 10_000,
        "game": game, "ply": 1, "seat": 1, "legal": [{"heap": 0, "take": [1, 3]}],
    });
    assert_eq!(turn, expected);
}

#[test]
fn a_program_is_given_only_the_variants_that_it_is_said_to_know() {
    let server = Server::start("");
    let home = Home::new();
    let [wythoff, nim] = ["wythoff", "nim"].map(|variant| {
        let mut seeker = server.player(Tcp, variant);
        seeker.ask(&json!({"type": "seek", "variants": [variant]}), "seeking");
        seeker
    });

    for (flags, mut seeker) in
        [("--name one", nim), ("--name two --variant kayles,wythoff", wythoff)]
    {
        let _bot = start_bot(&server, &home, flags, "cat");
        assert_eq!(seeker.expect("state")["status"], "playing");
    }
}

#[test]
fn a_hanging_game_holds_up_no_other_and_a_loss_on_time_is_reported() {
    let server = Server::start("");
    let home = Home::new();
    let text = faulty_script("sleep 600");
    let mut bot = start_bot(&server, &home, "--at-once 2 --games 3 --timeout 10m", &text);
    let mut ann = server.player(Tcp, "ann");

    let stuck = seek_game(&mut ann, 95);
    let other = seek_game(&mut ann, 1);
    assert_eq!(end_reason(&mut ann, &other), "no_moves");
    ann.send(&resign(&stuck));

    let mut seek = json!({"type": "seek", "position": nim(&[95])});
    seek["clock"] = json!({"initial_ms": 2000});
    ann.send(&seek);
    let timed = ann.until(|message| message["clock"].is_object());
    ann.send(&take(&timed["game"], 0, 0, 1));

    let done = bot.finish();
    assert!(done.err.contains("gave no answer in"), "{done:?}");
    assert!(done.out.contains("Total: 3 games"), "{done:?}");
}

#[test]
fn a_program_plays_on_through_a_crash_of_the_server() {
    let mut server = Server::start("");
    let home = Home::new();
    let text = format!("echo >> starts; while read turn; do {TAKE_ONE}; done");
    let mut bot = start_bot(&server, &home, "--games 1", &text);
    let mut ann = server.player(Tcp, "ann");
    let game = seek_game(&mut ann, 9);
    ann.until(|message| message["ply"] == 1);

    server.restart();
    let mut back = server.resume(Tcp, &ann.token);
    let you = back.expect("state")["you"].take();
    back.send(&join(&game));
    let turn = back.until(|message| message["turn"] == you);
    let left = turn["position"]["heaps"][0].as_u64().unwrap();
    back.send(&take(&game, turn["ply"].as_u64().unwrap(), 0, left - 1));

    let done = bot.finish();
    assert!(done.out.ends_with("1 won, 0 lost\n"), "{done:?}");
    assert!(done.err.contains("connection lost"), "{done:?}");
    assert_eq!(home.read("starts"), "\n");
}

/// The script and its child hold a pipe open, so the pipe ends only when both have.
#[test]
fn no_process_outlives_the_runner_however_it_stops() {
    let server = Server::start("");
    let with_child = "#!/bin/sh\ntrap '' INT TERM HUP; exec 3> pipe; sleep 600 & echo up >&3; wait";
    let alone = "exec 3> pipe; echo up >&3; exec sleep 600";
    let bot = format!("bot {} -- sh bot.sh", server.address);
    let runs = [
        (&bot[..], Some("INT"), Some(0)),
        (&bot[..], Some("TERM"), Some(0)),
        ("grade -- sh bot.sh", Some("INT"), Some(1)),
        #[cfg(target_os = "linux")]
        ("grade -- sh alone.sh", Some("KILL"), None),
        ("grade --timeout 2s -- sh bot.sh", None, Some(1)),
        ("arena easy ./bot.sh --games 2", Some("TERM"), Some(1)),
    ];

    for (args, signal, status) in runs {
        let home = Home::new();
        home.write("script", with_child);
        home.write("alone.sh", alone);
        // A file that this process has open for writing, even in a fork, cannot be run. A copy can.
        home.shell("mkfifo pipe && cp script bot.sh && chmod +x bot.sh");

        let mut runner = home.start(args);
        let pipe = home.path().join("pipe");
        let (sender, lines) = mpsc::channel();
        std::thread::spawn(move || {
            for _ in BufReader::new(File::open(pipe).unwrap()).lines() {
                sender.send(()).unwrap();
            }
        });
        lines.recv_timeout(TIMEOUT).unwrap();

        if let Some(signal) = signal {
            runner.signal(signal);
        }
        assert_eq!(runner.finish().status, status, "{args}");
        assert_eq!(lines.recv_timeout(TIMEOUT), Err(RecvTimeoutError::Disconnected), "{args}");
    }
}

#[test]
fn text_after_a_move_is_not_taken_for_the_next_one_even_with_no_newline() {
    let server = Server::start("");
    let mut ann = server.player(Tcp, "ann");
    let script = r#"while read turn; do printf '{"heap":0,"take":1}\nmore'; done"#;
    let home = Home::new();
    let game = ann.call(invite(&[9]))["game"].take();
    let mut bot = start_bot(&server, &home, &format!("--join {}", game.as_str().unwrap()), script);

    for ply in [0, 2] {
        ann.until(|message| message["ply"] == ply);
        ann.send(&take(&game, ply, 0, 1));
    }
    assert!(bot.finish().err.contains("wrote `more` after its last move"));
}
