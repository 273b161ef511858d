//! The flags of `nimatron tournament`.

use nimatron_client::parse_clock;
use nimatron_protocol::{Clock, Ending, MAX_NUMBER, Organise};

use crate::flags::{Connection, parse_code, parse_variant};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  nimatron tournament make 192.168.1.20 --title 'Class 4b'    prints the code
  nimatron play 192.168.1.20 --join K7QF2M                    a person enters
  nimatron bot 192.168.1.20 --join K7QF2M -- python3 mybot.py
  nimatron tournament start K7QF2M 192.168.1.20
  nimatron tournament watch K7QF2M 192.168.1.20
  nimatron tournament show K7QF2M 192.168.1.20 --csv > results.csv")]
pub struct Args {
    #[command(subcommand)]
    pub action: Action,
}

#[derive(clap::Subcommand)]
pub enum Action {
    /// Make a tournament, and print its code
    #[command(after_help = "Examples:\n  nimatron tournament make --variant kayles --clock 1+1")]
    Make(Terms),
    /// Start a tournament that you have made
    #[command(after_help = "Examples:\n  nimatron tournament start K7QF2M")]
    Start(Locator),
    /// Call off a tournament that you have made, and not yet started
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
    #[command(after_help = "Examples:\n  nimatron tournament show K7QF2M --csv > results.csv")]
    Show {
        #[command(flatten)]
        locator: Locator,

        /// As CSV, for a spreadsheet
        #[arg(long, conflicts_with = "json")]
        csv: bool,

        /// As JSON
        #[arg(long)]
        json: bool,
    },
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

/// What a new tournament is to be like.
#[derive(clap::Args)]
pub struct Terms {
    #[command(flatten)]
    pub connection: Connection,

    /// What to call it
    #[arg(long, value_name = "TEXT", default_value = "Tournament")]
    title: String,

    /// The variant that is dealt
    #[arg(long, value_name = "NAME", default_value = "nim", value_parser = parse_variant)]
    variant: String,

    /// normal (the last move wins) or misere (it loses) [default: drawn with each deal]
    #[arg(long)]
    ending: Option<Ending>,

    /// Each game's clock, in minutes and seconds a move [default: 3+2]
    #[arg(long, value_name = "TIME", value_parser = parse_clock)]
    clock: Option<Clock>,

    /// How many times each pair meets [default: 1]
    #[arg(long, value_name = "N")]
    cycles: Option<u64>,

    /// How many matches an entrant may be in at a time; above 1 only for bots [default: 1]
    #[arg(long, value_name = "N")]
    at_once: Option<u64>,

    /// The same seed gives the same deals [default: by lot]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(..=MAX_NUMBER))]
    seed: Option<u64>,
}

impl Terms {
    pub fn request(&self) -> Organise {
        Organise::builder()
            .name(&self.title)
            .variant(&self.variant)
            .maybe_ending(self.ending)
            .maybe_clock(self.clock)
            .maybe_cycles(self.cycles)
            .maybe_at_once(self.at_once)
            .maybe_seed(self.seed)
            .build()
    }
}
