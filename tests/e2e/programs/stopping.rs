//! A bot that stops because its program keeps failing, or because it is told to finish.

use serde_json::json;

use super::rig::*;
use crate::rig::Transport::Tcp;
use crate::rig::*;

#[test]
fn a_broken_rated_bot_stops_at_the_end_of_the_match_with_its_third_failure() {
    let server = Server::start("");
    let home = Home::new();
    let _opponent = home.start(&format!("bot {} --rated", server.address));
    let done = start_bot(&server, &home, "--rated", "exit 3").finish();

    done.assert_failed(1, "error: the program failed 4 games in a row");
    assert!(done.out.ends_with("Total: 4 games, 0 won, 4 lost\n"), "{done:?}");
}

#[test]
fn only_failures_in_a_row_count() {
    let server = Server::start("");
    let home = Home::new();
    let mut ann = server.player(Tcp, "ann");
    let mut bot = start_bot(&server, &home, "--max-failures 2", &faulty_script("exit 3"));

    for (stones, end) in [(95, "resigned"), (1, "no_moves"), (95, "resigned"), (95, "resigned")] {
        let game = seek_game(&mut ann, stones);
        assert_eq!(end_reason(&mut ann, &game), end);
    }
    let done = bot.finish();
    assert!(done.status == Some(1) && done.out.contains("Total: 4 games"), "{done:?}");
}

#[test]
fn a_bot_that_misses_first_moves_comes_back_until_it_has_failed_too_often() {
    let server = Server::start("");
    let home = Home::new();
    let mut ann = server.player(Tcp, "ann");
    let terms = json!({"type": "organise", "format": "timed", "duration_ms": 600_000, "first_move_ms": 1000});
    let code = ann.ask(&terms, "tournament")["tournament"].take();
    let joining = format!("--join {}", code.as_str().unwrap());
    let _opponent = home.start(&format!("bot {} {joining}", server.address));
    let mut bot = start_bot(&server, &home, &format!("{joining} --max-failures 2"), "sleep 600");

    ann.until(|message| message["entrants"] == 2);
    ann.send(&json!({"type": "start", "tournament": code}));
    let done = bot.finish();
    done.assert_failed(1, "failed 2 games in a row");
    assert_eq!(done.err.matches("coming back").count(), 1, "{done:?}");
    ann.until(|message| message["standings"][1]["withdrawn"] == true);
}

#[test]
fn a_bot_that_is_told_to_finish_plays_its_game_out_and_takes_no_other() {
    for (flags, signal) in [("", "USR1"), ("--finish-games", "TERM")] {
        let server = Server::start("");
        let home = Home::new();
        let mut ann = server.player(Tcp, "ann");
        let script = format!("while read turn; do {TAKE_ONE}; done");
        let mut command = home.command_through(
            &["sh", "-c", r#"exec "$0" "$@" 2>&1"#],
            &format!("bot {} --at-once 2 {flags}", server.address),
        );
        command.args(["--", "sh", "-c", &script]);
        let mut bot = Process::start(command);

        let game = seek_game(&mut ann, 9);
        bot.signal(signal);
        bot.expect("taking no new game");
        ann.send(&resign(&game));

        let done = bot.finish();
        assert!(
            done.status == Some(0) && done.out.ends_with("1 game, 1 won, 0 lost\n"),
            "{done:?}"
        );
    }
}
