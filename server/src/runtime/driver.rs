//! The loop around the hub. It saves what the hub decides, and only then sends what the hub says.
//!
//! Whatever arrives during one commit forms the next batch, so there is no batching timer, and no
//! message leaves before the records ahead of it are on disk.

use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use tokio::sync::{mpsc, watch};
use tokio::time::{Instant, MissedTickBehavior, interval, sleep_until};

use super::clock::Clock;
use super::workers::{Runner, Workers};
use super::writer::Writer;
use super::{Arrivals, Links, Metrics};
use crate::config::Config;
use crate::hub::{Counts, Hub, Input, Output};
use crate::model::{JobResult, Recovered};
use crate::store::{Store, StoreError};

/// How long the hub works before it lets an IO loop on its thread run.
const TURN: Duration = Duration::from_millis(1);

/// A leader sends nothing unless it has begun a commit this lately, if only an empty one. That keeps
/// its session alive, and shows that no other node has taken the lead.
const CONFIRMATION: Duration = Duration::from_secs(1);

/// A store, with all that a hub needs to start on it.
pub(crate) struct OpenedStore {
    store: Store,
    pub recovered: Recovered,
    admin_key: String,
}

impl OpenedStore {
    pub fn recover(store: Store, admin_key: String) -> Result<Self, StoreError> {
        Ok(Self { recovered: store.recover()?, store, admin_key })
    }
}

/// What lasts as long as the process. A node has a new driver each time that it leads.
#[derive(Clone)]
pub(crate) struct DriverContext {
    pub runner: Runner,
    pub metrics: Arc<Metrics>,
    /// The address for the invites of players on this machine.
    pub lan_address: watch::Receiver<Option<String>>,
}

pub(crate) struct Driver {
    hub: Hub,
    clock: Clock,
    links: Links,
    workers: Workers,
    results: mpsc::UnboundedReceiver<Result<JobResult, StoreError>>,
    writer: Writer,
    lan_address: watch::Receiver<Option<String>>,
    metrics: Arc<Metrics>,
    /// For a node: from when its next output needs a commit, even if it has no records.
    confirm_at: Option<Instant>,
    /// What is to be sent once the commit in progress is done.
    held: Option<Output>,
    is_stopping: bool,
    /// Why the server is stopping, if a worker has panicked.
    failure: Option<StoreError>,
}

impl Driver {
    /// Makes the hub, and starts the threads.
    pub fn new(
        config: &Config,
        opened: OpenedStore,
        links: Links,
        context: DriverContext,
    ) -> Result<Self, StoreError> {
        let OpenedStore { store, recovered, admin_key } = opened;
        let DriverContext { runner, metrics, lan_address } = context;
        tracing::debug!(games = recovered.tables.len(), "store opened");
        let (result_sender, results) = mpsc::unbounded_channel();
        let clock = Clock::start();

        Ok(Self {
            hub: Hub::new(config, admin_key, recovered, rand::make_rng(), clock.now()),
            clock,
            links,
            workers: Workers::start(&store, config.limits.search_steps, runner, &result_sender)?,
            results,
            writer: Writer::start(store, config.commit_delay, metrics.clone()),
            lan_address,
            metrics,
            confirm_at: config.node.is_some().then(Instant::now),
            held: None,
            is_stopping: false,
            failure: None,
        })
    }

    /// Serves until `stop`, or until a thread fails.
    ///
    /// If a worker panics, the server stops in good order. If a commit fails, it stops at once,
    /// since memory is then ahead of the disk.
    pub async fn run(mut self, stop: impl Future) -> Result<(), StoreError> {
        self.metrics.leader.set(1);
        self.serve(stop).await;
        self.metrics.leader.set(0);
        self.set_gauges(Counts::default());

        drop(self.links);
        // The workers now skip the jobs that wait. SQLite removes its log only if the writer is the
        // last to close.
        drop(self.results);
        self.workers.close().await;
        self.writer.close().await?;
        match self.failure {
            Some(error) => Err(error),
            None => Ok(()),
        }
    }

    async fn serve(&mut self, stop: impl Future) {
        let mut stop = pin!(stop);
        let mut alarm = pin!(sleep_until(Instant::now()));
        let mut alarm_at = None;
        let mut confirmation_timer = interval(CONFIRMATION / 4);
        confirmation_timer.set_missed_tick_behavior(MissedTickBehavior::Skip);
        // It may have been set before the hub ran.
        self.lan_address.mark_changed();
        loop {
            self.flush();
            if self.is_stopping && self.held.is_none() {
                return self.links.loops.announce_stop();
            }
            tokio::task::yield_now().await;

            // An alarm that is too early costs one idle tick; moving it for every move costs more.
            if let Some(due) = self.hub.next_deadline().and_then(|ms| self.clock.instant_of(ms))
                && alarm_at.is_none_or(|set| due < set)
            {
                alarm_at = Some(due);
                alarm.as_mut().reset(due);
            }

            let has_work = self.hub.has_work();
            tokio::select! {
                // The last three can be ready without end, and are seen to below in any case.
                biased;
                committed = self.writer.committed() => match committed {
                    Some(results) => self.committed(results),
                    None => return,
                },
                _ = &mut stop, if !self.is_stopping => self.stop(),
                () = &mut alarm, if alarm_at.is_some() => {
                    alarm_at = None;
                    self.handle(Input::Tick);
                }
                _ = confirmation_timer.tick(), if self.confirm_at.is_some() => {}
                Ok(()) = self.lan_address.changed() => {
                    let address = self.lan_address.borrow_and_update().clone();
                    self.handle(Input::LanAddress(address));
                }
                Some(result) = self.results.recv() => self.take_result(result),
                Some(arrivals) = self.links.inbox.recv() => self.take_arrivals(arrivals),
                () = std::future::ready(()), if has_work => {}
            }

            self.take_all_that_waits();
            self.work();
        }
    }

    /// Tells the hub of all that has come. That is cheap, since it only queues what is to be done.
    fn take_all_that_waits(&mut self) {
        for _ in 0..self.links.inbox.len() {
            if let Ok(arrivals) = self.links.inbox.try_recv() {
                self.take_arrivals(arrivals);
            }
        }
        while let Ok(result) = self.results.try_recv() {
            self.take_result(result);
        }
    }

    fn take_arrivals(&mut self, arrivals: Arrivals) {
        let now = self.clock.now();
        for (connection, event) in arrivals {
            self.hub.handle(Input::Connection(connection, event), now);
        }
    }

    fn take_result(&mut self, result: Result<JobResult, StoreError>) {
        match result {
            Ok(result) => self.handle(Input::JobDone(result)),
            Err(error) => {
                self.failure.get_or_insert(error);
                self.stop();
            }
        }
    }

    fn handle(&mut self, input: Input) {
        self.hub.handle(input, self.clock.now());
    }

    /// Has the hub work for one turn, or until it can do no more.
    fn work(&mut self) {
        let began = Instant::now();
        let now = self.clock.now();
        while self.hub.work(now) && began.elapsed() < TURN {}
    }

    fn stop(&mut self) {
        self.is_stopping = true;
        self.handle(Input::Stop);
    }

    /// Starts on the hub's output, unless a commit is in progress.
    fn flush(&mut self) {
        if self.held.is_some() {
            return;
        }
        let mut output = self.hub.take_output();
        if output.records.is_empty() && !self.is_confirmation_due() {
            self.release(output);
        } else {
            self.writer.commit(std::mem::take(&mut output.records));
            self.clock.begin_commit();
            self.confirm_at = self.confirm_at.map(|_| Instant::now() + CONFIRMATION);
            self.held = Some(output);
        }
    }

    fn is_confirmation_due(&self) -> bool {
        !self.is_stopping && self.confirm_at.is_some_and(|due| Instant::now() >= due)
    }

    fn committed(&mut self, results: Vec<JobResult>) {
        self.clock.end_commit();
        if let Some(output) = self.held.take() {
            self.release(output);
        }
        for result in results {
            self.handle(Input::JobDone(result));
        }
    }

    /// Sends the messages and starts the jobs of an output whose records are saved.
    fn release(&mut self, output: Output) {
        self.set_gauges(self.hub.counts());
        for code in output.refusals {
            self.metrics.count_refusal(code);
        }

        self.links.loops.deliver(output.deliveries);
        for job in output.jobs {
            self.workers.submit(job);
        }
        if !output.timed_turns.is_empty() {
            self.handle(Input::Announced(output.timed_turns));
        }
    }

    fn set_gauges(&self, counts: Counts) {
        self.metrics.players.set(counts.players as i64);
        self.metrics.seeks.set(counts.seeks as i64);
        self.metrics.live_games.set(counts.games as i64);
    }
}
