//! The list of commands. Each has a module, with its flags in `Args` and its work in `run`.

mod admin;
mod arena;
mod bot;
mod class;
mod grade;
mod history;
mod leaderboard;
mod learn;
mod manual;
mod play;
mod quiz;
mod replay;
mod serve;
mod solve;
mod tournament;

use std::ffi::OsString;
use std::process::ExitCode;

use anyhow::Result;
use clap::error::{ContextKind, ContextValue};
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use nimatron_protocol::VERSION;
use nimatron_server::STORE_VERSION;

use crate::{flags, signals};

/// Play, learn and program Nim. With no command, offers a game that needs no set-up.
#[derive(Parser)]
#[command(bin_name = "nimatron", after_help = EXAMPLES, max_term_width = 100)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
}

const EXAMPLES: &str = "\
Examples:
  nimatron                    play the computer, host, join or learn
  nimatron serve              host games on this network
  nimatron play 192.168.1.20  find an opponent there
  nimatron bot 192.168.1.20   attach a bot
  nimatron learn              learn to beat the computer
  nimatron solve 3 5 7        see who wins, and why

Each flag of serve is also an environment variable: --max-rate is NIMATRON_MAX_RATE. In the other
commands, so are SERVER, --name, --key, --ca, --data, --listen, --plain, --ascii and --bell.";

#[derive(Subcommand)]
enum Command {
    /// Host games for others on the network
    Serve(serve::Args),
    /// Play in this terminal, against a person, a bot or the computer
    Play(Box<play::Args>),
    /// Say who wins a position, how, and why
    Solve(solve::Args),
    /// Learn to win, a step at a time
    Learn(learn::Args),
    /// Practise, with puzzles that get harder
    Quiz(quiz::Args),
    /// Open a class, set it tasks and export its results
    Class(Box<class::Args>),
    /// Attach a headless player to a server
    Bot(Box<bot::Args>),
    /// Score a program, or a whole course's, and find the smallest position that it plays wrongly
    Grade(Box<grade::Args>),
    /// Have programs and built-in levels play each other, and score them
    Arena(Box<arena::Args>),
    /// Plan, run and follow a tournament on a server
    Tournament(tournament::Args),
    /// Show a server's ratings
    Leaderboard(leaderboard::Args),
    /// List a player's finished games
    History(history::Args),
    /// Show a game move by move, with its mistakes marked
    Replay(replay::Args),
    /// Look after a running server: list, link or remove players, abort a game, back up
    Admin(admin::Args),
    /// Print a script that completes commands and flags in a shell
    Completions(manual::CompletionsArgs),
    /// Print the manual page
    Man(manual::ManArgs),
}

/// Runs the command that the program's arguments name.
pub async fn run(args: Vec<OsString>) -> Result<ExitCode> {
    signals::survive_file_size_limit()?;
    let Some(command) = parse(args) else {
        return play::run_with_no_command(default_play_args()).await;
    };
    match command {
        Command::Serve(args) => serve::run(args).await,
        Command::Play(args) => play::run(*args).await,
        Command::Solve(args) => solve::run(args),
        Command::Learn(args) => learn::run(args).await,
        Command::Quiz(args) => quiz::run(args).await,
        Command::Class(args) => class::run(*args).await,
        Command::Bot(args) => bot::run(*args).await,
        Command::Grade(args) => grade::run(*args).await,
        Command::Arena(args) => arena::run(*args).await,
        Command::Tournament(args) => tournament::run(args).await,
        Command::Leaderboard(args) => leaderboard::run(args).await,
        Command::History(args) => history::run(args).await,
        Command::Replay(args) => replay::run(args).await,
        Command::Admin(args) => admin::run(args).await,
        Command::Completions(args) => manual::completions(&args, definition()),
        Command::Man(args) => manual::man(&args, definition()),
    }
}

/// Every command and flag, as clap describes them.
fn definition() -> clap::Command {
    let release = env!("CARGO_PKG_VERSION");
    let version = format!("{release} (protocol {VERSION}, store {STORE_VERSION})");
    flags::with_variables(Cli::command().version(version))
}

/// The command that the arguments name, if any. Wrong arguments end the program with a message.
fn parse(args: impl IntoIterator<Item = OsString>) -> Option<Command> {
    let matches =
        definition().try_get_matches_from(args).unwrap_or_else(|error| hide_database(error).exit());
    let cli = Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    cli.command
}

/// A database's URL may hold a password, so one that is in the wrong place is not repeated.
fn hide_database(mut error: clap::Error) -> clap::Error {
    let kinds =
        [ContextKind::InvalidArg, ContextKind::InvalidValue, ContextKind::InvalidSubcommand];
    for kind in kinds {
        let given = error.get(kind).map(ToString::to_string).unwrap_or_default();
        if given.contains("postgres://") || given.contains("postgresql://") {
            error.insert(kind, ContextValue::String("postgres://…".into()));
        }
    }
    error
}

/// The flags of a bare `nimatron play`. They are parsed, so that environment variables count.
fn default_play_args() -> play::Args {
    match parse(["nimatron".into(), "play".into()]) {
        Some(Command::Play(args)) => *args,
        _ => unreachable!("play was named"),
    }
}
