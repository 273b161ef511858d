//! Nodes and their database fail while games go on. `NIMATRON_KILLS` says how often a node is killed.

use std::time::{Duration, Instant};

use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};
use serde_json::{Value, json};

use super::rig::*;
use crate::rig::Transport::Tcp;
use crate::rig::*;

/// How many moves a game has had, as this node tells it.
fn ply(node: &Server, peer: &Peer, game: &Value) -> Value {
    node.resume(Tcp, &peer.token).call(watch(game))["ply"].take()
}

#[test]
#[ignore = "needs PostgreSQL"]
fn no_kill_of_any_node_loses_a_move_that_was_seen() {
    let kills = kill_count(12);
    let postgres = Postgres::start();
    let mut nodes = Vec::from_iter((0..3).map(|_| node(&postgres.url(), "")));
    let mut rng = StdRng::seed_from_u64(0);
    let mut load = Load::new();
    let mut leaders_killed = 0;
    let mut longest_break = Duration::ZERO;

    for _ in 0..kills {
        wait_until_settled(&Vec::from_iter(&nodes));
        load.resume(&Vec::from_iter(&nodes));

        let mut victim = nodes.swap_remove(rng.random_range(0..nodes.len()));
        leaders_killed += u64::from(leads(&victim));
        let killed_at = load.play_until(rng.random_range(1..300), || {
            victim.process.kill();
            Instant::now()
        });

        wait_until_settled(&Vec::from_iter(&nodes));
        load.resume(&Vec::from_iter(&nodes));
        let back_at = load.play_until(1, Instant::now);
        longest_break = longest_break.max(back_at - killed_at);
        nodes.push(node(&postgres.url(), ""));
    }
    wait_until_settled(&Vec::from_iter(&nodes));
    let checked = load.check_all(&Vec::from_iter(&nodes));
    println!("{kills} kills, {leaders_killed} of the leader: {checked}");
    println!("the longest break in play was {longest_break:?}");
}

#[test]
#[ignore = "needs PostgreSQL"]
fn a_frozen_leader_is_replaced_and_says_nothing_of_its_own_when_it_thaws() {
    let postgres = Postgres::start();
    let [old, new] = pair(&postgres, "");
    let Duel { mut ann, mut bob, game } = duel_across(&old, &old);
    let mut load = Load::new();
    load.resume(&[&new]);

    load.play_until(100, || old.process.signal("STOP"));
    ann.send(&take(&game, 0, 0, 1));
    bob.send(&watch(&game));
    wait_until_settled(&[&new]);
    assert_eq!(new.resume(Tcp, &ann.token).call(take(&game, 0, 0, 2))["type"], "moved");

    old.process.signal("CONT");
    assert_eq!([ann.next(), bob.next()], [None, None]);
    wait_until_settled(&[&old, &new]);
    assert!(leads(&new));
    let state = old.resume(Tcp, &bob.token).call(watch(&game));
    assert_eq!(state["position"]["heaps"], json!([97]));
    load.check_all(&[&old]);
}

#[test]
#[ignore = "needs PostgreSQL"]
fn a_leader_that_is_cut_off_from_the_database_is_replaced_and_announces_nothing_unsaved() {
    // In the second case the commit is done, and only its answer is lost.
    let cases = [(Silence::Both, 0), (Silence::ToClientAfter("0,0,1,"), 1)];
    side_by_side(cases, |(silence, ply)| assert_eq!(ply_after_a_cut(silence), ply));
}

/// Cuts off the leader as Ann makes her first move, and gives the ply that its successor finds.
fn ply_after_a_cut(silence: Silence) -> Value {
    let postgres = Postgres::start();
    let relay = Relay::to(&postgres.address);
    let old = node(&url_at(&relay.address), "");
    let new = node(&postgres.url(), "");
    wait_until_settled(&[&old, &new]);
    let Duel { mut ann, mut bob, game } = duel_across(&old, &new);

    relay.set_shut(true);
    relay.silence(silence);
    ann.send(&take(&game, 0, 0, 1));
    assert_eq!([ann.next(), bob.next()], [None, None]);
    wait_until(|| leads(&new));
    relay.set_shut(false);
    wait_until_settled(&[&old, &new]);
    let found = ply(&old, &bob, &game);

    // As a client would, she sends her move again.
    old.resume(Tcp, &ann.token).call(take(&game, 0, 0, 1));
    assert_eq!(ply(&new, &bob, &game), 1);
    found
}

#[test]
#[ignore = "needs PostgreSQL"]
fn a_follower_that_is_cut_off_from_the_leader_lets_its_players_go() {
    let postgres = Postgres::start();
    let relay = Relay::new();
    let leader = node(&postgres.url(), &format!("--node-address {}", relay.address));
    relay.point_to(&leader.address);
    let follower = node(&postgres.url(), "");
    let Duel { mut ann, mut bob, game } = duel_across(&follower, &leader);
    assert!(!relay.requests().contains("hello"), "the link is not encrypted");

    relay.set_shut(true);
    relay.silence(Silence::Both);
    assert_eq!(ann.next(), None);
    assert_eq!(health(&follower), 503);
    assert_eq!(bob.expect("state")["seats"][0]["connected"], false);
    assert_eq!(leader.resume(Tcp, &ann.token).call(take(&game, 0, 0, 1))["type"], "moved");

    relay.set_shut(false);
    wait_until_healthy(&follower);
    assert_eq!(ply(&follower, &bob, &game), 1);
}

#[test]
#[ignore = "needs PostgreSQL"]
fn the_nodes_recover_by_themselves_when_postgresql_comes_back() {
    let postgres = Postgres::start();
    let [first, second] = &pair(&postgres, "");
    let mut load = Load::new();
    for moves in [50, 200] {
        load.resume(&[first, second]);
        load.play_until(moves, || postgres.crash());
        wait_until(|| [health(first), health(second)] == [503; 2]);
        postgres.start_again();
        wait_until_settled(&[first, second]);
    }
    load.check_all(&[first, second]);
}

#[test]
#[ignore = "needs PostgreSQL"]
fn a_follower_that_hears_late_of_its_leaders_new_epoch_keeps_its_players() {
    let postgres = Postgres::start();
    let relay = Relay::to(&postgres.address);
    let leader = node(&postgres.url(), "");
    let follower = node(&url_at(&relay.address), "");
    wait_until_settled(&[&leader, &follower]);

    relay.set_shut(true);
    relay.silence(Silence::Both);
    postgres.sql("SELECT pg_terminate_backend(pid) FROM pg_locks WHERE locktype = 'advisory'");
    wait_until(|| metric(&leader, "epoch") == 2);
    wait_until_settled(&[&leader, &follower]);
    let mut ann = follower.player(Tcp, "ann");

    relay.set_shut(false);
    wait_until(|| metric(&follower, "epoch") == 2);
    ann.ask(&invite(&[1]), "state");
}

#[test]
#[ignore = "needs PostgreSQL"]
fn a_node_that_is_told_to_stop_says_so_and_hands_over() {
    let postgres = Postgres::start();
    let [mut leader, mut follower] = pair(&postgres, "");
    let last = node(&postgres.url(), "");
    let Duel { mut ann, mut bob, game } = duel_across(&follower, &last);
    ann.ask(&take(&game, 0, 0, 1), "moved");

    for (stopped, peer) in [(&mut follower, &mut ann), (&mut leader, &mut bob)] {
        stopped.process.signal("TERM");
        assert_eq!(peer.rest().pop(), Some(json!({"type": "stopping"})));
        stopped.process.finish().assert_status(0);
    }
    wait_until_settled(&[&last]);
    assert_eq!(ply(&last, &ann, &game), 1);
}
