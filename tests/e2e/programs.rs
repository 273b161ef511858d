//! Programs as bots: the examples, and shell scripts that go wrong in each way.

use crate::rig::*;

#[path = "../../examples/client.rs"]
#[expect(dead_code, reason = "its `main` only reads the arguments")]
mod client_example;

/// The program with these arguments, then `--` and a command.
pub fn with_program(home: &Home, args: &str, program: &[&str]) -> Process {
    let mut command = home.command(args);
    command.arg("--").args(program);
    Process::start(command)
}

#[tokio::test]
async fn the_rust_example_wins_every_game_that_it_can() {
    let (server, home) = (Server::start(""), Home::new());
    let _rival = home.start(&format!("bot {} --heaps 1,1,3,6", server.address));
    let played = client_example::play(server.address.parse().unwrap(), 8);
    let finished = tokio::time::timeout(PATIENCE, played).await.unwrap().unwrap();
    // The position is won for whoever starts, and both play perfectly.
    let winners: Vec<_> = finished.into_iter().map(|state| state.result.unwrap().winners).collect();
    assert_eq!(winners, [[0]; 8]);
}

#[test]
#[ignore = "needs Python and Node"]
fn the_example_programs_are_perfect_and_draw_rated_matches_several_at_a_time() {
    let (server, home) = (Server::start(""), Home::new());
    let bots = [("python3", "examples/program.py"), ("node", "examples/program.js")].map(
        |(runner, file)| {
            let path = source(file);
            let program = [runner, path.to_str().unwrap()];
            let graded = with_program(&home, "grade", &program).finish();
            assert!(graded.status == Some(0) && graded.out.starts_with("Perfect"), "{graded:?}");
            let args = format!("bot {} --rated --games 12 --at-once 3", server.address);
            with_program(&home, &args, &program)
        },
    );
    for mut bot in bots {
        let done = bot.finish();
        assert!(done.out.ends_with("Total: 12 games, 6 won, 6 lost\n"), "{done:?}");
    }
}

#[test]
fn a_command_that_cannot_be_started_is_named_before_any_game() {
    let (server, home) = (Server::start(""), Home::new());
    let bot = format!("bot {} -- ./missing", server.address);
    for args in [&bot, "grade -- ./missing", "arena hard ./missing"] {
        let done = home.run(args, "");
        assert!(done.err.contains("error: `./missing` cannot be started"), "{done:?}");
        assert_eq!((done.status, done.out.as_str()), (Some(1), ""));
    }
}

#[cfg(unix)]
mod scripts {
    use serde_json::{Value, json};

    use super::with_program;
    use crate::rig::Transport::Tcp;
    use crate::rig::*;

    const TAKE_ONE: &str = r#"echo '{"heap":0,"take":1}'"#;

    fn script(server: &Server, home: &Home, flags: &str, script: &str) -> Process {
        with_program(home, &format!("bot {} {flags}", server.address), &["sh", "-c", script])
    }

    /// Finds a game of one heap, and plays until it is the bot's turn.
    fn challenge(ann: &mut Peer, stones: u64) -> Value {
        ann.send(&json!({"type": "seek", "position": invite(&[stones])["position"]}));
        let state = ann.until(|heard| heard["status"] == "playing" && heard["ply"] == 0);
        if state["you"] == 0 {
            ann.send(&take(&state["game"], 0, 0, 1));
        }
        state["game"].clone()
    }

    fn reason(ann: &mut Peer, game: &Value) -> Value {
        ann.until(|heard| heard["type"] == "ended" && heard["game"] == *game)["result"]["reason"]
            .take()
    }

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
        for (misdeed, cause, flags) in failures {
            let (home, mut ann) = (Home::new(), server.player(Tcp, "ann"));
            // It goes wrong on a large heap, and takes a stone from a small one.
            let text = format!(
                "while read turn; do case $turn in *'[9'?']'*) {misdeed};; *) {TAKE_ONE};; esac; done"
            );
            let mut bot = script(&server, &home, &format!("--games 2 {flags}"), &text);
            let game = challenge(&mut ann, 95);
            assert_eq!(reason(&mut ann, &game), "resigned", "{misdeed}");
            let game = challenge(&mut ann, 2);
            let moved = ann.until(|heard| {
                heard["type"] == "moved" && heard["turn"] == 1 || heard["type"] == "ended"
            });
            if moved["type"] == "moved" {
                ann.send(&take(&game, 1, 0, 1));
                assert_eq!(reason(&mut ann, &game), "no_moves");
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
        let (server, home) = (Server::start(""), Home::new());
        let mut ann = server.player(Tcp, "ann");
        let mut create = invite(&[4]);
        create["clock"] = json!({"initial_ms": 600_000});
        let game = ann.ask(&create, "state")["game"].take();
        let text = format!("head -n 1 >> turns; head -c 1000000 /dev/zero >&2; {TAKE_ONE}");
        let mut bot = script(&server, &home, &format!("--join {}", game.as_str().unwrap()), &text);
        for ply in [0, 2] {
            ann.until(|heard| heard["ply"] == ply);
            ann.send(&take(&game, ply, 0, 1));
        }
        assert!(bot.finish().out.ends_with("1 won, 0 lost\n"));
        let turns = std::fs::read_to_string(home.path().join("turns")).unwrap();
        let mut turn: Value = serde_json::from_str(turns.lines().next().unwrap()).unwrap();
        let clocks = turn.as_object_mut().unwrap().remove("clocks_ms").unwrap();
        assert!((500_000..=600_000).contains(&clocks[1].as_u64().unwrap()));
        let expected = json!({
            "position": invite(&[3])["position"], "players": 2, "time_left_ms": 10_000,
            "game": game, "ply": 1, "seat": 1, "legal": [{"heap": 0, "take": [1, 3]}],
        });
        assert_eq!(turn, expected);
    }

    #[test]
    fn a_program_is_given_only_the_variants_that_it_is_said_to_know() {
        let (server, home) = (Server::start(""), Home::new());
        let mut seekers = ["wythoff", "nim"].map(|variant| {
            let mut seeker = server.player(Tcp, variant);
            seeker.ask(&json!({"type": "seek", "variants": [variant]}), "seeking");
            seeker
        });
        for (flags, seeker) in ["", "--variant kayles,wythoff"].iter().zip(seekers.iter_mut().rev())
        {
            let _bot = script(&server, &home, &format!("--name bot{} {flags}", flags.len()), "cat");
            assert_eq!(seeker.expect("state")["status"], "playing");
        }
    }

    #[test]
    fn a_hanging_game_holds_up_no_other_and_a_fallen_flag_is_reported() {
        let (server, home) = (Server::start(""), Home::new());
        let text = format!(
            "while read turn; do case $turn in *'[9'?']'*) sleep 600;; esac; {TAKE_ONE}; done"
        );
        let mut bot = script(&server, &home, "--at-once 2 --games 3 --timeout 10m", &text);
        let mut ann = server.player(Tcp, "ann");
        let stuck = challenge(&mut ann, 95);
        let other = challenge(&mut ann, 1);
        assert_eq!(reason(&mut ann, &other), "no_moves");
        ann.send(&json!({"type": "resign", "game": stuck}));
        let mut seek = json!({"type": "seek", "position": invite(&[95])["position"]});
        seek["clock"] = json!({"initial_ms": 2000});
        ann.send(&seek);
        let timed = ann.until(|heard| heard["clock"].is_object());
        ann.send(&take(&timed["game"], 0, 0, 1));
        let done = bot.finish();
        assert!(
            done.err.contains("gave no answer in") && done.out.contains("Total: 3 games"),
            "{done:?}"
        );
    }

    #[test]
    fn a_program_plays_on_through_a_crash_of_the_server() {
        let (mut server, home) = (Server::start(""), Home::new());
        let text = format!("echo >> starts; while read turn; do {TAKE_ONE}; done");
        let mut bot = script(&server, &home, "--games 1", &text);
        let mut ann = server.player(Tcp, "ann");
        let game = challenge(&mut ann, 9);
        ann.until(|heard| heard["ply"] == 1);
        server.restart();
        let mut back = server.connect(Tcp);
        back.hello(json!({"token": ann.token}));
        let you = back.expect("state")["you"].take();
        back.send(&json!({"type": "join", "game": game}));
        let turn = back.until(|heard| heard["turn"] == you);
        let left = turn["position"]["heaps"][0].as_u64().unwrap();
        back.send(&take(&game, turn["ply"].as_u64().unwrap(), 0, left - 1));
        let done = bot.finish();
        assert!(
            done.out.ends_with("1 won, 0 lost\n") && done.err.contains("connection lost"),
            "{done:?}"
        );
        assert_eq!(std::fs::read_to_string(home.path().join("starts")).unwrap(), "\n");
    }

    /// The script and its child hold a pipe open, so the pipe ends only when both have.
    #[test]
    fn no_process_outlives_the_runner_however_it_stops() {
        use std::io::{BufRead, BufReader};
        let server = Server::start("");
        let text = "trap '' INT TERM HUP; exec 3> pipe; sleep 600 & echo up >&3; wait";
        let bot = format!("bot {} -- sh bot.sh", server.address);
        let runs = [
            (&bot[..], Some("INT"), 0),
            (&bot[..], Some("TERM"), 0),
            ("grade -- sh bot.sh", Some("INT"), 1),
            #[cfg(target_os = "linux")]
            ("grade -- sh alone.sh", Some("KILL"), -1),
            ("grade --timeout 2s -- sh bot.sh", None, 1),
            ("arena easy ./bot.sh --games 2", Some("TERM"), 1),
        ];
        for (args, signal, status) in runs {
            let home = Home::new();
            let prepare = format!(
                "mkfifo pipe; printf '#!/bin/sh\\n%s' \"{text}\" > bot.sh; chmod +x bot.sh"
            );
            let alone = "exec 3> pipe; echo up >&3; exec sleep 600";
            std::fs::write(home.path().join("alone.sh"), alone).unwrap();
            let mut shell = std::process::Command::new("sh");
            assert!(
                shell.args(["-c", &prepare]).current_dir(home.path()).status().unwrap().success()
            );
            let (mut runner, pipe) = (home.start(args), home.path().join("pipe"));
            let (sender, heard) = std::sync::mpsc::channel();
            std::thread::spawn(move || {
                BufReader::new(std::fs::File::open(pipe).unwrap())
                    .lines()
                    .try_for_each(|_| sender.send(()))
            });
            heard.recv_timeout(PATIENCE).unwrap();
            signal.inspect(|name| runner.signal(name));
            assert_eq!(runner.finish().status.unwrap_or(-1), status, "{args}");
            let end = heard.recv_timeout(PATIENCE);
            assert_eq!(end, Err(std::sync::mpsc::RecvTimeoutError::Disconnected), "{args}");
        }
    }
}
