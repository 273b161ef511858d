//! Staying the same player: at a new port, on a new device, and in the face of an impostor.

use std::net::TcpListener;

use serde_json::json;

use crate::rig::Transport::Tcp;
use crate::rig::*;

/// Starts a game against the computer, types these lines, and quits.
fn visit(home: &Home, server: &Server, flags: &str, lines: &str) -> Finished {
    home.run(&format!("play {} --ai easy {flags}", server.address), &format!("{lines}quit\n"))
}

#[track_caller]
fn assert_plays_as(played: &Finished, name: &str) {
    assert!(played.out.starts_with(&format!("You are playing as {name}.\n")), "{played:?}");
}

#[test]
fn a_person_and_a_bot_are_known_again_at_a_new_port() {
    let mut server = Server::start("");
    let home = Home::new();
    let play_each_other = |server: &Server| {
        let mut bot = home.start(&format!("bot {} --games 1", server.address));
        let played = home.run(&format!("play {}", server.address), "resign\n");
        assert_plays_as(&played, "kim");
        assert!(bot.finish().err.contains("as hard-bot\n"));
    };
    play_each_other(&server);

    server.process.kill();
    server.start_again();
    play_each_other(&server);
    let history = home.run(&format!("history {} --json", server.address), "").json();
    assert_eq!(history.as_array().unwrap().len(), 2);
}

#[test]
fn two_servers_that_take_turns_at_one_address_each_have_their_own_player() {
    let mut server = Server::start("");
    let home = Home::new();
    visit(&home, &server, "", "name ann\n");
    let token = server.identity_in(&home)["token"].take();

    server.process.kill();
    let mut other = server.home.start(&format!("serve --listen {} --data other", server.address));
    other.listening();
    let relay = Relay::to(&server.address);
    assert_plays_as(&home.run(&format!("play {} --ai easy", relay.address), "quit\n"), "kim");
    assert!(!relay.requests().contains(token.as_str().unwrap()));

    other.kill();
    server.restart();
    assert_plays_as(&visit(&home, &server, "", ""), "ann");
}

#[test]
fn an_impostor_who_repeats_a_real_proof_is_sent_nothing_more() {
    let server = Server::start("");
    let home = Home::new();
    visit(&home, &server, "", "");
    let proof = server.connect(Tcp).ask(&json!({"type": "prove", "random": "earlier"}), "proof");

    let (listener, address) = sockets::listen();
    let mut player = home.start(&format!("play {address}"));
    let mut impostor = StandIn::accept(&listener);
    impostor.answer("prove", proof);
    assert_eq!(impostor.rest(), "");
    player.finish().assert_status(1);
}

#[test]
fn an_impostor_who_takes_the_servers_place_during_a_break_is_sent_nothing_more() {
    let mut server = Server::start("");
    let home = Home::new();
    let mut player = home.start(&format!("play {} --invite", server.address));
    player.invite_code();

    server.process.kill();
    let listener = TcpListener::bind(&server.address).unwrap();
    let mut impostor = StandIn::accept(&listener);
    impostor.deny_having_an_id();
    assert_eq!(impostor.rest(), "");
    assert!(player.finish().err.contains("cannot prove that it is the same server"));
}

#[test]
fn a_link_code_brings_a_second_device_which_can_be_signed_out() {
    let server = Server::start("");
    let (laptop, other) = (Home::new(), Home::new());
    let made = visit(&laptop, &server, "--name ann", "link\n").out;
    let link = made.lines().find_map(|line| line.strip_prefix("Or open: ")).unwrap();

    assert_plays_as(&visit(&other, &server, "", ""), "kim");
    assert_plays_as(&visit(&other, &server, &format!("--link {link}"), ""), "ann");
    let again = visit(&other, &server, "", "devices\n");
    assert_plays_as(&again, "ann");
    assert!(again.out.contains("on 2 devices"), "{again:?}");

    let used = visit(&Home::new(), &server, &format!("--link {link}"), "");
    used.assert_failed(1, "link code");

    assert!(visit(&laptop, &server, "", "signout others\n").out.contains("your only device"));
    assert!(visit(&other, &server, "--name ann", "").err.contains("no longer knows"));
}

#[test]
fn the_host_gives_a_player_back_who_has_lost_their_device() {
    let server = Server::start("");
    visit(&Home::new(), &server, "--name ann", "");

    let home = Home::new();
    let stranger = visit(&home, &server, "--name ann", "");
    assert!(stranger.out.contains("name ann is taken, so you are ann-2."), "{stranger:?}");

    let code = server.home.output("admin link Ann");
    assert_plays_as(&visit(&home, &server, &format!("--link {}", code.to_lowercase()), ""), "ann");
    assert_plays_as(&visit(&home, &server, "--name ann", ""), "ann");
    server.home.run("admin link nobody", "").assert_status(1);
}

#[test]
fn a_player_whom_a_restored_backup_does_not_know_starts_afresh_and_keeps_the_old_token() {
    let mut server = Server::start("");
    server.home.run("admin backup early.db", "").assert_status(0);
    let home = Home::new();
    visit(&home, &server, "", "");
    let old = server.identity_in(&home)["token"].take();

    server.process.kill();
    server.home = Home::with_store(server.home.read_bytes("early.db"));
    server.restart();

    assert!(visit(&home, &server, "", "").err.contains("no longer knows"));
    assert_eq!(server.identity_in(&home)["old_tokens"], json!([old]));
    #[cfg(unix)]
    {
        let file = home.identity_file(&server.id()).metadata().unwrap();
        assert_eq!(std::os::unix::fs::MetadataExt::mode(&file) & 0o777, 0o600);
    }
}

#[test]
fn a_link_code_makes_no_new_player_on_a_server_of_the_first_release() {
    let (listener, address) = sockets::listen();
    let home = Home::new();
    let mut player = home.start(&format!("play {address} --link 375XQ54Z"));
    StandIn::accept(&listener).deny_having_an_id();
    assert!(player.finish().err.contains("too old for link codes"));
}
