//! The nodes are one server to their players and their host.

use std::io::{ErrorKind, Read, Write};

use serde_json::json;

use super::rig::*;
use crate::rig::Transport::{Tcp, WebSocket};
use crate::rig::*;

/// The first of the seven bytes with which TLS refuses a handshake.
const TLS_ALERT: u8 = 21;

#[test]
#[ignore = "needs PostgreSQL"]
fn players_and_the_host_meet_one_server_at_any_node() {
    let postgres = Postgres::start();
    let [leader, mut follower] = pair(&postgres, "");
    assert_eq!([leads(&leader), leads(&follower)], [true, false]);
    assert_eq!(leader.id(), follower.id());

    let Duel { mut ann, mut bob, game } = duel_across(&follower, &leader);
    ann.ask(&take(&game, 0, 0, 1), "moved");
    assert_eq!(bob.expect("moved")["ply"], 1);
    assert_eq!(leader.connect(Tcp).hello(json!({"name": "ann"}))["name"], "ann-2");
    follower.connect(Tcp).ask(&"[".repeat(70_000), "too_large");

    assert!(follower.home.output("admin players").contains("bob: from 127.0.0.1"));
    follower.home.run("admin remove ann", "").assert_status(0);
    ann.expect("removed");
    assert_eq!(bob.skip_to("ended")["result"]["winners"], json!([1]));

    follower.process.signal("TERM");
    let finished = follower.process.finish();
    finished.assert_status(0);
    assert!(!finished.out.contains(PASSWORD), "{finished:?}");
    follower.home.shell(&format!("! grep -r {PASSWORD} ."));
}

#[test]
#[ignore = "needs PostgreSQL"]
fn limits_by_address_hold_across_nodes() {
    let postgres = Postgres::start();
    let nodes = [(); 3].map(|()| node(&postgres.url(), "--max-per-address 3"));
    let mut players = Vec::from_iter(nodes.iter().map(|node| node.player(Tcp, "ann")));
    for node in &nodes {
        let refusal = node.connect(WebSocket).ask(&hello(), "limit_reached");
        assert!(refusal["message"].as_str().unwrap().contains("has 3 connections"), "{refusal}");
    }

    players.pop();
    wait_until(|| {
        let mut peer = nodes[1].connect(Tcp);
        peer.send(&hello()) && peer.next().unwrap()["type"] == "welcome"
    });
}

#[test]
#[ignore = "needs PostgreSQL"]
fn wrong_keys_are_counted_at_every_node_and_a_different_key_is_reported() {
    let postgres = Postgres::start();
    let [leader, follower] = pair(&postgres, "--key open-sesame");
    let mut other = node(&postgres.url(), "--key open-barley");
    let warning = other.process.expect("differ from the leader's");
    assert!(warning.contains("--key") && !warning.contains("open-"), "{warning}");
    wait_until_healthy(&other);

    wait_until(|| follower.metrics_status("guess") == 429);
    wait_until(|| leader.metrics_status("open-sesame") == 429);
    wait_until(|| other.metrics_status("open-barley") == 429);
}

#[test]
#[ignore = "needs PostgreSQL"]
fn only_a_holder_of_the_databases_secret_can_be_a_node() {
    let postgres = Postgres::start();
    let leader = node(&postgres.url(), "");
    wait_until_healthy(&leader);

    let mut stranger = sockets::connect(&leader.address);
    stranger.write_all(b"NIMATRON NODE\n\0\0\0\0\0\0\0\0").unwrap();
    let mut heard = Vec::new();
    if let Err(error) = stranger.read_to_end(&mut heard) {
        assert_eq!(error.kind(), ErrorKind::ConnectionReset);
    }
    assert!(matches!(heard[..], [] | [TLS_ALERT, _, _, _, _, _, _]), "{heard:?}");

    // A node of another server is sent to this leader, as by a wrong --node-address.
    postgres.sql("CREATE DATABASE postgres_other");
    let other_url = postgres.url() + "_other";
    let _other_leader = node(&other_url, &format!("--node-address {}", leader.address));
    let mut misled = node(&other_url, "");
    assert!(misled.process.expect("cannot reach the leader").contains("--node-address"));
    assert_eq!((health(&misled), metric(&leader, "followers")), (503, 0));
    misled.connect(Tcp).ask(&hello(), "limit_reached");
}

#[test]
#[ignore = "needs PostgreSQL"]
fn a_client_with_several_addresses_plays_on_when_its_node_is_killed() {
    let postgres = Postgres::start();
    let [mut leader, follower] = pair(&postgres, "");
    let mut ann = follower.player(Tcp, "ann");
    let game = ann.ask(&invite(&[2]), "state")["game"].take();

    let addresses = format!("{},ws://{}", leader.address, follower.address);
    let home = Home::new();
    let mut kim = home.start(&format!("play {addresses} --join {}", game.as_str().unwrap()));
    ann.expect("state");
    leader.process.kill();

    wait_until_settled(&[&follower]);
    follower.resume(Tcp, &ann.token).call(take(&game, 0, 0, 1));
    kim.write("1 1\n");
    kim.expect("You win");

    drop(follower);
    let refused = home.run(&format!("leaderboard {addresses}"), "");
    refused.assert_status(1);
    assert_eq!(refused.err.matches("connection refused").count(), 2, "{refused:?}");
}
