//! The host's flags and tools.

use serde_json::json;

use crate::rig::*;

#[test]
fn the_host_lists_players_aborts_a_game_and_removes_a_player() {
    let server = Server::start("");
    let Duel { mut ann, bob: _bob, game } = server.duel(TRANSPORTS, &[3]);
    let code = game.as_str().unwrap();
    let listed = server.home.output("admin players");
    assert_eq!(listed, format!("ann: from 127.0.0.1; in {code}\nbob: from 127.0.0.1; in {code}\n"));

    server.home.run(&format!("admin abort {code}"), "").assert_status(0);
    assert_eq!(ann.expect("ended")["result"]["reason"], "aborted");

    let mut eve = server.home.start(&format!("play {} --name eve", server.address));
    eve.expect("Waiting for an opponent");
    assert_eq!(server.home.output("admin remove eve"), "Removed eve.\n");
    let left = eve.finish();
    left.assert_status(1);
    assert_eq!(left.err.trim(), "error: The host has removed you from this server.");

    let elsewhere = Home::new().run("admin players", "");
    elsewhere.assert_failed(1, "--data");
}

#[test]
fn a_backup_of_a_running_server_restores_its_games_and_tokens() {
    let server = Server::start("");
    let Duel { mut ann, bob: _bob, game } = server.duel(TRANSPORTS, &[5]);
    ann.ask(&take(&game, 0, 0, 2), "moved");
    server.home.run("admin backup copy.db", "").assert_status(0);
    assert!(server.home.run("admin backup copy.db", "").err.contains("there already"));

    let restored = Server::start_in(Home::with_store(server.home.read_bytes("copy.db")), "");
    let mut again = restored.resume(Transport::Tcp, &ann.token);
    assert_eq!(again.expect("state")["position"]["heaps"], json!([3]));
}

#[test]
fn metrics_count_connections_games_moves_and_refusals() {
    let server = Server::start("");
    let Duel { mut ann, bob: _bob, game } = server.duel(TRANSPORTS, &[5]);
    ann.ask(&take(&game, 0, 0, 9), "illegal_move");
    ann.ask(&take(&game, 0, 0, 2), "moved");

    let metrics = server.get("/metrics", "").body;
    for line in [
        "nimatron_connections 2\n",
        "nimatron_live_games 1\n",
        "nimatron_moves_total 1\n",
        "nimatron_refusals_total{code=\"illegal_move\"} 1\n",
        "nimatron_commit_seconds_count ",
    ] {
        assert!(metrics.contains(line), "no {line} in {metrics}");
    }
}

#[test]
fn a_server_key_guards_play_and_metrics_but_not_the_health_check() {
    let server = Server::start("--key sesame");
    let play =
        |flags| server.home.run(&format!("play {} --ai easy {flags}", server.address), "quit\n");
    assert!(play("").err.contains("needs a key"));
    play("--key sesame").assert_status(0);

    assert_eq!(server.metrics_status("barley"), 401);
    assert_eq!(server.metrics_status("sesame"), 200);
    assert_eq!(server.get("/healthz", "").status, 200);
}

#[test]
fn only_the_servers_own_pages_may_open_a_websocket() {
    let server = Server::start("--public-url https://nim.example/games");
    let own = format!("http://{}", server.address);
    for (origin, refused) in [
        (own.as_str(), false),
        ("https://nim.example", false),
        ("https://nim.example.net", true),
        ("http://127.0.0.1:1", true),
        ("null", true),
    ] {
        let response = server.get("/ws", &format!("Origin: {origin}\r\n"));
        assert_eq!(response.status == 403, refused, "{origin}");
    }

    let mut host = server.home.start(&format!("play {} --invite", server.address));
    host.expect("nimatron play https://nim.example/games --join");
}

#[test]
fn a_variable_stands_for_a_flag_and_chat_reaches_line_mode() {
    let home = Home::new();
    let mut quiet = Process::start(home.command(SERVE).env("NIMATRON_NO_CHAT", "1"));

    let script = "say hello\nquit\n";
    let refused = home.run(&format!("play {} --ai easy", quiet.listening()), script);
    assert!(refused.out.contains("turned chat off"));
    assert!(home.run("play --ai easy", script).out.contains("kim says: hello\n"));
}

#[test]
#[cfg(unix)]
fn a_folder_or_a_backup_named_like_a_uri_is_just_a_name() {
    let server = Server::start("--data file:games");
    server.player(Transport::Tcp, "ann");
    server.home.run("admin backup file:copy.db --data file:games", "").assert_status(0);
    for file in ["file:games/nimatron.db", "file:copy.db"] {
        assert!(server.home.path().join(file).metadata().unwrap().len() > 0, "{file}");
    }
}

#[test]
fn only_the_flags_that_mean_the_same_everywhere_are_shared_as_variables() {
    let home = Home::new();
    let mut quiz = Process::start(home.command("quiz --questions 1").env("NIMATRON_LEVEL", "hard"));
    quiz.finish().assert_status(0);
}
