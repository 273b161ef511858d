//! Round robins, and what all tournaments share.

use std::collections::BTreeSet;

use nimatron_engine::Board;
use rand::RngExt;

use super::*;
use crate::hub::router::Counts;

/// Checks that it has finished, and that each pair has shared this many points.
#[track_caller]
fn check_complete(tournament: &Value, points: u64) {
    assert_fits(tournament, json!({"status": "over", "aborted": null}));
    assert_eq!(tournament["matches_done"], tournament["matches"]);
    let against: Vec<Vec<u64>> = serde_json::from_value(column(tournament, "against")).unwrap();
    for (one, row) in against.iter().enumerate() {
        for (other, won) in row.iter().enumerate() {
            assert_eq!(won + against[other][one], if one == other { 0 } else { points });
        }
        assert_eq!(tournament["standings"][one]["points"], row.iter().sum::<u64>());
    }
    assert!(against.is_sorted_by_key(|row| std::cmp::Reverse(row.iter().sum::<u64>())));
}

#[test]
fn every_pair_plays_once_from_each_seat_whatever_their_number() {
    for count in [2, 3, 4, 5, 9, 40] {
        let mut field = Field::started(&vec![Level::Easy; count], json!({}));
        check_complete(&field.play_on(), 2);
        let seatings: BTreeSet<String> =
            field.games.values().map(|state| state["seats"].to_string()).collect();
        assert_eq!([seatings.len(), field.games.len()], [count * (count - 1); 2]);
        assert_eq!(field.rig.hub.counts(), Counts { players: count + 1, seeks: 0, games: 0 });
        let rated = json!({"you": {"matches": count - 1}});
        field.rig.ask(field.entrants[0].connection, json!({"type": "leaderboard"}), rated);
    }
}

#[test]
fn every_variant_is_dealt_and_judged_with_either_ending() {
    for (variant, ending) in Board::VARIANTS.iter().flat_map(|&it| [(it, "normal"), (it, "misere")])
    {
        let terms = json!({"variant": variant, "ending": ending, "cycles": 3, "at_once": 2});
        let mut field = Field::started(&[Level::Hard; 2], terms);
        let tournament = field.play_on();
        check_complete(&tournament, 6);
        assert_eq!(column(&tournament, "drawn"), json!([3, 3]), "{variant}, {ending}");
        let accuracy = &tournament["standings"][1]["accuracy"];
        assert!(accuracy["kept"] == accuracy["chances"] && accuracy["kept"] != 0, "{tournament}");
        for state in field.games.values() {
            assert!(
                state["position"]["variant"] == variant && state["position"]["ending"] == ending
            );
        }
    }
}

#[test]
fn the_seed_fixes_the_deals_and_each_round_has_its_own() {
    let deals = |seed: u64| {
        let mut field = Field::started(&[Level::Easy; 4], json!({"seed": seed}));
        field.play_on();
        BTreeSet::from_iter(field.games.values().map(|state| state["start"].to_string()))
    };
    let first = deals(7);
    assert_eq!((first.len(), &first), (3, &deals(7)));
    assert!(first.is_disjoint(&deals(8)));
}

#[test]
fn entrants_who_are_level_are_parted_by_time_or_share_a_rank() {
    let mut field = Field::started(&[Level::Hard; 2], json!({}));
    field.entrants[0].pause_ms = 100;
    let tournament = field.play_on();
    assert_eq!(column(&tournament, "points"), json!([1, 1]));
    assert_eq!(column(&tournament, "name"), json!(["p1", "p0"]));
    assert_eq!(column(&tournament, "rank"), json!([1, 2]));
    assert_eq!(
        column(&Field::started(&[Level::Hard; 2], json!({})).play_on(), "rank"),
        json!([1, 1])
    );
}

#[test]
fn accuracy_comes_before_time() {
    let mut ties = 0;
    for seed in 0..20 {
        let mut field = Field::started(&[Level::Medium; 2], json!({"seed": seed}));
        field.entrants[1].pause_ms = 100;
        field.rng = StdRng::seed_from_u64(seed);
        let tournament = field.play_on();
        let share = |place: usize| {
            let accuracy = &tournament["standings"][place]["accuracy"];
            accuracy["kept"].as_f64().unwrap() / accuracy["chances"].as_f64().unwrap().max(1.0)
        };
        if column(&tournament, "points") == json!([1, 1]) {
            assert!(share(0) >= share(1), "{tournament}");
            ties += usize::from(tournament["standings"][0]["name"] == "p1");
        }
    }
    assert!(ties > 0, "the slower player never came first on accuracy");
}

#[test]
fn one_who_withdraws_forfeits_the_match_in_progress_and_the_rest() {
    let mut field = Field::started(&[Level::Hard; 4], json!({}));
    field.step();
    field.send(1, "resign");
    let tournament = field.play_on();
    check_complete(&tournament, 2);
    assert_eq!(column(&tournament, "points"), json!([4, 4, 4, 0]));
    assert_eq!(column(&tournament, "withdrawn"), json!([null, null, null, true]));
}

#[test]
fn it_ends_even_if_everyone_withdraws_or_nobody_turns_up() {
    for withdraws in [true, false] {
        let mut field = Field::started(&[Level::Hard; 5], json!({}));
        for entrant in 0..5 {
            if withdraws {
                field.send(entrant, "resign");
            } else {
                field.rig.leave(field.entrants[entrant].connection);
            }
        }
        field.rig.wait(15 * MINUTE);
        assert_eq!((&field.now()["status"], field.rig.hub.counts().games), (&json!("over"), 0));
    }
}

#[test]
fn a_deserter_is_withdrawn_and_may_come_back_for_the_later_rounds() {
    let mut field = Field::started(&[Level::Hard; 4], json!({"cycles": 2}));
    let gone = field.entrants.remove(3);
    field.rig.leave(gone.connection);
    field.play_on();
    field.rig.wait(30_000);
    assert!(column(&field.now(), "withdrawn").as_array().unwrap().contains(&json!(true)));
    let connection = field.rig.again(gone.connection);
    field.entrants.push(Entrant { connection, ..gone });
    field.send(3, "join");
    let tournament = field.play_on();
    check_complete(&tournament, 4);
    let last = &tournament["standings"][3];
    assert!(last["name"] == "p3" && last["drawn"] != 0 && last["withdrawn"].is_null(), "{last}");
}

#[test]
fn crashes_at_any_point_change_no_result() {
    let terms = json!({"cycles": 2, "at_once": 2});
    let mut field = Field::gathered(&[Level::Hard; 5], terms);
    field.crash();
    field.rig.send(field.maker, field.start());
    let mut crashes = 0;
    for _ in 0..1000 {
        if !field.step() {
            break;
        }
        if field.rng.random_bool(0.3) {
            field.crash();
            crashes += 1;
        }
    }
    field.crash();
    let tournament = field.now();
    check_complete(&tournament, 4);
    assert!(crashes > 3);
    assert_eq!(column(&tournament, "drawn"), json!([8, 8, 8, 8, 8]));
    let rated = json!({"you": {"matches": 8}});
    field.rig.ask(field.entrants[0].connection, json!({"type": "leaderboard"}), rated);
    let fresh = field.rig.ask(field.maker, organise(json!({})), json!({"status": "waiting"}));
    let fresh = &fresh["tournament"];
    assert!(*fresh != field.code && !field.games.contains_key(fresh.as_str().unwrap()));
}

#[test]
fn an_entrant_is_in_no_more_matches_than_allowed() {
    for at_once in [1, 3] {
        let mut field = Field::started(&[Level::Hard; 6], json!({"at_once": at_once}));
        assert_eq!(field.now()["playing"].as_array().unwrap().len(), 3 * at_once);
    }
}

#[test]
fn only_the_maker_starts_it_and_only_with_two_to_forty_entrants() {
    let mut field = Field::gathered(&[Level::Hard], json!({}));
    let ann = field.entrants[0].connection;
    let join = about("join", &field.code);
    let start = field.start();
    let rig = &mut field.rig;
    let maker = field.maker;
    let twin = rig.again(ann);
    rig.hears(twin, json!({"type": "tournament"}));
    rig.ask(twin, join.clone(), json!({"standings": [{"name": "p0"}]}));
    rig.refused(maker, start.clone(), "not_started");
    for _ in 1..40 {
        let pupil = rig.player("pupil");
        rig.ask(pupil, join.clone(), json!({"type": "tournament"}));
    }
    let late = rig.player("late");
    rig.refused(late, join.clone(), "game_full");
    rig.drain(ann);
    rig.refused(ann, start.clone(), "not_seated");
    rig.ask(ann, about("resign", &field.code), json!({"matches": 39 * 38 / 2}));
    for _ in 0..2 {
        rig.ask(maker, start.clone(), json!({"status": "playing", "matches_done": 0}));
    }
    assert_eq!(rig.hub.counts().games, 19);
    rig.refused(late, join, "game_full");
    rig.refused(late, about("resign", &field.code), "not_seated");
    rig.refused(late, take(&field.code, 0, 0, 1), "no_such_game");
}

#[test]
fn bad_terms_and_too_many_tournaments_are_refused_but_a_retry_is_not() {
    let mut rig = Rig::with(|config| config.limits.tournaments_per_player = 1);
    let ann = rig.player("ann");
    for (terms, code) in [
        (json!({"name": " "}), "bad_name"),
        (json!({"name": "a\u{1b}[2J"}), "bad_name"),
        (json!({"variant": "chess"}), "bad_position"),
        (json!({"cycles": 0}), "bad_message"),
        (json!({"at_once": 33}), "bad_message"),
        (json!({"clock": {"initial_ms": 0}}), "bad_message"),
        (json!({"first_move_ms": 0}), "bad_message"),
        (json!({"format": "knockout"}), "bad_message"),
        (json!({"format": "swiss"}), "bad_message"),
        (json!({"format": "timed"}), "bad_message"),
        (json!({"rounds": 3}), "bad_message"),
        (swiss(0), "bad_message"),
        (swiss(31), "bad_message"),
        (timed(4999), "bad_message"),
        (timed(u64::MAX), "bad_message"),
        (with(swiss(3), json!({"duration_ms": 5000})), "bad_message"),
        (with(swiss(3), json!({"cycles": 2})), "bad_message"),
        (with(timed(5000), json!({"at_once": 2})), "bad_message"),
        (json!({"most_stones": 5}), "bad_message"),
        (json!({"position": nim(&[3]), "variant": "kayles"}), "bad_message"),
        (json!({"position": nim(&[0])}), "bad_position"),
        (json!({"position": nim(&[201])}), "bad_position"),
        (json!({"position": bulky_sum()}), "bad_position"),
    ] {
        rig.refused(ann, organise(terms), code);
    }
    let made = rig.ask(ann, organise(json!({"nonce": 5})), json!({"name": "ann's tournament"}));
    rig.ask(ann, organise(json!({"nonce": 5})), made.clone());
    rig.refused(ann, organise(json!({})), "limit_reached");
    rig.ask(ann, about("resign", &made["tournament"]), json!({"aborted": true}));
    rig.drain(ann);
    rig.ask(ann, organise(json!({})), json!({"status": "waiting"}));
    rig.wait(DAY);
    assert_eq!(rig.drain(ann).pop().unwrap()["aborted"], true);
}

#[test]
fn watchers_and_entrants_hear_the_standings_until_they_unwatch() {
    let mut field = Field::gathered(&[Level::Hard; 2], json!({}));
    let eve = field.rig.player("eve");
    field.rig.ask(eve, about("watch", &field.code), json!({"matches": 1}));
    field.rig.ask(field.maker, about("unwatch", &field.code), json!({"type": "done"}));
    field.send(1, "resign");
    field.rig.wait(1000);
    field.rig.drain_only(field.entrants[0].connection, "placing");
    for connection in [eve, field.entrants[0].connection] {
        field.rig.hears(connection, json!({"standings": [{"name": "p0"}]}));
        field.rig.hears_nothing(connection);
    }
    field.rig.hears_nothing(field.maker);
    let listed = json!({"tournaments": [{"tournament": field.code, "entrants": 1}]});
    field.rig.ask(eve, json!({"type": "lobby"}), listed);
}

#[test]
fn the_host_can_remove_an_entrant_abort_a_game_or_call_it_all_off() {
    let mut field = Field::started(&[Level::Hard; 4], json!({}));
    let host = field.rig.connect();
    field.rig.send(host, remove_player("p2"));
    let game = field.now()["playing"][0].take();
    field.rig.send(host, admin(json!({"kind": "abort", "game": game})));
    let before = field.now();
    assert!(before["matches_done"].as_u64() >= Some(2) && before["playing"] != json!([]));
    field.rig.send(host, admin(json!({"kind": "abort", "game": field.code})));
    assert_eq!(field.rig.hub.counts().games, 0);
    field.entrants.remove(2);
    field.crash();
    let after = field.now();
    assert_eq!((&after["aborted"], &after["standings"]), (&json!(true), &before["standings"]));
}
