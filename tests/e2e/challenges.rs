//! Choosing whom to play from line mode, and which challenges a bot takes.

use serde_json::{Value, json};

use crate::rig::Transport::Tcp;
use crate::rig::*;

fn challenge(name: &str, position: Value) -> Value {
    let seats = json!([{"kind": "me"}, {"kind": "player", "name": name}]);
    json!({"type": "create", "position": position, "seats": seats})
}

/// Starts a bot, and waits until it seeks.
fn start_bot(server: &Server, watcher: &mut Peer, flags: &str, program: &[&str]) -> Process {
    let args = format!("bot {} --name robot {flags}", server.address);
    let bot = server.home.start_with_program(&args, program);
    watcher.send(&json!({"type": "lobby"}));
    watcher.until(|message| message["seek_count"] == 1);
    watcher.call(json!({"type": "lobby", "follow": false}));
    bot
}

#[test]
fn a_challenge_waits_for_someone_who_is_away_and_they_see_its_game_and_clock() {
    let server = Server::start("");
    let (ann, bob) = (Home::new(), Home::new());
    let play = format!("play {}", server.address);
    bob.run(&format!("{play} --name bob --ai easy"), "resign\n");

    let flags = "--name ann --challenge Bob --heaps 1,2 --ending normal --clock 5+3 --first me";
    let mut challenger = ann.start(&format!("{play} {flags}"));
    challenger.expect("Waiting for bob to accept the challenge.");

    let mut accepted = bob.start(&format!("{play} --ai easy"));
    let offer = accepted.expect("ann challenges you to Nim 1-2: the last move wins, 5");
    assert!(offer.ends_with("and ann starts."), "{offer}");
    accepted.write("accept\n1 1\n");
    challenger.write("2 1\n2 1\n");
    challenger.expect("You win");
    accepted.expect("You lose");

    accepted.write("profile ann\n");
    accepted.expect("Against you, ann has won 1 game and lost 0.");
}

#[test]
fn a_challengers_clock_starts_only_when_they_come_to_play_and_they_are_taken_there() {
    let server = Server::start("");
    let mut bob = server.player(Tcp, "bob");
    let home = Home::new();
    let play = format!("play {}", server.address);
    let mut ann = home.start(&format!("{play} --challenge bob --clock 5+0 --first me"));
    let game = bob.expect("challenge")["game"].take();
    ann.kill();
    home.run(&format!("{play} --ai easy"), "quit\n");

    bob.send(&json!({"type": "lobby"}));
    bob.until(|message| message["player_count"] == 1);
    assert_eq!(bob.call(join(&game))["on_hold"], true);
    for command in ["history", "leaderboard"] {
        home.run(&format!("{command} {}", server.address), "").assert_status(0);
    }
    assert_eq!(bob.call(watch(&game))["on_hold"], true);

    let mut ann = home.start(&play);
    ann.expect("kim (you) against bob");
    bob.until(|message| message["type"] == "state" && message["on_hold"].is_null());
}

#[test]
fn a_challenger_is_told_why_there_is_no_game() {
    let server = Server::start("");
    let mut bob = server.player(Tcp, "bob");
    let home = Home::new();
    let play = |name| home.start(&format!("play {} --challenge {name}", server.address));

    let mut ann = play("bob");
    let game = bob.expect("challenge")["game"].take();
    bob.call(resign(&game));
    ann.expect("No result: the game was called off, since bob declined.");
    ann.finish().assert_status(0);

    bob.call(json!({"type": "account", "challenges": false}));
    for name in ["bob", "nobody"] {
        let refused = play(name).finish();
        refused.assert_failed(1, name);
    }
}

#[test]
fn a_challenge_that_is_typed_during_a_game_does_not_take_its_place() {
    let server = Server::start("");
    let mut bob = server.player(Tcp, "bob");
    let game = bob.call(invite_to_start(&[5]))["game"].take();
    let home = Home::new();
    let mut ann = home.start(&format!("play {}", server.join_args(&game)));

    ann.write("challenge bob\n");
    let challenge = bob.skip_to("challenge");
    bob.call(resign(&challenge["game"]));
    ann.expect("is over: the game was called off, since bob declined.");
    ann.write("5\n");
    ann.expect("You win");
}

#[test]
fn a_game_that_was_lost_while_away_is_mentioned_once_on_return() {
    let server = Server::start("--grace 1");
    let mut bob = server.player(Tcp, "bob");
    let game = bob.call(invite(&[5]))["game"].take();
    let home = Home::new();
    let play = format!("play {}", server.address);

    let mut ann = home.start(&format!("{play} --join {}", game.as_str().unwrap()));
    bob.until(|message| message["status"] == "playing");
    bob.call(take(&game, 0, 0, 1));
    ann.finish();
    bob.skip_to("ended");

    let come_back = || home.run(&format!("{play} --ai easy"), "quit\n").out;
    assert!(
        come_back().contains("While you were away, you lost against bob in 1 move, by absence")
    );
    assert!(!come_back().contains("While you were away"));
}

#[test]
fn two_people_play_at_one_keyboard_with_no_server_and_can_stop_halfway() {
    let home = Home::new();
    let play = "play --hot-seat --heaps 1,2 --ending normal";
    assert!(home.run(play, "2 1\nquit\n").out.contains("Your turn, Friend ("));

    let played = home.run(play, "1 1\n2 1\nno\n");
    played.assert_status(0);
    assert!(played.out.contains("Friend took 1 stone from row 1."), "{played:?}");
    assert!(played.out.contains("kim wins: kim took the last stone."), "{played:?}");
}

#[test]
fn a_bot_accepts_what_it_can_play_one_game_at_a_time_and_declines_the_rest() {
    let server = Server::start("");
    let mut ann = server.player(Tcp, "ann");
    let _bot = start_bot(&server, &mut ann, "--variant nim", &[]);

    let kayles = json!({"variant": "kayles", "ending": "normal", "heaps": [5]});
    ann.call(challenge("robot", kayles));
    assert_eq!(ann.skip_to("ended")["cause"]["kind"], "declined");

    let first = ann.call(challenge("robot", nim(&[2])))["game"].take();
    assert_eq!(ann.until(|message| message["status"] == "playing")["game"], first);
    let second = ann.call(challenge("robot", nim(&[3])))["game"].take();
    ann.call(take(&first, 0, 0, 1));
    let next = ann.until(|message| message["type"] == "ended" || message["status"] == "playing");
    assert_eq!([&next["type"], &next["game"]], [&json!("ended"), &first]);
    assert_eq!(ann.until(|message| message["status"] == "playing")["game"], second);
}

#[test]
fn a_bot_is_not_kept_waiting_by_a_challenger_who_has_gone_or_by_an_empty_seat() {
    let server = Server::start("");
    let mut bob = server.player(Tcp, "bob");
    start_bot(&server, &mut bob, "", &[]).kill();

    let mut ann = server.player(Tcp, "ann");
    let mut for_three = challenge("robot", nim(&[3]));
    for_three["seats"].as_array_mut().unwrap().push(json!({"kind": "open"}));
    bob.call(for_three);
    let waiting = ann.call(challenge("robot", nim(&[2])))["game"].take();
    bob.call(watch(&waiting));
    let token = ann.token.clone();
    drop(ann);
    bob.until(|message| message["seats"][0]["connected"] == false);

    let _bot = server.home.start(&format!("bot {} --name robot", server.address));
    assert_eq!(bob.skip_to("ended")["cause"]["kind"], "declined");
    bob.call(json!({"type": "seek"}));
    let sought = bob.until(|message| message["status"] == "playing");
    assert_eq!(sought["origin"]["kind"], "seek");
    bob.call(resign(&sought["game"]));

    let mut ann = server.resume(Tcp, &token);
    assert_eq!(ann.until(|message| message["status"] == "playing")["game"], waiting);
}

#[cfg(unix)]
#[test]
fn a_program_that_fails_has_forfeited_and_not_resigned() {
    let server = Server::start("");
    let mut watcher = server.player(Tcp, "ann");
    let _bot = start_bot(&server, &mut watcher, "", &["sh", "-c", "read turn; echo hello"]);

    let played =
        Home::new().run(&format!("play {} --challenge robot --first opponent", server.address), "");
    assert!(
        played.out.contains("You win: robot forfeited, since the program failed"),
        "{played:?}"
    );
}
