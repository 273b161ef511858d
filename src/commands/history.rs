//! `nimatron history`.

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::Result;
use nimatron_client::{Error, calls, words};
use nimatron_protocol::{History, PastGame};

use crate::flags;
use crate::network::{Login, Target};
use crate::output::{date, print_lines};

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

/// A player's finished games on one server.
struct ServerHistory {
    server: Target,
    history: History,
}

pub async fn run(args: Args) -> Result<ExitCode> {
    let mut histories = Vec::new();
    for server in Target::for_past_games(&args.connection) {
        match fetch(&args, &server).await {
            Ok(history) => histories.push(ServerHistory { server, history }),
            // A server that the user did not name need not be running.
            Err(error) if args.connection.server.is_none() && is_unreachable(&error) => {}
            Err(error) => return Err(error),
        }
    }

    let games: Vec<&PastGame> = histories.iter().flat_map(|each| &each.history.games).collect();
    if args.json {
        writeln!(io::stdout(), "{}", serde_json::to_string_pretty(&games)?)?;
    } else if games.is_empty() {
        print_lines([no_games(&histories)])?;
    } else {
        print_lines(histories.iter().flat_map(ServerHistory::lines))?;
    }
    Ok(ExitCode::SUCCESS)
}

async fn fetch(args: &Args, server: &Target) -> Result<History> {
    let mut login = Login::errand(&args.connection);
    // On a remote server anyone may look a name up. A built-in one belongs to a single identity,
    // so there the name chooses the identity.
    let name = match server {
        Target::Remote(_) => login.identity.name.take(),
        _ => None,
    };
    let most = if args.limit == 0 { u64::MAX } else { args.limit };
    login.call(server, calls::history(name.as_deref(), most)).await
}

fn is_unreachable(error: &anyhow::Error) -> bool {
    matches!(error.downcast_ref(), Some(Error::Unreachable { .. }))
}

impl ServerHistory {
    /// Whose games these are, such as `ann on the built-in server`.
    fn owner(&self) -> String {
        format!("{} on {}", self.history.name, self.server)
    }

    fn lines(&self) -> Vec<String> {
        if self.history.games.is_empty() {
            return Vec::new();
        }
        let mut lines = vec![format!("Finished games of {}:", self.owner())];
        for game in &self.history.games {
            let code = &game.listing.game;
            lines.push(format!("  {code}  {}  {}", date(game.ended_at_ms), words::past_game(game)));
        }
        if self.history.next.is_some() {
            lines.push("  There are more; --limit 0 lists all.".into());
        }
        lines
    }
}

fn no_games(histories: &[ServerHistory]) -> String {
    let owners: Vec<String> = histories.iter().map(ServerHistory::owner).collect();
    format!(
        "No finished games of {}. For another player's, or those of a client that is still open, \
         use --name.",
        owners.join(" or ")
    )
}
