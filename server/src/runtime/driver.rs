//! The loop around the hub. It saves what the hub decides, and only then sends what the hub says.
//!
//! Whatever arrives during one commit forms the next batch, so there is no batching timer, and no
//! message leaves before the records ahead of it are on disk.

use std::pin::pin;
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use tokio::sync::{mpsc, watch};
use tokio::time::{Instant, sleep_until};

use super::outbox::Outboxes;
use super::workers::{Runner, Workers};
use super::writer::Writer;
use super::{ConnectionEvent, INBOX_CAPACITY, Metrics};
use crate::config::{Config, ms};
use crate::hub::{Delivery, Hub, Input, Now, Output};
use crate::model::{JobResult, Recovered};
use crate::store::{Store, StoreError};

pub(crate) struct Driver {
    hub: Hub,
    /// Zero on the hub's monotonic clock.
    started: Instant,
    outboxes: Outboxes,
    workers: Workers,
    results: mpsc::UnboundedReceiver<Result<JobResult, StoreError>>,
    writer: Writer,
    lan_address: watch::Sender<Option<String>>,
    metrics: Arc<Metrics>,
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
        store: Store,
        recovered: Recovered,
        admin_key: String,
        runner: Runner,
        metrics: Arc<Metrics>,
    ) -> Result<Self, StoreError> {
        tracing::debug!(games = recovered.tables.len(), "store opened");
        let (result_sender, results) = mpsc::unbounded_channel();
        let started = Instant::now();

        Ok(Self {
            hub: Hub::new(config, admin_key, recovered, rand::make_rng(), now(started)),
            started,
            outboxes: Outboxes::default(),
            workers: Workers::start(&store, config.limits.search_steps, runner, result_sender)?,
            results,
            writer: Writer::start(store, config.commit_delay, metrics.clone()),
            lan_address: watch::Sender::new(config.lan_address.clone()),
            metrics,
            held: None,
            is_stopping: false,
            failure: None,
        })
    }

    /// Where to put a new address for the invites of players on this machine.
    pub fn lan_address(&self) -> watch::Sender<Option<String>> {
        self.lan_address.clone()
    }

    /// Serves until `stop`, or until a thread fails.
    ///
    /// If a worker panics, the server stops in good order. If a commit fails, it stops at once,
    /// since memory is then ahead of the disk.
    pub async fn run(
        mut self,
        mut inbox: mpsc::Receiver<ConnectionEvent>,
        stop: impl Future,
    ) -> Result<(), StoreError> {
        self.serve(&mut inbox, stop).await;

        drop(self.outboxes);
        drop(self.workers);
        self.writer.close().await?;
        match self.failure {
            Some(error) => Err(error),
            None => Ok(()),
        }
    }

    async fn serve(&mut self, inbox: &mut mpsc::Receiver<ConnectionEvent>, stop: impl Future) {
        let mut stop = pin!(stop);
        let mut alarm = pin!(sleep_until(self.started));
        let mut alarm_ms = None;
        let mut lan_address = self.lan_address.subscribe();
        // It may have been set before the server ran.
        lan_address.mark_changed();
        loop {
            self.flush();
            if self.is_stopping && self.held.is_none() {
                return;
            }

            // An alarm that is too early costs one idle tick; moving it for every move costs more.
            if let Some(due_ms) = self.hub.next_deadline()
                && alarm_ms.is_none_or(|set_ms| due_ms < set_ms)
            {
                alarm_ms = Some(due_ms);
                alarm.as_mut().reset(self.started + Duration::from_millis(due_ms));
            }

            let takes_input = self.takes_input();
            tokio::select! {
                committed = self.writer.committed() => match committed {
                    Some(results) => self.committed(results),
                    None => return,
                },
                Some(result) = self.results.recv(), if takes_input => match result {
                    Ok(result) => self.handle(Input::JobDone(result)),
                    Err(error) => {
                        self.failure.get_or_insert(error);
                        self.stop();
                    }
                },
                Some(event) = inbox.recv(), if takes_input => self.read_inbox(event, inbox).await,
                () = &mut alarm, if alarm_ms.is_some() => {
                    alarm_ms = None;
                    self.handle(Input::Tick);
                }
                Ok(()) = lan_address.changed() => {
                    let address = lan_address.borrow_and_update().clone();
                    self.handle(Input::LanAddress(address));
                }
                _ = &mut stop, if !self.is_stopping => self.stop(),
            }
        }
    }

    /// Gives the hub one event, and then as many more as have come.
    async fn read_inbox(
        &mut self,
        first: ConnectionEvent,
        inbox: &mut mpsc::Receiver<ConnectionEvent>,
    ) {
        self.read(first);
        // Lets other connections add theirs: the hub is quicker at many in a row.
        tokio::task::yield_now().await;
        for _ in 0..INBOX_CAPACITY {
            if !self.takes_input() {
                return;
            }
            let Ok(event) = inbox.try_recv() else { return };
            self.read(event);
        }
    }

    fn read(&mut self, event: ConnectionEvent) {
        let input = match event {
            ConnectionEvent::Opened { connection, address, accepted_at, outbox } => {
                self.outboxes.insert(connection, outbox);
                Input::Opened {
                    connection,
                    address,
                    accepted_at_ms: ms(accepted_at - self.started),
                }
            }
            ConnectionEvent::Received { connection, received } => {
                Input::Received { connection, received }
            }
            ConnectionEvent::Closed { connection } => Input::Closed { connection },
        };
        self.handle(input);
    }

    fn handle(&mut self, input: Input) {
        self.hub.handle(input, now(self.started));
    }

    /// While the hub's output is full, requests and results wait for it to be taken.
    fn takes_input(&self) -> bool {
        !self.hub.output().is_full()
    }

    fn stop(&mut self) {
        self.is_stopping = true;
        self.handle(Input::Stop);
    }

    /// Starts on the hub's output, unless a commit is in progress.
    fn flush(&mut self) {
        if self.held.is_some() || self.hub.output().is_empty() {
            return;
        }
        let mut output = self.hub.take_output();
        if output.records.is_empty() {
            self.release(output);
        } else {
            self.writer.commit(std::mem::take(&mut output.records));
            self.held = Some(output);
        }
    }

    fn committed(&mut self, results: Vec<JobResult>) {
        if let Some(output) = self.held.take() {
            self.release(output);
        }
        for result in results {
            self.handle(Input::JobDone(result));
        }
    }

    /// Sends the messages and starts the jobs of an output whose records are saved.
    fn release(&mut self, output: Output) {
        let counts = self.hub.counts();
        self.metrics.players.set(counts.players as i64);
        self.metrics.seeks.set(counts.seeks as i64);
        self.metrics.live_games.set(counts.games as i64);
        for code in output.refusals {
            self.metrics.count_refusal(code);
        }

        for delivery in output.deliveries {
            match delivery {
                Delivery::Send { to, text, is_answer } => self.outboxes.push(to, text, is_answer),
                Delivery::Close { to } => self.outboxes.close(to),
            }
        }
        for job in output.jobs {
            self.workers.submit(job);
        }
    }
}

fn now(started: Instant) -> Now {
    Now { mono_ms: ms(started.elapsed()), unix_ms: SystemTime::UNIX_EPOCH.elapsed().map_or(0, ms) }
}
