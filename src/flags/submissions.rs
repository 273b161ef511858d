//! The flags of each command that takes a folder of handed-in programs.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::thread;
use std::time::Duration;

use anyhow::Result;
use nimatron_bot::course::{Recipe, Settings};

use super::program::{CommandLine, parse_timeout};
use crate::home;

/// A folder of submissions, and how to run them.
#[derive(clap::Args)]
#[command(next_help_heading = "A folder of submissions")]
pub struct Submissions {
    /// Take each file or folder in DIR as a student's program; see docs/courses.md
    #[arg(long, value_name = "DIR")]
    pub each: Option<PathBuf>,

    /// The command that runs one, with {} for its path [default: by its language]
    #[arg(long, value_name = "COMMAND", requires = "each", value_parser = parse_command)]
    run: Option<CommandLine>,

    /// A command that runs once before that, on a copy of the submission
    #[arg(long, value_name = "COMMAND", requires = "run", value_parser = parse_command)]
    build: Option<CommandLine>,

    /// The longest that a build may take
    #[arg(long, value_name = "TIME", default_value = "30s", value_parser = parse_timeout)]
    #[arg(requires = "each")]
    build_timeout: Duration,

    /// A list of the students, so that those who handed in nothing get a row too
    #[arg(long, value_name = "FILE", requires = "each")]
    pub roster: Option<PathBuf>,

    /// How many submissions may be at work at a time [default: the number of cores]
    #[arg(long, value_name = "N", requires = "each")]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=256))]
    jobs: Option<u16>,

    /// The most memory for one submission, in MiB
    #[arg(long, value_name = "MIB", default_value = "1024", requires = "each")]
    #[arg(value_parser = clap::value_parser!(u32).range(16..), conflicts_with = "no_sandbox")]
    memory: u32,

    /// Let the submissions read this file or folder too; it may be repeated
    #[arg(long, value_name = "PATH", requires = "each", value_parser = parse_existing)]
    allow_read: Vec<PathBuf>,

    /// Run the submissions with all of your own rights
    #[arg(long)]
    no_sandbox: bool,
}

fn parse_command(text: &str) -> Result<CommandLine, &'static str> {
    let command: CommandLine = text.parse()?;
    if command.0.iter().any(|word| ["&&", "||", "|", ">", "<"].contains(&word.as_str())) {
        return Err(r#"no shell reads it; for one, write sh -c '… "$0" …' {}"#);
    }
    Ok(command)
}

fn parse_existing(text: &str) -> std::io::Result<PathBuf> {
    PathBuf::from(text).canonicalize()
}

impl Submissions {
    pub fn jobs(&self) -> NonZeroUsize {
        let chosen = self.jobs.and_then(|jobs| NonZeroUsize::new(jobs.into()));
        chosen.or(thread::available_parallelism().ok()).unwrap_or(NonZeroUsize::MIN)
    }

    /// Whether there are commands, and none of them is told where the submission is.
    pub fn lacks_placeholder(&self) -> bool {
        let mut words = self.run.iter().chain(&self.build).flat_map(|command| &command.0);
        self.run.is_some() && !words.any(|word| word.contains("{}"))
    }

    /// The settings, with this limit on a move. No submission can read the `private` paths.
    pub fn settings(&self, timeout: Duration, mut private: Vec<PathBuf>) -> Result<Settings> {
        private.extend(self.each.clone());
        private.push(home::folder()?);
        let sandbox = nimatron_sandbox::Settings {
            shared: self.allow_read.clone(),
            private,
            memory_bytes: u64::from(self.memory) << 20,
        };

        let build = self.build.clone().map(|build| build.0);
        Ok(Settings {
            recipe: self.run.clone().map(|run| Recipe::new(build, run.0)),
            sandbox: (!self.no_sandbox).then_some(sandbox),
            build_timeout: self.build_timeout,
            timeout,
            cores: self.jobs(),
        })
    }
}
