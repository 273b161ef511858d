//! The flags of `nimatron tournament`.

use nimatron_client::{parse_clock, parse_minutes};
use nimatron_protocol::{Clock, Format};

use super::terms::Terms;
use crate::flags::{Connection, Export, parse_code};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  nimatron tournament plan 192.168.1.20 --players 30 --time 15m
  nimatron tournament make 192.168.1.20 --format timed --duration 13m
                                                              prints the code
  nimatron play 192.168.1.20 --join K7QF2M                    a person enters
  nimatron bot 192.168.1.20 --join K7QF2M -- python3 mybot.py
  nimatron tournament start K7QF2M 192.168.1.20
  nimatron tournament watch K7QF2M 192.168.1.20
  nimatron tournament show K7QF2M 192.168.1.20 --csv --output results.csv")]
pub struct Args {
    #[command(subcommand)]
    pub action: Action,
}

#[derive(clap::Subcommand)]
pub enum Action {
    /// Suggest a format for so many players and so much time
    #[command(after_help = "Examples:\n  nimatron tournament plan --players 30 --time 15m")]
    Plan(Plan),
    /// Make a tournament, and print its code
    #[command(after_help = "\
Examples:
  nimatron tournament make --variant kayles --clock 1+1
  nimatron tournament make --format swiss --rounds 5 --heaps 3,5,7
  nimatron tournament make --format timed --duration 15m --most-stones 12")]
    Make(Box<Terms>),
    /// Start a tournament that you have made
    #[command(after_help = "Examples:\n  nimatron tournament start K7QF2M")]
    Start(Locator),
    /// End a tournament that you have made once the matches in play end; its results stand
    #[command(after_help = "Examples:\n  nimatron tournament finish K7QF2M")]
    Finish(Locator),
    /// Put an entrant out of a tournament that you have made
    #[command(after_help = "Examples:\n  nimatron tournament drop K7QF2M --name bob")]
    #[command(mut_arg("name", |name| name.required(true).help("The entrant's name")))]
    Drop(Locator),
    /// Call off a tournament that you have made, with its games; it has no winner
    #[command(after_help = "Examples:\n  nimatron tournament cancel K7QF2M")]
    Cancel(Locator),
    /// Leave a tournament, and forfeit your remaining matches
    #[command(after_help = "Examples:\n  nimatron tournament withdraw K7QF2M --name mybot --bot")]
    Withdraw {
        #[command(flatten)]
        locator: Locator,

        /// The entrant is one of this machine's bots, which is not running now
        #[arg(long)]
        bot: bool,
    },
    /// Follow the standings until the tournament ends
    #[command(after_help = "Examples:\n  nimatron tournament watch K7QF2M 192.168.1.20")]
    Watch(Locator),
    /// Print the standings as they are now: as text, CSV or JSON
    #[command(visible_alias = "export")]
    #[command(
        after_help = "Examples:\n  nimatron tournament show K7QF2M --csv --output results.csv"
    )]
    Show(Show),
    /// List the server's tournaments, finished ones too, the latest first
    #[command(after_help = "Examples:\n  nimatron tournament list 192.168.1.20")]
    List(List),
}

/// Which tournament, on which server.
#[derive(clap::Args)]
pub struct Locator {
    /// The tournament's code
    #[arg(value_parser = parse_code)]
    pub code: String,

    #[command(flatten)]
    pub connection: Connection,
}

/// Who is to play, and for how long.
#[derive(clap::Args)]
pub struct Plan {
    #[command(flatten)]
    pub connection: Connection,

    /// How many are expected to play
    #[arg(long, value_name = "N")]
    pub players: u64,

    /// The time until there must be a winner, such as 15m
    #[arg(long, value_name = "TIME", value_parser = parse_minutes)]
    pub time: u64,

    /// round-robin, swiss or timed [default: the one that suits]
    #[arg(long)]
    pub format: Option<Format>,

    /// Each game's clock, in minutes and seconds a move
    #[arg(long, value_name = "TIME", value_parser = parse_clock)]
    pub clock: Option<Clock>,
}

/// How to print a tournament's standings.
#[derive(clap::Args)]
pub struct Show {
    #[command(flatten)]
    pub locator: Locator,

    #[command(flatten)]
    pub export: Export,
}

/// How to list the tournaments.
#[derive(clap::Args)]
pub struct List {
    #[command(flatten)]
    pub connection: Connection,

    /// The most to list
    #[arg(long, value_name = "N", default_value_t = 20)]
    pub limit: usize,

    /// As JSON
    #[arg(long)]
    pub json: bool,
}
