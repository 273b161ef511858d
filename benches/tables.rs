//! `cargo bench --bench tables`: how long the values of a take-and-break game take to work out.
//!
//! Tables are cached, so each can be timed only once in a process.
#![allow(clippy::unwrap_used)]

use std::time::{Duration, Instant};

use nimatron_engine::{Budget, Ending, Game, Octal, Position};

/// The time that it takes to value a row, and the steps that it costs.
fn time_row(code: &str, pins: u64) -> (Duration, u64) {
    let board = Octal { code: code.parse().unwrap(), heaps: vec![pins] }.into();
    let game = Game::new(Position { board, ending: Ending::Normal }).unwrap();
    let mut budget = Budget::new(u64::MAX);

    let started = Instant::now();
    game.mover_wins(2, &mut budget).unwrap();
    (started.elapsed(), u64::MAX - budget.steps_left())
}

fn main() {
    let mut officers = Duration::ZERO;
    for pins in [65_535, 1_000_000] {
        // The longer table goes on from the shorter one.
        let (time, steps) = time_row("0.6", pins);
        officers += time;
        println!("Officers, to {pins}: {officers:.2?}, {steps} steps");
    }
    assert!(time_row("0.6", 1_000_000).0 < Duration::from_millis(10), "the table was not kept");

    for (name, code, pins) in [
        ("Treblecross, to 65535", "0.007", 65_535),
        ("0.127, to its period", "0.127", 1 << 52),
        ("0.16, to its period", "0.16", 1 << 52),
        ("0.56, to its period", "0.56", 1 << 52),
    ] {
        let (time, steps) = time_row(code, pins);
        println!("{name}: {time:.2?}, {steps} steps");
    }
}
