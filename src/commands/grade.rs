//! `nimatron grade`.

use std::io::{self, Write};
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Result, bail};
use nimatron_bot::Program;
use nimatron_bot::grade::{Counterexample, Exam, Grade, Paper, grade};
use nimatron_client::words::counted;
use nimatron_engine::{Ending, Game, MAX_NUMBER, Position};
use serde_json::json;

use crate::output::{print_lines, progress_bar};
use crate::programs::{Patience, parse_variants, stop_requested};

const LISTED_MOVES: usize = 3;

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
    #[arg(long, value_name = "N", default_value = "300", value_parser = clap::value_parser!(u32).range(..=100_000))]
    large: u32,

    /// The most stones in a heap of those [default: 2^53 - 1]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=MAX_NUMBER))]
    max_heap: Option<u64>,

    /// The same seed draws the same positions
    #[arg(long, value_name = "N", default_value = "1")]
    seed: u64,

    /// Try this position alone, and show the program's standard error
    #[arg(long, value_name = "JSON", value_parser = parse_paper, conflicts_with_all = ["variant", "ending", "large", "max_heap", "seed"])]
    position: Option<Paper>,

    #[command(flatten)]
    patience: Patience,

    /// Print the grade as JSON
    #[arg(long)]
    json: bool,

    /// The program, with its arguments
    #[arg(last = true, required = true)]
    command: Vec<String>,
}

fn parse_paper(text: &str) -> Result<Paper> {
    Ok(Paper::single(Position::read(&serde_json::from_str(text)?)?)?)
}

pub async fn run(args: Args) -> Result<ExitCode> {
    let stop = stop_requested()?;
    let mut program = args.patience.program(args.command);
    program.echoes = args.position.is_some();
    let mut exam = Exam::default();
    (exam.variants, exam.large, exam.seed) =
        (args.variant.concat(), args.large as usize, args.seed);
    exam.max_heap = args.max_heap.unwrap_or(exam.max_heap);
    exam.endings.retain(|ending| args.ending.is_empty() || args.ending.contains(ending));
    let paper = args.position.map_or_else(|| exam.paper(), Ok)?;

    let bar = (!program.echoes).then(|| progress_bar(paper.size(), "positions"));
    let advance = move || bar.iter().for_each(|bar| bar.inc(1));
    let grade = tokio::select! {
        grade = grade(&program, &paper, advance) => grade?,
        () = stop => bail!("stopped before the grading was done"),
    };
    let repeat = grade.counterexample.as_ref().map(|wrong| repeat(&program, &wrong.position));
    let printed = if args.json {
        let mut report = json!(grade);
        if let Some(repeat) = repeat {
            report["counterexample"]["repeat"] = repeat.into();
        }
        writeln!(io::stdout(), "{report}")
    } else {
        print_lines(summary(&grade).into_iter().chain(repeat.map(|it| format!("Repeat it: {it}"))))
    };
    // A reader that has gone must not turn a failing grade into a pass.
    if !grade.perfect {
        return Ok(ExitCode::FAILURE);
    }
    Ok(printed.map(|()| ExitCode::SUCCESS)?)
}

fn repeat(program: &Program, position: &Position) -> String {
    let timeout = if program.timeout == Program::new(Vec::new()).timeout {
        String::new()
    } else {
        format!(" --timeout {}ms", program.timeout.as_millis())
    };
    format!("nimatron grade{timeout} --position '{}' -- {}", json!(position), program.quoted())
}

fn summary(grade: &Grade) -> Vec<String> {
    let Grade { accuracy, .. } = grade;
    let verdict = if grade.perfect { "Perfect" } else { "Not perfect" };
    let [median, slowest] =
        [grade.median_move_us, grade.slowest_move_us].map(Duration::from_micros);
    let mut lines = vec![
        format!("{verdict}, on {}.", counted(grade.positions, "position")),
        format!("Won positions kept: {} of {} ({accuracy})", accuracy.kept, accuracy.chances),
        format!("Time a move: {median:.1?} as a rule, {slowest:.1?} at most"),
    ];
    if grade.failures > 0 {
        lines.push(format!("No legal move: {}", counted(grade.failures, "position")));
    }
    if grade.untried > 0 {
        lines.push(format!("Stopped early, with {} untried.", counted(grade.untried, "position")));
    }
    for habit in &grade.habits {
        lines.extend([String::new(), format!("A usual mistake: {habit}")]);
    }
    lines.extend(grade.counterexample.iter().flat_map(account));
    lines
}

fn account(wrong: &Counterexample) -> Vec<String> {
    let named = Game::new(wrong.position.clone())
        .map(|game| format!("{}, where {}", game.title(), game.goal_text()))
        .unwrap_or_default();
    let listed = wrong.winning_moves.iter().take(LISTED_MOVES);
    let right: Vec<String> = listed.map(|played| format!("{} ({played})", json!(played))).collect();
    let mut details = vec![json!(wrong.position).to_string(), wrong.problem.clone()];
    details.extend(wrong.stderr.iter().map(|line| format!("stderr: {line}")));
    if right.is_empty() {
        details.push("Right: any legal move, since the position is lost.".into());
    } else {
        details.extend([format!("Right: {}.", right.join(" or ")), "Why:".into()]);
        details.extend(wrong.reasons.iter().map(|reason| format!("  {reason}")));
    }
    let head = [String::new(), format!("The smallest failure: {named}.")];
    let details = details.into_iter().map(|line| format!("  {line}"));
    head.into_iter().chain(details).chain([String::new()]).collect()
}
