//! Opens a store of format 6.
//!
//! `store-6.json` has the tokens of a made-up teacher and pupil, and what the teacher was told
//! before the store was saved. It holds a class with two pupils, open and closed tasks, answers, a
//! game, a line of chat and a saved set.

use serde_json::{Value, json};

use crate::rig::Transport::Tcp;
use crate::rig::*;

#[test]
fn its_class_is_read() {
    let home = Home::new();
    home.write("server/nimatron.db", include_bytes!("store-6.db"));
    let server = Server::start_in(home, "");
    let known: Value = serde_json::from_str(include_str!("store-6.json")).unwrap();

    server.resume(Tcp, &known["token"]).is_answered_as_recorded(&known["asked"]);
    let class = server.resume(Tcp, &known["pupil_token"]).call(watch(&known["class"]));
    assert_eq!((&class["you"], &class["open_tasks"]), (&json!("Zoë Adler"), &json!(2)));
}
