//! Does the hub's jobs without holding it up.
//!
//! Each kind of job has a thread, so that no quick kind waits behind a slow one. A search goes first
//! to the thread that tries it with a tiny budget, and on to a slower one only if that is too little.
//! On each thread, the owners of the jobs share its time fairly.

use std::sync::mpsc;
use std::time::{Duration, Instant};

use nimatron_engine::Budget;
use nimatron_protocol::Refusal;
use tokio::sync::mpsc::UnboundedSender;
use tokio_util::task::TaskTracker;

use super::{jobs, panics};
use crate::model::{FairQueue, Job, JobOutput, JobResult, Search, Task};
use crate::store::{Reader, Store, StoreError};

/// A queue is first cleared of unwanted jobs when it is this long.
const FIRST_CLEARING: usize = 64;

/// How long a stopping server waits for the jobs that are being done.
const CLOSING_WAIT: Duration = Duration::from_secs(1);

/// The functions that do the work. A test can put in others, which fail or count.
#[derive(Clone, Copy)]
pub(crate) struct Runner {
    /// For the first try at a search.
    pub quick_search: fn(&Search) -> Option<Result<JobOutput, Refusal>>,
    /// For all else.
    pub run: fn(Job, &Reader, &mut Budget) -> JobResult,
}

impl Default for Runner {
    fn default() -> Self {
        Self { quick_search: jobs::quick_search, run: jobs::run }
    }
}

/// Where results go. An error means that a job has panicked.
pub(super) type Results = UnboundedSender<Result<JobResult, StoreError>>;

/// The driver's end of the threads.
pub(super) struct Workers {
    threads: TaskTracker,
    quick: mpsc::Sender<Job>,
    replay: mpsc::Sender<Job>,
    look_up: mpsc::Sender<Job>,
}

impl Workers {
    pub fn start(
        store: &Store,
        search_steps: u64,
        runner: Runner,
        results: &Results,
    ) -> Result<Self, StoreError> {
        let threads = TaskTracker::new();
        let start = |name| -> Result<_, StoreError> {
            let reader = store.open_reader()?;
            let work = move |job| Some((runner.run)(job, &reader, &mut Budget::new(search_steps)));
            Ok(spawn(name, &threads, results.clone(), work))
        };
        let slow = SlowSearches { ai: start("AI")?, coach: start("coach")? };
        let try_first = move |job| slow.try_first(job, runner);
        Ok(Self {
            quick: spawn("quick search", &threads, results.clone(), try_first),
            replay: start("replay")?,
            look_up: start("look-up")?,
            threads,
        })
    }

    /// Waits a moment for the threads to let go of the store. Windows deletes no file that is open.
    pub async fn close(self) {
        drop((self.quick, self.replay, self.look_up));
        self.threads.close();
        let _ = tokio::time::timeout(CLOSING_WAIT, self.threads.wait()).await;
    }

    pub fn submit(&self, job: Job) {
        let thread = match job.task {
            Task::Search(_) => &self.quick,
            Task::Moves(_)
            | Task::Review(_)
            | Task::Draft(_)
            | Task::ReadClass { .. }
            | Task::Levels(_) => &self.replay,
            _ => &self.look_up,
        };
        // This fails only if the server is already stopping.
        let _ = thread.send(job);
    }
}

/// The threads for searches that need the whole budget.
struct SlowSearches {
    ai: mpsc::Sender<Job>,
    coach: mpsc::Sender<Job>,
}

impl SlowSearches {
    /// Gives the result of a search if that is quick, and otherwise hands the job on.
    fn try_first(&self, job: Job, runner: Runner) -> Option<JobResult> {
        if let Task::Search(search) = &job.task
            && let Some(output) = (runner.quick_search)(search)
        {
            return Some(JobResult { ticket: job.ticket, output });
        }
        let is_for_ai = matches!(job.task, Task::Search(Search::AiMove(_)));
        let thread = if is_for_ai { &self.ai } else { &self.coach };
        // This fails only if the server is already stopping.
        let _ = thread.send(job);
        None
    }
}

/// Starts a thread that does `work` for each job, until the server stops.
fn spawn(
    name: &'static str,
    threads: &TaskTracker,
    results: Results,
    work: impl Fn(Job) -> Option<JobResult> + Send + 'static,
) -> mpsc::Sender<Job> {
    let (sender, incoming) = mpsc::channel();
    let running = threads.token();
    std::thread::spawn(move || {
        if let Err(error) = panics::catch(name, || serve(incoming, &results, work)) {
            let _ = results.send(Err(error));
        }
        drop(running);
    });
    sender
}

fn serve(
    incoming: mpsc::Receiver<Job>,
    results: &Results,
    work: impl Fn(Job) -> Option<JobResult>,
) {
    let mut waiting = Waiting { incoming, queue: FairQueue::default(), clear_at: FIRST_CLEARING };
    while let Some(job) = waiting.next()
        && !results.is_closed()
    {
        let owner = job.owner;
        let started = Instant::now();
        if let Some(result) = work(job) {
            let _ = results.send(Ok(result));
        }
        waiting.queue.charge(owner, started.elapsed().as_micros() as u64 + 1);
    }
}

/// The jobs that wait for one thread.
struct Waiting {
    incoming: mpsc::Receiver<Job>,
    queue: FairQueue<Job>,
    /// The length at which the queue is next cleared of unwanted jobs, which hold memory.
    clear_at: usize,
}

impl Waiting {
    /// The next job in turn that is still wanted. It waits for one if need be.
    fn next(&mut self) -> Option<Job> {
        loop {
            while let Ok(job) = self.incoming.try_recv() {
                self.push(job);
            }
            match self.queue.pop() {
                Some((_, job)) if job.is_wanted() => return Some(job),
                Some(_) => {}
                None => self.push(self.incoming.recv().ok()?),
            }
        }
    }

    fn push(&mut self, job: Job) {
        self.queue.push(job.owner, job);
        if self.queue.len() >= self.clear_at {
            self.queue.retain(Job::is_wanted);
            self.clear_at = FIRST_CLEARING.max(2 * self.queue.len());
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::{Arc, Weak};

    use super::*;
    use crate::model::{Owner, RoomId, Ticket};

    fn job(number: u64, address: u8, interest: Weak<()>) -> Job {
        let owner = Owner { address: [10, 0, 0, address].into(), player: None };
        Job { ticket: Ticket(number), owner, interest, task: Task::LoadRoom(RoomId(0)) }
    }

    /// The tickets of the jobs that a thread does, in order, when all these are waiting for it.
    fn done(jobs: impl IntoIterator<Item = Job>) -> Vec<u64> {
        let (sender, incoming) = mpsc::channel();
        jobs.into_iter().for_each(|job| sender.send(job).unwrap());
        drop(sender);

        let (results, mut received) = tokio::sync::mpsc::unbounded_channel();
        let work =
            |job: Job| Some(JobResult { ticket: job.ticket, output: Ok(JobOutput::TooSlow) });
        serve(incoming, &results, work);
        std::iter::from_fn(|| Some(received.try_recv().ok()?.unwrap().ticket.0)).collect()
    }

    #[test]
    fn a_job_waits_for_one_of_a_crowd_at_another_address() {
        let interest = Arc::new(());
        let crowd = (0..200).map(|number| job(number, 1, Arc::downgrade(&interest)));
        let done = done(crowd.chain([job(200, 2, Arc::downgrade(&interest))]));
        assert_eq!((&done[..3], done.len()), (&[0, 200, 1][..], 201));
    }

    #[test]
    fn a_job_that_nobody_waits_for_is_skipped() {
        let interest = Arc::new(());
        let unwanted = (0..200).map(|number| job(number, 1, Weak::new()));
        assert_eq!(done(unwanted.chain([job(200, 1, Arc::downgrade(&interest))])), [200]);
    }
}
