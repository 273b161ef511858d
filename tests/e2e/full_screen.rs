//! The full-screen client, in real terminals.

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
    let endings: [fn(&Terminal); 3] = [
        |terminal| terminal.press("q"),
        |terminal| terminal.press("C-c"),
        |terminal| terminal.signal("TERM"),
    ];
    for end in endings {
        let terminal = Terminal::start(&home, "");
        terminal.shows("Play the computer");
        terminal.press("Enter");
        terminal.shows("YOUR TURN");
        let modes =
            || terminal.tmux(&["display", "-p", "#{alternate_on}#{mouse_any_flag}#{cursor_flag}"]);
        assert_eq!(modes(), "110\n");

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
    home.run(&format!("play {} --ai hard --heaps 4,4", server.address), "quit\n");
    let play = format!("play {} --ai medium", server.address);

    let lines = Terminal::start(&home, &format!("{play} --plain"));
    lines.shows("Here is that game.");
    lines.shows("Row 2 [4 stones]");
    lines.press("quit Enter");
    lines.shows("status 0");

    let screen = Terminal::start(&home, &play);
    screen.shows("You have another game");
    screen.press("y");
    screen.shows("YOUR TURN");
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
    let mut create = invite(&[5]);
    create["seats"] = json!([{"kind": "open"}, {"kind": "me"}]);
    let game = bob.call(create)["game"].take();
    let code = game.as_str().unwrap();
    let ann = Terminal::start(&home, &format!("play {} --plain --join {code}", server.address));
    ann.shows("Your turn");

    let mut eve = server.player(Tcp, "eve");
    eve.call(watch(&game));
    bob.until(|message| message["type"] == "watched");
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
