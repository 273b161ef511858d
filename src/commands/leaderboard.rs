//! `nimatron leaderboard`.

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::Result;
use nimatron_client::{Error, standings};
use nimatron_protocol::{Message, Request};
use serde_json::json;

use crate::flags;
use crate::output::print_lines;
use crate::visit::{Venue, Visitor};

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
    let (visitor, venue) =
        (Visitor::person(&args.connection), Venue::find(&args.connection).await?);
    let asked =
        visitor.visit(&venue, async |visit| Ok(visit.client.ask(Request::Leaderboard).await?));
    let Message::Leaderboard(board) = asked.await? else { return Err(Error::Unexpected.into()) };
    if args.json {
        writeln!(io::stdout(), "{:#}", json!(board))?;
    } else {
        print_lines(standings::leaderboard(&board))?;
    }
    Ok(ExitCode::SUCCESS)
}
