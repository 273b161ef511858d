//! Does the hub's jobs without holding it up.
//!
//! A search that a tiny budget settles is done on the spot. Every other job goes to one of four
//! threads, so that no quick kind of work waits behind a slow one. On each thread, the clients'
//! addresses take turns.

use std::net::IpAddr;
use std::sync::mpsc;

use nimatron_engine::Budget;
use nimatron_protocol::Refusal;
use tokio::sync::mpsc::UnboundedSender;

use super::fair_queue::FairQueue;
use super::{jobs, panics};
use crate::model::{Job, JobOutput, JobResult, Search, Task};
use crate::store::{Reader, Store, StoreError};

const ON_THE_SPOT_STEPS: u64 = 20_000;

/// The functions that do the work. A test can put in others, which fail.
#[derive(Clone, Copy)]
pub(crate) struct Runner {
    /// For a search on the spot.
    pub search: fn(&Search, &mut Budget) -> Result<JobOutput, Refusal>,
    /// For any job on a thread.
    pub run: fn(Job, &Reader, &mut Budget) -> JobResult,
}

impl Default for Runner {
    fn default() -> Self {
        Self { search: jobs::search, run: jobs::run }
    }
}

/// Where results go. An error means that a job has panicked.
pub(super) type Results = UnboundedSender<Result<JobResult, StoreError>>;

/// The threads end when this is dropped.
pub(super) struct Workers {
    runner: Runner,
    results: Results,
    ai: mpsc::Sender<Job>,
    coach: mpsc::Sender<Job>,
    replay: mpsc::Sender<Job>,
    look_up: mpsc::Sender<Job>,
}

struct Worker {
    reader: Reader,
    search_steps: u64,
    runner: Runner,
    results: Results,
}

impl Workers {
    pub fn start(
        store: &Store,
        search_steps: u64,
        runner: Runner,
        results: Results,
    ) -> Result<Self, StoreError> {
        let start = |name| -> Result<_, StoreError> {
            let reader = store.open_reader()?;
            let worker = Worker { reader, search_steps, runner, results: results.clone() };
            Ok(worker.spawn(name))
        };
        Ok(Self {
            ai: start("AI")?,
            coach: start("coach")?,
            replay: start("replay")?,
            look_up: start("look-up")?,
            runner,
            results,
        })
    }

    /// A send here fails only if the server is already stopping, so neither is checked.
    pub fn submit(&self, job: Job) {
        if let Some(result) = panics::catch("hub", || self.on_the_spot(&job)).transpose() {
            let _ = self.results.send(result);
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

    /// The result of a search, if a tiny budget is enough for it.
    fn on_the_spot(&self, job: &Job) -> Option<JobResult> {
        let Task::Search(search) = &job.task else { return None };
        let mut budget = Budget::new(ON_THE_SPOT_STEPS);
        let output = (self.runner.search)(search, &mut budget);
        (!budget.ran_out()).then_some(JobResult { ticket: job.ticket, output })
    }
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
            let result = (self.runner.run)(job, &self.reader, &mut Budget::new(self.search_steps));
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
