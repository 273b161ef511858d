//! What the commands that run other people's programs share.

use std::io;
use std::time::Duration;

use nimatron_bot::{PlayError, Program};
use nimatron_engine::Board;

use crate::signals;

const LONGEST: Duration = Duration::from_secs(24 * 60 * 60);

#[derive(clap::Args)]
pub struct Patience {
    /// The longest that a program may take over a move, such as 500ms or 1m
    #[arg(long, value_name = "TIME", default_value = "10s", value_parser = parse_timeout)]
    pub timeout: Duration,
}

impl Patience {
    pub fn program(&self, command: Vec<String>) -> Program {
        let mut program = Program::new(command);
        program.timeout = self.timeout;
        program
    }
}

/// A bare number is seconds.
fn parse_timeout(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    (seconds.or_else(|| humantime::parse_duration(text).ok()))
        .filter(|time| (Duration::from_millis(1)..=LONGEST).contains(time))
        .ok_or("give a time from 1ms to 24h, such as 500ms or 10s")
}

/// Reads a variant's name in any letter case.
pub fn parse_variant(text: &str) -> Result<String, String> {
    let name = text.trim().to_lowercase();
    let is_known = Board::VARIANTS.contains(&name.as_str());
    is_known.then_some(name).ok_or_else(|| format!("use {}", Board::VARIANTS.join(", ")))
}

/// Unwraps a client's error, by which the exit status is chosen.
pub fn explain(error: PlayError) -> anyhow::Error {
    match error {
        PlayError::Client(error) => error.into(),
        other => other.into(),
    }
}

/// Reads names with commas between them, or `all`.
pub fn parse_variants(text: &str) -> Result<Vec<String>, String> {
    if text.trim().eq_ignore_ascii_case("all") {
        return Ok(Board::VARIANTS.iter().map(|&name| name.into()).collect());
    }
    text.split(',').map(|name| parse_variant(name).map_err(|why| why + " or all")).collect()
}

/// Completes on Ctrl-C or SIGTERM, and also when our terminal is closed: programs run in groups of
/// their own, which would not hear of that. Under `nohup` there is no terminal.
pub fn stop_requested() -> io::Result<impl Future<Output = ()>> {
    let stop = signals::stop_requested()?;
    #[cfg(unix)]
    let stop = {
        use std::io::IsTerminal;
        use tokio::signal::unix::{SignalKind, signal};
        let mut hangup =
            io::stderr().is_terminal().then(|| signal(SignalKind::hangup())).transpose()?;
        async move {
            tokio::select! {
                () = stop => {}
                Some(()) = async { hangup.as_mut()?.recv().await } => {}
            }
        }
    };
    Ok(stop)
}
