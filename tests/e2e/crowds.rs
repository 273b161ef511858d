//! Clients that read too little, send too much or are too many, and the players beside them.

use std::time::{Duration, Instant};

use serde_json::json;

use crate::rig::*;

fn has_dropped(server: &Server) -> bool {
    server.get("/metrics", "").body.contains("nimatron_drops_total{")
}

/// Prints a figure for the manual. No assertion depends on it.
fn print_peak_memory(server: &Server, when: &str) {
    let path = format!("/proc/{}/status", server.process.id());
    let status = std::fs::read_to_string(path).unwrap_or_default();
    let peak = status.lines().find(|line| line.contains("VmHWM"));
    println!("{when}: {}", peak.unwrap_or("peak memory unknown"));
}

#[test]
fn a_reader_that_stalls_is_dropped_and_the_players_go_on() {
    for transport in TRANSPORTS {
        let server = Server::start("");
        // Each move is announced in 17 kB, so the outbox and the kernel hold under a thousand.
        let mut bystanders = server.duel(TRANSPORTS, &[1 << 52; 1000]);
        let watch = watch(&bystanders.game);
        let mut stalled = server.player(transport, "eve");
        stalled.ask(&watch, "state");

        print_peak_memory(&server, &format!("{transport:?}, before"));
        let mut ply = 0;
        while !has_dropped(&server) {
            assert!(ply < 3000, "50 MB are waiting for one reader");
            bystanders.play(ply..ply + 50);
            ply += 50;
        }
        print_peak_memory(&server, &format!("{transport:?}, dropped by ply {ply}"));

        bystanders.play(ply..ply + 10);
        assert!(stalled.rest().len() as u64 <= ply);

        let mut again = server.resume(transport, &stalled.token);
        assert_eq!(again.ask(&watch, "state")["ply"], ply + 10);
    }
}

#[test]
fn a_flood_is_slowed_and_answered_in_order_while_others_play() {
    const RATE: u64 = 200;
    for transport in TRANSPORTS {
        let server = Server::start(&format!("--max-rate {RATE}"));
        let mut bystanders = server.duel(TRANSPORTS, &[99]);
        let mut eve = server.player(transport, "eve");

        let began = Instant::now();
        for id in 0..2 * RATE {
            assert!(eve.send(&json!({"type": "ping", "id": id})));
        }
        bystanders.play(0..20);
        for id in 0..2 * RATE {
            assert_eq!(eve.expect("pong")["re"], id);
        }

        // A second's worth is let through at once. A slow machine only adds to the time.
        assert!(began.elapsed() >= Duration::from_secs(1));
        assert!(!has_dropped(&server));
    }
}

#[test]
fn a_flooder_who_never_reads_is_no_longer_read() {
    for transport in TRANSPORTS {
        let server = Server::start("--max-rate 0");
        let mut bystanders = server.duel(TRANSPORTS, &[99]);
        let mut eve = server.player(transport, "eve");

        eve.socket().set_write_timeout(Some(Duration::from_millis(500))).unwrap();
        let ping = json!({"type": "ping", "id": "x".repeat(50_000)}).to_string();
        assert!((0..2000).any(|_| !eve.send(&ping)), "the server took 100 MB");

        bystanders.play(0..20);
        print_peak_memory(&server, &format!("{transport:?}, flooded"));
        assert!(!has_dropped(&server));
        eve.expect("pong");
    }
}

#[cfg(unix)]
#[test]
fn a_connection_past_a_limit_is_told_which_and_is_let_in_once_another_has_gone() {
    for (flag, why) in [("--max-connections", "is full"), ("--max-per-address", "Your address")] {
        let mut server = Server::start(&format!("{flag} 3"));
        let mut bystanders = server.duel(TRANSPORTS, &[9]);
        let third = server.player(Transport::Tcp, "eve");

        let refusal = server.connect(Transport::Tcp).ask(&hello(), "limit_reached");
        assert!(refusal["message"].as_str().unwrap().contains(why), "{refusal}");
        let response = server.get("/ws", "");
        assert!(response.status == 503 && response.body.contains(why), "{response:?}");
        let in_browser = server.get("/", "Accept: text/html,*/*\r\n");
        assert!(in_browser.status == 503 && !in_browser.body.contains('{'), "{in_browser:?}");
        for path in ["/healthz", "/js/main.js"] {
            assert_eq!(server.get(path, "").status, 200);
        }
        bystanders.play(0..2);

        drop(third);
        wait_until(|| server.get("/", "").status == 200);

        server.process.signal("TERM");
        assert_eq!(server.process.finish().err.matches("has met a limit").count(), 1);
    }
}

#[cfg(unix)]
#[test]
fn the_soft_limit_on_open_files_is_raised() {
    let server = Server::start_after(Home::new(), "ulimit -S -n 40; exec");
    let mut class: Vec<Peer> = (0..60).map(|_| server.player(Transport::Tcp, "kim")).collect();
    class[0].ask(&json!({"type": "ping"}), "pong");
}

#[cfg(unix)]
#[test]
fn out_of_file_descriptors_it_still_saves_looks_up_and_later_accepts() {
    let mut server = Server::start_after(Home::new(), "ulimit -n 60; exec");
    let mut bystanders = server.duel(TRANSPORTS, &[4]);
    let crowd: Vec<Peer> = (0..80).map(|_| server.connect(Transport::Tcp)).collect();
    server.process.expect("cannot accept connections");

    bystanders.play(0..4);
    bystanders.ann.expect("ended");
    let history = bystanders.ann.ask(&json!({"type": "history"}), "history");
    assert_eq!(history["games"][0]["game"], bystanders.game);

    let mut late = server.connect(Transport::Tcp);
    drop(crowd);
    late.hello(json!({}));
}

#[test]
fn the_key_cannot_be_guessed_at_for_long_over_http() {
    let server = Server::start("--key sesame");
    for _ in 0..nimatron_server::Limits::MOST_KEY_GUESSES {
        assert_eq!(server.metrics_status("sesame"), 200);
        assert_eq!(server.metrics_status("barley"), 401);
    }

    assert_eq!(server.metrics_status("barley"), 429);
    assert_eq!(server.metrics_status("sesame"), 429);
    assert_eq!(server.get("/healthz", "").status, 200);
}
