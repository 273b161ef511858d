//! One port, three protocols.

use std::io::Write;
use std::net::Shutdown;

use serde_json::{Value, json};

use crate::rig::Transport::{Tcp, WebSocket};
use crate::rig::*;

#[test]
fn a_game_is_played_on_every_mix_of_transports() {
    let server = Server::start("");
    for transports in [[Tcp, Tcp], [Tcp, WebSocket], [WebSocket, WebSocket]] {
        let Duel { mut ann, mut bob, game } = server.duel(transports, &[2, 1]);
        assert_eq!(ann.ask(&take(&game, 0, 0, 2), "moved"), bob.expect("moved"));
        assert_eq!(bob.ask(&take(&game, 1, 1, 1), "moved"), ann.expect("moved"));
        for player in [&mut ann, &mut bob] {
            assert_eq!(
                player.expect("ended")["result"],
                json!({"winners": [1], "reason": "no_moves"})
            );
        }
    }
}

#[test]
fn lines_may_have_a_bom_crlf_and_blanks_and_a_bad_one_costs_only_itself() {
    let server = Server::start("");
    let mut peer = server.connect(Tcp);
    let pieces: [&[u8]; _] = [
        b"\xef\xbb\xbf{\"type\":\"hello\",\"version\":1}\r\n",
        b"\r\n \n",
        b"\xff\xfe\n",
        b"{\"type\":\"ping\"}\n",
        b"{\"type\":\"pi",
    ];
    peer.socket().write_all(&pieces.concat()).unwrap();
    peer.socket().shutdown(Shutdown::Write).unwrap();

    for kind in ["welcome", "bad_json", "pong"] {
        peer.expect(kind);
    }
    assert_eq!(peer.next(), None);
}

#[test]
fn a_request_may_be_64_kib_and_no_more() {
    let server = Server::start("");
    let padded = |bytes: usize| format!("{{\"type\":\"ping\"{}}}", " ".repeat(bytes - 15));
    for transport in TRANSPORTS {
        for excess in [1, 300_000] {
            let mut peer = server.player(transport, "ann");
            peer.ask(&padded(65_536), "pong");
            peer.ask(&"[".repeat(60_000), "bad_json");
            peer.ask(&padded(65_536 + excess), "too_large");
            assert_eq!(peer.next(), None);
        }
    }
}

#[test]
fn the_wrong_version_is_told_the_right_one_and_closed() {
    let server = Server::start("");
    for transport in TRANSPORTS {
        let mut peer = server.connect(transport);
        let refusal = peer.ask(&json!({"type": "hello", "version": 2}), "unsupported_version");
        assert_eq!(refusal["supported"], json!([1]));
        assert_eq!(peer.next(), None);
    }
}

#[test]
fn http_routes_share_the_port() {
    let server = Server::start("");
    for (target, status) in [("/", 200), ("/healthz", 200), ("/ws", 400), ("/nothing", 404)] {
        assert_eq!(server.get(target, "").status, status, "{target}");
    }
    let served: Value = serde_json::from_str(&server.get("/schema.json", "").body).unwrap();
    assert_eq!(served, nimatron_protocol::schema());
}

#[test]
fn a_file_of_the_page_is_not_sent_again_to_a_browser_that_has_it() {
    let server = Server::start("");
    let mut peer = server.connect(Tcp);
    peer.socket().write_all(b"HEAD /js/main.js HTTP/1.0\r\n\r\n").unwrap();
    let head = std::io::read_to_string(peer.socket()).unwrap();
    let tag = head.lines().find_map(|line| line.strip_prefix("etag: ")).unwrap();

    let cached = format!("If-None-Match: {tag}\r\n");
    let again = server.get("/js/main.js", &cached);
    assert_eq!((again.status, again.body.len()), (304, 0));
    assert_eq!(server.get("/", &cached).status, 200);
}

#[test]
fn a_token_is_neither_stored_nor_logged() {
    let mut server = Server::start("--log trace");
    let token = server.player(Tcp, "a-name-to-find").token;
    server.resume(WebSocket, &token);
    server.process.kill();

    let token = token.as_str().unwrap();
    assert!(server.has_on_disk("a-name-to-find") && !server.has_on_disk(token));
    let log = server.process.finish().err;
    assert!(log.contains("ready") && !log.contains(token), "{log}");
}

#[test]
fn a_finished_game_that_cannot_be_read_is_an_error_and_the_server_goes_on() {
    let server = Server::start("");
    let Duel { mut ann, bob: _bob, game } = server.duel([Tcp, Tcp], &[1]);
    ann.ask(&take(&game, 0, 0, 1), "moved");
    ann.expect("ended");

    let store = server.home.open_store();
    store.execute("UPDATE runs SET events = 'x'", []).unwrap();
    ann.ask(&watch(&game), "store_failed");
    ann.ask(&invite(&[1]), "state");
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "needs a network namespace"]
fn by_default_it_listens_everywhere_and_names_its_address() {
    let home = Home::new();
    let script = "ip link set lo up && ip link add lan type veth peer name far && ip link set lan up \
        && ip link set far up && ip addr add 192.0.2.5/24 dev lan && exec \"$0\" serve";
    let mut server =
        Process::start(home.command_through(&["unshare", "--net", "sh", "-c", script], ""));
    assert_eq!(server.listening(), "[::]:7357");
    server.expect("nimatron play 192.0.2.5:7357");

    let enter = ["nsenter", "--net", "--target", &server.id().to_string()];
    let bots = ["192.0.2.5", "ws://[::1]"].map(|address| {
        Process::start(home.command_through(&enter, &format!("bot {address} --games 1")))
    });
    for mut bot in bots {
        bot.expect("Total: 1 game");
    }
}
