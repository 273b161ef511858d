//! `cargo bench --bench arena`: 10,000 games between the built-in levels, through the real program.

use std::process::Command;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use serde_json::Value;

const GAMES: u64 = 10_000;
const TARGET: Duration = Duration::from_secs(30);

fn main() -> Result<()> {
    let began = Instant::now();
    let results = run_arena()?;
    let took = began.elapsed();

    let standings = results["standings"].as_array().context("there are no standings")?;
    let hard = standings.iter().find(|row| row["name"] == "hard").context("hard is not listed")?;
    let kept = &hard["accuracy"]["kept"];
    let chances = &hard["accuracy"]["chances"];
    let forfeits = &hard["forfeits"];
    println!("{} games in {took:.1?}", results["games"]);
    println!("hard kept {kept} of {chances} won positions, and forfeited {forfeits} games");

    ensure!(results["games"].as_u64() >= Some(GAMES), "too few games were played");
    // A won position is lost only by a move that gives it up, or by a forfeit.
    ensure!(kept.as_u64() > Some(0) && kept == chances && forfeits == 0, "hard lost a won game");
    ensure!(took < TARGET, "the target is {TARGET:?}");
    Ok(())
}

fn run_arena() -> Result<Value> {
    let games_a_pair = GAMES.div_ceil(3).to_string();
    let output = Command::new(env!("CARGO_BIN_EXE_nimatron"))
        .args(["arena", "easy", "medium", "hard", "--json", "--games", &games_a_pair])
        .output()?;
    ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    Ok(serde_json::from_slice(&output.stdout)?)
}
