//! `nimatron quiz`.

use std::process::ExitCode;

use anyhow::Result;
use nimatron_client::line;
use nimatron_client::screen::Opening;
use nimatron_protocol::{MAX_NUMBER, Puzzle, PuzzleQuery};

use crate::flags::{self, Mode};
use crate::network::{Connected, Login, Target};
use crate::terminal::{self, Player};

#[derive(clap::Args)]
#[command(after_help = "\
Each right answer earns a harder question, and each answer is explained.

Examples:
  nimatron quiz
  nimatron quiz --variant wythoff --level 4 --questions 10 --seed 7")]
pub struct Args {
    /// The rules to ask about
    #[arg(long, value_name = "NAME", default_value = "nim")]
    variant: String,

    /// The level to start at, from 1 to 10
    #[arg(
        long,
        value_name = "N",
        default_value_t = 1,
        value_parser = clap::value_parser!(u64).range(1..=Puzzle::TOP_LEVEL)
    )]
    level: u64,

    /// Stop after this many, and use line mode
    #[arg(long, value_name = "N")]
    questions: Option<u64>,

    /// Give the same questions to all who answer alike, and use line mode
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(..=MAX_NUMBER / 2))]
    seed: Option<u64>,

    #[command(flatten)]
    display: flags::Display,
}

pub async fn run(args: Args) -> Result<ExitCode> {
    let first = PuzzleQuery::builder()
        .variant(args.variant.trim().to_lowercase())
        .level(args.level)
        .maybe_seed(args.seed)
        .build();
    let login = Login::person(&flags::Connection::default());

    let needs_lines = args.questions.is_some() || args.seed.is_some();
    match args.display.mode() {
        Mode::FullScreen(look) if !needs_lines => {
            let player = Player { login, explain: false };
            terminal::with_screen(look, async |screen| {
                player.play_on_screen(screen, &Target::BuiltIn, Opening::Quiz(first)).await?;
                Ok(())
            })
            .await
        }
        _ => {
            let quiz = async |connected: Connected| {
                Ok(line::quiz(connected.client, first, args.questions).await?)
            };
            login.run(&Target::BuiltIn, quiz).await?;
            Ok(ExitCode::SUCCESS)
        }
    }
}
