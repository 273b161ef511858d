//! Flags that several commands share.

use std::path::PathBuf;

use anyhow::Result;
use clap::builder::BoolishValueParser;
use clap::{Arg, ArgAction, Command};
use nimatron_client::{Address, GameChoice, Heaps};
use nimatron_protocol::Ending;

use crate::home;

/// Lets an environment variable stand for each flag: `NIMATRON_MAX_RATE` for `--max-rate`.
pub fn with_variables(command: Command) -> Command {
    let with_variable = |arg: Arg| {
        let Some(flag) = arg.get_long() else { return arg };
        let variable = format!("NIMATRON_{}", flag.to_uppercase().replace('-', "_"));
        let is_switch = matches!(arg.get_action(), ArgAction::SetTrue);
        let arg = arg.env(variable).hide_env(true);
        if is_switch { arg.value_parser(BoolishValueParser::new()) } else { arg }
    };
    command.mut_args(with_variable).mut_subcommands(with_variables)
}

/// Which server, and as whom.
#[derive(clap::Args, Clone, Default)]
pub struct Connection {
    /// HOST, HOST:PORT, or a tcp://, tls://, ws://, wss:// or http:// URL [default: this machine]
    #[arg(env = "NIMATRON_SERVER", hide_env = true)]
    pub server: Option<Address>,

    /// The player's name; each name is a saved identity of its own
    #[arg(long)]
    pub name: Option<String>,

    /// The server's key, if its host has set one
    #[arg(long, value_name = "SECRET")]
    pub key: Option<String>,

    /// Over TLS, trust the certificates in this PEM file instead of the system's
    #[arg(long, value_name = "FILE")]
    pub ca: Option<PathBuf>,
}

/// A server's data folder.
#[derive(clap::Args)]
pub struct Data {
    /// The server's data folder [default: `server` in NIMATRON_HOME]
    #[arg(long, value_name = "DIR", global = true)]
    data: Option<PathBuf>,
}

impl Data {
    pub fn folder(&self) -> Result<PathBuf> {
        self.data.clone().map_or_else(|| Ok(home::folder()?.join("server")), Ok)
    }
}

/// Which game.
#[derive(clap::Args, Default)]
#[group(id = "game")]
#[command(next_help_heading = "The game")]
pub struct Game {
    /// A game by name, such as classic, marienbad or random [default: classic]
    #[arg(long, value_name = "NAME", conflicts_with = "variant")]
    preset: Option<String>,

    /// The rules to play by [default: nim]
    #[arg(long, value_name = "NAME")]
    variant: Option<String>,

    /// The heaps, such as 3,5,7, or random
    #[arg(long, value_name = "SIZES", allow_hyphen_values = true)]
    heaps: Option<Heaps>,

    /// normal (taking the last stone wins) or misere (it loses) [default: the preset's]
    #[arg(long)]
    ending: Option<Ending>,
}

impl Game {
    pub fn choice(self) -> GameChoice {
        let mut choice = GameChoice::default();
        (choice.preset, choice.variant) = (self.preset, self.variant);
        (choice.heaps, choice.ending) = (self.heaps, self.ending);
        choice
    }
}
