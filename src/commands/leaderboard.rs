//! `nimatron leaderboard`.

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::Result;
use nimatron_client::{calls, standings};
use serde_json::json;

use crate::flags;
use crate::network::{Login, Target};
use crate::output::print_lines;

#[derive(clap::Args)]
#[command(after_help = "\
Ratings come from rated matches (`play --rated`, `bot --rated`) and from tournaments.

Examples:
  nimatron leaderboard 192.168.1.20
  nimatron leaderboard --json > ratings.json")]
pub struct Args {
    #[command(flatten)]
    connection: flags::Connection,

    /// Print the ratings as JSON
    #[arg(long)]
    json: bool,
}

pub async fn run(args: Args) -> Result<ExitCode> {
    let target = Target::find(&args.connection).await?;
    let board = Login::errand(&args.connection).call(&target, calls::leaderboard()).await?;

    if args.json {
        writeln!(io::stdout(), "{:#}", json!(board))?;
    } else {
        print_lines(standings::leaderboard(&board))?;
    }
    Ok(ExitCode::SUCCESS)
}
