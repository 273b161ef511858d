//! `nimatron admin`.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Result, anyhow, bail};
use nimatron_client::{Address, Call, Error, Options, calls, words};
use nimatron_protocol::{AdminCommand, Hello, PlayerInfo, SeatKind, printable};
use nimatron_server::{AdminAccess, DatabaseUrl, StoreError};
use tokio::task::block_in_place;

use crate::flags;

#[derive(clap::Args)]
#[command(after_help = "\
Run it on the server's machine: it finds the server and the admin key in the data folder.

Examples:
  nimatron admin players
  nimatron admin link ann
  nimatron admin remove ann
  nimatron admin backup friday.db --data /var/lib/nimatron
  nimatron admin migrate --data /var/lib/nimatron --database postgres://nim@db/nim")]
pub struct Args {
    #[command(flatten)]
    data: flags::Data,

    #[command(subcommand)]
    action: Action,
}

#[derive(clap::Subcommand)]
enum Action {
    /// List the players who are connected or in a game
    Players {
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
    /// Print a link code, with which a player who has lost their device becomes themselves again
    Link {
        /// Their name
        name: String,
    },
    /// Disconnect a player, resign their games and revoke their token
    Remove {
        /// Their name
        name: String,
    },
    /// End a game with no winner
    Abort {
        /// The game's code
        code: String,
    },
    /// Copy the store to a new file, while games go on
    Backup {
        /// The file to make
        file: PathBuf,

        /// For a server of several nodes: their PostgreSQL database
        #[arg(long, value_name = "URL")]
        database: Option<String>,
    },
    /// Copy a stopped server's store into an empty PostgreSQL database
    Migrate {
        /// The database, as postgres://USER:PASSWORD@HOST/NAME
        #[arg(long, value_name = "URL")]
        database: String,
    },
}

pub async fn run(args: Args) -> Result<ExitCode> {
    let data = args.data.folder()?;
    let report = match args.action {
        Action::Players { json } => {
            let players = call(&data, calls::players).await?.players;
            if json { serde_json::to_string_pretty(&players)? } else { list(&players) }
        }
        Action::Link { name } => {
            let link = call(&data, |key| calls::link_for(key, &name)).await?;
            eprintln!(
                "Give this code to {}, to type into the page or to use with `nimatron play --link`. {}",
                printable(&name),
                words::link_warning(&link)
            );
            link.code
        }
        Action::Remove { name } => {
            let command = AdminCommand::Remove { name: name.clone() };
            call(&data, |key| calls::admin(key, command)).await?;
            format!("Removed {}.", printable(&name))
        }
        Action::Abort { code } => {
            let command = AdminCommand::Abort { game: code.clone() };
            call(&data, |key| calls::admin(key, command)).await?;
            format!("Aborted game {}.", code.to_uppercase())
        }
        Action::Backup { file, database } => {
            block_in_place(|| back_up(&data, database.as_deref(), &file))?
        }
        Action::Migrate { database } => block_in_place(|| migrate(&data, &database))?,
    };
    writeln!(io::stdout(), "{report}")?;
    Ok(ExitCode::SUCCESS)
}

fn back_up(data: &Path, database: Option<&str>, file: &Path) -> Result<String> {
    if let Some(database) = database {
        let url: DatabaseUrl = database.parse()?;
        nimatron_server::backup_database(&url, file)?;
        return Ok(format!("Saved {}, from {url}.", file.display()));
    }
    if let Some(url) = nimatron_server::database_of(data) {
        bail!(
            "{} is a node's folder, and the store is in {url}; give that URL with --database, or \
             use pg_dump",
            data.display()
        );
    }
    nimatron_server::backup(data, file)?;
    Ok(format!("Saved {}.", file.display()))
}

fn migrate(data: &Path, database: &str) -> Result<String> {
    let url: DatabaseUrl = database.parse()?;
    let copied = match nimatron_server::migrate(data, &url) {
        Err(StoreError::InUse(_)) => bail!("a server is using {}; stop it first", data.display()),
        copied => copied?,
    };
    Ok(format!(
        "Copied the store to {url} (players: {}, games: {}). Now start each node with that --database.",
        copied.players, copied.games
    ))
}

/// Makes a call, with the admin key, to the server that is running on a data folder.
async fn call<T>(data: &Path, with_key: impl FnOnce(&str) -> Call<T>) -> Result<T> {
    let access = AdminAccess::read(data).map_err(|why| not_running(data, why.kind()))?;
    let address: Address =
        access.address.to_string().parse().map_err(|why| not_running(data, why))?;

    let options = Options::new(address, Hello::builder().build());
    match options.call_once(with_key(&access.key)).await {
        Err(Error::Unreachable { why, .. }) => Err(not_running(data, why)),
        answer => Ok(answer?),
    }
}

fn not_running(data: &Path, why: impl Display) -> anyhow::Error {
    anyhow!("no server is running on {} ({why}); give its folder with --data", data.display())
}

fn list(players: &[PlayerInfo]) -> String {
    if players.is_empty() {
        return "Nobody is here.".into();
    }
    let lines: Vec<String> = players.iter().map(describe).collect();
    lines.join("\n")
}

/// A line such as `ann: from 192.168.1.5; in K7QF2M`.
fn describe(player: &PlayerInfo) -> String {
    let mut line = player.name.clone();
    if player.kind == SeatKind::Bot {
        line += " (a bot)";
    }
    if player.addresses.is_empty() {
        line += ": away";
    } else {
        line += &format!(": from {}", player.addresses.join(", "));
    }
    if !player.games.is_empty() {
        line += &format!("; in {}", player.games.join(", "));
    }
    printable(&line).into_owned()
}
