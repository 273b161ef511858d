//! Shell scripts as bots, and games against them.

use serde_json::{Value, json};

use crate::rig::*;

/// The command with which a script takes one stone from the first heap.
pub const TAKE_ONE: &str = r#"echo '{"heap":0,"take":1}'"#;

/// A script that does something wrong on a heap of 90 to 99, and otherwise takes one stone.
pub fn faulty_script(fault: &str) -> String {
    format!("while read turn; do case $turn in *'[9'?']'*) {fault};; *) {TAKE_ONE};; esac; done")
}

/// Attaches a bot whose moves come from a shell script.
pub fn start_bot(server: &Server, home: &Home, flags: &str, script: &str) -> Process {
    home.start_with_program(&format!("bot {} {flags}", server.address), &["sh", "-c", script])
}

/// Seeks a game of one heap, and plays until it is the bot's turn.
pub fn seek_game(ann: &mut Peer, stones: u64) -> Value {
    ann.send(&json!({"type": "seek", "position": nim(&[stones])}));
    let state = ann.until(|message| message["status"] == "playing" && message["ply"] == 0);
    if state["you"] == 0 {
        ann.send(&take(&state["game"], 0, 0, 1));
    }
    state["game"].clone()
}

/// Waits for a game to end, and gives the reason why it did.
pub fn end_reason(ann: &mut Peer, game: &Value) -> Value {
    let ended = ann.until(|message| message["type"] == "ended" && message["game"] == *game);
    ended["result"]["reason"].clone()
}
