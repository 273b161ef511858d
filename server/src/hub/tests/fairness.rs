//! What one client asks for is done in turn with everyone else's, and not at all once they are lost.

use serde_json::{Value, json};

use super::rig::*;
use crate::hub::Input;
use crate::model::{ConnectionEvent, ConnectionId, Delivery};

const KIB: usize = 1024;

fn ping() -> Value {
    json!({"type": "ping"})
}

/// Makes a bulky game, and gives a short request whose answer is its state.
fn costly_request(rig: &mut Rig) -> Value {
    let maker = rig.player_at(address(9));
    about("watch", &rig.make(maker, create_from(bulky_sum(), &["me", "open"])))
}

/// How many messages the hub has for others before its first for this connection.
fn messages_before(rig: &mut Rig, connection: ConnectionId) -> usize {
    while rig.hub.work(rig.now) {}
    let deliveries = rig.hub.output().deliveries.iter();
    let mut messages = deliveries.filter(|delivery| matches!(delivery, Delivery::Send { .. }));
    messages.position(|message| message.to() == connection).expect("it is in this batch")
}

#[test]
fn a_move_waits_for_one_request_of_a_crowd_at_another_address() {
    let mut rig = Rig::new();
    let Duel { ann, game, .. } = rig.duel(&[9], json!({}));
    let costly = costly_request(&mut rig);
    let crowd: Vec<_> = (0..50).map(|_| rig.player_at(address(1))).collect();

    for &guest in &crowd {
        rig.queue(guest, &costly);
    }
    rig.queue(ann, &take(&game, 0, 0, 1));
    assert_eq!(messages_before(&mut rig, ann), 1);
}

#[test]
fn a_move_waits_for_one_request_of_a_player_with_many_connections_at_its_own_address() {
    let mut rig = Rig::new();
    let Duel { ann, game, .. } = rig.duel(&[9], json!({}));
    let costly = costly_request(&mut rig);
    let eve = rig.player("eve");
    let connections: Vec<_> = (0..50).map(|_| rig.again(eve)).collect();

    for &connection in &connections {
        rig.queue(connection, &costly);
    }
    rig.queue(ann, &take(&game, 0, 0, 1));
    assert_eq!(messages_before(&mut rig, ann), 1);
}

#[test]
fn a_connections_small_requests_share_a_turn_and_a_large_one_ends_it() {
    let mut rig = Rig::new();
    let ann = rig.player("ann");
    let eve = rig.player_at(address(1));
    let game = rig.make(eve, create(&[1 << 40; 200], &["me", "open"]));

    for request in [ping(), ping(), about("watch", &game), ping()] {
        rig.queue(eve, &request);
    }
    rig.queue(ann, &ping());
    assert_eq!(messages_before(&mut rig, ann), 3);
}

/// The cost of the first batch, when 50 players at one address each ask for 34 KiB.
fn batch_of_a_crowd(mut rig: Rig) -> usize {
    let costly = costly_request(&mut rig);
    let crowd: Vec<_> = (0..50).map(|_| rig.player_at(address(1))).collect();
    for &guest in &crowd {
        rig.queue(guest, &costly);
    }
    let cost = rig.run_batch();

    rig.settle();
    for guest in crowd {
        rig.hears(guest, json!({"type": "state"}));
    }
    cost
}

#[test]
fn an_address_fills_only_its_part_of_a_batch_unless_the_host_lifts_that() {
    assert!(batch_of_a_crowd(Rig::new()) < 300 * KIB);
    let lifted = Rig::with(|config| config.limits.connections_per_address = 0);
    assert!(batch_of_a_crowd(lifted) > 1500 * KIB);
}

#[test]
fn a_class_behind_one_address_moves_in_one_batch() {
    let mut rig = Rig::new();
    let duels: Vec<Duel> = (0..250).map(|_| rig.duel(&[3, 5, 7], json!({}))).collect();
    for duel in &duels {
        rig.queue(duel.ann, &take(&duel.game, 0, 0, 1));
    }
    rig.run_batch();
    for duel in &duels {
        rig.hears(duel.bob, json!({"type": "moved"}));
    }
}

#[test]
fn a_guest_who_watches_on_every_connection_leaves_a_class_several_moves_a_batch() {
    let mut rig = Rig::new();
    let duels: Vec<Duel> = (0..7).map(|_| rig.duel(&[3, 5, 7], json!({}))).collect();
    let watches: Vec<Value> = duels.iter().map(|duel| about("watch", &duel.game)).collect();
    for _ in 0..512 {
        let guest = rig.player_at(address(1));
        rig.send_together(guest, &watches);
    }
    for duel in &duels {
        rig.queue(duel.ann, &take(&duel.game, 0, 0, 1));
    }
    rig.run_batch();
    for duel in &duels {
        rig.hears(duel.bob, json!({"type": "moved"}));
    }
}

/// How long one address takes to make 100 games, when nothing but its rests takes time.
fn ms_to_make(mut rig: Rig, heaps: &[u64]) -> u64 {
    let maker = rig.player("maker");
    rig.send_together(maker, &vec![create(heaps, &["me", "open"]); 100]);
    assert_eq!(rig.hub.counts().games, 100);
    rig.now.mono_ms
}

#[test]
fn only_large_games_are_saved_at_a_limited_rate_unless_the_host_lifts_that() {
    let large = [1 << 35; 1000];
    assert_eq!(ms_to_make(Rig::new(), &large), 300);
    assert_eq!(ms_to_make(Rig::new(), &[99; 1000]), 0);
    let lifted = Rig::with(|config| config.limits.connections_per_address = 0);
    assert_eq!(ms_to_make(lifted, &large), 0);
}

#[test]
fn a_large_seek_is_charged_to_its_maker_and_not_to_its_match() {
    let mut rig = Rig::new();
    let eve = rig.player_at(address(1));
    let ann = rig.player("ann");
    rig.send(eve, json!({"type": "seek", "position": nim(&[1 << 50; 1000])}));
    let rested_ms = rig.now.mono_ms;
    rig.send(ann, json!({"type": "seek"}));
    assert_eq!((rested_ms, rig.now.mono_ms, rig.hub.counts().games), (4, 4, 1));
}

#[test]
fn a_workers_longest_answer_brings_no_rest() {
    let mut rig = Rig::new();
    let eve = rig.player("eve");
    let takes = Vec::from_iter((0..1000).map(|number| (1_u64 << 50) - 2 * number));
    let heaps = [1_u64 << 50; 8];
    let position =
        json!({"variant": "subtraction", "ending": "normal", "heaps": heaps, "takes": takes});
    let answer = rig.call(eve, json!({"type": "legal", "position": position}));
    assert!(answer.to_string().len() > 300 * KIB);
    assert_eq!(rig.now.mono_ms, 0);
}

#[test]
fn after_a_long_welcome_its_address_rests_and_no_other() {
    let mut rig = Rig::new();
    let eve = rig.player("eve");
    let outsider = rig.player_at(address(1));
    rig.send_together(eve, &vec![create_from(bulky_sum(), &["me", "open"]); 50]);
    rig.drain(eve);

    let again = rig.connect();
    rig.queue(again, &rig.hello_as(eve));
    rig.run_batch();
    assert!(rig.run_batch() > 1500 * KIB);
    rig.queue(eve, &ping());
    rig.queue(outsider, &ping());
    rig.run_batch();
    rig.hears(outsider, json!({"type": "pong"}));
    rig.hears_nothing(eve);

    rig.wait(20);
    rig.hears(eve, json!({"type": "pong"}));
}

#[test]
fn a_player_with_many_watched_games_is_seen_to_leave_a_few_games_a_batch() {
    let mut rig = Rig::new();
    let eve = rig.player("eve");
    let games = (0..100).map(|_| rig.make(eve, create(&[3], &["me", "open"])));
    let watches: Vec<Value> = games.map(|game| about("watch", &game)).collect();
    let watchers: Vec<_> = (0..100).map(|_| rig.player("watcher")).collect();
    for &watcher in &watchers {
        rig.send_together(watcher, &watches);
        rig.drain(watcher);
    }

    rig.hub.handle(Input::Connection(eve, ConnectionEvent::Closed), rig.now);
    assert!(rig.run_batch() < 300 * KIB);
    rig.settle();
    assert_eq!(rig.drain(watchers[0]).len(), 100);
}

#[test]
fn a_large_tournament_begins_a_few_games_a_batch_and_goes_on_after_a_crash() {
    let mut rig = Rig::new();
    let maker = rig.player("maker");
    let cup = rig.call(maker, json!({"type": "organise", "at_once": 32}))["tournament"].take();
    for _ in 0..40 {
        let entrant = rig.player("entrant");
        rig.send(entrant, about("join", &cup));
    }

    rig.queue(maker, &start(&cup));
    assert!(rig.run_batch() < 350 * KIB);
    assert!((20..200).contains(&rig.hub.counts().games));
    rig.crash(0);
    rig.wait(1000);
    assert_eq!(rig.hub.counts().games, 640);
}

#[test]
fn a_tournament_is_saved_once_a_batch_as_it_then_is() {
    let mut rig = Rig::new();
    let entrants = ["ann", "bob", "cat"].map(|name| rig.player(name));
    let cup = rig.organise(entrants[0]);
    for entrant in entrants {
        rig.arrive(entrant, &about("join", &cup));
    }
    assert_eq!(rig.hub.output().records.len(), 1);

    rig.settle();
    rig.crash(0);
    assert_eq!(rig.hub.tournaments()[0].players().count(), 3);
}

#[test]
fn a_connection_gets_one_long_answer_at_a_time() {
    let mut rig = Rig::new();
    let costly = costly_request(&mut rig);
    let eve = rig.player("eve");
    rig.stalled.insert(eve);

    rig.send_together(eve, &[ping(), ping(), costly.clone(), costly, ping()]);
    assert_eq!(rig.drain(eve).len(), 3);
    for kind in ["state", "pong"] {
        rig.input(Input::Connection(eve, ConnectionEvent::Delivered));
        rig.hears(eve, json!({"type": kind}));
        rig.hears_nothing(eve);
    }
}

#[test]
fn a_lost_connection_has_its_move_played_and_no_job_done() {
    let mut rig = Rig::new();
    let Duel { ann, bob, game } = rig.duel(&[9], json!({}));
    let analyse = json!({"type": "analyse", "position": too_hard_sum()});
    rig.held_jobs = Some(Vec::new());
    rig.send_together(ann, &[analyse.clone(), analyse, take(&game, 0, 0, 1)]);
    assert_eq!(rig.wanted_jobs(), 1);

    rig.input(Input::Connection(ann, ConnectionEvent::Lost));
    assert_eq!(rig.wanted_jobs(), 0);
    rig.hears(bob, json!({"type": "moved"}));
    assert!(rig.closed.contains(&ann));
}

#[test]
fn thousands_of_games_that_expire_at_once_take_their_turns() {
    let mut rig = Rig::new();
    let Duel { ann, game, .. } = rig.duel(&[9], json!({}));
    for _ in 0..5 {
        let guest = rig.player_at(address(1));
        rig.send_together(guest, &vec![create(&[3], &["me", "open"]); 200]);
        rig.leave(guest);
    }

    rig.skip(5 * MINUTE);
    rig.queue(ann, &take(&game, 0, 0, 1));
    assert!(rig.run_batch() < 300 * KIB);
    rig.hears(ann, json!({"type": "moved"}));
    assert!(rig.hub.counts().games > 500);
    rig.settle();
    assert_eq!(rig.hub.counts().games, 1);
}

#[test]
fn the_messages_that_are_gathered_for_many_connections_take_their_turns() {
    let mut rig = Rig::new();
    let eve = rig.player("eve");
    for _ in 0..100 {
        rig.hello(json!({"token": rig.token(eve), "watchers": true}));
    }
    let games: Vec<Value> =
        (0..100).map(|_| rig.make(eve, create(&[3], &["me", "open"]))).collect();
    let watcher = rig.player("watcher");
    for game in &games {
        rig.send(watcher, about("watch", game));
    }

    rig.skip(1000);
    assert!((200 * KIB..300 * KIB).contains(&rig.run_batch()));
    assert!(rig.hub.has_work());
}

#[test]
fn a_move_is_late_even_if_its_turn_comes_before_that_of_the_time_out() {
    let mut rig = Rig::new();
    let Duel { ann, game, .. } = rig.duel(&[9], json!({"clock": {"initial_ms": 1000}}));
    rig.queue(ann, &take(&game, 0, 0, 1));
    rig.skip(1000);
    rig.settle();
    rig.hears(ann, json!({"type": "ended", "result": {"reason": "timeout"}}));
    rig.hears(ann, json!({"code": "game_over"}));
}

#[test]
fn a_player_who_is_removed_while_their_welcome_waits_its_turn_is_not_let_in() {
    let mut rig = Rig::new();
    let eve = rig.player("eve");
    let host = rig.connect();
    let again = rig.connect();

    rig.arrive(again, &rig.hello_as(eve));
    rig.arrive(host, &remove_player("eve"));
    let records = rig.hub.take_output().records;
    for result in rig.store.commit(records).unwrap().into_iter().rev() {
        rig.input(Input::JobDone(result));
    }
    rig.hears(again, json!({"code": "bad_token"}));
}
