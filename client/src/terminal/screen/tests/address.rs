//! Invites after the server's machine has moved to another network.

use serde_json::json;

use super::rig::*;

#[test]
fn an_invite_follows_the_servers_address() {
    let mut rig = Rig::waiting();
    rig.receive(json!({"type": "address"}));
    assert!(!rig.screen().contains("nimatron play"), "{}", rig.screen());

    rig.receive(json!({"type": "address", "address": "10.7.0.51:7357"}));
    assert!(rig.screen().contains("http://10.7.0.51:7357/"), "{}", rig.screen());
}

#[test]
fn with_no_network_an_invite_has_the_address_that_the_player_typed() {
    let mut rig = Rig::waiting();
    rig.app.cx.fallback_address = Some("localhost:7357".into());
    rig.receive(json!({"type": "address"}));
    assert!(rig.screen().contains("http://localhost:7357/"), "{}", rig.screen());
}
