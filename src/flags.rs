//! Flags that several commands share.

use anyhow::Result;
use clap::builder::BoolishValueParser;
use clap::{Arg, ArgAction, Command};
use nimatron_client::{Address, Client, GameChoice, Heaps, Options, Route, Slot, SlotWish};
use nimatron_protocol::{Ending, Hello, Welcome};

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
#[derive(clap::Args, Default)]
pub struct Connection {
    /// HOST, HOST:PORT, or a tcp://, ws://, wss:// or http:// URL [default: this machine]
    #[arg(env = "NIMATRON_SERVER", hide_env = true)]
    pub server: Option<Address>,

    /// The name to play under; each name is a saved identity of its own
    #[arg(long)]
    pub name: Option<String>,
}

impl Connection {
    pub fn address(&self) -> Address {
        self.server.clone().unwrap_or_default()
    }

    /// Takes an identity for the server that `identity` names.
    pub fn slot(&self, identity: &str, bot: bool, game: Option<&String>) -> Result<Slot> {
        let mut wish = SlotWish::default();
        (wish.name, wish.bot, wish.game) = (self.name.clone(), bot, game.cloned());
        Ok(Slot::take(&home::folder()?, identity, &wish)?)
    }

    /// `usual_name` is for a new player who was given no `--name`.
    pub async fn open(
        &self,
        route: Route,
        slot: &mut Slot,
        usual_name: Option<String>,
    ) -> Result<(Client, Welcome)> {
        let options = Options::new(route, Hello::builder().maybe_name(usual_name).build());
        Ok(slot.connect(options, |warning| eprintln!("{warning}")).await?)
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
