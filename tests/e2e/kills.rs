//! The program killed outright, again and again, while games go on. `NIMATRON_KILLS` says how often.

use std::time::Duration;

use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

use crate::rig::*;

#[test]
fn no_kill_loses_a_move_or_a_result_that_was_seen() {
    let kills = kill_count(15);
    let mut server = Server::start("");
    let mut rng = StdRng::seed_from_u64(0);
    let mut load = Load::new();

    for kill in 0..kills {
        load.resume(&[&server]);
        load.play_until(rng.random_range(1..600), || server.process.kill());
        if kill % 4 == 0 {
            // The server is killed once more, at some point of its recovery.
            let mut recovering = server.home.start(SERVE);
            std::thread::sleep(Duration::from_micros(rng.random_range(0..20_000)));
            recovering.kill();
        }
        server.start_again();
    }
    println!("{kills} kills under load: {}", load.check_all(&[&server]));
}
