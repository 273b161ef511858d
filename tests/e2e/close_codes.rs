//! The code with which the server closes a WebSocket.

use std::io::Write;

use serde_json::json;

use crate::rig::*;

#[test]
fn the_code_says_what_the_client_did_wrong() {
    let server = Server::start("");
    let connect = || server.connect(Transport::WebSocket);

    let mut wordy = connect();
    wordy.ask(&"x".repeat(nimatron_protocol::MAX_REQUEST_BYTES + 1), "too_large");
    assert_eq!(wordy.close_code(), 1009);

    let mut newer = connect();
    newer.ask(&json!({"type": "hello", "version": 99}), "unsupported_version");
    assert_eq!(newer.close_code(), 1008);

    let not_utf_8 = [0x81, 0x81, 0, 0, 0, 0, 0xff];
    let unmasked = [0x81, 0x02, b'{', b'}'];
    for (frame, code) in [(&not_utf_8[..], 1007), (&unmasked[..], 1002)] {
        let mut careless = connect();
        careless.socket().write_all(frame).unwrap();
        careless.expect("bad_json");
        assert_eq!(careless.close_code(), code);
    }
}

#[cfg(unix)]
#[test]
fn a_server_that_stops_is_going_away() {
    let server = Server::start("");
    let mut ann = server.player(Transport::WebSocket, "ann");
    server.process.signal("TERM");
    ann.expect("stopping");
    assert_eq!(ann.close_code(), 1001);
}
