//! `nimatron grade`.

mod report;

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::{Result, bail};
use indicatif::ProgressBar;
use nimatron_bot::grade::{Exam, Paper, grade};
use nimatron_engine::{Ending, MAX_NUMBER, Position};

use crate::flags::{self, parse_variants};
use crate::output::{print_lines, progress_bar};
use crate::signals;

#[derive(clap::Args)]
#[command(after_help = "\
The exit status is 0 only if the program is perfect. For what it reads and writes, see docs/bots.md.

Examples:
  nimatron grade -- python3 mybot.py
  nimatron grade --variant nim,wythoff --ending normal -- node mybot.js
  nimatron grade --max-heap 1000 --json -- ./mybot > grade.json")]
pub struct Args {
    /// The variants to try, with commas between them, or all
    #[arg(long, value_name = "NAMES", default_value = "nim", value_parser = parse_variants)]
    variant: Vec<Vec<String>>,

    /// normal (the last move wins) or misere (it loses) [default: both]
    #[arg(long, value_delimiter = ',')]
    ending: Vec<Ending>,

    /// How many large positions to draw for each variant and ending
    #[arg(
        long,
        value_name = "N",
        default_value = "300",
        value_parser = clap::value_parser!(u32).range(..=100_000)
    )]
    large: u32,

    /// The most stones in a heap of those [default: 2^53 - 1]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=MAX_NUMBER))]
    max_heap: Option<u64>,

    /// The same seed draws the same positions
    #[arg(long, value_name = "N", default_value = "1")]
    seed: u64,

    /// Try this position alone, and show the program's standard error
    #[arg(
        long,
        value_name = "JSON",
        value_parser = parse_paper,
        conflicts_with_all = ["variant", "ending", "large", "max_heap", "seed"]
    )]
    position: Option<Paper>,

    #[command(flatten)]
    timeout: flags::Timeout,

    /// Print the grade as JSON
    #[arg(long)]
    json: bool,

    /// The program, with its arguments
    #[arg(last = true, required = true)]
    command: Vec<String>,
}

fn parse_paper(text: &str) -> Result<Paper> {
    let position = Position::read(&serde_json::from_str(text)?)?;
    Ok(Paper::single(position)?)
}

pub async fn run(args: Args) -> Result<ExitCode> {
    let stop = signals::stop_or_hangup()?;
    let paper = match &args.position {
        Some(paper) => paper.clone(),
        None => args.exam().paper()?,
    };
    let mut program = args.timeout.program(args.command);
    program.echoes = args.position.is_some();

    // A bar would be drawn over the program's standard error.
    let bar = if program.echoes {
        ProgressBar::hidden()
    } else {
        progress_bar(paper.size(), "positions")
    };
    let grade = tokio::select! {
        grade = grade(&program, &paper, move || bar.inc(1)) => grade?,
        () = stop => bail!("stopped before the grading was done"),
    };

    let printed = if args.json {
        writeln!(io::stdout(), "{}", report::json(&grade, &program))
    } else {
        print_lines(report::lines(&grade, &program))
    };
    // A reader that has gone must not turn a failing grade into a pass.
    if !grade.perfect {
        return Ok(ExitCode::FAILURE);
    }
    printed?;
    Ok(ExitCode::SUCCESS)
}

impl Args {
    fn exam(&self) -> Exam {
        let mut exam = Exam::default();
        exam.variants = self.variant.concat();
        exam.large = self.large as usize;
        exam.seed = self.seed;
        if let Some(max_heap) = self.max_heap {
            exam.max_heap = max_heap;
        }
        if !self.ending.is_empty() {
            exam.endings.retain(|ending| self.ending.contains(ending));
        }
        exam
    }
}
