//! What an entrant is told, and that nobody is in two matches unasked.

use super::*;

#[test]
fn an_entrant_is_told_what_comes_next_from_joining_to_the_end() {
    let mut field = Field::gathered(&[Level::Hard; 3], swiss(2));
    assert_eq!(field.told(0), "You are in. It begins when the organiser starts it.");
    field.as_maker("start");
    assert_eq!(field.told(0), "You are in a match.");
    assert_eq!(
        field.told(2),
        "You have a bye: no opponent in round 1, and 2 points. Your next match opens by itself."
    );

    field.enter(Level::Easy);
    assert_eq!(
        field.told(3),
        "Round 1 has begun without you. You play from round 2. Your match opens by itself."
    );
    field.rig.send(field.entrants[2].connection, field.request("pause"));
    assert_eq!(
        field.told(2),
        "You have paused, so you get no new match. You can come back, and you keep your points."
    );
    field.send(2, "join");

    field.play_on();
    assert_eq!(field.told(2), "Finished: you are 1st of 4.");
    let placing = std::mem::take(&mut field.entrants[2].placing);
    field.crash();
    field.send(2, "watch");
    assert_eq!(field.rig.drain_only(field.entrants[2].connection, "placing"), [placing]);
}

#[test]
fn one_who_was_withdrawn_for_being_away_hears_of_it_on_their_return() {
    let mut field = Field::started(&[Level::Hard; 4], json!({"cycles": 9}));
    let gone = field.entrants.pop().unwrap().connection;
    field.rig.leave(gone);
    field.play_for(31);

    let (back, _) = field.rig.hello(json!({"token": field.rig.token(gone), "placings": true}));
    field.rig.hears(back, json!({"type": "tournament"}));
    let text = "You missed your turn, so you have been withdrawn. You can come back, and you \
                keep your points.";
    field.rig.hears(back, json!({"outlook": "out", "text": text}));
    assert_eq!(field.rig.call(back, field.request("pause"))["code"], "not_allowed");
}

#[test]
fn only_a_client_that_asks_gets_placings_and_a_game_names_its_tournament() {
    let mut field = Field::gathered(&[Level::Hard; 2], json!({"name": "Cup"}));
    let plain = field.rig.again(field.entrants[0].connection);
    field.as_maker("start");
    field.play_on();
    assert_eq!(field.rig.drain_only(plain, "placing"), [] as [Value; 0]);
    for state in field.games.values() {
        assert_eq!(
            (&state["rated"]["tournament_name"], &state["rated"]["first_move_ms"]),
            (&json!("Cup"), &json!(30_000))
        );
    }
}

#[test]
fn a_seek_finds_no_game_until_its_players_tournament_match_is_over() {
    for seeks_before_the_start in [true, false] {
        let mut field = Field::gathered(&[Level::Hard; 2], json!({"cycles": 2}));
        let seeking = field.rig.again(field.entrants[0].connection);
        if seeks_before_the_start {
            field.rig.call(seeking, rated_seek());
        }
        field.as_maker("start");
        if !seeks_before_the_start {
            field.rig.call(seeking, rated_seek());
        }

        let eve = field.rig.player("eve");
        field.rig.call(eve, rated_seek());
        assert_eq!(field.rig.hub.counts().games, 1);
        assert_eq!(field.play_on()["status"], "over");
        field.rig.hears(eve, json!({"type": "state", "rated": {"leg": 1}}));
    }
}

#[test]
fn two_tournaments_that_lose_a_player_together_do_not_both_pair_the_others() {
    let mut field = Field::gathered(&[Level::Hard; 3], timed(MINUTE));
    let second = field.rig.call(field.maker, organise(timed(MINUTE)))["tournament"].take();
    field.rig.leave(field.entrants[1].connection);
    field.rig.call(field.entrants[0].connection, about("join", &second));
    field.rig.call(field.entrants[2].connection, about("join", &second));
    field.rig.leave(field.entrants[2].connection);
    let back = field.rig.again(field.entrants[1].connection);
    field.rig.call(back, about("join", &second));
    field.rig.leave(back);
    field.as_maker("start");
    field.rig.call(field.maker, start(&second));

    // Both would pair the two who are here, as soon as anything moves them on.
    field.rig.again(back);
    let host = field.rig.connect();
    field.rig.send(host, remove_player("p2"));
    assert_eq!(field.rig.hub.counts().games, 1);
}

#[test]
fn one_who_was_dropped_while_away_is_told_on_their_return() {
    let mut field = Field::gathered(&[Level::Hard], json!({}));
    field.rig.send(field.maker, with(field.request("drop"), json!({"name": "p0"})));
    field.crash();
    field.rig.hears(field.entrants[0].connection, json!({"standing": {"dropped": true}}));
}

#[test]
fn a_tournament_waits_for_a_player_who_is_in_another_match() {
    for terms in [json!({}), swiss(1), timed(MINUTE)] {
        let mut field = Field::gathered(&[Level::Hard; 2], terms);
        let eve = play_elsewhere(&mut field, 0);
        field.as_maker("start");
        assert!(field.told(0).starts_with("You are in another match."));

        for _leg in 0..2 {
            let now = field.now();
            assert_fits(&now, json!({"playing": [], "away": ["p0"]}));
            let game = field.rig.drain_only(eve, "state").pop().unwrap()["game"].take();
            field.rig.send(eve, about("resign", &game));
            field.rig.wait(0);
        }
        assert_eq!(field.now()["playing"].as_array().unwrap().len(), 1);
    }
}

/// Has an entrant and a new player seek a rated match, and gives that player.
fn play_elsewhere(field: &mut Field, entrant: usize) -> ConnectionId {
    let outsider = field.rig.player("eve");
    field.rig.call(field.entrants[entrant].connection, rated_seek());
    field.rig.send(outsider, rated_seek());
    outsider
}

fn resign_match(rig: &mut Rig, player: ConnectionId) {
    for _leg in 0..2 {
        let game = rig.drain_only(player, "state").pop().unwrap()["game"].take();
        rig.send(player, about("resign", &game));
        rig.wait(0);
    }
}

#[test]
fn a_seek_is_held_for_as_long_as_its_player_would_hold_a_tournament_up() {
    for terms in [json!({}), swiss(1)] {
        let mut field = Field::gathered(&[Level::Hard; 2], terms);
        play_elsewhere(&mut field, 0);
        field.as_maker("start");

        play_elsewhere(&mut field, 1);
        assert_eq!(field.rig.hub.counts().games, 1);
        field.as_maker("call_off");
        assert_eq!(field.rig.hub.counts().games, 2);
    }
}

#[test]
fn one_who_is_paired_in_a_large_round_has_that_match_though_they_seek_or_pause() {
    let mut field = Field::started(&[Level::Hard; 44], swiss(1));
    assert_eq!(field.rig.hub.counts().games, 20);
    play_elsewhere(&mut field, 43);
    field.rig.send(field.entrants[41].connection, field.request("pause"));

    field.rig.wait(100);
    assert_eq!(field.now()["playing"].as_array().unwrap().len(), 22);
}

#[test]
fn a_swiss_round_waits_until_more_than_half_are_free() {
    let mut field = Field::gathered(&[Level::Hard; 4], swiss(3));
    let outsider = play_elsewhere(&mut field, 0);
    play_elsewhere(&mut field, 1);
    assert!(field.as_maker("start")["round"].is_null() && field.now()["round"].is_null());

    resign_match(&mut field.rig, outsider);
    assert_eq!(field.now()["round"], 1);
}

#[test]
fn two_meet_again_in_a_timed_tournament_while_the_third_plays_elsewhere() {
    let mut field = Field::gathered(&[Level::Hard; 3], timed(10 * MINUTE));
    field.entrants[2].is_idle = true;
    play_elsewhere(&mut field, 2);
    field.as_maker("start");
    field.play_for(60);
    assert!(field.now()["matches_done"].as_u64() > Some(1));
}

#[test]
fn new_names_are_gathered_like_any_other_change() {
    let mut field = Field::gathered(&[Level::Hard; 3], swiss(1));
    field.rig.wait(1000);
    field.rig.drain(field.maker);
    for (entrant, name) in ["ann", "bob", "cy"].into_iter().enumerate() {
        field.rig.send(field.entrants[entrant].connection, json!({"type": "rename", "name": name}));
        field.rig.wait(1);
    }

    field.rig.wait(1000);
    let sent = field.rig.drain_only(field.maker, "tournament");
    assert_eq!(
        Vec::from_iter(sent.iter().map(|one| column(one, "name"))),
        [json!(["ann", "bob", "cy"])]
    );
}
