//! Opens a store of format 4.
//!
//! `store-4.json` has the token of a made-up player's second device, the server's id, and what that
//! device was told after the store was saved. It holds a rated match, and a declined challenge.

use serde_json::{Value, json};

use crate::rig::Transport::Tcp;
use crate::rig::*;

#[test]
fn its_id_its_devices_its_profiles_and_its_missed_games_are_read() {
    let home = Home::new();
    home.write("server/nimatron.db", include_bytes!("store-4.db"));
    let server = Server::start_in(home, "");
    let known: Value = serde_json::from_str(include_str!("store-4.json")).unwrap();

    let mut ann = server.connect(Tcp);
    assert_eq!(ann.hello(json!({"token": known["token"]}))["server"], known["server"]);
    for asked in known["asked"].as_array().unwrap() {
        let mut answer = ann.call(asked["send"].clone());
        let mut expected = asked["hear"].clone();
        // A rating grows less certain with time.
        for message in [&mut answer, &mut expected] {
            message["rating"]["deviation"].take();
        }
        for (field, expected) in expected.as_object().unwrap() {
            assert_eq!(&answer[field], expected, "{asked}");
        }
    }
}
