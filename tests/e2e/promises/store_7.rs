//! Opens a store of format 7.
//!
//! `store-7.json` has the token of a made-up organiser, and what they were told before the store
//! was saved. It holds a finished Swiss tournament with a bye, and a running timed one with a paused
//! entrant and a dropped one.

use serde_json::Value;

use crate::rig::Transport::Tcp;
use crate::rig::*;

#[test]
fn its_tournaments_are_read() {
    let home = Home::new();
    home.write("server/nimatron.db", include_bytes!("store-7.db"));
    let server = Server::start_in(home, "");
    let known: Value = serde_json::from_str(include_str!("store-7.json")).unwrap();
    server.resume(Tcp, &known["token"]).is_answered_as_recorded(&known["asked"]);
}
