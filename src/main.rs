//! The `nimatron` program: flags in, crates wired together.

mod addresses;
mod admin;
mod arena;
mod bot;
mod flags;
mod grade;
mod history;
mod home;
mod lan;
mod leaderboard;
mod manual;
mod output;
mod play;
mod programs;
mod quiz;
mod replay;
mod serve;
mod signals;
mod solve;
mod tournament;
mod visit;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use nimatron_protocol::{ErrorCode, VERSION, printable};
use nimatron_server::STORE_VERSION;

/// Play, learn and program Nim. With no command, offers a game that needs no set-up.
#[derive(Parser)]
#[command(after_help = EXAMPLES, max_term_width = 100)]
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
  nimatron solve 3 5 7        see who wins, and why

Each flag of serve is also an environment variable: --max-rate is NIMATRON_MAX_RATE. In the other
commands, so are SERVER, --name, --key, --ca, --data, --listen, --plain, --ascii and --bell.";

#[derive(Subcommand)]
enum Command {
    /// Host games for others on the network
    Serve(serve::Args),
    /// Play in this terminal, against a person, a bot or the computer
    Play(play::Args),
    /// Say who wins a position, how, and why
    Solve(solve::Args),
    /// Learn to win, with puzzles that get harder
    Quiz(quiz::Args),
    /// Attach a headless player to a server
    Bot(bot::Args),
    /// Find the smallest position that a program plays wrongly
    Grade(grade::Args),
    /// Have programs and built-in levels play each other, and score them
    Arena(arena::Args),
    /// Make, start and follow a round robin on a server
    Tournament(tournament::Args),
    /// Show a server's ratings
    Leaderboard(leaderboard::Args),
    /// List a player's finished games
    History(history::Args),
    /// Show a game move by move, with its mistakes marked
    Replay(replay::Args),
    /// Look after a running server: list or remove players, abort a game, back up
    Admin(admin::Args),
    /// Print a script that completes commands and flags in a shell
    Completions(manual::CompletionsArgs),
    /// Print the manual page
    Man(manual::ManArgs),
}

#[tokio::main]
async fn main() -> ExitCode {
    let done = match parse(std::env::args_os()) {
        // Parsed, so that the variables which stand for its flags count here too.
        None => match parse(["nimatron", "play"].map(Into::into)) {
            Some(Command::Play(args)) => play::at_once(args).await,
            _ => unreachable!("play was named"),
        },
        Some(Command::Completions(args)) => manual::completions(&args, program()),
        Some(Command::Man(args)) => manual::man(&args, program()),
        Some(Command::Solve(args)) => solve::run(args),
        Some(Command::Quiz(args)) => quiz::run(args).await,
        Some(Command::Serve(args)) => serve::run(args).await,
        Some(Command::Play(args)) => play::run(args).await,
        Some(Command::Bot(args)) => bot::run(args).await,
        Some(Command::Grade(args)) => grade::run(args).await,
        Some(Command::Arena(args)) => arena::run(args).await,
        Some(Command::Tournament(args)) => tournament::run(args).await,
        Some(Command::Leaderboard(args)) => leaderboard::run(args).await,
        Some(Command::History(args)) => history::run(args).await,
        Some(Command::Replay(args)) => replay::run(args).await,
        Some(Command::Admin(args)) => admin::run(args).await,
    };
    done.unwrap_or_else(|error| {
        // As in `nimatron history | head`.
        let mut causes = error.chain().filter_map(|cause| cause.downcast_ref::<io::Error>());
        if causes.any(|cause| cause.kind() == io::ErrorKind::BrokenPipe) {
            return ExitCode::SUCCESS;
        }
        drop(writeln!(io::stderr(), "error: {}", printable(&error.to_string())));
        ExitCode::from(if is_wrong_usage(&error) { 2 } else { 1 })
    })
}

fn program() -> clap::Command {
    let version =
        format!("{} (protocol {VERSION}, store {STORE_VERSION})", env!("CARGO_PKG_VERSION"));
    flags::with_variables(Cli::command().version(version))
}

fn parse(args: impl IntoIterator<Item = std::ffi::OsString>) -> Option<Command> {
    let matches = program().get_matches_from(args);
    Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit()).command
}

/// Some flags can be judged only by the server.
fn is_wrong_usage(error: &anyhow::Error) -> bool {
    match error.downcast_ref() {
        Some(nimatron_client::Error::Setup(_)) => true,
        Some(nimatron_client::Error::Refused(refusal)) => {
            matches!(
                refusal.code,
                ErrorCode::BadPosition | ErrorCode::BadName | ErrorCode::BadMessage
            )
        }
        _ => false,
    }
}
