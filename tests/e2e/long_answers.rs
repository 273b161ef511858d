//! Whatever a client may ask for or build up, the server can deliver.

use serde_json::{Value, json};

use crate::rig::*;

/// A short request whose answer has 8,000 ranges, in about half a megabyte.
fn long_legal(id: u64) -> Value {
    let takes: Vec<u64> = (0..80).map(|run| 1_000_000_000_000 + 2 * run).collect();
    let heaps = vec![1_u64 << 52; 100];
    let position =
        json!({"variant": "subtraction", "ending": "normal", "heaps": heaps, "takes": takes});
    json!({"type": "legal", "position": position, "id": id})
}

#[test]
fn long_answers_behind_a_slow_one_all_come_in_order() {
    let parts =
        json!([{"variant": "kayles", "heaps": [60]}, {"variant": "nim", "heaps": [20, 30, 40]}]);
    let too_hard = json!({"variant": "sum", "ending": "misere", "parts": parts});
    let server = Server::start("");

    for transport in TRANSPORTS {
        let mut ann = server.player(transport, "ann");
        assert!(ann.send(&json!({"type": "analyse", "position": too_hard})));
        for id in 0..31 {
            assert!(ann.send(&long_legal(id)));
        }

        ann.expect("too_hard");
        let mut bytes = 0;
        for id in 0..31 {
            let answer = ann.expect("legal");
            assert_eq!(answer["re"], id);
            bytes += answer.to_string().len();
        }
        assert!(bytes > nimatron_server::Limits::default().outbox_bytes, "{bytes} bytes");
    }
}
