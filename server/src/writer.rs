//! The thread that owns the store, and commits one batch at a time.

use std::sync::Arc;
use std::time::{Duration, Instant};

use tokio::sync::mpsc;

use crate::metrics::Metrics;
use crate::questions::Answer;
use crate::store::{Record, Store, StoreError};
use crate::table::Event;

pub(crate) struct Writer {
    batches: std::sync::mpsc::Sender<Vec<Record>>,
    /// One result for each batch.
    pub committed: mpsc::UnboundedReceiver<Result<Vec<Answer>, StoreError>>,
}

impl Writer {
    pub fn start(mut store: Store, delay: Duration, metrics: Arc<Metrics>) -> Self {
        let (batches, queue) = std::sync::mpsc::channel::<Vec<Record>>();
        let (done, committed) = mpsc::unbounded_channel();
        let is_move =
            |record: &&Record| matches!(record, Record::Event { event: Event::Moved { .. }, .. });
        std::thread::spawn(move || {
            for records in queue {
                let (moves, started) = (records.iter().filter(is_move).count(), Instant::now());
                let saved = store.commit(records);
                std::thread::sleep(delay);
                let failed = saved.is_err();
                if !failed {
                    metrics.commit_seconds.observe(started.elapsed().as_secs_f64());
                    metrics.moves.inc_by(moves as u64);
                }
                // After a failure the files are left just as they are.
                if done.send(saved).is_err() || failed {
                    return;
                }
            }
            drop(done.send(store.close().map(|()| Vec::new())));
        });
        Self { batches, committed }
    }

    pub fn commit(&self, records: Vec<Record>) {
        self.batches.send(records).expect("the store's thread outlives the driver");
    }

    /// Returns once the store is closed and the folder's lock is free.
    pub async fn close(mut self) -> Result<(), StoreError> {
        drop(self.batches);
        self.committed.recv().await.transpose().map(drop)
    }
}
