//! A server's standard output and its log. Neither can stop the games, or the exit, by blocking.

use std::backtrace::{Backtrace, BacktraceStatus};
use std::io;
use std::time::{Duration, Instant};

use tracing::{Dispatch, Level, dispatcher};
use tracing_subscriber::filter::Targets;
use tracing_subscriber::fmt::MakeWriter;
use tracing_subscriber::prelude::*;

use super::queue::Queue;

/// How many lines of the log wait for a reader. Later ones are lost.
const LOG_LINES: usize = 4096;

/// How many banners wait for a reader.
const BANNERS: usize = 64;

/// How long the start waits for the first banner to be written, and the exit for the last lines.
const WRITE_WAIT: Duration = Duration::from_secs(1);

/// The queues in front of standard output and standard error.
///
/// While it lives, nothing else may write to either stream, since a blocked thread holds its lock.
pub struct Console {
    pub stdout: Queue,
    pub stderr: Queue,
}

impl Console {
    /// Starts the log, into which the message of a panic goes too.
    pub fn open(level: Level, is_json: bool) -> Self {
        // A warning of lost lines bypasses the queue, which may be full, and shows at every level.
        let direct = logger(io::stderr, Level::WARN, is_json);
        let stderr = Queue::new(io::stderr(), LOG_LINES, move |lines| {
            dispatcher::with_default(&direct, || {
                tracing::warn!(lines, "some of the log was lost, since it was not read in time");
            });
        });
        let stdout = Queue::new(io::stdout(), BANNERS, |banners| {
            tracing::warn!(banners, "some output was lost, since it was not read in time");
        });

        let log = stderr.clone();
        logger(move || log.clone(), level, is_json).init();
        queue_panics(stderr.clone());
        Self { stdout, stderr }
    }

    /// Gives what is queued a moment to be written, so that what follows has room and comes after.
    pub fn flush(&self) {
        let deadline = Instant::now() + WRITE_WAIT;
        self.stdout.wait_until_written(deadline);
        self.stderr.wait_until_written(deadline);
    }
}

impl Drop for Console {
    fn drop(&mut self) {
        self.flush();
    }
}

fn logger<W>(writer: W, level: Level, is_json: bool) -> Dispatch
where
    W: for<'a> MakeWriter<'a> + Send + Sync + 'static,
{
    let layer = tracing_subscriber::fmt::layer()
        .with_writer(writer)
        .with_target(false)
        .log_internal_errors(false);
    let layer = if is_json {
        layer.json().flatten_event(true).boxed()
    } else {
        // On Windows this also asks the console to take colour codes, and says whether it will.
        layer.with_ansi(console::colors_enabled_stderr()).boxed()
    };

    // Only our own lines are logged: the WebSocket library would log whole frames, tokens and all.
    let filter = Targets::new().with_target("nimatron", level);
    tracing_subscriber::registry().with(layer.with_filter(filter)).into()
}

/// Replaces the usual hook, which would have the thread that panics wait for standard error.
fn queue_panics(stderr: Queue) {
    std::panic::set_hook(Box::new(move |panic| {
        let thread = std::thread::current();
        stderr.push(&format!("thread '{}' {panic}\n", thread.name().unwrap_or("<unnamed>")));

        let backtrace = Backtrace::capture();
        if backtrace.status() == BacktraceStatus::Captured {
            stderr.push(&backtrace.to_string());
        }
    }));
}
