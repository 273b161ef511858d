//! Opens a store of format 5.
//!
//! `store-5.json` has the token of a made-up player, and what she was told before the store was
//! saved. It holds a finished step, one that is under way, two quiz levels and an unanswered
//! puzzle.

use serde_json::{Value, json};

use crate::rig::Transport::Tcp;
use crate::rig::*;

#[test]
fn its_progress_is_read() {
    let home = Home::new();
    home.write("server/nimatron.db", include_bytes!("store-5.db"));
    let server = Server::start_in(home, "");
    let known: Value = serde_json::from_str(include_str!("store-5.json")).unwrap();

    let mut ann = server.connect(Tcp);
    ann.hello(json!({"token": known["token"]}));
    ann.is_answered_as_recorded(&known["asked"]);
}
