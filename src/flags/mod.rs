//! Flags that several commands share.

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::builder::BoolishValueParser;
use clap::{Arg, ArgAction, Command};
use nimatron_client::screen::Look;
use nimatron_client::{Address, GameChoice, Heaps};
use nimatron_protocol::{Ending, Position};
use serde_json::Value;

use crate::{home, lan};

/// The flags that mean the same in every command that has them.
const SHARED: [&str; 8] = ["name", "key", "ca", "data", "listen", "plain", "ascii", "bell"];

/// Lets an environment variable stand for those flags, and for each of `serve`'s: so
/// `NIMATRON_MAX_RATE` is `--max-rate`.
pub fn with_variables(command: Command) -> Command {
    let is_serve = command.get_name() == "serve";
    let with_variable = |arg: Arg| {
        let Some(flag) = arg.get_long().filter(|flag| is_serve || SHARED.contains(flag)) else {
            return arg;
        };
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
    /// HOST, HOST:PORT, or a tcp://, tls://, ws://, wss:// or http:// URL [default: a server that is at hand]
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

impl Connection {
    /// The server that was named, the one on this machine, or the only one on the network.
    pub async fn address(&self) -> Result<Address> {
        if let Some(address) = &self.server {
            return Ok(address.clone());
        }
        match &lan::nearest().await[..] {
            [] => bail!(
                "no server on this machine, and none answered on the network (which may block multicast); \
                 give its address, or start one with `nimatron serve`"
            ),
            [(_, address)] => Ok(address.clone()),
            several => {
                let listed: Vec<String> =
                    several.iter().map(|(name, address)| format!("{address} ({name})")).collect();
                bail!(
                    "there are {} servers on this network; give the address of one: {}",
                    listed.len(),
                    listed.join(", ")
                )
            }
        }
    }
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

/// Full screen or line mode.
#[derive(clap::Args)]
pub struct Display {
    /// Line mode, for scripts and screen readers: each event is a whole line
    #[arg(long)]
    plain: bool,

    /// Draw the full screen with ASCII alone
    #[arg(long)]
    ascii: bool,

    /// On the full screen, ring the bell when it is your turn
    #[arg(long)]
    bell: bool,
}

impl Display {
    /// `None` for line mode.
    pub fn full_screen(&self) -> Option<Look> {
        let is_dumb = std::env::var("TERM").is_ok_and(|name| name == "dumb");
        let mut look = Look::detect();
        (look.ascii, look.bell) = (look.ascii || self.ascii, self.bell);
        (io::stdin().is_terminal() && io::stdout().is_terminal() && !is_dumb && !self.plain)
            .then_some(look)
    }
}

/// Which game.
#[derive(clap::Args, Clone, Default)]
#[group(id = "game")]
#[command(next_help_heading = "The game")]
pub struct Game {
    /// A game by name, such as classic, marienbad, 21 or thai-21; a wrong name lists them all
    #[arg(long, value_name = "NAME", conflicts_with = "variant")]
    preset: Option<String>,

    /// nim, subtraction, greedy, fibonacci, wythoff, kayles, moore, count or sum [default: nim]
    #[arg(long, value_name = "NAME")]
    variant: Option<String>,

    /// The heaps, such as 3,5,7, or random
    #[arg(long, value_name = "SIZES", allow_hyphen_values = true)]
    heaps: Option<Heaps>,

    /// normal (taking the last stone wins) or misere (it loses) [default: the preset's]
    #[arg(long)]
    ending: Option<Ending>,

    /// Subtraction: the allowed counts, such as 1,3,4 or 1..5
    #[arg(long, value_name = "COUNTS", value_parser = parse_takes)]
    takes: Option<Value>,

    /// Fibonacci: the most that the first move takes [default: the preset's, fitted to the heap]
    #[arg(long, value_name = "N")]
    limit: Option<u64>,

    /// Moore: the most heaps that one move takes from
    #[arg(long, value_name = "N")]
    k: Option<u64>,

    /// Count: the number that ends the game
    #[arg(long, value_name = "N")]
    target: Option<u64>,

    /// Count: the most that one move adds
    #[arg(long, value_name = "N")]
    step: Option<u64>,

    /// Any position, as the protocol writes it; this is how to set up a sum
    #[arg(long, value_name = "JSON", value_parser = parse_position, conflicts_with_all = ["preset", "variant"])]
    position: Option<Position>,
}

/// `1-5` could be two counts or five, so a range is written `1..5`.
fn parse_takes(text: &str) -> Result<Value, String> {
    const MOST: u64 = 1000;
    let wrong = || format!("give up to {MOST} counts, such as 1,3,4 or 1..5");
    let mut takes = Vec::new();
    for word in text.split([',', ';', ' ']).filter(|word| !word.is_empty()) {
        let (first, last) = word.split_once("..").unwrap_or((word, word));
        match (first.parse::<u64>(), last.parse::<u64>()) {
            (Ok(first), Ok(last)) if first <= last && last - first < MOST => {
                takes.extend(first..=last)
            }
            _ => return Err(wrong()),
        }
    }
    Ok(takes.into())
}

fn parse_position(text: &str) -> Result<Position, String> {
    let value = serde_json::from_str(text).map_err(|why| format!("that is not JSON ({why})"))?;
    Position::read(&value).map_err(|why| why.to_string())
}

impl Game {
    pub fn choice(self) -> GameChoice {
        let mut choice = GameChoice::default();
        (choice.preset, choice.variant, choice.position) =
            (self.preset, self.variant, self.position);
        (choice.heaps, choice.ending) = (self.heaps, self.ending);
        let numbers =
            [("limit", self.limit), ("k", self.k), ("target", self.target), ("step", self.step)];
        let rules = numbers
            .map(|(name, number)| (name, number.map(Value::from)))
            .into_iter()
            .chain([("takes", self.takes)]);
        choice.rules = rules.filter_map(|(name, value)| Some((name.into(), value?))).collect();
        choice
    }
}
