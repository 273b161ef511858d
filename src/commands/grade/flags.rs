//! The flags of `nimatron grade`.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, bail};
use nimatron_bot::grade::{Category, Exam, Marking, Paper};
use nimatron_client::Error;
use nimatron_engine::{Ending, MAX_NUMBER, Position};

use crate::flags::{self, parse_timeout, parse_variants};

/// The time limit on a submission, for each variant.
const USUAL_TIME_LIMIT: Duration = Duration::from_secs(60);

#[derive(clap::Args)]
#[command(after_help = "\
The exit status is 0 only if the program is perfect; with --each, once all are marked. For what a
program reads and writes, see docs/bots.md, and for marking a course, docs/courses.md.

Examples:
  nimatron grade -- python3 mybot.py
  nimatron grade --variant nim,wythoff --ending normal -- node mybot.js
  nimatron grade --max-heap 1000 --json -- ./mybot > grade.json
  nimatron grade --each handed-in --csv --output grades.csv --feedback feedback")]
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
        conflicts_with_all = ["variant", "ending", "large", "max_heap", "seed", "weights", "each"]
    )]
    pub position: Option<Paper>,

    /// What the parts of the score count for [default: legal=10,normal=30,misere=15,misere_endgame=25,large=20, and 50 for each other variant]
    #[arg(long, value_name = "NAME=N,…", value_delimiter = ',', value_parser = parse_weight)]
    weights: Vec<(Category, u32)>,

    #[command(flatten)]
    pub timeout: flags::Timeout,

    /// Give a slow program only a sample of the positions, which takes about this long [default: no limit; with --each, 1m a variant]
    #[arg(long, value_name = "TIME", value_parser = parse_timeout)]
    time_limit: Option<Duration>,

    #[command(flatten)]
    pub export: flags::Export,

    /// Also write a JUnit XML report, with a test for each part of the score
    #[arg(long, value_name = "FILE")]
    pub junit: Option<PathBuf>,

    /// Also write Gradescope's results.json
    #[arg(long, value_name = "FILE", conflicts_with = "each")]
    pub gradescope: Option<PathBuf>,

    /// The program, with its arguments
    #[arg(last = true, required_unless_present = "each")]
    #[arg(conflicts_with_all = ["each", "run", "build", "roster", "jobs", "memory", "allow_read"])]
    pub command: Vec<String>,

    #[command(flatten)]
    pub submissions: flags::Submissions,

    /// Write a page of feedback for each student into this folder
    #[arg(long, value_name = "DIR", requires = "each", conflicts_with = "command")]
    pub feedback: Option<PathBuf>,
}

fn parse_paper(text: &str) -> Result<Paper> {
    let position = Position::read(&serde_json::from_str(text)?)?;
    Ok(Paper::single(position)?)
}

fn parse_weight(text: &str) -> Result<(Category, u32), String> {
    let example = || "give a name and a whole number, as in misere_endgame=40".to_owned();
    let (name, weight) = text.split_once('=').ok_or_else(example)?;
    Ok((name.parse()?, weight.trim().parse().map_err(|_| example())?))
}

impl Args {
    pub fn paper(&self) -> Result<Paper> {
        match &self.position {
            Some(paper) => Ok(paper.clone()),
            None => Ok(self.exam().paper()?),
        }
    }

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

    pub fn marking(&self, paper: &Paper) -> Result<Marking> {
        let categories = paper.categories();
        let mut marking = Marking::default();
        for &(category, weight) in &self.weights {
            if weight > 0 && !categories.contains(&category) {
                bail!(Error::Setup(format!(
                    "`{category}` has a weight but no positions; see --variant, --ending and --max-heap"
                )));
            }
            marking.weights.set(category, weight);
        }
        if categories.iter().all(|&category| marking.weights.of(category) == 0) {
            bail!(Error::Setup("some part of the score needs a weight above 0".into()));
        }

        marking.time_limit = self.time_limit;
        if self.submissions.each.is_some() {
            let variants = self.variant.concat().len() as u32;
            marking.time_limit.get_or_insert(USUAL_TIME_LIMIT * variants);
        }
        Ok(marking)
    }

    /// The files that are to be written, beside the pages of feedback.
    pub fn files(&self) -> Vec<&Path> {
        let files = [self.export.file(), self.junit.as_deref(), self.gradescope.as_deref()];
        files.into_iter().flatten().collect()
    }
}
