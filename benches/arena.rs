//! `cargo bench --bench arena`: 10,000 games between the built-in levels, through the real program.

use std::process::Command;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use serde_json::Value;

const GAMES: u64 = 10_000;
const TARGET: Duration = Duration::from_secs(30);

fn main() -> Result<()> {
    let each_pair = GAMES.div_ceil(3).to_string();
    let mut arena = Command::new(env!("CARGO_BIN_EXE_nimatron"));
    arena.args(["arena", "easy", "medium", "hard", "--json", "--games", &each_pair]);
    let began = Instant::now();
    let output = arena.output()?;
    let took = began.elapsed();
    ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));

    let results: Value = serde_json::from_slice(&output.stdout)?;
    let mut standings = results["standings"].as_array().into_iter().flatten();
    let hard = standings.find(|placing| placing["name"] == "hard").context("hard is not listed")?;
    let (kept, chances) = (&hard["accuracy"]["kept"], &hard["accuracy"]["chances"]);
    println!("{} games in {took:.1?}", results["games"]);
    println!(
        "hard kept {kept} of {chances} won positions, and forfeited {} games",
        hard["forfeits"]
    );

    ensure!(results["games"].as_u64() >= Some(GAMES), "too few games were played");
    // A won position is lost only by a move that gives it up, or by a forfeit.
    ensure!(
        kept.as_u64() > Some(0) && kept == chances && hard["forfeits"] == 0,
        "hard lost a won game"
    );
    ensure!(took < TARGET, "the target is {TARGET:?}");
    Ok(())
}
