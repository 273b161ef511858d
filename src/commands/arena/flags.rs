//! The flags of `nimatron arena`.

use std::path::PathBuf;

use nimatron_protocol::{Ending, MAX_NUMBER};

use super::entrant::Entrant;
use crate::flags::{self, parse_variant};

pub const MOST_AT_ONCE: u64 = 32;

#[derive(clap::Args)]
#[command(after_help = "\
Up to 40 entrants play a round robin, and up to 300 play Swiss rounds.

Examples:
  nimatron arena easy medium hard --games 1000
  nimatron arena medium \"python3 mybot.py\" --ending misere
  nimatron arena \"old=node v1.js\" \"new=node v2.js\" --seed 7 --json
  nimatron arena --each handed-in hard --csv --output ranking.csv --keep games")]
pub struct Args {
    /// easy, medium, hard, or a command in quotes; NAME= in front names one
    #[arg(value_name = "ENTRANT", required_unless_present = "each")]
    pub entrants: Vec<Entrant>,

    /// How many games each pair plays in a round robin; an odd number is rounded up, as each deal is played twice [default: 100; with --each, 20]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=20_000))]
    pub games: Option<u64>,

    /// Play this many Swiss rounds, of two games each [default: 12 to 18, with over 40 entrants]
    #[arg(long, value_name = "N", conflicts_with_all = ["games", "at_once"])]
    #[arg(value_parser = clap::value_parser!(u64).range(1..=30))]
    pub rounds: Option<u64>,

    /// The variant that is dealt
    #[arg(long, value_name = "NAME", default_value = "nim", value_parser = parse_variant)]
    pub variant: String,

    /// normal (the last move wins) or misere (it loses) [default: drawn with each deal]
    #[arg(long)]
    pub ending: Option<Ending>,

    /// The same seed gives the same deals, and the same play from the levels
    #[arg(
        long,
        value_name = "N",
        default_value = "1",
        value_parser = clap::value_parser!(u64).range(..=MAX_NUMBER)
    )]
    pub seed: u64,

    /// How many games an entrant plays at a time in a round robin [default: 4; 32 among levels alone; with --each, 1]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=MOST_AT_ONCE))]
    pub at_once: Option<u64>,

    #[command(flatten)]
    pub timeout: flags::Timeout,

    #[command(flatten)]
    pub export: flags::Export,

    /// Keep the games in this folder, for `nimatron replay --kept`
    #[arg(long, value_name = "DIR")]
    pub keep: Option<PathBuf>,

    #[command(flatten)]
    pub submissions: flags::Submissions,
}

impl Args {
    /// Whether a folder of submissions plays.
    pub fn is_course(&self) -> bool {
        self.submissions.each.is_some()
    }
}
