//! `nimatron quiz`.

use std::process::ExitCode;

use anyhow::Result;
use nimatron_client::line;
use nimatron_client::screen::Opening;
use nimatron_protocol::{MAX_NUMBER, Puzzle, PuzzleQuery};

use crate::flags::{self, Mode};
use crate::network::{Connected, Login, Target};
use crate::terminal;

const SERVER_HELP: &str =
    "Take the quiz on this server, such as 192.168.1.20, and not on this machine";

#[derive(clap::Args)]
#[command(after_help = "\
Each right answer earns a harder question, and each answer is explained. Your level is kept: on \
this machine, or with a SERVER, on that server.

Examples:
  nimatron quiz
  nimatron quiz --variant wythoff --level 4 --questions 10 --seed 7")]
// In the first release the quiz was always on this machine, so NIMATRON_SERVER must not move it.
#[command(mut_arg("server", |server| server.env(None).help(SERVER_HELP)))]
pub struct Args {
    /// The rules to ask about
    #[arg(long, value_name = "NAME", default_value = "nim")]
    variant: String,

    /// The level to start at, from 1 to 10 [default: where you left off, or with --seed, 1]
    #[arg(
        long,
        value_name = "N",
        value_parser = clap::value_parser!(u64).range(1..=Puzzle::TOP_LEVEL)
    )]
    level: Option<u64>,

    /// Stop after this many, and use line mode
    #[arg(long, value_name = "N")]
    questions: Option<u64>,

    /// Give the same questions to all who answer alike, and use line mode
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(..=MAX_NUMBER / 2))]
    seed: Option<u64>,

    #[command(flatten)]
    connection: flags::Connection,

    #[command(flatten)]
    display: flags::Display,
}

pub async fn run(args: Args) -> Result<ExitCode> {
    // A seed gives everyone the same questions only if they start at the same level.
    let default_level = args.seed.is_some().then_some(1);
    let first = PuzzleQuery::builder()
        .variant(args.variant.trim().to_lowercase())
        .maybe_level(args.level.or(default_level))
        .resume(true)
        .maybe_seed(args.seed)
        .build();
    let login = Login::person(&args.connection);
    let target = Target::named_or_built_in(&args.connection);

    let needs_lines = args.questions.is_some() || args.seed.is_some();
    match args.display.mode() {
        Mode::FullScreen(look) if !needs_lines => {
            terminal::open(look, login, &target, Opening::Quiz(first)).await
        }
        _ => {
            let quiz = async |connected: Connected| {
                Ok(line::quiz(connected.client, first, args.questions).await?)
            };
            login.run(&target, quiz).await?;
            Ok(ExitCode::SUCCESS)
        }
    }
}
