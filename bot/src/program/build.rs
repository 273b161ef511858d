//! Runs the step that comes before a handed-in program, such as its compiler.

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
        .map_err(|error| Fault::Start(error.to_string()).problem("The build", Vec::new()))?;
    let Pipes { stdin, stdout, stderr } = pipes;
    drop(stdin);

    let mut errors = Vec::new();
    let mut notes = Vec::new();
    let run = async {
        let end = async { Ok(group.wait().await) };
        let (status, (), ()) =
            tokio::try_join!(end, read(stderr, &mut errors), read(stdout, &mut notes))?;
        Ok(status)
    };
    let outcome = timeout(limit, run).await;

    let bytes = [errors, notes].concat();
    let text = workspace.shorten(&String::from_utf8_lossy(&bytes));
    let output = first_lines(&text);

    let cause = match outcome {
        Ok(Ok(Some(status))) if status.success() => return Ok(()),
        Ok(Ok(Some(status))) => match workspace.fault_of(status) {
            Fault::Ended(status) => format!("failed ({status})"),
            fault => return Err(fault.problem("The build", output)),
        },
        Ok(Ok(None)) => "failed".into(),
        Ok(Err(Flood)) => format!("flooded its output with {} MiB", FLOOD_BYTES >> 20),
        Err(_elapsed) => format!("did not end in {limit:.1?}"),
    };
    Err(Problem::new(format!("The build {cause}."), output))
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
