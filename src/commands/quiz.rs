//! `nimatron quiz`.

use std::process::ExitCode;

use anyhow::Result;
use nimatron_client::line;
use nimatron_client::screen::Opening;
use nimatron_protocol::{MAX_NUMBER, Puzzle, PuzzleQuery};

use crate::flags;
use crate::play::full_screen;
use crate::visit::{Venue, Visitor};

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
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u64).range(1..=Puzzle::TOP_LEVEL))]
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
    let connection = flags::Connection::default();
    let visitor = Visitor::person(&connection);
    if let Some(look) =
        args.display.full_screen().filter(|_| args.questions.is_none() && args.seed.is_none())
    {
        return full_screen::run(visitor, Some(Venue::BuiltIn), Opening::Quiz(first), false, look)
            .await;
    }
    visitor
        .visit(&Venue::BuiltIn, async |visit| {
            Ok(line::quiz(visit.client, first, args.questions).await?)
        })
        .await?;
    Ok(ExitCode::SUCCESS)
}
