//! Swiss and timed tournaments, and the games that any tournament is played on.

use nimatron_engine::{Board, Position};
use rand::RngExt;

use super::*;

#[test]
fn a_swiss_tournament_takes_a_latecomer_and_goes_through_crashes() {
    let mut field = Field::started(&[Level::Hard; 4], swiss(4));
    field.enter(Level::Hard);
    while field.step() {
        if field.rng.random_bool(0.2) {
            field.crash();
        }
    }

    let end = field.now();
    assert_fits(&end, json!({"status": "over", "round": 4, "matches": 8}));
    assert_eq!((&end["estimate_ms"], field.games.len()), (&json!(0), 16));
    let mut byes =
        Vec::from_iter(column(&end, "bye").as_array().unwrap().iter().filter_map(Value::as_u64));
    byes.sort_unstable();
    assert_eq!(byes, [2, 3, 4]);
}

#[test]
fn a_timed_tournament_lasts_its_time_and_lets_the_last_matches_end() {
    let mut field = Field::started(&[Level::Hard; 4], timed(MINUTE));
    field.play_for(20);
    assert_eq!(field.now()["estimate_ms"], 40_000);
    field.play_for(39);
    field.rig.wait(1000);

    let last = field.now();
    assert_fits(&last, json!({"status": "playing", "finishing": true}));
    let late = field.rig.player("late");
    field.rig.refused(late, about("join", &field.code), "game_full");
    let end = field.play_on();
    assert_fits(&end, json!({"status": "over", "aborted": null}));
    assert_eq!(end["matches_done"], last["matches"]);
}

#[test]
fn a_timed_tournament_stands_still_while_the_server_does_and_has_two_minutes_of_overtime() {
    let slow = with(clock(60 * MINUTE, 0), json!({"first_move_ms": 60 * MINUTE}));
    let mut field = Field::started(&[Level::Hard; 2], with(timed(MINUTE), slow));
    field.rig.wait(25_000);
    field.crash();
    assert_eq!(field.now()["estimate_ms"], 40_000);

    field.rig.wait(40_000 + 2 * MINUTE - 1);
    assert_eq!(field.now()["status"], "playing");
    field.rig.wait(1);
    let end = field.now();
    assert_fits(&end, json!({"status": "over", "aborted": null, "matches": 0}));
    assert_eq!(field.rig.hub.counts().games, 0);
}

#[test]
fn whoever_has_paused_or_is_away_gets_no_match_until_they_are_back() {
    for pauses in [true, false] {
        let mut field = Field::gathered(&[Level::Hard; 3], timed(10 * MINUTE));
        let absent = field.entrants.pop().unwrap();
        if pauses {
            field.rig.call(absent.connection, field.request("pause"));
        } else {
            field.rig.leave(absent.connection);
        }
        field.as_maker("start");
        field.play_for(60);
        assert_eq!(field.standing("p2")["points"], 0);
        assert_eq!(field.standing("p2")["paused"] == true, pauses);
        assert_eq!(field.now()["away"] == json!(["p2"]), !pauses);

        let connection = field.rig.again(absent.connection);
        field.entrants.push(Entrant { connection, ..absent });
        if pauses {
            field.send(2, "join");
        }
        field.play_for(60);
        assert_ne!(field.standing("p2")["points"], 0);
    }
}

#[test]
fn one_who_never_moves_costs_one_opponent_thirty_seconds() {
    for terms in [json!({}), swiss(3), timed(2 * MINUTE)] {
        let mut field = Field::gathered(&[Level::Hard; 4], terms);
        field.entrants[1].is_idle = true;
        field.as_maker("start");
        field.play_for(29);
        assert_eq!(field.standing("p1")["lost"], 0);
        field.play_for(2);
        assert_ne!(field.standing("p1")["lost"], 0);
        assert!(field.told(1).starts_with("You missed your turn, so you have been "));

        field.play_for(180);
        assert_eq!((&field.now()["status"], field.entrants[1].seats.len()), (&json!("over"), 2));
    }
}

#[test]
fn thirty_with_latecomers_and_some_who_walk_off_have_a_winner_in_fifteen_minutes() {
    let mut rig = Rig::new();
    let maker = rig.player("maker");
    let plan =
        rig.call(maker, json!({"type": "plan", "entrants": 30, "available_ms": 15 * MINUTE}));
    let terms = json!({"format": plan["format"], "duration_ms": plan["duration_ms"]});

    let levels = [Level::Easy, Level::Medium].repeat(12);
    let mut field = Field::started(&[&[Level::Hard], &levels[..]].concat(), terms);
    for second in (0..15 * 60).step_by(4) {
        match second {
            60 | 120 | 180 | 300 | 480 => field.enter(Level::Medium),
            100 | 200 | 400 => field.entrants[second / 100].is_idle = true,
            500 | 600 | 700 => field.rig.leave(field.entrants[second / 100].connection),
            _ => {}
        }
        field.step();
        field.rig.wait(4000);
    }

    let end = field.now();
    assert_fits(&end, json!({"status": "over", "aborted": null, "entrants": 30}));
    assert_eq!(end["standings"][1]["rank"], 2);
    assert!(!column(&end, "points").as_array().unwrap()[..20].contains(&json!(0)));
    assert!(field.told(29).ends_with(" of 30."));
}

#[test]
fn large_standings_come_in_pages_and_a_result_saves_only_its_two_entrants() {
    let mut field = Field::started(&[Level::Hard; 250], swiss(1));
    field.rig.wait(1000);
    let first = field.now();
    assert_eq!((&first["entrants"], field.rig.hub.counts().games), (&json!(250), 125));
    assert_eq!(column(&first, "against"), json!(vec![[0; 0]; 100]));

    field.rig.arrive(field.entrants[249].connection, &about("resign", &field.code));
    let saved = field.rig.hub.output().records.iter().find_map(|record| match record {
        crate::model::Record::Tournament { change, .. } => {
            Some(Vec::from_iter(change.entrants.keys().copied()))
        }
        _ => None,
    });
    assert_eq!(saved, Some(vec![248, 249]));
    field.rig.settle();

    let mut page = |from: u64| {
        field
            .rig
            .call(field.maker, json!({"type": "standings", "tournament": field.code, "from": from}))
    };
    assert_eq!(
        (&page(0)["standings"][0]["name"], &page(100)["next"]),
        (&json!("p248"), &json!(200))
    );
    assert_eq!(
        (&page(200)["standings"][49]["name"], &page(200)["next"]),
        (&json!("p247"), &Value::Null)
    );
    assert_eq!(page(u64::MAX)["standings"], json!([]));
    assert_eq!(field.as_maker("export_standings")["csv"].as_str().unwrap().lines().count(), 251);
}

#[test]
fn the_game_can_be_fixed_or_the_deals_kept_small() {
    let mut field = Field::started(&[Level::Easy; 3], json!({"position": nim(&[3, 5, 7])}));
    assert_eq!(field.play_on()["title"], "Nim 3-5-7");
    assert!(field.games.values().all(|state| state["start"] == nim(&[3, 5, 7])));

    for (variant, most) in
        Board::VARIANTS.iter().flat_map(|&it| [6, 13, 100].map(|most| (it, most)))
    {
        let terms = json!({"variant": variant, "most_stones": most, "cycles": 8, "at_once": 8});
        let mut field = Field::started(&[Level::Easy; 2], terms);
        field.step();
        assert!(field.games.len() >= 8);
        for state in field.games.values() {
            let Position { board, ending } = Position::read(&state["start"]).unwrap();
            // These are searched, so they have a lower limit of their own.
            let is_searched = variant == "octal" && ending == nimatron_engine::Ending::Misere;
            let most = if is_searched { most.min(18) } else { most };
            assert!(
                board.variant() == variant && (most / 2 + 1..=most).contains(&board.stones()),
                "{board:?}"
            );
        }
    }
}

#[test]
fn after_a_restart_only_the_clock_bounds_a_first_move() {
    let mut field = Field::started(&[Level::Hard; 2], json!({}));
    field.rig.crash(0);
    field.rig.wait(2 * MINUTE);
    field.crash();
    assert_eq!(column(&field.play_on(), "drawn"), json!([1, 1]));
}
