//! `nimatron bot`.

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::Result;
use nimatron_bot::{Brain, Plan, Report, Tally, play_until};
use nimatron_client::{Error, GameChoice, GameSetup, Start, parse_clock, standings, words};
use nimatron_protocol::{Clock, Level, Opponent, State, printable};
use tokio::sync::Notify;

use crate::flags::{self, parse_variants};
use crate::network::{Connected, Login, Target};
use crate::output::print_lines;
use crate::signals;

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
    #[arg(
        long,
        value_name = "N",
        default_value = "1",
        value_parser = clap::value_parser!(u16).range(1..=100)
    )]
    at_once: u16,

    /// Take a seat in the game with this code, or enter that tournament, instead of seeking
    #[arg(
        long,
        value_name = "CODE",
        value_parser = flags::parse_code,
        conflicts_with_all = ["game", "clock", "opponent", "at_once"]
    )]
    join: Option<String>,

    /// Seek rated matches: two games each, on the server's deal of --variant
    #[arg(
        long,
        conflicts_with_all = [
            "join", "preset", "heaps", "ending", "position", "takes", "limit", "k", "target",
            "step",
        ]
    )]
    rated: bool,

    #[command(flatten)]
    timeout: flags::Timeout,

    /// Stop once the program has failed this many games in a row; 0 for never
    #[arg(long, value_name = "N", default_value_t = Plan::MOST_FAILURES)]
    max_failures: u32,

    /// On Ctrl-C or SIGTERM, finish the games in progress and then stop; a second one stops at once
    #[arg(long)]
    finish_games: bool,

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
    let stop = signals::stop_or_hangup()?;
    let finish = signals::finish_requested()?;
    let target = Target::find(&args.connection).await?;
    let plan = args.plan()?;
    let mut login = Login::bot(&args.connection, args.default_name());
    login.identity.game = args.join;

    let mut tally = Tally::default();
    let play = async |connected: Connected| {
        eprintln!("connected to {target} as {}", printable(&connected.welcome.name));
        if let Some(why) = words::name_taken(connected.welcome) {
            eprintln!(
                "{} Choose again with --name. If that is this bot, start it with --link and a code \
                 from the host.",
                printable(&why)
            );
        }
        let enough = Notify::new();
        let playing =
            play_until(connected.client, &plan, &mut tally, enough.notified(), print_report);
        tokio::select! {
            played = playing => played?,
            stopped = obey_signals(stop, finish, args.finish_games, &enough) => stopped?,
        }
        Ok(())
    };
    let played = login.run(&target, play).await;

    if played.is_ok() || tally.games() > 0 {
        writeln!(io::stdout(), "Total: {tally}")?;
    }
    played?;
    Ok(ExitCode::SUCCESS)
}

/// Notifies `enough` when the bot is to take no new game, and completes when it is to stop at once.
async fn obey_signals(
    stop: impl Future,
    finish: impl Future,
    finishes_on_stop: bool,
    enough: &Notify,
) -> io::Result<()> {
    tokio::select! {
        _ = stop => if !finishes_on_stop { return Ok(()) },
        _ = finish => {}
    }

    let stop = signals::stop_or_hangup()?;
    print_report(Report::Note("taking no new game; Ctrl-C or SIGTERM now stops at once".into()));
    enough.notify_one();
    stop.await;
    Ok(())
}

impl Args {
    fn default_name(&self) -> String {
        match self.brain() {
            Brain::Program(program) => program.name(),
            _ => format!("{}-bot", self.level),
        }
    }

    fn brain(&self) -> Brain {
        if self.command.is_empty() {
            return Brain::Level(self.level);
        }
        let mut program = self.timeout.program(self.command.clone());
        program.echoes = true;
        Brain::Program(program)
    }

    fn plan(&self) -> Result<Plan, Error> {
        let start = match &self.join {
            Some(code) => Start::Join(code.clone()),
            None => Start::Seek(self.opponent.unwrap_or_default()),
        };
        let mut setup = GameSetup::new(start);
        setup.clock = self.clock;
        setup.rated = self.rated;

        // `--variant` alone means any game of those variants, and not their usual preset.
        let choice = self.game.clone().choice();
        let mut variant_alone = GameChoice::default();
        variant_alone.variant = choice.variant.clone();
        let mut variants = None;
        if choice == variant_alone {
            variants = self.variants_to_seek(choice.variant.as_deref())?;
        } else {
            setup.game = choice;
        }

        let mut plan = Plan::new(setup);
        plan.variants = variants;
        plan.brain = self.brain();
        plan.games = self.games;
        plan.at_once = self.at_once.into();
        plan.most_failures = Some(self.max_failures).filter(|&most| most > 0);
        Ok(plan)
    }

    /// The value of [`Plan::variants`]. If none is named, a level seeks all, and a program Nim.
    fn variants_to_seek(&self, named: Option<&str>) -> Result<Option<Vec<String>>, Error> {
        let names = match named {
            Some(names) => names,
            None if self.command.is_empty() => return Ok(None),
            None => "nim",
        };
        match parse_variants(names) {
            Ok(variants) => Ok(Some(variants)),
            Err(why) => Err(Error::Setup(format!("there is no such variant; {why}"))),
        }
    }
}

fn print_report(report: Report) {
    // A bot plays on even if nobody reads what it writes.
    let _ = match report {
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
    };
}

/// One line on how a game went for the bot.
fn summary(state: &State) -> String {
    let opponents: Vec<String> = (0..state.seats.len())
        .filter(|&seat| Some(seat) != state.you)
        .map(|seat| words::name(state, seat))
        .collect();
    let verdict = match (&state.result, state.you) {
        (Some(result), Some(you)) => words::fate(result, you),
        _ => "left",
    };
    let why = match &state.result {
        Some(result) => words::why(state, None, result),
        None => String::new(),
    };
    format!(
        "Game {}: {verdict} against {} in {} ({}; {why})",
        state.game,
        opponents.join(", "),
        words::counted(state.ply, "move"),
        state.title
    )
}
