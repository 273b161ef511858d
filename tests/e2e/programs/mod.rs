//! Programs as bots: the examples, and shell scripts that go wrong in each way.

#[path = "../../../examples/client.rs"]
#[expect(dead_code, reason = "its `main` only reads the arguments")]
mod client_example;
#[cfg(unix)]
mod rig;
#[cfg(unix)]
mod scripts;
#[cfg(unix)]
mod stopping;

use crate::rig::*;

#[tokio::test]
async fn the_rust_example_wins_every_game_that_it_can() {
    let server = Server::start("");
    let home = Home::new();
    let _opponent = home.start(&format!("bot {} --heaps 1,1,3,6", server.address));
    let played = client_example::play(server.address.parse().unwrap(), 8);
    let finished = tokio::time::timeout(TIMEOUT, played).await.unwrap().unwrap();

    // The position is won for whoever starts, and both play perfectly.
    let winners: Vec<_> = finished.into_iter().map(|state| state.result.unwrap().winners).collect();
    assert_eq!(winners, [[0]; 8]);
}

#[test]
#[ignore = "needs Python and Node"]
fn the_example_programs_are_perfect_and_draw_rated_matches_several_at_a_time() {
    let server = Server::start("");
    let home = Home::new();
    let mut bots = Vec::new();
    for (interpreter, file) in [("python3", "examples/program.py"), ("node", "examples/program.js")]
    {
        let path = source(file);
        let program = [interpreter, path.to_str().unwrap()];
        let graded = home.start_with_program("grade", &program).finish();
        assert!(graded.status == Some(0) && graded.out.starts_with("Perfect"), "{graded:?}");

        let args = format!("bot {} --rated --games 12 --at-once 3", server.address);
        bots.push(home.start_with_program(&args, &program));
    }

    for mut bot in bots {
        let done = bot.finish();
        assert!(done.out.ends_with("Total: 12 games, 6 won, 6 lost\n"), "{done:?}");
    }
}

#[test]
fn a_command_that_cannot_be_started_is_named_before_any_game() {
    let server = Server::start("");
    let home = Home::new();
    let bot = format!("bot {} -- ./missing", server.address);
    for args in [&bot, "grade -- ./missing", "arena hard ./missing"] {
        let done = home.run(args, "");
        assert!(done.err.contains("error: `./missing` cannot be started"), "{done:?}");
        assert_eq!((done.status, done.out.as_str()), (Some(1), ""));
    }
}
