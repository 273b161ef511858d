//! Rated matches, and the ratings that they lead to.

use nimatron_engine::Level;
use rand::SeedableRng;
use rand::rngs::StdRng;
use serde_json::{Value, json};

use super::rig::*;
use crate::hub::router::Counts;
use crate::model::ConnectionId;

/// A rated game that has just begun.
struct Leg {
    seats: [ConnectionId; 2],
    state: Value,
}

impl Leg {
    fn seek(rig: &mut Rig, players: [ConnectionId; 2]) -> Self {
        for connection in players {
            rig.ask(connection, rated_seek(), json!({"type": "seeking"}));
        }
        Self::heard(rig, players, 1)
    }

    /// From the last that each has heard.
    fn heard(rig: &mut Rig, mut seats: [ConnectionId; 2], leg: u64) -> Self {
        let [state, other] = seats.map(|connection| rig.drain(connection).pop().unwrap());
        assert_eq!((&state["rated"], &state["game"]), (&json!({"leg": leg}), &other["game"]));
        seats.rotate_left(usize::from(state["you"] == 1));
        Self { seats, state }
    }

    fn next(&self, rig: &mut Rig) -> Self {
        Self::heard(rig, self.seats, 2)
    }

    fn about(&self, kind: &str) -> Value {
        about(kind, &self.state["game"])
    }

    /// Plays perfectly for so many moves, or to the end.
    fn play(&self, rig: &mut Rig, moves: usize) {
        let mut turn = self.state.clone();
        let mut rng = StdRng::seed_from_u64(1);
        for _ in 0..moves {
            let Some(seat) = turn["turn"].as_u64().map(|seat| seat as usize) else { break };
            let table = [self.seats[seat], self.seats[1 - seat]];
            turn = rig.play(&table, reply(&turn, Level::Hard, &mut rng));
        }
    }
}

fn pair(rig: &mut Rig) -> [ConnectionId; 2] {
    [rig.player("ann"), rig.player("bob")]
}

/// Has `loser` resign both games of a match, after one move.
fn beat(rig: &mut Rig, winner: ConnectionId, loser: ConnectionId) {
    let first = Leg::seek(rig, [winner, loser]);
    first.play(rig, 1);
    rig.send(loser, first.about("resign"));
    let second = first.next(rig);
    rig.send(loser, second.about("resign"));
    rig.drain(winner);
    rig.drain(loser);
}

#[track_caller]
fn ratings(rig: &mut Rig, connection: ConnectionId, expected: Value) -> Value {
    rig.drain(connection);
    rig.ask(connection, json!({"type": "leaderboard"}), expected)
}

#[test]
fn one_deal_is_played_from_both_seats_and_perfect_players_draw() {
    let mut rig = Rig::new();
    let players = pair(&mut rig);
    let first = Leg::seek(&mut rig, players);
    assert_eq!(first.state["clock"], json!({"initial_ms": 180_000, "increment_ms": 2000}));
    first.play(&mut rig, 100);
    let second = first.next(&mut rig);
    assert_eq!(second.seats, [first.seats[1], first.seats[0]]);
    assert_eq!(second.state["position"], first.state["position"]);
    assert_eq!(second.state["rematch_of"], first.state["game"]);
    let onlooker = rig.player("eve");
    ratings(&mut rig, onlooker, json!({"people": []}));

    second.play(&mut rig, 100);
    let level = json!({"rank": 1, "rating": 1500, "deviation": 290, "matches": 1});
    let board = ratings(&mut rig, players[0], json!({"people": [level, level], "bots": []}));
    let accuracy = &board["you"]["accuracy"];
    assert!(accuracy["kept"] == accuracy["chances"] && accuracy["kept"] != 0, "{board}");
    assert_eq!(rig.hub.counts(), Counts { players: 3, seeks: 0, games: 0 });
}

#[test]
fn a_win_moves_both_ratings_as_glicko_2_says_and_survives_a_crash() {
    let mut rig = Rig::new();
    let [ann, bob] = pair(&mut rig);
    beat(&mut rig, bob, ann);
    rig.crash(0);
    let ann = rig.again(ann);
    let eve = rig.player("eve");
    let bob = json!({"rank": 1, "name": "bob", "rating": 1662, "provisional": true});
    let own = json!({"rank": 2, "name": "ann", "rating": 1338, "deviation": 290});
    ratings(&mut rig, ann, json!({"people": [bob, own], "you": own}));
    ratings(&mut rig, eve, json!({"people": [bob, own], "you": null}));
}

#[test]
fn many_matches_settle_a_rating_and_a_long_absence_unsettles_it() {
    let mut rig = Rig::new();
    let [ann, bob] = pair(&mut rig);
    for _ in 0..10 {
        beat(&mut rig, ann, bob);
        beat(&mut rig, bob, ann);
    }
    ratings(&mut rig, ann, json!({"you": {"matches": 20, "provisional": null}}));
    rig.skip(1000 * DAY);
    beat(&mut rig, ann, bob);
    ratings(&mut rig, ann, json!({"you": {"matches": 21, "provisional": true}}));
}

#[test]
fn people_and_bots_are_ranked_apart() {
    let mut rig = Rig::new();
    let ann = rig.player("ann");
    let bot = rig.hello(json!({"name": "hal", "bot": true})).0;
    beat(&mut rig, bot, ann);
    let people = json!([{"rank": 1, "name": "ann"}]);
    let bots = json!([{"rank": 1, "name": "hal"}]);
    ratings(&mut rig, ann, json!({"people": people, "bots": bots}));
}

#[test]
fn a_rated_seek_meets_neither_its_own_player_nor_an_unrated_one() {
    let mut rig = Rig::new();
    let [ann, bob] = pair(&mut rig);
    let twin = rig.again(ann);
    rig.refused(ann, with(rated_seek(), json!({"position": nim(&[1])})), "bad_message");
    for (connection, seek) in
        [(ann, rated_seek()), (twin, rated_seek()), (bob, json!({"type": "seek"}))]
    {
        rig.ask(connection, seek, json!({"type": "seeking"}));
        rig.hears_nothing(connection);
    }
    assert_eq!(rig.hub.counts(), Counts { players: 2, seeks: 3, games: 0 });
}

#[test]
fn there_is_no_help_until_the_match_is_over() {
    let mut rig = Rig::new();
    let players = pair(&mut rig);
    let first = Leg::seek(&mut rig, players);
    let analyse = json!({"type": "analyse", "position": first.state["position"]});
    rig.refused(first.seats[0], first.about("hint"), "disabled");
    let twin = rig.again(first.seats[1]);
    rig.drain(twin);
    rig.refused(twin, analyse.clone(), "disabled");
    first.play(&mut rig, 100);
    let second = first.next(&mut rig);
    rig.refused(players[0], first.about("review"), "disabled");
    second.play(&mut rig, 100);
    rig.drain(players[0]);
    rig.ask(players[0], first.about("review"), json!({"type": "review"}));
    rig.ask(players[0], analyse, json!({"type": "analysis"}));
}

#[test]
fn leaving_after_the_first_game_forfeits_the_second() {
    let mut rig = Rig::with(|config| config.limits.grace = std::time::Duration::from_secs(60));
    let players = pair(&mut rig);
    let first = Leg::seek(&mut rig, players);
    rig.send(first.seats[0], first.about("resign"));
    let second = first.next(&mut rig);
    second.play(&mut rig, 1);
    rig.leave(second.seats[1]);
    rig.wait(MINUTE);
    let ended = rig.drain(second.seats[0]).pop().unwrap();
    assert_eq!(ended["result"], json!({"winners": [0], "reason": "abandoned"}));
    ratings(&mut rig, second.seats[0], json!({"you": {"rating": 1662}}));
}

#[test]
fn nobody_waits_twice_for_one_who_has_gone() {
    let mut rig = Rig::new();
    let players = pair(&mut rig);
    let first = Leg::seek(&mut rig, players);
    first.play(&mut rig, 1);
    rig.leave(first.seats[1]);
    rig.wait(3 * MINUTE);
    let heard = rig.drain(first.seats[0]);
    let reasons: Vec<_> =
        heard.iter().filter_map(|news| news["result"]["reason"].as_str()).collect();
    assert_eq!(reasons, ["timeout", "abandoned"]);
    ratings(&mut rig, first.seats[0], json!({"you": {"rating": 1662}}));
}

#[test]
fn a_crash_between_the_games_loses_nothing_of_the_first() {
    let mut rig = Rig::new();
    let players = pair(&mut rig);
    let first = Leg::seek(&mut rig, players);
    first.play(&mut rig, 100);
    rig.crash(DAY);
    let players = players.map(|connection| rig.again(connection));
    Leg::heard(&mut rig, players, 2).play(&mut rig, 100);
    let board = ratings(&mut rig, players[0], json!({"you": {"rating": 1500, "matches": 1}}));
    assert!(board["people"].as_array().unwrap().iter().all(|one| one["accuracy"]["kept"] != 0));
}

#[test]
fn aborted_matches_unplayed_ones_and_rematches_do_not_count() {
    let mut rig = Rig::new();
    let players = pair(&mut rig);
    let host = rig.connect();
    let aborted = Leg::seek(&mut rig, players);
    aborted.play(&mut rig, 2);
    rig.send(host, admin(json!({"kind": "abort", "game": aborted.state["game"]})));
    for connection in players {
        rig.hears(connection, json!({"type": "ended"}));
        rig.hears_nothing(connection);
    }
    let unplayed = Leg::seek(&mut rig, players);
    rig.send(players[0], unplayed.about("resign"));
    let second = unplayed.next(&mut rig);
    rig.ask(players[0], second.about("resign"), json!({"type": "ended"}));
    rig.ask(players[0], second.about("rematch"), json!({"type": "state", "rated": null}));
    let offer = json!({"status": "waiting", "origin": {"kind": "rematch"}});
    rig.ask(players[0], unplayed.about("rematch"), offer);
    ratings(&mut rig, players[0], json!({"people": []}));
}

#[test]
fn a_removed_player_leaves_the_leaderboard() {
    let mut rig = Rig::new();
    let [ann, bob] = pair(&mut rig);
    let host = rig.connect();
    beat(&mut rig, bob, ann);
    rig.send(host, remove_player("bob"));
    ratings(&mut rig, ann, json!({"people": [{"rank": 1, "name": "ann"}]}));
}

#[test]
fn a_rated_seek_that_names_no_clock_is_not_given_an_opponents() {
    let mut rig = Rig::new();
    let [ann, bob, cat] = ["ann", "bob", "cat"].map(|name| rig.player(name));
    let blitz = with(rated_seek(), json!({"clock": {"initial_ms": 200}}));
    for (connection, seek) in [(bob, blitz), (ann, rated_seek()), (cat, rated_seek())] {
        rig.ask(connection, seek, json!({"type": "seeking"}));
    }
    rig.hears(ann, json!({"clock": {"initial_ms": 180_000}}));
    rig.hears_nothing(bob);
}
