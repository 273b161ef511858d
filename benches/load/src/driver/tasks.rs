//! Ways to run many players at once.

use anyhow::Result;
use futures::{StreamExt, TryStreamExt, stream};
use tokio::task::JoinSet;

/// How many connections are being opened at one time.
pub const SET_UP_AT_ONCE: usize = 64;

/// Sets up many of something, a few at a time.
pub async fn set_up_many<T>(count: usize, set_up: impl AsyncFn() -> Result<T>) -> Result<Vec<T>> {
    stream::iter(0..count).map(|_| set_up()).buffer_unordered(SET_UP_AT_ONCE).try_collect().await
}

/// Runs each future as a task, and stops at the first failure.
pub async fn run_all<T: Send + 'static>(
    futures: impl IntoIterator<Item = impl Future<Output = Result<T>> + Send + 'static>,
) -> Result<Vec<T>> {
    let mut tasks = JoinSet::from_iter(futures);
    let mut results = Vec::new();
    while let Some(result) = tasks.join_next().await {
        results.push(result??);
    }
    Ok(results)
}

/// Keeps the driver from sleeping. On loopback a sender pays for waking its reader, which no
/// server does for clients on other machines, and the slower subject would pay more often.
pub async fn without_sleeping<T>(work: impl Future<Output = T>) -> T {
    let spin = async {
        loop {
            tokio::task::yield_now().await;
        }
    };
    tokio::select! {
        done = work => done,
        never = spin => never,
    }
}
