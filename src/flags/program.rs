//! The flags of each command that runs other people's programs.

use std::str::FromStr;
use std::time::Duration;

use nimatron_bot::{Program, Shell};

const SHORTEST: Duration = Duration::from_millis(1);
const LONGEST: Duration = Duration::from_secs(24 * 60 * 60);

/// The time limit on a program's move.
#[derive(clap::Args)]
pub struct Timeout {
    /// The longest that a program may take over a move, such as 500ms or 1m
    #[arg(long, value_name = "TIME", default_value = "10s", value_parser = parse_timeout)]
    pub timeout: Duration,
}

impl Timeout {
    /// The program that a command starts, with this limit on its moves.
    pub fn program(&self, command: Vec<String>) -> Program {
        let mut program = Program::new(command);
        program.timeout = self.timeout;
        program
    }
}

/// Reads a time with its unit, or a bare number of seconds.
pub fn parse_timeout(text: &str) -> Result<Duration, &'static str> {
    let time = match text.parse() {
        Ok(seconds) => Duration::try_from_secs_f64(seconds).ok(),
        Err(_) => humantime::parse_duration(text).ok(),
    };
    time.filter(|time| (SHORTEST..=LONGEST).contains(time))
        .ok_or("give a time from 1ms to 24h, such as 500ms or 10s")
}

/// A command in one argument, split into words as the system's shell would. No shell runs it.
#[derive(Clone)]
pub struct CommandLine(pub Vec<String>);

impl FromStr for CommandLine {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let words = Shell::NATIVE.split(text).ok_or("a quote is left open")?;
        if words.is_empty() { Err("it is empty") } else { Ok(Self(words)) }
    }
}
