//! `nimatron bot`.

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::Result;
use nimatron_bot::{Brain, Plan, Report, Tally};
use nimatron_client::{Error, GameChoice, GameSetup, Start, parse_clock, standings, words};
use nimatron_protocol::{Clock, Level, Opponent, State, printable};

use crate::flags;
use crate::output::print_lines;
use crate::programs::{Patience, explain, parse_variants, stop_requested};
use crate::visit::{Venue, Visit, Visitor};

#[derive(clap::Args)]
#[command(after_help = "\
A COMMAND reads a line of JSON for each turn, and writes a line with its move; see docs/bots.md.
A level plays any variant, and a COMMAND only Nim, unless --variant gives a list of them or `all`.

Examples:
  nimatron bot                                   play whoever seeks on this machine's server
  nimatron bot 192.168.1.20 --level easy --games 3
  nimatron bot --rated -- python3 mybot.py       a program plays rated matches
  nimatron bot --join K7QF2M -- node mybot.js    or a game or a tournament")]
pub struct Args {
    #[command(flatten)]
    connection: flags::Connection,

    /// How well to play: easy, medium or hard
    #[arg(long, default_value = "hard", conflicts_with = "command")]
    level: Level,

    /// Stop after this many games [default: never; with --join, 1 or the whole tournament]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    games: Option<u64>,

    /// Keep seeking until it is in this many games at a time
    #[arg(long, value_name = "N", default_value = "1", value_parser = clap::value_parser!(u16).range(1..=100))]
    at_once: u16,

    /// Take a seat in the game with this code, or enter that tournament, instead of seeking
    #[arg(long, value_name = "CODE", conflicts_with_all = ["game", "clock", "opponent", "at_once"])]
    join: Option<String>,

    /// Seek rated matches: two games each, on the server's deal of --variant
    #[arg(long, conflicts_with_all = ["join", "preset", "heaps", "ending", "position", "takes", "limit", "k", "target", "step"])]
    rated: bool,

    #[command(flatten)]
    patience: Patience,

    /// A program that chooses the moves, with its arguments
    #[arg(last = true)]
    command: Vec<String>,

    /// Whom to be matched with: human, bot or any [default: any]
    #[arg(long, value_name = "KIND")]
    opponent: Option<Opponent>,

    #[command(flatten)]
    game: flags::Game,

    /// Seek games with this clock, such as 5+3 [default: whatever the opponent asks for]
    #[arg(long, value_name = "TIME", value_parser = parse_clock)]
    clock: Option<Clock>,
}

pub async fn run(args: Args) -> Result<ExitCode> {
    let stop = stop_requested()?;
    let venue = Venue::find(&args.connection).await?;
    let (brain, usual_name) = if args.command.is_empty() {
        (Brain::Level(args.level), format!("{}-bot", args.level))
    } else {
        let mut program = args.patience.program(args.command);
        program.echoes = true;
        let name = program.name();
        (Brain::Program(program), name)
    };
    let mut visitor = Visitor::bot(&args.connection, usual_name.clone());
    // Each level and each program has an identity of its own, and so a rating of its own.
    visitor.wish.name.get_or_insert(usual_name);
    visitor.wish.game.clone_from(&args.join);

    let start = args.join.map_or(Start::Seek(args.opponent.unwrap_or_default()), Start::Join);
    let mut plan = Plan::new(GameSetup::new(start));
    (plan.wish.game, plan.wish.clock, plan.wish.rated) =
        (args.game.choice(), args.clock, args.rated);
    (plan.brain, plan.games, plan.at_once) = (brain, args.games, args.at_once.into());
    plan.variants = take_variants(&mut plan.wish.game, &plan.brain)?;

    let mut tally = Tally::default();
    let played = visitor
        .visit(&venue, async |Visit { client, welcome, .. }| {
            eprintln!("connected to {venue} as {}", printable(&welcome.name));
            tokio::select! {
                played = nimatron_bot::play(client, &plan, &mut tally, report) => played.map_err(explain),
                () = stop => Ok(()),
            }
        })
        .await;
    if played.is_ok() || tally.games() > 0 {
        writeln!(io::stdout(), "Total: {tally}")?;
    }
    played.map(|()| ExitCode::SUCCESS)
}

/// `--variant` alone is any game of it. A program is not taken to know more than Nim.
fn take_variants(game: &mut GameChoice, brain: &Brain) -> Result<Option<Vec<String>>, Error> {
    let mut rest = game.clone();
    let named = rest.variant.take();
    if rest != GameChoice::default() {
        return Ok(None);
    }
    *game = rest;
    let usual = matches!(brain, Brain::Program(_)).then_some("nim");
    let unknown = |why| Error::Setup(format!("there is no such variant; {why}"));
    named.as_deref().or(usual).map(parse_variants).transpose().map_err(unknown)
}

fn report(report: Report) {
    // A bot plays on even if nobody reads what it writes.
    drop(match report {
        Report::Finished(state) => print_lines([summary(state)]),
        Report::Placed(tournament) => print_lines(standings::tournament(tournament)),
        Report::Entered(tournament) => {
            writeln!(io::stderr(), "in the tournament \"{}\"", printable(&tournament.name))
        }
        Report::Forfeit(game, failure) => {
            writeln!(io::stderr(), "Game {} is forfeited: {failure}", printable(game))
        }
        Report::Note(note) => writeln!(io::stderr(), "{note}"),
        _ => Ok(()),
    });
}

fn summary(state: &State) -> String {
    let others = (0..state.seats.len()).filter(|&seat| Some(seat) != state.you);
    let others = others.map(|seat| words::name(state, seat)).collect::<Vec<_>>().join(", ");
    let verdict = state
        .result
        .as_ref()
        .zip(state.you)
        .map_or("left", |(result, you)| words::fate(result, you));
    let why =
        state.result.as_ref().map(|result| words::why(state, None, result)).unwrap_or_default();
    format!(
        "Game {}: {verdict} against {others} in {} ({}; {why})",
        state.game,
        words::counted(state.ply, "move"),
        state.title
    )
}
