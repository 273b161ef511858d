//! `nimatron arena`.

mod entrant;
mod report;

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::{Context, Result, bail};
use nimatron_bot::{PlayError, arena};
use nimatron_client::Error;
use nimatron_protocol::{Clock, Ending, MAX_NUMBER, Organise};
use nimatron_server::Config;
use serde_json::json;

use crate::flags::{self, parse_variant};
use crate::network::built_in;
use crate::output::print_lines;
use crate::signals;
use entrant::Entrant;
use report::ProgressDisplay;

/// How many matches each entrant plays at a time. Levels cost nothing, so more can share a commit.
const LEVELS_AT_ONCE: u64 = 32;
const PROGRAMS_AT_ONCE: u64 = 4;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  nimatron arena easy medium hard --games 1000
  nimatron arena medium 'python3 mybot.py' --ending misere
  nimatron arena 'old=node v1.js' 'new=node v2.js' --seed 7 --json")]
pub struct Args {
    /// 2 to 40 of: easy, medium, hard, or a command in quotes; NAME= in front names one
    #[arg(value_name = "ENTRANT", required = true)]
    entrants: Vec<Entrant>,

    /// How many games each pair plays; an odd number is rounded up, as each deal is played twice
    #[arg(
        long,
        value_name = "N",
        default_value = "100",
        value_parser = clap::value_parser!(u64).range(1..=20_000)
    )]
    games: u64,

    /// The variant that is dealt
    #[arg(long, value_name = "NAME", default_value = "nim", value_parser = parse_variant)]
    variant: String,

    /// normal (the last move wins) or misere (it loses) [default: drawn with each deal]
    #[arg(long)]
    ending: Option<Ending>,

    /// The same seed gives the same deals, and the same play from the levels
    #[arg(
        long,
        value_name = "N",
        default_value = "1",
        value_parser = clap::value_parser!(u64).range(..=MAX_NUMBER)
    )]
    seed: u64,

    /// How many games an entrant plays at a time [default: 4; 32 among levels alone]
    #[arg(
        long,
        value_name = "N",
        value_parser = clap::value_parser!(u64).range(1..=LEVELS_AT_ONCE)
    )]
    at_once: Option<u64>,

    #[command(flatten)]
    timeout: flags::Timeout,

    /// Print the results as JSON
    #[arg(long)]
    json: bool,
}

pub async fn run(args: Args) -> Result<ExitCode> {
    if !(2..=40).contains(&args.entrants.len()) {
        bail!(Error::Setup("name 2 to 40 entrants, as in `nimatron arena easy hard`".into()));
    }
    let results = play(&args).await?;

    if args.json {
        let mut report = json!(results);
        report["variant"] = args.variant.into();
        report["seed"] = args.seed.into();
        writeln!(io::stdout(), "{report}")?;
    } else {
        print_lines(report::lines(&results, &args.variant, args.seed))?;
    }
    Ok(ExitCode::SUCCESS)
}

/// Plays every game, on a built-in server whose store is then thrown away.
async fn play(args: &Args) -> Result<arena::Results> {
    let stop = signals::stop_or_hangup()?;
    let entrants = args.entrants.iter().map(|entrant| entrant.player(&args.timeout)).collect();

    let folder = tempfile::tempdir().context("cannot make a temporary folder for the arena")?;
    let mut config = Config::new(folder.path());
    config.disposable = true;
    config.limits.requests_per_second = 0;

    built_in::serve(config, async |route| {
        let mut display = ProgressDisplay::new(args.total_games());
        let show = |progress| display.show(progress);
        match arena::run(route, args.terms(), entrants, stop, show).await {
            Ok(Some(results)) => Ok(results),
            Ok(None) => bail!("stopped before the last game"),
            Err(PlayError::Program(why)) => bail!(
                "{why}. An entrant is easy, medium, hard, or a command such as 'python3 mybot.py'"
            ),
            Err(error) => Err(error.into()),
        }
    })
    .await
}

impl Args {
    /// How many matches, of two games each, a pair of entrants plays.
    fn cycles(&self) -> u64 {
        self.games.div_ceil(2)
    }

    fn total_games(&self) -> u64 {
        let entrants = self.entrants.len() as u64;
        entrants * (entrants - 1) * self.cycles()
    }

    fn terms(&self) -> Organise {
        // The limit is the one on each move, so the clock must never be the first to run out.
        let move_ms = self.timeout.timeout.as_millis() as u64 + 60_000;
        let only_levels = self.entrants.iter().all(|entrant| entrant.level().is_some());
        let default_at_once = if only_levels { LEVELS_AT_ONCE } else { PROGRAMS_AT_ONCE };

        Organise::builder()
            .variant(&self.variant)
            .maybe_ending(self.ending)
            .clock(Clock { initial_ms: move_ms, increment_ms: move_ms })
            .first_move_ms(move_ms)
            .cycles(self.cycles())
            .at_once(self.at_once.unwrap_or(default_at_once))
            .seed(self.seed)
            .build()
    }
}
