//! `nimatron bot`.

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::Result;
use nimatron_bot::{Plan, Report, Tally};
use nimatron_client::{Start, Wish, parse_clock, words};
use nimatron_protocol::{Clock, Level, Opponent, State, printable};

use crate::visit::{Venue, Visit, Visitor};
use crate::{flags, signals};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  nimatron bot                                   play whoever seeks on this machine's server
  nimatron bot 192.168.1.20 --level easy --games 3")]
pub struct Args {
    #[command(flatten)]
    connection: flags::Connection,

    /// How well to play: easy, medium or hard
    #[arg(long, default_value = "hard")]
    level: Level,

    /// Stop after this many games [default: never; 1 with --join]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    games: Option<u64>,

    /// Take a seat in the game with this code, instead of seeking
    #[arg(long, value_name = "CODE", conflicts_with_all = ["game", "clock", "opponent"])]
    join: Option<String>,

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
    let stop = signals::stop_requested()?;
    let venue = Venue::network(&args.connection);
    let mut visitor = Visitor::bot(&args.connection, format!("{}-bot", args.level));
    visitor.wish.game.clone_from(&args.join);

    let games = args.games.or(args.join.is_some().then_some(1));
    let start = args.join.map_or(Start::Seek(args.opponent.unwrap_or_default()), Start::Join);
    let mut plan = Plan::new(Wish::new(start));
    (plan.wish.game, plan.wish.clock) = (args.game.choice(), args.clock);
    (plan.level, plan.games) = (args.level, games);

    let mut tally = Tally::default();
    let played = visitor.visit(&venue, async |Visit { client, welcome, .. }| {
        eprintln!("connected to {venue} as {}", printable(&welcome.name));
        tokio::select! {
            played = nimatron_bot::play(client, welcome, &plan, &mut tally, report) => Ok(played?),
            () = stop => Ok(()),
        }
    }).await;
    if played.is_ok() || tally.games() > 0 {
        writeln!(io::stdout(), "Total: {tally}")?;
    }
    played.map(|()| ExitCode::SUCCESS)
}

fn report(report: Report) {
    match report {
        // A bot plays on even if nobody reads its results.
        Report::Finished(state) => drop(writeln!(io::stdout(), "{}", printable(&summary(state)))),
        Report::Note(note) => eprintln!("{note}"),
        _ => {}
    }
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
