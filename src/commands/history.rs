//! `nimatron history`.

use std::io::{self, Write};
use std::process::ExitCode;
use std::time::{Duration, SystemTime};

use anyhow::Result;
use nimatron_client::{Error, words};
use nimatron_protocol::{History, PastGame, printable};

use crate::flags;
use crate::visit::{Venue, Visitor};

#[derive(clap::Args)]
#[command(after_help = "\
With no SERVER, it lists the games on the built-in server and on this machine's server.

Examples:
  nimatron history
  nimatron history 192.168.1.20 --name ann --limit 0 --json > games.json")]
pub struct Args {
    #[command(flatten)]
    connection: flags::Connection,

    /// The most games to list; 0 for all
    #[arg(long, value_name = "N", default_value_t = 20)]
    limit: u64,

    /// Print the games as one JSON array
    #[arg(long)]
    json: bool,
}

pub async fn run(args: Args) -> Result<ExitCode> {
    let (mut found, mut empty) = (Vec::new(), Vec::new());
    for venue in Venue::all(&args.connection) {
        match fetch(&args, &venue).await {
            Ok(history) if history.games.is_empty() => {
                empty.push(format!("{} on {venue}", printable(&history.name)))
            }
            Ok(history) => found.push((venue, history)),
            Err(error)
                if args.connection.server.is_none()
                    && matches!(error.downcast_ref(), Some(Error::Unreachable { .. })) => {}
            Err(error) => return Err(error),
        }
    }
    let mut out = io::stdout().lock();
    if args.json {
        let games: Vec<&PastGame> = found.iter().flat_map(|(_, history)| &history.games).collect();
        writeln!(out, "{}", serde_json::to_string_pretty(&games)?)?;
        return Ok(ExitCode::SUCCESS);
    }
    for (venue, history) in &found {
        writeln!(out, "Finished games of {} on {venue}:", printable(&history.name))?;
        for game in &history.games {
            writeln!(
                out,
                "  {}  {}  {}",
                game.listing.game,
                date(game.ended_at_ms),
                printable(&words::past_game(game))
            )?;
        }
        if history.next.is_some() {
            writeln!(out, "  There are more; --limit 0 lists all.")?;
        }
    }
    if found.is_empty() {
        writeln!(
            out,
            "No finished games of {}. For another player's, or those of a client that is still open, use --name.",
            empty.join(" or ")
        )?;
    }
    Ok(ExitCode::SUCCESS)
}

/// On a network, anyone may look a name up; a built-in server is its one player's own.
async fn fetch(args: &Args, venue: &Venue) -> Result<History> {
    let mut visitor = Visitor::person(&args.connection);
    let name = visitor.wish.name.take_if(|_| matches!(venue, Venue::Network(_)));
    let most = if args.limit == 0 { u64::MAX } else { args.limit };
    visitor.visit(venue, async |visit| Ok(visit.client.history(name.as_deref(), most).await?)).await
}

fn date(unix_ms: u64) -> String {
    // The formatter stops at the year 9999.
    let time = SystemTime::UNIX_EPOCH + Duration::from_millis(unix_ms.min(253_402_300_799_000));
    let stamp = humantime::format_rfc3339_seconds(time).to_string();
    format!("{} {} UTC", &stamp[..10], &stamp[11..16])
}
