//! What a person sends from a plain terminal tool, such as `nc`, `telnet` or `curl`.

use std::io::{self, Write};
use std::net::Shutdown;

use crate::rig::*;

const HELLO: &str = r#"{"type":"hello","version":1}"#;

/// Sends some bytes one at a time, closes our side, and gives all that the server says.
fn said_to(server: &Server, typed: &[u8]) -> String {
    let mut peer = server.connect(Transport::Tcp);
    for &byte in typed {
        peer.socket().write_all(&[byte]).unwrap();
    }
    peer.socket().shutdown(Shutdown::Write).unwrap();
    io::read_to_string(peer.socket()).unwrap()
}

#[test]
fn each_is_served_or_told_what_is_wrong() {
    let server = Server::start("");
    let post = format!("POST / HTTP/1.1\r\nContent-Length: {}\r\n\r\n{HELLO}", HELLO.len());
    for (typed, told) in [
        (HELLO, "welcome"),
        ("help\n", "such as {"),
        ("help", "such as {"),
        ("GET", "GET / HTTP/1.1"),
        ("GET /\r\n", "GET / HTTP/1.1"),
        ("get /\n", "GET / HTTP/1.1"),
        ("get / HTTP/1.1\n\n", "in capitals"),
        ("GET /healthz HTTP/1.0\n\n", "\r\n\r\nok\n"),
        ("GET /ws HTTP/1.1\n\n", "nc HOST PORT"),
        ("GET /qr.svg?http://nim.example HTTP/1.1\n\n", "<svg"),
        (&post, "nc HOST PORT"),
        ("{\n  \"type\": \"hello\"\n}\n", "on one line"),
        ("{“type”:“hello”}\n", "curly quotes"),
        ("{'type':'hello'}\n", "single quotes"),
        ("'{\"type\":\"hello\"}'\r\n", "single quotes"),
        ("{\"type\":\"hellp\u{8}o\"}\r\n", "Backspace"),
        ("{\0}\0\n", "UTF-8"),
    ] {
        let said = said_to(&server, typed.as_bytes());
        assert!(said.contains(told), "{typed:?} got {said}");
    }
}

#[test]
fn telnet_is_served_whatever_it_offers_and_can_leave() {
    let server = Server::start("");
    let options: &[u8] = b"\xff\xfd\x03\xff\xfb\x18\xff\xfb\x1f\xff\xfb\"";
    let keys: [&[u8]; _] = [b"\xff\xf4\xff\xfd\x06", b"\xff\xec", b"\x03", b"\x04"];
    for ending in [b"\r\n", b"\r\0"] {
        for key in keys {
            let mut peer = server.connect(Transport::Tcp);
            peer.socket().write_all(&[options, HELLO.as_bytes(), ending].concat()).unwrap();
            peer.expect("welcome");
            peer.socket().write_all(key).unwrap();
            assert_eq!(peer.next_of_any_kind(), None);
        }
    }
}
