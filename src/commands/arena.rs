//! `nimatron arena`.

use std::collections::HashMap;
use std::io::{self, Write};
use std::process::ExitCode;
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, bail};
use nimatron_bot::arena::{self, News, Placing, Results};
use nimatron_bot::{Brain, PlayError};
use nimatron_client::{Error, Route, standings, words};
use nimatron_protocol::{Clock, Ending, Level, MAX_NUMBER, Organise};
use nimatron_server::{Config, Server};
use serde_json::json;

use crate::output::{print_lines, progress_bar};
use crate::programs::{Patience, explain, parse_variant, stop_requested};

/// Each entrant's failures past this many are only counted.
const SHOWN_FAILURES: u64 = 3;

/// Matches for each entrant at a time. Levels cost nothing to run, and more of them fill a commit.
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
    #[arg(value_name = "ENTRANT", required = true, value_parser = parse_entrant)]
    entrants: Vec<Entrant>,

    /// How many games each pair plays; an odd number is rounded up, as each deal is played twice
    #[arg(long, value_name = "N", default_value = "100", value_parser = clap::value_parser!(u64).range(1..=20_000))]
    games: u64,

    /// The variant that is dealt
    #[arg(long, value_name = "NAME", default_value = "nim", value_parser = parse_variant)]
    variant: String,

    /// normal (the last move wins) or misere (it loses) [default: drawn with each deal]
    #[arg(long)]
    ending: Option<Ending>,

    /// The same seed gives the same deals, and the same play from the levels
    #[arg(long, value_name = "N", default_value = "1", value_parser = clap::value_parser!(u64).range(..=MAX_NUMBER))]
    seed: u64,

    /// How many games an entrant plays at a time [default: 4; 32 among levels alone]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=LEVELS_AT_ONCE))]
    at_once: Option<u64>,

    #[command(flatten)]
    patience: Patience,

    /// Print the results as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Clone)]
struct Entrant {
    name: Option<String>,
    command: Vec<String>,
}

fn parse_entrant(text: &str) -> Result<Entrant, &'static str> {
    let is_name = |name: &str| name.chars().all(|c| c.is_alphanumeric() || "-_.".contains(c));
    let named = text.split_once('=').filter(|(name, _)| !name.is_empty() && is_name(name));
    let (name, command) = named.map_or((None, text), |(name, rest)| (Some(name.into()), rest));
    // On Windows a backslash is part of a path, and escapes nothing.
    let command = if cfg!(windows) { command.replace('\\', "/") } else { command.into() };
    let command = shlex::split(&command).ok_or("a quote is left open")?;
    if command.is_empty() {
        Err("give a level or a command")
    } else {
        Ok(Entrant { name, command })
    }
}

impl Entrant {
    fn enter(self, patience: &Patience) -> (String, Brain) {
        if let [word] = &self.command[..]
            && let Ok(level) = word.parse::<Level>()
        {
            return (self.name.unwrap_or_else(|| level.to_string()), Brain::Level(level));
        }
        let program = patience.program(self.command);
        (self.name.unwrap_or_else(|| program.name()), Brain::Program(program))
    }
}

pub async fn run(args: Args) -> Result<ExitCode> {
    if !(2..=40).contains(&args.entrants.len()) {
        bail!(Error::Setup("name 2 to 40 entrants, as in `nimatron arena easy hard`".into()));
    }
    let stop = stop_requested()?;
    let entrants: Vec<_> = args.entrants.into_iter().map(|one| one.enter(&args.patience)).collect();
    let only_levels = entrants.iter().all(|(_, brain)| matches!(brain, Brain::Level(_)));
    let cycles = args.games.div_ceil(2);
    // The limit is the one on each move, so the clock must never be the first to run out.
    let move_ms = args.patience.timeout.as_millis() as u64 + 60_000;
    let terms = Organise::builder()
        .variant(&args.variant)
        .maybe_ending(args.ending)
        .clock(Clock { initial_ms: move_ms, increment_ms: move_ms })
        .cycles(cycles)
        .at_once(args.at_once.unwrap_or(if only_levels {
            LEVELS_AT_ONCE
        } else {
            PROGRAMS_AT_ONCE
        }))
        .seed(args.seed);

    let folder = tempfile::tempdir().context("cannot make a temporary folder for the arena")?;
    let mut config = Config::new(folder.path());
    (config.disposable, config.limits.requests_per_second) = (true, 0);
    let server = Server::open(config)?;
    let connector = server.local_connector();
    let route = Route::Local(Arc::new(move || connector.connect()));
    let tell = narrator((entrants.len() * (entrants.len() - 1)) as u64 * cycles);
    let mut results = Ok(None);
    server
        .run(async { results = arena::run(route, terms.build(), entrants, stop, tell).await })
        .await?;
    let results = results
        .map_err(|error| match error {
            PlayError::Program(why) => anyhow!(
                "{why}. An entrant is easy, medium, hard, or a command such as 'python3 mybot.py'"
            ),
            other => explain(other),
        })?
        .context("stopped before the last game")?;

    if args.json {
        let mut report = json!(results);
        (report["variant"], report["seed"]) = (args.variant.into(), args.seed.into());
        writeln!(io::stdout(), "{report}")?;
    } else {
        let games = words::counted(results.games, "game");
        let head = format!("{games} of {}, seed {}", args.variant, args.seed);
        let cross = "Games won, by each row against each column:".to_owned();
        let blocks = [vec![head], scores(&results), vec![cross], cross_table(&results)];
        print_lines(blocks.join(&String::new()))?;
    }
    Ok(ExitCode::SUCCESS)
}

fn narrator(games: u64) -> impl FnMut(News) {
    let (bar, mut failures) = (progress_bar(games, "games"), HashMap::<String, u64>::new());
    move |news| match news {
        News::Played(games) => bar.set_position(games),
        News::Failed { name, failure } => {
            let count = *failures.entry(name.clone()).and_modify(|count| *count += 1).or_insert(1);
            if count <= SHOWN_FAILURES {
                bar.suspend(|| eprintln!("{name} forfeits a game: {failure}"));
            } else if count == SHOWN_FAILURES + 1 {
                bar.suspend(|| {
                    eprintln!("{name} forfeits again; from now on that is only counted")
                });
            }
        }
        _ => {}
    }
}

fn scores(results: &Results) -> Vec<String> {
    let head = ["#", "Name", "Score", "95% interval", "Points", "Accuracy", "Forfeits", "Time"];
    let row = |Placing { standing, score, forfeits, .. }: &Placing| {
        vec![
            standing.rank.to_string(),
            standing.name.clone(),
            format!("{:.1}%", score.share * 100.0),
            format!("{:.1} to {:.1}", score.low * 100.0, score.high * 100.0),
            standing.points.to_string(),
            standing.accuracy.to_string(),
            forfeits.to_string(),
            words::time(standing.time_ms),
        ]
    };
    let rows = results.standings.iter().map(row);
    standings::aligned([head.map(String::from).into()].into_iter().chain(rows))
}

fn cross_table(results: &Results) -> Vec<String> {
    let names = results.standings.iter().map(|placing| placing.standing.name.clone());
    let head = ["#".into(), String::new()].into_iter().chain(names).collect();
    let row = |(own, Placing { standing, .. }): (usize, &Placing)| {
        let cell =
            |(other, won): (usize, &u64)| if other == own { "-".into() } else { won.to_string() };
        let cells = standing.against.iter().enumerate().map(cell);
        [standing.rank.to_string(), standing.name.clone()].into_iter().chain(cells).collect()
    };
    standings::aligned([head].into_iter().chain(results.standings.iter().enumerate().map(row)))
}
