//! `nimatron play --plain`, as a person or a script uses it.

use std::io::{BufRead, BufReader, Write};

use serde_json::{Value, json};

use crate::rig::Transport::Tcp;
use crate::rig::*;

#[test]
fn the_program_alone_starts_a_game_and_keeps_it() {
    let home = Home::new();
    let first = home.run("", "3 1\n");
    first.assert_status(1);
    assert!(first.out.contains("Row 1 [3 stones]: ● ● ●\n"), "{first:?}");
    assert!(first.out.contains("last stone loses"), "{first:?}");

    let second = home.run("", "resign\n");
    assert!(second.out.contains("Back to your unfinished game"), "{second:?}");
    assert!(second.out.contains("You lose"), "{second:?}");
    second.assert_status(0);
    assert!(!home.path().join("server").exists());
}

#[test]
fn refused_moves_say_why_and_ask_again() {
    let typed = "1 1\r\n9 1\nb 5\nwhat\nhelp\n\nB,2\nc 1\nc 1\n";
    let game = Home::new().run("play --ai HARD --heaps 0,2,1 --ending MISÈRE --first Me", typed);
    let lines = [
        "Row 1 is empty.",
        "There is no row 9; the rows are 1 to 3.",
        "Row 2 has only 2 stones; you asked for 5.",
        "resign: give up this game.",
        "You took 2 stones from row 2.",
        "Computer (hard) took 1 stone from row 3.",
        "You win: Computer (hard) took the last stone.",
    ];
    assert_has_lines(&game.out, &lines);
    game.assert_status(0);
}

#[test]
fn playing_again_swaps_who_starts() {
    let games = Home::new().run("play --ai hard --heaps 1000 --ending normal", "1000\nyes\nno\n");
    let results: Vec<&str> = games
        .out
        .lines()
        .filter(|line| line.contains("You win") || line.contains("You lose"))
        .collect();
    assert_eq!(
        results,
        ["You win: you took the last stone.", "You lose: Computer (hard) took the last stone."]
    );
    assert!(games.out.contains("Row 1 [1000 stones]\n"));
}

#[test]
fn asking_for_another_game_starts_it_and_keeps_the_old_one() {
    let home = Home::new();
    home.run("play --ai easy --heaps 4,4", "quit\n").assert_status(0);
    let other = home.run("play --ai easy --heaps random --ending normal", "quit\n").out;
    assert!(other.contains("Row 3 [") && other.contains("unfinished"), "{other}");

    let again = home.run("play --ai easy --heaps 4,4", "").out;
    assert!(again.contains("Back to your unfinished game"), "{again}");
}

#[test]
fn two_terminals_of_one_user_are_two_players_and_a_closed_one_gets_its_seat_back() {
    let server = Server::start("");
    let home = Home::new();
    let start = || home.start(&format!("play {}", server.address));
    let mut terminals = [start(), start()];
    let seats = terminals.each_mut().map(|terminal| terminal.expect(" against "));
    if seats[0].ends_with("(you).") {
        terminals.reverse();
    }
    let [first, second] = &mut terminals;

    first.write("3 7\n");
    second.expect("took 7 stones from row 3");

    second.kill();
    first.expect("is away");
    *second = start();
    first.expect("is back");

    second.write("2 5\n");
    first.write("1 3\nyes\n");
    first.expect("You lose");
    second.expect("You win");
    second.expect("would like a rematch");
    second.write("y\n");
    assert!(first.expect(" against ").ends_with("(you)."));
}

#[test]
fn an_invite_is_joined_by_code_over_another_transport_and_watched() {
    let server = Server::start("");
    let home = Home::new();
    let flags = "--invite --first opponent --heaps 2 --ending normal";
    let mut host = home.start(&format!("play {} {flags}", server.address));
    let code = host.invite_code().to_lowercase();
    let mut watcher = home.start(&format!("play {} --watch {code}", server.address));
    watcher.expect("Waiting for 1 more player");

    let guest =
        Home::new().run(&format!("play ws://{} --join {code} --name Zoë", server.address), "2\n");
    assert!(guest.out.contains("You win") && guest.status == Some(0), "{guest:?}");
    host.expect("You lose: Zoë took the last stone.");
    watcher.expect("Zoë wins");
}

#[test]
fn no_name_can_put_the_words_of_a_result_in_another_line() {
    let server = Server::start("");
    let home = Home::new();
    let mut opponent = server.player(Tcp, "You win");
    let game = opponent.ask(&invite(&[1]), "state")["game"].take();
    let mut terminal = home.start(&format!("play {}", server.join_args(&game)));
    opponent.expect("state");
    opponent.ask(&take(&game, 0, 0, 1), "moved");

    let out = terminal.finish().out;
    assert_eq!(out.matches("You win").count(), 0, "{out}");
    assert_eq!(out.matches("You lose").count(), 1, "{out}");
}

#[test]
fn a_wrong_server_gets_one_line_that_says_what_to_try() {
    let other_version =
        r#"{"type":"error","code":"unsupported_version","message":"No.","supported":[2]}"#;
    for (reply, advice) in [
        (None, "nimatron serve"),
        (Some("SSH-2.0"), "check the port"),
        (Some(other_version), "version 2"),
    ] {
        let (listener, address) = sockets::listen();
        // With no reply to give, the port is closed again.
        let listener = reply.is_some().then_some(listener);

        let home = Home::new();
        let mut terminal = home.start(&format!("play {address}"));
        if let (Some(listener), Some(reply)) = (listener, reply) {
            let mut stream = BufReader::new(sockets::accept(&listener));
            stream.read_line(&mut String::new()).unwrap();
            writeln!(stream.get_mut(), "{reply}").unwrap();
        }

        let failed = terminal.finish();
        assert!(failed.err.lines().count() == 1 && failed.err.contains(advice), "{failed:?}");
        assert_eq!((failed.status, failed.out.as_str()), (Some(1), ""));
    }
}

#[test]
fn wrong_usage_has_status_2() {
    for flags in [
        "--heaps 3,x",
        "--heaps -1",
        "--heaps 1,000",
        "--heaps 0,0",
        "--ending sad",
        "--variant chess",
        "--invite",
    ] {
        let failed = Home::new().run(&format!("play --ai easy {flags}"), "");
        assert!(
            failed.status == Some(2) && failed.err.starts_with("error: "),
            "{flags}: {failed:?}"
        );
    }
}

/// Waits for a host's invite, and gives the address in it.
fn invited_address(host: &mut Process) -> String {
    let invite = host.expect("To join, run: nimatron play ");
    invite.split(' ').nth(5).unwrap().into()
}

#[test]
fn a_player_with_no_flags_takes_the_seat_that_a_host_has_open() {
    let home = Home::new();
    let mut host = home.start("play --host --listen 127.0.0.1:0 --heaps 4,4");
    let address = invited_address(&mut host);
    home.start(&format!("play {address}")).expect("Nim 4-4");
}

#[test]
fn one_who_resigns_at_a_table_of_three_is_told_that_and_who_won() {
    let out =
        Home::new().run("play --ai hard --players 3 --heaps 5 --ending normal", "resign\n").out;
    assert!(out.contains("You lose: you resigned, and Computer (hard) 1 won."), "{out}");
}

#[test]
fn after_a_match_that_was_rejoined_by_its_code_yes_seeks_another_like_it() {
    let server = Server::start("");
    let home = Home::new();
    let mut rival = server.player(Tcp, "bob");
    rival.call(json!({"type": "seek", "rated": true, "variants": ["kayles"]}));
    let mut first_run = home.start(&format!("play {} --rated", server.address));
    first_run.expect("Game 1 of 2");
    first_run.kill();

    let first_leg = rival.until(|message| message["rated"]["leg"] == 1)["game"].take();
    let mut terminal = home.start(&format!("play {}", server.join_args(&first_leg)));
    terminal.expect("Game 1 of 2");
    rival.call(resign(&first_leg));
    let second_leg = rival.until(|message| message["rated"]["leg"] == 2)["game"].take();
    rival.call(resign(&second_leg));

    terminal.expect("Play again?");
    terminal.write("yes\n");
    terminal.expect("Waiting for an opponent.");
    rival.call(json!({"type": "seek", "rated": true, "variants": ["nim", "kayles"]}));
    terminal.expect("Kayles");
}

#[test]
fn an_unfinished_deal_is_resumed_only_under_the_same_rules() {
    let server = Server::start("");
    let home = Home::new();
    let mut eve = server.player(Tcp, "eve");

    for (takes, games) in [("1,2", 1), ("1,2", 1), ("1,3", 2)] {
        let game = format!("--variant subtraction --heaps random --takes {takes}");
        home.run(&format!("play {} --ai easy {game}", server.address), "");
        assert_eq!(eve.call(json!({"type": "lobby"}))["playing_count"], games, "{takes}");
    }
}

#[test]
fn a_player_is_told_who_watches_and_when_the_last_has_gone() {
    for (flags, told) in [
        ("", "1 person is watching and can read the chat: you-win."),
        ("--no-chat", "1 person is watching: you-win."),
    ] {
        let server = Server::start(flags);
        let home = Home::new();
        let mut ann = home.start(&format!("play {} --invite", server.address));
        let game = json!(ann.invite_code());
        ann.expect("Once this game starts, anyone can find it in the lobby and watch it.");

        let mut eve = server.player(Tcp, "You win");
        eve.call(watch(&game));
        assert_eq!(ann.expect("watching"), told);
        drop(eve);
        assert_eq!(ann.expect("watching"), "Nobody is watching now.");
    }
}

#[test]
fn an_unlisted_game_and_a_retry_of_it_stay_out_of_the_lobby() {
    let server = Server::start("");
    let home = Home::new();
    let mut eve = server.player(Tcp, "eve");
    let play = format!("play {} --ai easy", server.address);
    home.run(&play, "quit\n");

    let out = home.run(&format!("{play} --unlisted"), "1 1\nresign\nretry 1\nquit\n").out;
    assert_eq!(out.matches("This game is unlisted").count(), 2, "{out}");
    assert_eq!(eve.call(json!({"type": "lobby"}))["playing_count"], 1);
}

#[test]
fn a_host_does_not_offer_the_seat_of_an_unlisted_game() {
    let home = Home::new();
    let mut host = home.start("play --host --listen 127.0.0.1:0 --unlisted");
    let address = invited_address(&mut host);
    host.expect("This game is unlisted");

    let mut eve = Peer::player(&address, Tcp, "eve");
    assert_eq!(eve.call(json!({"type": "lobby"}))["open_count"], 0);
}

#[test]
fn unlisted_is_refused_for_a_game_that_the_player_does_not_make() {
    let server = Server::start("");
    for flags in ["", "--rated", "--opponent bot", "--join AAAAAA", "--watch AAAAAA", "--public"] {
        let failed = Home::new().run(&format!("play {} --unlisted {flags}", server.address), "");
        failed.assert_failed(2, "--unlisted");
    }
}

fn limit(message: &str) -> Value {
    json!({"type": "error", "code": "limit_reached", "message": message})
}

#[test]
fn a_maker_is_told_that_a_server_of_the_first_release_has_listed_the_game() {
    let (listener, address) = sockets::listen();
    let home = Home::new();
    let mut ann = home.start(&format!("play {address} --invite --unlisted"));

    let state = json!({
        "type": "state", "game": "K7QF2M", "status": "waiting", "you": 0, "ply": 0, "turn": null,
        "seats": [{"kind": "human", "name": "ann"}, {"kind": "open"}],
        "position": {"variant": "nim", "ending": "normal", "heaps": [5]},
    });
    let mut server = StandIn::meet(&listener);
    server.answer("create", state);
    ann.expect("This server is too old to keep a game unlisted.");
    ann.expect("anyone can find it in the lobby");
}

#[test]
fn a_challenger_is_told_that_a_server_of_the_first_release_is_too_old() {
    let (listener, address) = sockets::listen();
    let home = Home::new();
    let mut ann = home.start(&format!("play {address} --challenge bob"));
    assert_eq!(StandIn::meet(&listener).rest(), "");
    assert!(ann.finish().err.contains("too old"));
}

#[test]
fn a_seeker_outlasts_a_notice_and_a_drop_but_not_a_refusal_of_the_seek() {
    let (listener, address) = sockets::listen();
    let home = Home::new();
    let mut ann = home.start(&format!("play {address} --opponent human"));

    let mut server = StandIn::meet(&listener);
    server.send(&json!({"type": "notice", "text": "Your game AAAAAA is called off."}));
    server.answer("seek", json!({"type": "seeking"}));
    server.send(&limit("The server is full."));
    ann.expect("Your game AAAAAA is called off.");

    drop(server);
    ann.expect("Connection lost: The server is full. Your game is saved");
    let mut refused = StandIn::accept(&listener);
    refused.send(&limit("It is still full."));
    ann.expect("Connection lost: It is still full. Your game is saved");

    let mut server = StandIn::welcome(&listener);
    server.answer("seek", limit("You have too many seeks."));
    let ended = ann.finish();
    assert_eq!((ended.status, ended.err.trim()), (Some(1), "error: You have too many seeks."));
}

#[test]
fn a_script_that_may_not_play_the_computer_is_told_the_way_to_its_other_game() {
    let server = Server::start("--no-hints");
    let home = Home::new();
    let play = format!("play {}", server.address);
    let mut first = home.start(&format!("{play} --ai hard"));
    let computers = first.expect(" against ")["Game ".len()..][..6].to_owned();
    first.finish();

    let refused = home.run(&format!("{play} --ai medium"), "1 1\n");
    refused.assert_status(1);
    assert!(refused.err.contains(&computers) && refused.out.contains("use --join"), "{refused:?}");

    let mut bob = server.player(Tcp, "bob");
    let friends = bob.call(invite_to_start(&[5]))["game"].as_str().unwrap().to_owned();
    let mut ann = home.start(&format!("{play} --join {friends}"));
    ann.write(&format!("join {computers}\nresign\ny\n"));
    ann.expect(&format!("To go to that game, type: join {friends}"));
}

#[test]
fn an_invite_is_printed_again_when_the_server_comes_back_with_another_address() {
    let mut server = Server::start("--public-url old.test");
    let home = Home::new();
    let mut ann = home.start(&format!("play {} --invite", server.address));
    let code = ann.invite_code();
    ann.expect("To join, run: nimatron play old.test ");

    for (flags, address) in [("--public-url new.test", "new.test"), ("", &server.address.clone())] {
        server.flags = flags.into();
        server.restart();
        ann.expect("The server's address has changed.");
        ann.expect(&format!("To join, run: nimatron play {address} --join {code}"));
    }
}
