//! The server's bounds on games and tournaments, past which the heaviest user gives way.

use std::net::IpAddr;

use serde_json::{Value, json};

use super::rig::*;
use crate::Limits;
use crate::model::ConnectionId;

const MOST_BYTES: usize = 4 << 20;

fn small_server() -> Rig {
    Rig::with(|config| config.limits.game_bytes = MOST_BYTES)
}

fn bulky_game() -> Value {
    create_from(bulky_sum(), &["me", "open"])
}

/// Has a player send a request until it is refused, and gives how often it was not.
fn until_refused(rig: &mut Rig, player: ConnectionId, request: &Value) -> usize {
    let answers = (0..500).map(|_| rig.call(player, request.clone()));
    let (count, refusal) =
        answers.enumerate().find(|(_, answer)| answer["type"] == "error").unwrap();
    assert_eq!(refusal["code"], "limit_reached");
    count
}

/// Has so many new players at one address each make all that they can, and then leave.
fn crowd_fills(rig: &mut Rig, address: IpAddr, players: usize, request: &Value) {
    for _ in 0..players {
        let guest = rig.player_at(address);
        until_refused(rig, guest, request);
        rig.leave(guest);
    }
}

#[test]
fn a_crowd_at_one_address_stops_at_three_quarters_also_after_a_restart() {
    let mut rig = small_server();
    crowd_fills(&mut rig, address(1), 5, &bulky_game());
    let held = rig.hub.game_bytes();
    assert!((MOST_BYTES * 7 / 10..MOST_BYTES * 8 / 10).contains(&held), "{held}");

    rig.crash(0);
    assert_eq!(rig.hub.game_bytes(), held);
    crowd_fills(&mut rig, address(1), 5, &bulky_game());
    assert!(rig.hub.game_bytes() <= MOST_BYTES);
}

#[test]
fn with_the_limits_by_address_lifted_a_crowd_stops_at_the_whole() {
    let mut rig = Rig::with(|config| {
        config.limits.game_bytes = MOST_BYTES;
        config.limits.connections_per_address = 0;
    });
    crowd_fills(&mut rig, address(1), 2, &bulky_game());
    assert!((MOST_BYTES * 9 / 10..=MOST_BYTES).contains(&rig.hub.game_bytes()));
}

#[test]
fn the_heaviest_player_loses_their_newest_game_to_a_classmate_and_is_told() {
    let mut rig = small_server();
    let early = rig.player("early");
    rig.make(early, bulky_game());
    let eve = rig.player("eve");
    until_refused(&mut rig, eve, &bulky_game());
    let newest = rig.hub.tables().last().unwrap().code.clone();

    let ann = rig.player("ann");
    rig.make(ann, create(&[3, 5, 7], &["me", "hard"]));
    let notice = rig.hears(eve, json!({"type": "notice"}));
    assert!(notice["text"].as_str().unwrap().contains(&newest), "{notice}");
    rig.hears(eve, json!({"type": "ended", "game": newest, "result": {"reason": "aborted"}}));
    rig.hears_nothing(early);
}

#[test]
fn a_game_that_someone_else_sits_in_is_never_dropped() {
    let mut rig = small_server();
    let eve = rig.player("eve");
    until_refused(&mut rig, eve, &bulky_game());
    let bob = rig.player("bob");
    let codes: Vec<Value> = rig.hub.tables().iter().map(|table| json!(table.code)).collect();
    for code in &codes {
        rig.make(bob, about("join", code));
    }

    let classmate = rig.player("ann");
    rig.refused(classmate, bulky_game(), "limit_reached");
    let outsider = rig.player_at(address(1));
    rig.make(outsider, bulky_game());
    assert_eq!(rig.hub.counts().games, codes.len() + 1);
}

#[test]
fn a_game_against_the_ai_is_not_dropped_until_its_player_has_gone() {
    let mut rig = small_server();
    let bot = rig.player("bot");
    until_refused(&mut rig, bot, &create_from(bulky_sum(), &["me", "easy"]));

    let classmate = rig.player("ann");
    rig.refused(classmate, bulky_game(), "limit_reached");
    rig.leave(bot);
    rig.make(classmate, bulky_game());
}

#[test]
fn a_room_is_charged_to_the_address_that_asked_for_it() {
    for request in [bulky_game(), json!({"type": "organise"})] {
        let mut rig = Rig::with(|config| {
            config.limits.game_bytes = MOST_BYTES;
            config.limits.tournaments = 20;
        });
        for _ in 0..40 {
            let guest = rig.player_at(address(1));
            rig.again(guest);
            rig.call(guest, request.clone());
        }
        let outsider = rig.player_at(address(2));
        assert_ne!(rig.call(outsider, request)["type"], "error");
    }
}

#[test]
fn after_a_restart_games_count_for_an_address_once_their_maker_is_back() {
    let mut rig = small_server();
    let eve = rig.player("eve");
    until_refused(&mut rig, eve, &bulky_game());
    rig.crash(0);
    let eve = rig.again(eve);
    assert_eq!(until_refused(&mut rig, eve, &bulky_game()), 0);
}

#[test]
fn a_seek_counts_as_the_game_that_it_would_lead_to() {
    let mut rig = Rig::with(|config| config.limits.games_per_player = 4);
    let eve = rig.player("eve");
    let seek = json!({"type": "seek", "position": bulky_sum()});
    for answer in ["seeking", "seeking", "error"] {
        let connection = rig.again(eve);
        rig.ask(connection, seek.clone(), json!({"type": answer}));
    }
    assert!(rig.hub.game_bytes() > 250_000);
}

#[test]
fn forty_guests_do_not_use_up_the_tournaments() {
    let mut rig = Rig::new();
    let teacher = rig.player_at(address(1));
    let prepared = rig.organise(teacher);
    crowd_fills(&mut rig, address(1), 40, &json!({"type": "organise"}));
    assert_eq!(rig.hub.tournaments().len(), 150);

    for at in [1, 2] {
        let newcomer = rig.player_at(address(at));
        rig.organise(newcomer);
    }
    assert_eq!(rig.call(teacher, about("watch", &prepared))["status"], "waiting");
}

#[test]
fn guests_at_an_address_each_leave_room_for_newcomers() {
    for request in [json!({"type": "organise"}), bulky_game()] {
        let mut rig = Rig::with(|config| config.limits.game_bytes = 32 << 20);
        for at in (1..=50).rev() {
            let guest = rig.player_at(address(at));
            rig.send_together(guest, &vec![request.clone(); 5]);
        }
        for at in 100..140 {
            let newcomer = rig.player_at(address(at));
            assert_ne!(rig.call(newcomer, request.clone())["type"], "error");
        }
    }
}

#[test]
fn a_crowd_of_new_players_cannot_push_out_what_was_there_before() {
    let mut rig = Rig::with(|config| config.limits.tournaments = 20);
    let teacher = rig.player("teacher");
    let prepared = [rig.organise(teacher), rig.organise(teacher)];
    for _ in 0..20 {
        let guest = rig.player("guest");
        rig.call(guest, json!({"type": "organise"}));
    }

    assert_eq!(rig.hub.tournaments().len(), 15);
    for cup in prepared {
        assert_eq!(rig.call(teacher, about("watch", &cup))["status"], "waiting");
    }
}

#[test]
fn a_small_game_gets_in_past_a_crowd_with_one_large_game_each() {
    let mut rig = small_server();
    for _ in 0..40 {
        let guest = rig.player("guest");
        rig.call(guest, bulky_game());
    }
    for _ in 0..30 {
        let pupil = rig.player("pupil");
        rig.make(pupil, create(&[3, 5, 7], &["me", "open"]));
    }
}

#[test]
fn a_tournament_starts_only_if_there_is_room_for_its_games() {
    let mut rig = Rig::with(|config| config.limits.game_bytes = 64 * 1024);
    let [ann, bob] = ["ann", "bob"].map(|name| rig.player(name));
    for (at_once, code) in [(32, json!("limit_reached")), (2, Value::Null)] {
        let organise = json!({"type": "organise", "cycles": 99, "at_once": at_once});
        let cup = rig.call(ann, organise)["tournament"].take();
        for entrant in [ann, bob] {
            rig.call(entrant, about("join", &cup));
        }
        assert_eq!(rig.call(ann, start(&cup))["code"], code);
    }
}

#[test]
fn two_tournaments_cannot_start_together_on_the_memory_for_one() {
    let mut rig = Rig::with(|config| config.limits.game_bytes = 3 << 20);
    let entrants: Vec<_> = (0..40).map(|_| rig.player("entrant")).collect();
    let mut starts = Vec::new();
    for &maker in &entrants[..2] {
        let cup = rig.call(maker, json!({"type": "organise", "at_once": 32}))["tournament"].take();
        for &entrant in &entrants {
            rig.send(entrant, about("join", &cup));
        }
        starts.push((maker, start(&cup)));
    }

    for (maker, request) in &starts {
        rig.queue(*maker, request);
    }
    rig.settle();
    rig.wait(1000);
    assert_eq!(rig.hub.counts().games, 640);
    let held: usize = rig.hub.tables().iter().map(|table| table.footprint.bytes).sum();
    assert_eq!(rig.hub.game_bytes(), held);
}

/// The games are as large as one can be and still count once.
#[test]
fn all_that_a_player_can_build_up_fits_in_an_outbox() {
    let mut rig = Rig::new();
    let ann = rig.player("ann");
    assert_eq!(until_refused(&mut rig, ann, &create(&[1 << 35; 1000], &["me", "open"])), 200);

    let mut answer = Value::Null;
    while answer["code"] != "limit_reached" {
        let maker = rig.player("maker");
        let organise = json!({"type": "organise", "cycles": 99, "at_once": 32});
        let cup = rig.call(maker, organise)["tournament"].take();
        answer = rig.call(ann, about("join", &cup));
        rig.call(maker, about("join", &cup));
        rig.call(maker, start(&cup));
    }

    let again = rig.again(ann);
    let heard = rig.drain(again);
    assert_eq!(heard.len(), 200 + 32 * (32 + 1));
    let bytes: usize = heard.iter().map(|message| message.to_string().len()).sum();
    assert!(bytes < Limits::default().outbox_bytes * 3 / 4, "{bytes} bytes");
}
