//! The thread that owns the store, and commits one batch at a time.

use std::sync::Arc;
use std::sync::mpsc::{self, TryRecvError};
use std::time::{Duration, Instant};

use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel};
use tokio::sync::oneshot;

use super::{Metrics, panics};
use crate::model::{GameEvent, JobResult, Record};
use crate::store::{Store, StoreError};

/// The driver's end of the thread.
pub(super) struct Writer {
    /// The thread ends when this is dropped.
    work: Arc<mpsc::Sender<Work>>,
    /// For each batch that is on disk, the results of its jobs.
    commits: UnboundedReceiver<Vec<JobResult>>,
    /// How the thread ended, once the store is closed and the folder's lock is free.
    ended: oneshot::Receiver<Result<(), StoreError>>,
}

enum Work {
    Commit(Vec<Record>),
    /// A reader has left a review, which is saved when there is no batch to commit.
    Wake,
}

struct WriterThread {
    store: Store,
    /// Added to every commit, as by a slow disk.
    delay: Duration,
    metrics: Arc<Metrics>,
    commits: UnboundedSender<Vec<JobResult>>,
}

impl Writer {
    pub fn start(store: Store, delay: Duration, metrics: Arc<Metrics>) -> Self {
        let (work_sender, work) = mpsc::channel();
        let (commit_sender, commits) = unbounded_channel();
        let (end_sender, ended) = oneshot::channel();

        let work_sender = Arc::new(work_sender);
        let waker = Arc::downgrade(&work_sender);
        store.on_unsaved_review(move || {
            if let Some(sender) = waker.upgrade() {
                let _ = sender.send(Work::Wake);
            }
        });

        let thread = WriterThread { store, delay, metrics, commits: commit_sender };
        std::thread::spawn(move || {
            let outcome = panics::catch("store", || thread.run(&work)).flatten();
            let _ = end_sender.send(outcome);
        });
        Self { work: work_sender, commits, ended }
    }

    /// Starts a commit. If the thread has failed, [`Writer::committed`] says so.
    pub fn commit(&self, records: Vec<Record>) {
        let _ = self.work.send(Work::Commit(records));
    }

    /// Waits until a batch is on disk. `None` means that the thread has failed instead, and
    /// [`Writer::close`] says why.
    pub async fn committed(&mut self) -> Option<Vec<JobResult>> {
        self.commits.recv().await
    }

    /// Ends the thread, and waits until it has let go of the store.
    pub async fn close(self) -> Result<(), StoreError> {
        drop(self.work);
        self.ended.await.expect("the thread catches its panics, and always says how it ended")
    }
}

impl WriterThread {
    /// After a failure the store's files are left just as they are.
    fn run(mut self, work: &mpsc::Receiver<Work>) -> Result<(), StoreError> {
        loop {
            let next = if self.store.has_unsaved_reviews() {
                work.try_recv()
            } else {
                work.recv().map_err(TryRecvError::from)
            };
            match next {
                Ok(Work::Commit(records)) => self.commit(records)?,
                Ok(Work::Wake) => {}
                Err(TryRecvError::Empty) => {
                    self.store.commit(Vec::new())?;
                }
                Err(TryRecvError::Disconnected) => return self.store.close(),
            }
        }
    }

    fn commit(&mut self, records: Vec<Record>) -> Result<(), StoreError> {
        let moves = records.iter().filter(|record| is_move(record)).count();
        let started = Instant::now();
        let results = self.store.commit(records)?;
        std::thread::sleep(self.delay);

        self.metrics.commit_seconds.observe(started.elapsed().as_secs_f64());
        self.metrics.moves.inc_by(moves as u64);
        let _ = self.commits.send(results);
        Ok(())
    }
}

fn is_move(record: &Record) -> bool {
    matches!(record, Record::GameEvent { event: GameEvent::Moved { .. }, .. })
}
