//! The full-screen client, in real terminals.

use std::process::Command;

use serde_json::json;

use crate::rig::Transport::Tcp;
use crate::rig::tmux::Terminal;
use crate::rig::*;

#[test]
#[ignore = "needs tmux"]
fn two_terminals_play_a_whole_game_through_a_restart_then_review_it_and_play_again() {
    let mut server = Server::start("");
    let home = Home::new();
    let start = |name| Terminal::start(&home, &format!("play {} --name {name}", server.address));
    let mut terminals = [start("ann"), start("bob")];
    let screens =
        terminals.each_ref().map(|terminal| terminal.shows("Taking the last stone loses"));
    if screens[1].contains("YOUR TURN") {
        terminals.reverse();
    }
    let [first, second] = &terminals;

    first.press("3 Space 7");
    first.shows("take 7 from row 3: Enter");
    first.press("Enter");
    second.shows("took 7 stones from row 3. Select");

    server.process.kill();
    second.shows("reconnecting");
    second.press("2 Space 5 Enter");
    server.restart();
    first.shows("took 5 stones from row 2. Select");
    first.press("/ g g Enter 1 Space 2 Enter");
    second.shows(": gg");
    second.shows("took 2 stones from row 1. Select");
    second.press("1 Space 1 Enter");
    first.shows("You win");
    second.shows("You lose: you took the last stone.");

    second.press("v");
    second.shows("This threw the win away.");
    second.press("Escape");
    second.shows("You lose");
    second.press("r");
    first.shows("would like a rematch");
    first.press("r");
    assert!(second.shows("YOUR TURN").contains("(1 win)"));
}

#[test]
#[ignore = "needs tmux"]
fn one_key_plays_the_computer_and_the_terminal_is_restored_however_that_ends() {
    let home = Home::new();
    let endings: [fn(&Terminal); 5] = [
        |terminal| terminal.press("q"),
        |terminal| terminal.press("C-c"),
        |terminal| terminal.signal("TERM"),
        |terminal| terminal.signal("HUP"),
        |terminal| terminal.signal("QUIT"),
    ];
    for end in endings {
        let terminal = Terminal::start(&home, "");
        terminal.shows("Play the computer");
        terminal.press("Enter");
        terminal.shows("YOUR TURN");
        let modes =
            || terminal.tmux(&["display", "-p", "#{alternate_on}#{mouse_any_flag}#{cursor_flag}"]);
        assert_eq!(modes(), "110\n");
        assert_eq!(terminal.title(), "Your turn - Nimatron");

        end(&terminal);
        terminal.shows("status 0 icanon");
        assert_eq!(modes(), "001\n");
    }

    let refused = Terminal::start(&home, "play --ai easy --heaps 0,0");
    assert!(refused.shows("status 2 icanon").contains("error: A game cannot start"));
}

#[test]
#[ignore = "needs tmux"]
fn a_host_shows_an_invite_and_is_warned_before_leaving_a_guest() {
    let home = Home::new();
    let host = Terminal::start(&home, "");
    host.shows("Host a game");
    host.press("2");
    host.shows("Which game will you host?");
    host.press("Enter");
    let screen = host.shows("Invite code");
    let link = screen.split_whitespace().find(|word| word.starts_with("http://")).unwrap();
    let (address, code) = link.split_once("/#").unwrap();

    let mut guest = home.start(&format!("play {address} --join {code} --name bob"));
    host.shows("bob");
    host.press("Escape");
    host.shows("Here: 2");

    host.press("q");
    host.shows("1 other player on it");
    host.press("y");
    guest.expect("the server has stopped");
}

#[test]
#[ignore = "needs tmux"]
fn a_servers_key_is_asked_for() {
    let server = Server::start("--key sesame");
    let home = Home::new();
    let terminal = Terminal::start(&home, &format!("play {}", server.address));
    terminal.shows("needs a key");
    terminal.press("sesame Enter");
    terminal.shows("Waiting for an opponent");
}

#[test]
#[ignore = "needs tmux"]
fn a_pupil_who_has_walked_away_from_a_game_is_led_back_to_it() {
    let server = Server::start("--no-hints");
    let home = Home::new();
    let first =
        Terminal::start(&home, &format!("play {} --plain --ai hard --heaps 4-4", server.address));
    first.shows("You have asked for 2 rows, of 4 and 4.");
    first.press("quit Enter");
    first.shows("status 0");
    let play = format!("play {} --ai medium", server.address);

    let lines = Terminal::start(&home, &format!("{play} --plain"));
    lines.shows("Here is that game.");
    lines.shows("Row 2 [4 stones]");
    lines.press("quit Enter");
    lines.shows("status 0");

    let screen = Terminal::start(&home, &play);
    screen.shows("You have another game");
    screen.press("y");
    // The lobby behind the question says "YOUR TURN" too.
    screen.shows("x resign");
    screen.press("x y");
    screen.shows("You lose");
    screen.press("Escape");
    screen.shows("Play the computer");
    screen.press("p");
    screen.shows("Nim 3-5-7");
}

#[test]
#[ignore = "needs tmux"]
fn in_line_mode_a_watcher_waits_for_the_line_that_is_being_typed_and_overhears_nothing() {
    let server = Server::start("");
    let home = Home::new();
    let mut bob = server.connect(Tcp);
    bob.hello(json!({"name": "bob", "watchers": true}));
    let game = bob.call(invite_to_start(&[5]))["game"].take();
    let ann = Terminal::start(&home, &format!("play {} --plain", server.join_args(&game)));
    ann.shows("Your turn");

    let mut eve = server.player(Tcp, "eve");
    eve.call(watch(&game));
    bob.skip_to("watched");
    bob.call(json!({"type": "chat", "game": game, "text": "hello"}));
    assert!(!ann.shows("bob says: hello").contains("watching"));

    ann.press("say Space secret Enter");
    assert!(ann.shows("Your words were not sent.").contains("can read the chat: eve."));
    ann.press("say Space hi Enter");
    assert_eq!(
        eve.until(|message| message["type"] == "said" && message["seat"] == 0)["text"],
        "hi"
    );
}

#[test]
#[ignore = "needs tmux"]
fn ctrl_z_gives_the_terminal_back_and_fg_takes_it_again() {
    let home = Home::new();
    let program = Terminal::command(&home, "play --ai easy");
    let modes = "echo $(stty -a | grep -o '.icanon') at the shell";
    let terminal = Terminal::run(&format!("set -m; {program}; {modes}; read line; fg"));
    terminal.shows("YOUR TURN");

    terminal.press("C-z");
    assert!(!terminal.shows("icanon at the shell").contains("-icanon"));
    terminal.press("Enter");
    terminal.shows("YOUR TURN");
    terminal.press("3 Space 1 Enter");
    terminal.shows("You took 1 stone");
}

#[test]
#[ignore = "needs tmux"]
fn the_program_ends_when_its_terminal_closes_with_no_signal() {
    let home = Home::new();
    home.shell("mkfifo ended");
    // In a session of its own, with no controlling terminal, it is sent no SIGHUP.
    let program = Terminal::command(&home, "play --ai easy");
    let ended = home.path().join("ended");
    let terminal = Terminal::run(&format!("setsid -w {program} 3>{}", ended.display()));

    let mut reader = Process::start(Command::new("cat").arg(ended));
    terminal.shows("YOUR TURN");
    drop(terminal);
    reader.finish().assert_status(0);
}

#[test]
#[ignore = "needs tmux"]
fn the_last_set_up_and_the_look_are_remembered() {
    let home = Home::new();
    let first = Terminal::start(&home, "");
    first.shows("Two people at this keyboard");
    first.press("5");
    first.shows("Your own rows");
    first.press("2 Space 4 Enter");
    first.shows("YOUR TURN, kim");
    first.press("x y F2");
    first.shows("Draw with ASCII alone: no");
    first.press("a");
    first.shows("Draw with ASCII alone: yes");
    first.press("q");
    first.shows("status 0");

    let second = Terminal::start(&home, "");
    assert!(second.shows("Two people at this keyboard").is_ascii());
    second.press("5");
    second.shows("That is 2 rows, of 2 and 4.");
    second.press("7");
    second.shows("That is 1 row, of 7.");
}

#[test]
#[ignore = "needs tmux"]
fn a_player_whose_name_was_taken_links_the_terminal_and_answers_a_challenge() {
    let server = Server::start("");
    let mut ann = server.player(Tcp, "ann");
    let mut bob = server.player(Tcp, "bob");
    let mut challenge = invite(&[5]);
    challenge["seats"] = json!([{"kind": "player", "name": "ann"}, {"kind": "me"}]);
    bob.call(challenge);

    let home = Home::new();
    let terminal = Terminal::start(&home, &format!("play {} --name ann", server.address));
    terminal.shows("name ann is taken, so you are ann-2");
    terminal.press("F2");
    terminal.shows("Use a link code");
    terminal.press("u y");
    terminal.shows("Type the link code here");
    terminal.press("WRONG Enter");
    terminal.shows("That link code");
    let link = ann.call(json!({"type": "link"}));
    terminal.press(&format!("{} Enter", link["code"].as_str().unwrap()));

    terminal.shows("Waiting for your answer");
    assert_eq!(terminal.title(), "Will you play? - Nimatron");
    terminal.press("Enter y");
    terminal.shows("YOUR TURN");
}

#[test]
#[ignore = "needs tmux"]
fn in_line_mode_a_person_whose_rematch_is_declined_can_still_talk() {
    let server = Server::start("");
    let mut bob = server.player(Tcp, "bob");
    let game = bob.call(invite(&[5]))["game"].take();
    let home = Home::new();
    let play = format!("play {} --plain", server.join_args(&game));
    let ann = Terminal::start(&home, &play);
    bob.expect("state");
    bob.call(resign(&game));
    ann.shows("Play again?");

    ann.press("yes Enter");
    let offer = bob.expect("rematch_offer");
    bob.call(resign(&offer["game"]));
    ann.shows("No rematch: bob declined.");
    ann.press("say Space bye Enter");
    assert_eq!(bob.skip_to("said")["text"], "bye");
}

#[test]
#[ignore = "needs tmux"]
fn a_learner_marks_a_table_and_then_tries_a_position_on_the_analysis_board() {
    let home = Home::new();
    let terminal = Terminal::start(&home, "learn --step won-or-lost");
    terminal.shows("You face a row of 1.");
    terminal.press("w Enter");
    terminal.shows("You face a row of 2.");
    terminal.press("l Enter");
    terminal.shows("No, you can win: take 2 from row 1");
    terminal.press("Escape");
    terminal.shows("You have done 0 of");
    terminal.press("Escape");
    terminal.shows("Analysis board");

    terminal.press("x");
    terminal.shows("Moves: 3 of 15 win");
    terminal.press("n");
    terminal.shows("Set up a position");
    terminal.press("2 Space 2 Enter");
    terminal.shows("Moves: 0 of 4 win");
    terminal.press("1 Space 1 Enter");
    terminal.shows("The second player is to move, and can force a win.");
    terminal.press("u");
    terminal.shows("After 0 of 1 moves");
}
