//! Swiss and timed tournaments from the command line, and what their entrants are told.

use serde_json::json;

use crate::rig::Transport::Tcp;
use crate::rig::*;

/// Makes a tournament, and gives its code.
fn make(home: &Home, server: &Server, flags: &str) -> String {
    home.output(&format!("tournament make {} {flags}", server.address)).trim().into()
}

#[test]
fn the_command_that_a_plan_prints_makes_its_tournament() {
    let server = Server::start("");
    let home = Home::new();
    let at = &server.address;
    for (asked, made) in [
        ("--players 30 --time 15", "timed, 13 minutes"),
        (
            "--players 30 --time 1h --format Swiss --clock 2+1",
            "2:00 each, plus 1 s a move; Swiss, 7 rounds",
        ),
        ("--players 4 --time 20m", "round robin"),
    ] {
        let plan = home.output(&format!("tournament plan {at} {asked}"));
        let (_, command) = plan.trim().split_once("Make it with: nimatron ").unwrap();
        let code = home.output(command);
        let shown = home.output(&format!("tournament show {} {at}", code.trim()));
        assert!(shown.contains(made), "{shown}");
    }
}

#[test]
fn bots_play_a_timed_tournament_until_it_is_finished_and_it_is_then_listed_and_exported() {
    let server = Server::start("");
    let home = Home::new();
    let at = &server.address;
    let code = make(&home, &server, "--title Cup --format timed --duration 1h --most-stones 8");
    let named = format!("{code} {at}");
    let bot = |name: &str| home.start(&format!("bot {at} --join {code} --name {name}"));

    let mut watcher = home.start(&format!("tournament watch {named}"));
    let mut bots = vec![bot("Zoë"), bot("bob")];
    watcher.expect("2 entrants");
    home.output(&format!("tournament start {named}"));
    bots.push(bot("late"));
    bots[2].expect("Game ");
    assert!(
        home.output(&format!("tournament drop {named} --name bob")).contains("bob (bot) (dropped)")
    );
    home.output(&format!("tournament finish {named}"));
    for mut process in bots.into_iter().chain([watcher]) {
        let done = process.finish();
        assert!(done.status == Some(0) && done.out.contains("): finished"), "{done:?}");
    }

    let listed = home.output(&format!("tournament list {at}"));
    assert!(listed.starts_with(&format!("Cup ({code}): timed, 3 entrants, won by ")), "{listed}");
    home.output(&format!("tournament show {named} --csv --output cup.csv"));
    let csv = home.read("cup.csv");
    assert!(csv.starts_with("\u{feff}rank,name,") && csv.contains(",Zoë,bot,"), "{csv}");
    assert!(home.run(&format!("tournament start {named}"), "").err.contains("is finished"));
}

#[test]
fn all_the_standings_of_a_large_tournament_are_shown() {
    let server = Server::start("");
    let home = Home::new();
    let code = make(&home, &server, "--rounds 3");
    for _ in 0..205 {
        server.player(Tcp, "guest").call(join(&json!(code)));
    }

    let shown = home.json_output(&format!("tournament show {code} {}", server.address));
    assert_eq!(shown["standings"][204]["name"], "guest-205");
}

#[test]
fn line_mode_tells_of_a_drawn_match_then_of_the_rating_and_last_of_the_place() {
    let server = Server::start("");
    let home = Home::new();
    let at = &server.address;
    let code = make(&home, &server, "--title Cup --rounds 1 --heaps 1 --ending normal");
    let mut kim = home.start(&format!("play {at} --join {code}"));
    kim.expect("You are in.");
    let mut bot = home.start(&format!("bot {at} --join {code}"));
    kim.expect("2 entrants");
    home.output(&format!("tournament start {code} {at}"));

    kim.expect("Game 1 of 2 in a rated match of Cup.");
    kim.expect("You have 30 seconds for your first move.");
    kim.write("1 1\n");
    for line in
        ["You win", "You lose", "The match is drawn, 1-1.", "Your rating is now 1500", " of 2."]
    {
        kim.expect(line);
    }
    let done = kim.finish();
    assert!(done.out.lines().last().unwrap().starts_with("Finished: you are "), "{done:?}");
    assert!(bot.finish().err.contains("Finished: you are "));
}

#[test]
fn an_invite_gets_a_guest_past_the_key_and_a_removed_one_is_told_so() {
    let server = Server::start("--key sesame");
    let home = Home::new();
    let made = home.run(&format!("tournament make {} --key sesame", server.address), "");
    assert!(!made.err.contains("sesame") && made.err.contains("/?pass="), "{made:?}");

    let command = made.err.lines().find_map(|line| line.split_once("nimatron play")).unwrap().1;
    let mut guest = home.start(&format!("play{command}"));
    guest.expect("You are in.");
    guest.kill();

    let link = made.err.split_whitespace().find(|word| word.starts_with("http")).unwrap();
    assert!(Home::new().output(&format!("tournament list {link}")).contains("1 entrant"));
    Home::new().start(&format!("play {link} --name bob")).expect("You are in.");

    server.home.run("admin remove kim --data server", "").assert_status(0);
    let back = home.run(&format!("play{command}"), "");
    back.assert_failed(1, "has removed you");
}

#[test]
fn line_mode_misses_a_first_move_and_resumes() {
    let server = Server::start("");
    let home = Home::new();
    let at = &server.address;
    let code = make(&home, &server, "--duration 1h --first-move 500ms");
    let mut kim = home.start(&format!("play {at} --join {code}"));
    kim.expect("You are in.");
    // The game's first mover is whoever entered first.
    let mut bob = server.player(Tcp, "bob");
    bob.call(join(&json!(code)));
    kim.expect("2 entrants");
    home.output(&format!("tournament start {code} {at}"));

    kim.expect("made no first move in time");
    kim.expect("To come back, type: resume");
    kim.write("resume\n");
    kim.expect("Game 1 of 2");
}

#[test]
fn a_tournament_can_be_replayed_by_its_link() {
    let server = Server::start("");
    let home = Home::new();
    let code = make(&home, &server, "");
    let link = format!("http://{}/#{code}", server.address);

    let mut watcher = server.player(Tcp, "eve");
    watcher.send(&watch(&code.into()));
    let mut bots = ["easy", "hard"]
        .map(|level| home.start(&format!("bot {} --level {level} --join {link}", server.address)));
    watcher.until(|message| message["standings"].as_array().is_some_and(|all| all.len() == 2));
    home.run(&format!("tournament start {link} {}", server.address), "").assert_status(0);
    for bot in &mut bots {
        bot.finish().assert_status(0);
    }

    let replayed = home.output(&format!("replay {link} {}", server.address));
    assert_eq!(replayed.matches("-bot beat ").count(), 2, "{replayed}");
}
