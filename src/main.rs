//! The `nimatron` program. Each of the `commands` reads its flags and wires the libraries together.

mod commands;
mod flags;
mod home;
mod input;
mod network;
mod output;
mod setup;
mod signals;
mod terminal;

use std::io::{self, Write};
use std::process::ExitCode;

use nimatron_bot::PlayError;
use nimatron_client::Error;
use nimatron_protocol::ErrorCode;

/// The exit status for wrong flags, which clap gives too.
const WRONG_USAGE: u8 = 2;

#[tokio::main]
async fn main() -> ExitCode {
    match commands::run().await {
        Ok(status) => status,
        Err(error) if is_broken_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            // There is nowhere left to report that standard error is closed.
            let _ = io::stderr().write_all(output::error_line(&error).as_bytes());
            if is_wrong_usage(&error) { ExitCode::from(WRONG_USAGE) } else { ExitCode::FAILURE }
        }
    }
}

/// Whether the reader of our output has gone, as in `nimatron history | head`.
fn is_broken_pipe(error: &anyhow::Error) -> bool {
    error
        .chain()
        .filter_map(|cause| cause.downcast_ref::<io::Error>())
        .any(|cause| cause.kind() == io::ErrorKind::BrokenPipe)
}

/// Whether the flags were at fault. Some of them can be judged only by the server.
fn is_wrong_usage(error: &anyhow::Error) -> bool {
    let client_error = match error.downcast_ref() {
        Some(PlayError::Client(error)) => Some(error),
        _ => error.downcast_ref(),
    };
    match client_error {
        Some(Error::Setup(_)) => true,
        Some(Error::Refused(refusal)) => {
            matches!(
                refusal.code,
                ErrorCode::BadPosition | ErrorCode::BadName | ErrorCode::BadMessage
            )
        }
        _ => false,
    }
}
