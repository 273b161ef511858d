//! `nimatron admin`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Result, anyhow};
use nimatron_client::{Address, Error, Options};
use nimatron_protocol::{
    Admin, AdminCommand, Hello, Message, PlayerInfo, Request, SeatKind, printable,
};
use nimatron_server::AdminAccess;

use crate::flags;

#[derive(clap::Args)]
#[command(after_help = "\
Run it on the server's machine: it finds the server and the admin key in the data folder.

Examples:
  nimatron admin players
  nimatron admin remove ann
  nimatron admin backup friday.db --data /var/lib/nimatron")]
pub struct Args {
    #[command(flatten)]
    data: flags::Data,

    #[command(subcommand)]
    task: Task,
}

#[derive(clap::Subcommand)]
enum Task {
    /// List the players who are connected or in a game
    Players {
        /// Print JSON
        #[arg(long)]
        json: bool,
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
    },
}

pub async fn run(args: Args) -> Result<ExitCode> {
    let data = args.data.folder()?;
    let done = match args.task {
        Task::Players { json: true } => serde_json::to_string_pretty(&players(&data).await?)?,
        Task::Players { .. } => match &players(&data).await?[..] {
            [] => "Nobody is here.".into(),
            players => players.iter().map(describe).collect::<Vec<_>>().join("\n"),
        },
        Task::Remove { name } => {
            ask(&data, AdminCommand::Remove { name: name.clone() }).await?;
            format!("Removed {}.", printable(&name))
        }
        Task::Abort { code } => {
            ask(&data, AdminCommand::Abort { game: code.clone() }).await?;
            format!("Aborted game {}.", code.to_uppercase())
        }
        Task::Backup { file } => {
            nimatron_server::backup(&data, &file)?;
            format!("Saved {}.", file.display())
        }
    };
    writeln!(io::stdout(), "{done}")?;
    Ok(ExitCode::SUCCESS)
}

async fn ask(data: &Path, command: AdminCommand) -> Result<Message> {
    let absent = |why: &dyn std::fmt::Display| {
        anyhow!("no server is running on {} ({why}); give its folder with --data", data.display())
    };
    let access = AdminAccess::read(data).map_err(|why| absent(&why.kind()))?;
    let address: Address = access.address.to_string().parse().map_err(|why| absent(&why))?;
    let request = Request::Admin(Admin::builder().key(access.key).command(command).build());
    match Options::new(address, Hello::builder().build()).ask_once(request).await {
        Err(Error::Unreachable { why, .. }) => Err(absent(&why)),
        answer => Ok(answer?),
    }
}

async fn players(data: &Path) -> Result<Vec<PlayerInfo>> {
    let (mut players, mut next) = (Vec::new(), Some(0));
    while let Some(from) = next {
        let Message::Players(page) = ask(data, AdminCommand::Players { from }).await? else {
            return Err(Error::Unexpected.into());
        };
        players.extend(page.players);
        next = page.next;
    }
    Ok(players)
}

fn describe(player: &PlayerInfo) -> String {
    let kind = if player.kind == SeatKind::Bot { " (a bot)" } else { "" };
    let place = match &player.addresses[..] {
        [] => "away".into(),
        addresses => format!("from {}", addresses.join(", ")),
    };
    let games = if player.games.is_empty() {
        String::new()
    } else {
        format!("; in {}", player.games.join(", "))
    };
    printable(&format!("{}{kind}: {place}{games}", player.name)).into_owned()
}
