//! Rated matches, tournaments and the arena.

use serde_json::{Value, json};

use crate::rig::Transport::Tcp;
use crate::rig::*;

#[track_caller]
fn assert_kept_every_win(player: &Value) {
    let accuracy = &player["accuracy"];
    assert!(accuracy["chances"].as_u64() > Some(0), "{player}");
    assert_eq!(accuracy["kept"], accuracy["chances"]);
}

#[test]
fn bots_play_whole_rated_matches_and_keep_their_own_ratings() {
    let server = Server::start("");
    let home = Home::new();
    let at = &server.address;
    assert!(home.output(&format!("leaderboard {at}")).contains("Bots: none rated yet."));

    // The second time, each must find its own identity among the saved ones.
    for [first, second] in [["easy", "hard"], ["hard", "easy"]] {
        let bot = |level| format!("bot {at} --rated --variant kayles --games 9 --level {level}");
        let mut other = home.start(&bot(first));
        for out in [home.output(&bot(second)), other.finish().out] {
            assert_eq!(out.matches("Kayles").count(), 10, "{out}");
            assert!(out.contains("Total: 10 games"), "{out}");
        }
    }

    let board = home.json_output(&format!("leaderboard {at}"));
    let best = &board["bots"][0];
    assert_eq!(best["name"], "hard-bot");
    assert_eq!(best["matches"], 10);
    assert_kept_every_win(best);
    let text = home.output(&format!("leaderboard {at}"));
    assert!(text.lines().any(|line| line.starts_with("1  hard-bot") && line.ends_with("100%")));
}

#[test]
fn a_tournament_runs_through_a_crash_and_a_withdrawal_and_is_exported() {
    let mut server = Server::start("");
    let home = Home::new();
    let at = server.address.clone();
    let code = home.output(&format!("tournament make {at} --title Cup --cycles 2"));
    let code = code.trim();
    let named = format!("{code} {at}");
    assert!(home.run(&format!("tournament start {named}"), "").err.contains("at least 2"));

    let mut watcher = home.start(&format!("tournament watch {named}"));
    let bots = ["hard", "medium", "easy"]
        .map(|level| home.start(&format!("bot {at} --join {code} --level {level}")));
    watcher.expect("3 entrants");
    // This one never moves, so the tournament cannot end before the crash.
    let mut idler = server.player(Tcp, "=idler");
    idler.ask(&join(&json!(code)), "tournament");

    let stranger = Home::new().run(&format!("tournament start {named}"), "");
    stranger.assert_failed(1, "Only organiser");
    home.output(&format!("tournament start {named}"));
    watcher.expect("1 of 12 matches played");

    server.restart();
    let mut back = server.connect(Tcp);
    assert_eq!(back.hello(json!({"token": idler.token}))["tournaments"], json!([code]));
    back.send(&resign(&json!(code)));
    for mut process in bots.into_iter().chain([watcher]) {
        let done = process.finish();
        done.assert_status(0);
        assert!(done.out.contains(&format!("Cup ({code}): finished")), "{done:?}");
    }

    let standings = home.json_output(&format!("tournament show {named}"))["standings"].take();
    let points = standings.as_array().unwrap().iter().filter_map(|row| row["points"].as_u64());
    assert_eq!(points.sum::<u64>(), 24);

    let csv = home.output(&format!("tournament export {named} --csv"));
    let rows: Vec<&str> = csv.lines().collect();
    assert!(rows.len() == 5 && rows[0].starts_with("rank,name,kind,points,"), "{csv}");
    assert!(rows[4].starts_with("4,'=idler,human,0,0,0,6,"), "{csv}");
    assert!(rows[4].ends_with("true,0,0,0,0"), "{csv}");
}

#[test]
fn an_entrant_withdraws_and_the_organiser_cancels() {
    let server = Server::start("");
    let home = Home::new();
    let at = &server.address;
    let code = home.output(&format!("tournament make {at}"));
    let named = format!("{} {at}", code.trim());
    let mut watcher = home.start(&format!("tournament watch {named}"));
    let mut bot = home.start(&format!("bot {at} --name hal --join {code}"));
    watcher.expect("hal (bot)");
    bot.kill();

    assert!(home.run(&format!("tournament withdraw {named}"), "").err.contains("kim is not in"));
    home.output(&format!("tournament withdraw {named} --name hal --bot"));
    assert_eq!(home.json_output(&format!("tournament show {named}"))["standings"], json!([]));

    home.output(&format!("tournament cancel {named}"));
    assert!(watcher.finish().out.contains("called off"));

    let Duel { ann: _ann, bob: _bob, game } = server.duel([Tcp; 2], &[3]);
    let done = home.run(&format!("tournament show {} {at}", game.as_str().unwrap()), "");
    done.assert_failed(1, "code of a game");
}

#[test]
fn line_mode_ends_with_a_tournament_that_it_came_back_to_and_with_its_old_games() {
    let server = Server::start("");
    let home = Home::new();
    let at = &server.address;
    let mut bob = server.player(Tcp, "bob");
    let code = bob.ask(&json!({"type": "organise"}), "tournament")["tournament"].take();
    bob.send(&join(&code));

    let mut kim = home.start(&format!("play {at} --join {}", code.as_str().unwrap()));
    bob.until(|message| message["standings"][1].is_object());
    bob.send(&json!({"type": "start", "tournament": code}));
    let start = bob.until(|message| message["rated"]["leg"] == 1);
    let first_leg = start["game"].clone();
    kim.expect(first_leg.as_str().unwrap());
    kim.kill();

    let mut kim = home.start(&format!("play {at}"));
    kim.expect(first_leg.as_str().unwrap());

    // Kim wanders off to another game. A piped line is read only on Kim's turn.
    if start["turn"] == start["you"] {
        bob.send(&take(&first_leg, 0, 0, 1));
    }
    let others = server.duel([Tcp; 2], &[3]);
    let other_game = others.game.as_str().unwrap();
    kim.write(&format!("watch {other_game}\n"));
    kim.expect(other_game);

    bob.send(&resign(&first_leg));
    let second_leg = bob.until(|message| message["rated"]["leg"] == 2)["game"].take();
    kim.expect(second_leg.as_str().unwrap());
    bob.send(&resign(&second_leg));
    kim.expect("): finished");
    kim.finish().assert_status(0);

    for leg in [first_leg, second_leg] {
        let out = home.output(&format!("play {at} --watch {}", leg.as_str().unwrap()));
        assert!(out.contains("You win"), "{out}");
    }
}

#[test]
fn line_mode_goes_from_a_finished_first_leg_to_the_second_or_says_that_it_is_over() {
    let server = Server::start("");
    let home = Home::new();
    let at = &server.address;
    let mut bob = server.player(Tcp, "bob");
    bob.ask(&json!({"type": "seek", "rated": true}), "seeking");

    let mut kim = home.start(&format!("play {at} --rated"));
    let first_leg = bob.until(|message| message["rated"]["leg"] == 1)["game"].take();
    kim.expect(first_leg.as_str().unwrap());
    kim.kill();
    bob.send(&resign(&first_leg));
    let second_leg = bob.until(|message| message["rated"]["leg"] == 2)["game"].take();

    let open_first_leg = format!("play {at} --watch {}", first_leg.as_str().unwrap());
    let mut kim = home.start(&open_first_leg);
    kim.expect(second_leg.as_str().unwrap());
    bob.send(&resign(&second_leg));
    kim.expect("The match is won, 2-0.");
    kim.finish().assert_status(0);

    let out = home.output(&open_first_leg);
    assert!(out.contains("The second game is over too."), "{out}");
}

#[test]
fn the_arena_is_repeatable_and_tells_the_levels_apart() {
    let home = Home::new();
    let run = |flags: &str| {
        let mut results = home.json_output(&format!("arena easy hard medium --games 59 {flags}"));
        for placing in results["standings"].as_array_mut().unwrap() {
            placing["time_ms"].take();
        }
        results
    };

    let results = run("--seed 5");
    assert_eq!(results, run("--seed 5 --at-once 7"));
    assert_ne!(results["standings"], run("--seed 6")["standings"]);

    let [hard, _, easy] = results["standings"].as_array().unwrap().as_array().unwrap();
    assert_eq!(results["games"], 180);
    assert_eq!(hard["name"], "hard");
    assert_eq!(hard["lost"], 0);
    assert_kept_every_win(hard);
    assert!(hard["score"]["low"].as_f64().unwrap() > easy["score"]["high"].as_f64().unwrap());

    let text = home.output("arena hard twin=hard --games 10");
    assert_eq!(text.matches("50.0%").count(), 2, "{text}");
    assert_eq!(home.path().read_dir().unwrap().count(), 0);
}

#[test]
#[cfg(unix)]
fn a_broken_program_forfeits_its_arena_games_and_is_not_reported_for_ever() {
    let home = Home::new();
    let mut command = home.command("arena easy --games 10 --json");
    command.arg("broken=sh -c 'echo oops >&2; exit 3'");
    let done = Process::start(command).finish();

    done.assert_status(0);
    let last = &done.json()["standings"][1];
    assert_eq!(last["name"], "broken");
    assert_eq!(last["forfeits"], 10);
    assert_eq!(done.err.matches("stderr: oops").count(), 3, "{done:?}");
}
