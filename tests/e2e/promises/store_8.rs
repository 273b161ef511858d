//! Opens a store of format 8.
//!
//! `store-8.json` has the token of a made-up player, and what they were told before the store was
//! saved. Its moves are stored as lists: those of a finished game in a run, and those of an
//! unfinished one in the journal.

use serde_json::Value;

use crate::rig::Transport::Tcp;
use crate::rig::*;

#[test]
fn its_moves_are_read() {
    let home = Home::new();
    home.write("server/nimatron.db", include_bytes!("store-8.db"));
    let server = Server::start_in(home, "");
    let known: Value = serde_json::from_str(include_str!("store-8.json")).unwrap();
    server.resume(Tcp, &known["token"]).is_answered_as_recorded(&known["asked"]);
}
