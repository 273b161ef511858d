//! Clients behind a reverse proxy. The test is the proxy, and writes `X-Forwarded-For` itself.

use std::net::TcpStream;

use nimatron_server::Limits;
use serde_json::json;
use tokio_tungstenite::tungstenite::{self, ClientRequestBuilder, Message, WebSocket};

use crate::rig::*;

const ANN: &str = "203.0.113.1";
const EVE: &str = "203.0.113.66";

/// A player who has been welcomed, or nothing if the handshake is refused.
fn forward(server: &Server, client: &str, name: &str) -> Option<WebSocket<TcpStream>> {
    let socket = sockets::connect(&server.address);
    let url = format!("ws://{}/ws", server.address).parse().unwrap();
    let request = ClientRequestBuilder::new(url).with_header("X-Forwarded-For", client);
    let (mut websocket, _) = tungstenite::client(request, socket).ok()?;

    let hello = json!({"type": "hello", "version": 1, "name": name});
    websocket.send(Message::text(hello.to_string())).unwrap();
    assert!(websocket.read().unwrap().to_text().unwrap().contains("welcome"));
    Some(websocket)
}

fn metrics_status(server: &Server, client: &str, key: &str) -> u16 {
    let headers = format!("X-Forwarded-For: {client}\r\nAuthorization: Bearer {key}\r\n");
    server.get("/metrics", &headers).status
}

#[test]
fn the_host_sees_the_forwarded_address_only_of_a_trusted_proxys_clients() {
    for (flags, ann, bob) in [
        ("--trusted-proxy 10.0.0.0/8 --trusted-proxy 127.0.0.1", ANN, "2001:db8::"),
        ("--trusted-proxy 10.0.0.0/8", "127.0.0.1", "127.0.0.1"),
    ] {
        let server = Server::start(flags);
        let _ann = forward(&server, &format!("{EVE}, {ANN}, 10.1.2.3"), "ann");
        let _bob = forward(&server, "[2001:db8::7]:4711", "bob");
        let listed = server.home.output("admin players");
        assert!(listed.contains(&format!("ann: from {ann}")), "{listed}");
        assert!(listed.contains(&format!("bob: from {bob}")), "{listed}");
    }
}

#[test]
fn a_whole_64_is_one_address() {
    let server = Server::start("--trusted-proxy 127.0.0.0/8 --max-per-address 2");
    let clients = ["2001:db8::1", "2001:db8::2:0:0:2", "2001:db8::3", "2001:db8:0:1::1"];
    let players = clients.map(|client| forward(&server, client, "kim"));
    assert_eq!(players.each_ref().map(Option::is_some), [true, true, false, true]);
}

#[test]
fn one_persons_wrong_keys_lock_out_nobody_else() {
    let server = Server::start("--trusted-proxy 127.0.0.1 --key sesame");
    for _ in 0..Limits::MOST_KEY_GUESSES {
        assert_eq!(metrics_status(&server, EVE, "barley"), 401);
    }
    assert_eq!(metrics_status(&server, EVE, "sesame"), 429);
    assert_eq!(metrics_status(&server, &format!("{ANN}, {EVE}"), "sesame"), 429);
    assert_eq!(metrics_status(&server, ANN, "sesame"), 200);
}

#[test]
fn with_the_limits_by_address_lifted_wrong_keys_lock_out_nobody() {
    let server = Server::start("--max-per-address 0 --key sesame");
    for _ in 0..=Limits::MOST_KEY_GUESSES {
        assert_eq!(server.metrics_status("barley"), 401);
    }
    assert_eq!(server.metrics_status("sesame"), 200);
}

#[test]
fn a_proxy_that_is_no_address_is_a_wrong_flag() {
    let refused = Home::new().run(&format!("{SERVE} --trusted-proxy nginx"), "");
    refused.assert_failed(2, "10.0.0.0/8");
}
