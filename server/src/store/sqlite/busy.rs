//! Waits for another program, such as a backup tool or the `sqlite3` shell, to unlock the store.

use std::path::Path;
use std::time::{Duration, Instant};

use crate::store::error::RawError;

/// How long SQLite itself waits in one attempt.
pub(super) const ATTEMPT: Duration = Duration::from_secs(1);

/// How long a server waits if it is starting or stopping.
const TIMEOUT: Duration = Duration::from_secs(5);

/// SQLite gives up some attempts at once, so there is a pause before the next.
const PAUSE: Duration = Duration::from_millis(10);

/// Repeats an attempt while the store is locked: for a few seconds, and then while `keeps_waiting`.
pub(super) fn retry<T>(
    path: &Path,
    keeps_waiting: impl Fn() -> bool,
    mut attempt: impl FnMut() -> Result<T, RawError>,
) -> Result<T, RawError> {
    let began = Instant::now();
    let store = path.display();
    let mut has_warned = false;
    loop {
        match attempt() {
            Err(error) if error.is_busy() && (began.elapsed() < TIMEOUT || keeps_waiting()) => {}
            outcome => {
                if has_warned && outcome.is_ok() {
                    tracing::info!(%store, "the store is free again");
                }
                return outcome;
            }
        }
        if !has_warned && began.elapsed() >= ATTEMPT {
            tracing::warn!(%store, "another program has locked the store; waiting for it to let go");
            has_warned = true;
        }
        std::thread::sleep(PAUSE);
    }
}
