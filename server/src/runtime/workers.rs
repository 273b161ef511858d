//! Does the hub's jobs without holding it up.
//!
//! A search that a tiny budget settles is done on the spot. Every other job goes to one of four
//! threads, so that no quick kind of work waits behind a slow one. On each thread, the clients'
//! addresses take turns. The queues are bounded by what feeds them: a game or a connection has one
//! job out at a time.

use std::net::IpAddr;
use std::sync::mpsc;

use nimatron_engine::Budget;
use tokio::sync::mpsc::UnboundedSender;

use super::fair_queue::FairQueue;
use super::{jobs, panics};
use crate::model::{Job, JobResult, Search, Task};
use crate::store::{Reader, Store, StoreError};

const ON_THE_SPOT_STEPS: u64 = 20_000;

/// What a worker does with a job. Outside tests it is [`jobs::run`].
pub(crate) type RunJob = fn(Job, &Reader, &mut Budget) -> JobResult;

/// Where results go. An error is the last that a worker sends: it has panicked.
pub(super) type Results = UnboundedSender<Result<JobResult, StoreError>>;

/// The threads end when this is dropped.
pub(super) struct Workers {
    results: Results,
    ai: mpsc::Sender<Job>,
    coach: mpsc::Sender<Job>,
    replay: mpsc::Sender<Job>,
    look_up: mpsc::Sender<Job>,
}

struct Worker {
    reader: Reader,
    search_steps: u64,
    run_job: RunJob,
    results: Results,
}

impl Workers {
    pub fn start(
        store: &Store,
        search_steps: u64,
        run_job: RunJob,
        results: Results,
    ) -> Result<Self, StoreError> {
        let start = |name| -> Result<_, StoreError> {
            let reader = store.open_reader()?;
            let worker = Worker { reader, search_steps, run_job, results: results.clone() };
            Ok(worker.spawn(name))
        };
        Ok(Self {
            ai: start("AI")?,
            coach: start("coach")?,
            replay: start("replay")?,
            look_up: start("look-up")?,
            results,
        })
    }

    /// A send here fails only if the server is already stopping, so neither is checked.
    pub fn submit(&self, job: Job) {
        if let Some(result) = on_the_spot(&job) {
            let _ = self.results.send(Ok(result));
            return;
        }
        let thread = match job.task {
            Task::Search(Search::AiMove(_)) => &self.ai,
            Task::Search(_) => &self.coach,
            Task::Moves(_) | Task::Review(_) => &self.replay,
            _ => &self.look_up,
        };
        let _ = thread.send(job);
    }
}

fn on_the_spot(job: &Job) -> Option<JobResult> {
    let Task::Search(search) = &job.task else { return None };
    let mut budget = Budget::new(ON_THE_SPOT_STEPS);
    let output = jobs::search(search, &mut budget);
    (!budget.ran_out()).then_some(JobResult { ticket: job.ticket, output })
}

impl Worker {
    fn spawn(self, name: &'static str) -> mpsc::Sender<Job> {
        let (sender, incoming) = mpsc::channel();
        std::thread::spawn(move || {
            if let Err(error) = panics::catch(name, || self.work(&incoming)) {
                let _ = self.results.send(Err(error));
            }
        });
        sender
    }

    /// Does jobs until the server stops.
    fn work(&self, incoming: &mpsc::Receiver<Job>) {
        let mut queue = FairQueue::new();
        while let Some(job) = next_job(&mut queue, incoming)
            && !self.results.is_closed()
        {
            let result = (self.run_job)(job, &self.reader, &mut Budget::new(self.search_steps));
            let _ = self.results.send(Ok(result));
        }
    }
}

/// Queues all the jobs that have come, waiting for one if need be, and takes the next in turn.
fn next_job(
    queue: &mut FairQueue<Option<IpAddr>, Job>,
    incoming: &mpsc::Receiver<Job>,
) -> Option<Job> {
    if queue.is_empty() {
        let job = incoming.recv().ok()?;
        queue.push(job.owner, job);
    }
    for job in incoming.try_iter() {
        queue.push(job.owner, job);
    }
    queue.pop()
}
