//! Runs the guest on a thread of their own, so that they hold up nobody's timing.

use std::net::{Ipv4Addr, SocketAddr};
use std::time::Duration;

use anyhow::Result;
use cpu_time::ThreadTime;
use tokio::sync::oneshot;
use tokio::task::{JoinHandle, LocalSet, spawn_blocking};

use super::link::Tally;
use super::tactics::Guest;

/// A guest who is not ready in this time goes on with whatever they have got.
const LONGEST_PREPARATION: Duration = Duration::from_secs(120);

/// A guest at work. They stop when this is dropped.
pub struct GuestThread {
    stop: oneshot::Sender<()>,
    ended: JoinHandle<Result<(Tally, Duration)>>,
}

impl GuestThread {
    pub const ADDRESS: Ipv4Addr = Ipv4Addr::new(127, 0, 0, 2);

    /// Returns once `prepare` has. The tasks that it has spawned go on.
    pub async fn start(
        server: SocketAddr,
        prepare: impl AsyncFnOnce(&Guest) + Send + 'static,
    ) -> Result<Self> {
        let (stop, stopped) = oneshot::channel();
        let (ready, is_ready) = oneshot::channel();
        let ended = spawn_blocking(move || {
            let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
            Ok(LocalSet::new().block_on(&runtime, async {
                let guest = Guest::new(Self::ADDRESS, server);
                if tokio::time::timeout(LONGEST_PREPARATION, prepare(&guest)).await.is_err() {
                    eprintln!("warning: the guest was not ready in {LONGEST_PREPARATION:?}");
                }
                let began = ThreadTime::now();
                // Neither fails unless the row has, and then it is time to stop.
                let _ = ready.send(());
                let _ = stopped.await;
                (guest.tally(), began.elapsed())
            }))
        });
        is_ready.await?;
        Ok(Self { stop, ended })
    }

    /// Gives all that the guest has got done, and their CPU time since they were ready.
    pub async fn stop(self) -> Result<(Tally, Duration)> {
        drop(self.stop);
        self.ended.await?
    }
}
