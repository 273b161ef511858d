//! What an organiser can do, and how finished tournaments are found.

use super::*;

fn formats() -> [Value; 3] {
    [json!({}), swiss(3), timed(10 * MINUTE)]
}

fn drop_named(field: &mut Field, name: &str) -> Value {
    field.rig.call(field.maker, with(field.request("drop"), json!({"name": name})))
}

#[test]
fn finishing_early_lets_the_matches_in_play_end_and_their_results_stand() {
    for terms in formats() {
        let mut field = Field::gathered(&[Level::Hard; 4], terms);
        assert_eq!(field.as_maker("finish")["code"], "not_started");
        field.as_maker("start");
        let outsider = field.rig.player("eve");
        for kind in ["finish", "call_off", "drop"] {
            field.rig.refused(
                outsider,
                with(field.request(kind), json!({"name": "p0"})),
                "not_allowed",
            );
        }

        assert_eq!(field.as_maker("finish")["finishing"], true);
        field.crash();
        let end = field.play_on();
        assert_fits(&end, json!({"status": "over", "aborted": null}));
        assert_eq!((&end["matches"], column(&end, "points")), (&json!(2), json!([1, 1, 1, 1])));
        assert_eq!(field.as_maker("finish")["standings"], end["standings"]);
        assert_eq!(field.as_maker("call_off")["code"], "game_over");
    }
}

#[test]
fn one_who_is_dropped_forfeits_comes_last_and_cannot_come_back() {
    for terms in formats() {
        let mut field = Field::started(&[Level::Hard; 4], terms);
        assert_eq!(drop_named(&mut field, "nobody")["code"], "no_such_player");
        for _ in 0..2 {
            let last = drop_named(&mut field, " P0 ")["standings"][3].take();
            assert!(last["name"] == "p0" && last["withdrawn"] == true && last["dropped"] == true);
        }

        assert_eq!(field.now()["standings"][0]["points"], 2);
        assert!(field.told(0).starts_with("You have been dropped"));
        let refusal = field.rig.call(field.entrants[0].connection, about("join", &field.code));
        assert_eq!(refusal["code"], "not_allowed");
    }
}

#[test]
fn one_who_is_dropped_before_the_start_has_no_match_and_gives_up_their_place() {
    let mut field = Field::gathered(&[Level::Hard; 3], json!({}));
    assert_eq!(drop_named(&mut field, "p1")["standings"][2]["withdrawn"], true);
    field.send(1, "resign");
    assert_eq!(
        field.rig.call(field.entrants[1].connection, about("join", &field.code))["code"],
        "not_allowed"
    );
    field.as_maker("start");
    field.crash();
    assert_eq!(column(&field.play_on(), "points"), json!([1, 1]));

    let mut field = Field::gathered(&[Level::Hard; 40], json!({}));
    drop_named(&mut field, "p1");
    field.enter(Level::Hard);
    field.crash();
    assert_eq!(field.now()["standings"][39]["name"], "p40");
}

#[test]
fn an_organiser_who_plays_can_call_it_off_with_its_games() {
    let mut field = Field::gathered(&[Level::Hard; 3], swiss(3));
    field.rig.send(field.maker, about("join", &field.code));
    field.as_maker("start");
    assert_eq!(field.as_maker("call_off")["aborted"], true);
    assert_eq!(field.rig.hub.counts().games, 0);
    assert_eq!(field.told(0), "The tournament has been called off.");
}

#[test]
fn tournaments_are_listed_the_latest_first_with_their_winners() {
    let mut field = Field::started(&[Level::Hard; 2], swiss(1));
    field.send(0, "resign");
    for _ in 0..20 {
        let made = field.rig.call(field.maker, organise(json!({})));
        field.rig.call(field.maker, call_off(&made["tournament"]));
    }

    let first = field.rig.call(field.maker, json!({"type": "tournaments"}));
    assert_eq!(first["tournaments"][19]["aborted"], true);
    let oldest =
        json!({"tournament": field.code, "format": "swiss", "entrants": 2, "winners": ["p1"]});
    let second = json!({"type": "tournaments", "before": first["next"]});
    let second = field.rig.ask(field.maker, second, json!({"tournaments": [oldest]}));
    assert!(second["next"].is_null() && second["tournaments"][0]["ended_at_ms"].is_u64());

    // A winner whom the host removes afterwards is a winner no more.
    let host = field.rig.connect();
    field.rig.send(host, remove_player("p1"));
    assert_eq!(column(&field.now(), "dropped"), json!([null, true]));
}

#[test]
fn the_export_is_blank_for_two_who_never_met() {
    let mut field = Field::started(&[Level::Hard; 3], swiss(1));
    field.send(1, "resign");
    assert_eq!(
        Vec::from_iter(field.as_maker("export_standings")["csv"].as_str().unwrap().lines()),
        [
            "rank,name,kind,points,won,drawn,lost,kept,chances,time_ms,withdrawn,\
             opponents_points,bye_round,against p0,against p2,against p1",
            "1,p0,human,2,1,0,0,0,0,0,false,0,,,,2",
            "1,p2,human,2,0,0,0,0,0,0,false,0,1,,,",
            "3,p1,human,0,0,0,1,0,0,0,true,2,,0,,",
        ]
    );
}

#[test]
fn nobody_wins_with_no_points() {
    let mut field = Field::gathered(&[Level::Hard; 2], timed(MINUTE));
    field.rig.leave(field.entrants[1].connection);
    field.as_maker("start");
    field.as_maker("finish");
    assert_eq!(field.told(0), "Finished, with no winner: nobody has a point.");
    assert!(field.as_maker("tournaments")["tournaments"][0]["winners"].is_null());
}

#[test]
fn a_match_that_a_drop_ends_is_not_rated() {
    for is_away in [false, true] {
        let mut field = Field::started(&[Level::Hard; 2], json!({}));
        field.step();
        if is_away {
            field.rig.leave(field.entrants[1].connection);
        }
        drop_named(&mut field, "p1");

        let ended = field.rig.drain_only(field.entrants[0].connection, "ended");
        assert_eq!(Vec::from_iter(ended.iter().map(|one| &one["cause"]["kind"])), ["dropped"; 2]);
        assert_eq!(column(&field.now(), "points"), json!([2, 0]));
        assert_eq!(field.as_maker("leaderboard")["people"], json!([]));
    }
}

#[test]
fn a_page_of_the_list_ends_after_a_thousand_entrants() {
    let mut field = Field::gathered(&[], swiss(1));
    let players = Vec::from_iter((0..100).map(|_| field.rig.player("guest")));
    for _ in 0..10 {
        let code = field.rig.call(field.maker, organise(swiss(1)))["tournament"].take();
        for &player in &players {
            field.rig.send(player, about("join", &code));
        }
        field.rig.call(field.maker, call_off(&code));
        field.rig.wait(1000);
    }

    let page = field.as_maker("tournaments");
    assert!(page["tournaments"].as_array().unwrap().len() == 10 && page["next"].is_string());
}

#[test]
fn an_entrant_leaves_though_the_server_crashes_as_soon_as_their_removal_is_saved() {
    let mut field = Field::gathered(&[Level::Hard; 2], swiss(1));
    let host = field.rig.connect();
    field.rig.arrive(host, &remove_player("p1"));
    field.rig.run_batch();

    field.entrants.pop();
    field.crash();
    assert_eq!(column(&field.now(), "name"), json!(["p0"]));
}
