//! What goes on after the program has been killed or stopped.

use std::time::{Duration, Instant};

use serde_json::{Value, json};

use crate::rig::*;

const INITIAL_MS: u64 = 600_000;

/// A timed game against the AI, in which Ann is to move.
struct TimedGame {
    ann: Peer,
    game: Value,
}

fn timed_game(server: &Server, transport: Transport) -> TimedGame {
    let mut ann = server.player(transport, "ann");
    let mut create = invite(&[5, 5]);
    create["clock"] = json!({"initial_ms": INITIAL_MS, "increment_ms": 0});
    create["seats"][1] = json!({"kind": "ai", "level": "hard"});
    let game = ann.ask(&create, "state")["game"].take();
    TimedGame { ann, game }
}

fn charged_ms(state: &Value) -> u64 {
    INITIAL_MS - state["clocks_ms"][0].as_u64().unwrap()
}

#[test]
fn an_ai_that_was_to_move_moves() {
    let mut server = Server::start("");
    let ai = json!({"kind": "ai", "level": "easy"});
    let mut create = invite(&[1 << 52; 200]);
    create["seats"] = json!([ai, ai]);
    let game = server.player(Transport::Tcp, "ann").ask(&create, "state")["game"].take();

    server.process.kill();
    server.start_again();

    let mut bob = server.player(Transport::Tcp, "bob");
    let state = bob.ask(&watch(&game), "state");
    assert_eq!(bob.expect("moved")["ply"], state["ply"].as_u64().unwrap() + 1);
}

#[test]
fn downtime_is_charged_to_no_clock() {
    let mut server = Server::start("");
    let TimedGame { ann, game } = timed_game(&server, Transport::Tcp);

    server.process.kill();
    // This is the downtime, and no wait for anything.
    std::thread::sleep(Duration::from_millis(500));
    let restarted = Instant::now();
    server.start_again();

    let mut again = server.resume(Transport::Tcp, &ann.token);
    let state = again.expect("state");
    assert!(u128::from(charged_ms(&state)) <= restarted.elapsed().as_millis(), "{state}");
    again.ask(&take(&game, 0, 0, 1), "moved");
}

#[cfg(unix)]
#[test]
fn sigterm_and_ctrl_c_tell_the_clients_and_keep_the_time_used() {
    for signal in ["TERM", "INT"] {
        let mut server = Server::start("");
        let mut games = TRANSPORTS.map(|transport| timed_game(&server, transport));
        let TimedGame { ann, game } = &mut games[0];
        wait_until(|| charged_ms(&ann.ask(&watch(game), "state")) >= 200);
        let token = ann.token.clone();

        server.process.signal(signal);
        for TimedGame { mut ann, .. } in games {
            ann.expect("stopping");
            assert_eq!(ann.next(), None);
        }
        let stopped = server.process.finish();
        assert!(stopped.status == Some(0) && stopped.err.contains("saved"), "{stopped:?}");

        server.start_again();
        let mut again = server.resume(Transport::Tcp, &token);
        assert!(charged_ms(&again.expect("state")) >= 200);
    }
}

#[test]
fn the_line_client_carries_on_through_a_kill() {
    let mut server = Server::start("");
    let flags = "--ai hard --heaps 2,3 --ending normal --first me";
    let mut player = server.home.start(&format!("play {} {flags}", server.address));
    player.expect("Your turn");

    server.restart();
    player.write("2 1\n");
    player.expect("Connected again");
    player.expect("Your turn");
}
