//! The `nimatron` program, as a library so that the Python package can carry it too.
//!
//! Each of the `commands` reads its flags and wires the other libraries together.

mod chosen_game;
mod commands;
mod flags;
mod home;
mod input;
mod kept_games;
mod network;
mod output;
mod signals;
mod submissions;
mod terminal;

use std::ffi::OsString;
use std::process::ExitCode;

use nimatron_bot::PlayError;
use nimatron_client::Error;
use nimatron_protocol::ErrorCode;

/// The exit status for wrong flags, which clap gives too.
const WRONG_USAGE: u8 = 2;

/// On Windows, two threads wait for the output of each running bot. Tokio's usual 512 would be too
/// few for a large arena.
const MOST_BLOCKING_THREADS: usize = 8192;

/// Runs the program with these arguments, the first of which is its name.
///
/// It takes over the process's signals and its terminal, and may end the process. Call it once,
/// before any thread is started.
pub fn run(args: Vec<OsString>) -> ExitCode {
    if let Some(status) = nimatron_sandbox::run_helper(&args) {
        return status;
    }
    let mut runtime = tokio::runtime::Builder::new_multi_thread();
    runtime.enable_all().max_blocking_threads(MOST_BLOCKING_THREADS);
    runtime.build().expect("the system has threads").block_on(run_command(args))
}

async fn run_command(args: Vec<OsString>) -> ExitCode {
    match commands::run(args).await {
        Ok(status) => status,
        Err(error) if output::is_broken_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            output::report(&error);
            if is_wrong_usage(&error) { ExitCode::from(WRONG_USAGE) } else { ExitCode::FAILURE }
        }
    }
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
