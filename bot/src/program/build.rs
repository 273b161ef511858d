//! Runs the step that comes before a handed-in program, such as its compiler.

use std::path::MAIN_SEPARATOR;
use std::time::Duration;

use nimatron_protocol::printable;
use tokio::io::{AsyncRead, AsyncReadExt};
use tokio::time::timeout;

use super::fault::Fault;
use super::group::{Pipes, ProcessGroup};
use super::problem::Problem;
use super::workspace::Workspace;

/// This much on either stream is a flood.
const FLOOD_BYTES: u64 = 4 << 20;

/// A compiler's first messages matter most.
const KEPT_LINES: usize = 30;
const KEPT_CHARS: usize = 300;

/// Runs a command to its end, which must be a success.
pub(crate) async fn build(
    command: &[String],
    workspace: &Workspace,
    limit: Duration,
) -> Result<(), Problem> {
    let (mut group, pipes) = ProcessGroup::spawn(workspace.command(command))
        .map_err(|error| Problem::of(format!("The build {}.", Fault::Start(error.to_string()))))?;
    let Pipes { stdin, stdout, stderr } = pipes;
    drop(stdin);

    let mut errors = Vec::new();
    let mut notes = Vec::new();
    let end = async { Ok(group.wait().await) };
    let run = async { tokio::try_join!(end, read(stderr, &mut errors), read(stdout, &mut notes)) };

    let cause = match timeout(limit, run).await {
        Ok(Ok((Some(status), ..))) if status.success() => return Ok(()),
        Ok(Ok((Some(status), ..))) => match workspace.fault_of(status) {
            Fault::Ended(status) => format!("failed ({status})"),
            fault => fault.to_string(),
        },
        Ok(Ok((None, ..))) => "failed".into(),
        Ok(Err(Flood)) => format!("flooded its output with {} MiB", FLOOD_BYTES >> 20),
        Err(_) => format!("did not end in {limit:.1?}"),
    };
    // The folder that the copy is in would mean nothing to a student.
    let scratch = format!("{}{MAIN_SEPARATOR}", workspace.scratch.path().display());
    let output = String::from_utf8_lossy(&[errors, notes].concat()).replace(&scratch, "");
    Err(Problem::new(format!("The build {cause}."), first_lines(&output)))
}

struct Flood;

async fn read(pipe: impl AsyncRead + Unpin, bytes: &mut Vec<u8>) -> Result<(), Flood> {
    let mut pipe = pipe.take(FLOOD_BYTES);
    // A pipe that cannot be read has no more to tell.
    let _ = pipe.read_to_end(bytes).await;
    if pipe.limit() == 0 { Err(Flood) } else { Ok(()) }
}

fn first_lines(output: &str) -> Vec<String> {
    let lines = output.lines().filter(|line| !line.trim().is_empty()).take(KEPT_LINES);
    lines.map(|line| format!("{:.KEPT_CHARS$}", printable(line))).collect()
}
