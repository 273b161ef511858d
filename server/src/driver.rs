//! Runs the hub against the real world: save, then speak.
//!
//! Whatever arrives during one commit forms the next batch, so there is no batching timer, and no
//! message leaves before the records ahead of it are on disk.

use std::net::IpAddr;
use std::pin::pin;
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use foldhash::{HashMap, HashMapExt};
use tokio::sync::mpsc;
use tokio::time::{Instant, sleep_until};

use crate::config::{Config, ms};
use crate::folder;
use crate::hub::{ConnId, Delivery, Hub, Input, Now, Output};
use crate::metrics::Metrics;
use crate::net::Outbox;
use crate::questions::Answer;
use crate::store::{Store, StoreError};
use crate::workers::Workers;
use crate::writer::Writer;

/// How many requests wait for the hub before their senders are slowed.
pub(crate) const INBOX: usize = 1024;

/// What connections tell the driver.
pub(crate) enum Mail {
    Opened { conn: ConnId, address: IpAddr, outbox: Arc<Outbox> },
    Input(Input),
}

pub(crate) struct Driver {
    hub: Hub,
    started: Instant,
    outboxes: HashMap<ConnId, Arc<Outbox>>,
    workers: Workers,
    answers: mpsc::UnboundedReceiver<Answer>,
    writer: Writer,
    metrics: Arc<Metrics>,
    /// What may be said once the commit in progress is done.
    held: Option<Output>,
}

impl Driver {
    pub fn new(config: &Config, metrics: Arc<Metrics>) -> Result<Self, StoreError> {
        let store = Store::open(&config.data)?;
        if config.disposable {
            store.stop_syncing()?;
        }
        let recovered = store.recover()?;
        let admin_key =
            folder::admin_key(&config.data).map_err(|why| StoreError::io(&config.data, why))?;
        tracing::debug!(games = recovered.tables.len(), "store opened");
        let (sender, answers) = mpsc::unbounded_channel();
        let started = Instant::now();
        Ok(Self {
            hub: Hub::new(config, admin_key, recovered, rand::make_rng(), now(started)),
            started,
            outboxes: HashMap::new(),
            workers: Workers::start(&store, config.limits.search_steps, sender)?,
            answers,
            writer: Writer::start(store, config.commit_delay, metrics.clone()),
            metrics,
            held: None,
        })
    }

    /// Serves until `stop`, or until a commit fails: memory is then ahead of the disk.
    pub async fn run(
        mut self,
        mut inbox: mpsc::Receiver<Mail>,
        stop: impl Future,
    ) -> Result<(), StoreError> {
        let served = self.serve(&mut inbox, stop).await;
        self.outboxes.values().for_each(|outbox| outbox.close());
        drop(self.workers);
        served?;
        self.writer.close().await
    }

    async fn serve(
        &mut self,
        inbox: &mut mpsc::Receiver<Mail>,
        stop: impl Future,
    ) -> Result<(), StoreError> {
        let (mut stop, mut stopping) = (pin!(stop), false);
        let (mut alarm, mut alarm_ms) = (pin!(sleep_until(self.started)), None);
        loop {
            self.flush();
            if stopping && self.held.is_none() {
                return Ok(());
            }
            // An alarm that is too early costs one idle tick; moving it for every move costs more.
            if let Some(due_ms) = self.hub.next_deadline()
                && alarm_ms.is_none_or(|set_ms| due_ms < set_ms)
            {
                alarm_ms = Some(due_ms);
                alarm.as_mut().reset(self.started + Duration::from_millis(due_ms));
            }
            let has_room = !self.hub.output().is_full();
            tokio::select! {
                committed = self.writer.committed.recv() => {
                    self.saved(committed.expect("the store's thread has panicked")?);
                }
                Some(answer) = self.answers.recv(), if has_room => self.handle(Input::Answer(answer)),
                Some(mail) = inbox.recv(), if has_room => {
                    self.read(mail);
                    // Lets other connections add theirs: the hub is quicker at many in a row.
                    tokio::task::yield_now().await;
                    for _ in 0..INBOX {
                        let has_room = !self.hub.output().is_full();
                        let Some(Ok(mail)) = has_room.then(|| inbox.try_recv()) else { break };
                        self.read(mail);
                    }
                }
                () = &mut alarm, if alarm_ms.is_some() => {
                    alarm_ms = None;
                    self.handle(Input::Tick);
                }
                _ = &mut stop, if !stopping => {
                    stopping = true;
                    self.handle(Input::Stop);
                }
            }
        }
    }

    fn read(&mut self, mail: Mail) {
        match mail {
            Mail::Opened { conn, address, outbox } => {
                self.outboxes.insert(conn, outbox);
                self.handle(Input::Opened { conn, address });
            }
            Mail::Input(input) => self.handle(input),
        }
    }

    fn handle(&mut self, input: Input) {
        self.hub.handle(input, now(self.started));
    }

    /// Starts on the hub's output, unless a commit is in progress.
    fn flush(&mut self) {
        if self.held.is_some() || self.hub.output().is_empty() {
            return;
        }
        let mut output = self.hub.take_output();
        if output.records.is_empty() {
            self.speak(output);
        } else {
            self.writer.commit(std::mem::take(&mut output.records));
            self.held = Some(output);
        }
    }

    fn saved(&mut self, answers: Vec<Answer>) {
        if let Some(output) = self.held.take() {
            self.speak(output);
        }
        answers.into_iter().for_each(|answer| self.handle(Input::Answer(answer)));
    }

    fn speak(&mut self, output: Output) {
        let Metrics { players, seeks, live_games, .. } = &*self.metrics;
        for (gauge, count) in [players, seeks, live_games].into_iter().zip(self.hub.census()) {
            gauge.set(count as i64);
        }
        output.refusals.iter().for_each(|&code| self.metrics.refused(code));
        for delivery in output.deliveries {
            match delivery {
                Delivery::Send { to, text, answers } => {
                    self.outboxes.get(&to).inspect(|outbox| outbox.push(text, answers));
                }
                Delivery::Close { to } => {
                    drop(self.outboxes.remove(&to).inspect(|outbox| outbox.close()))
                }
            }
        }
        output.questions.into_iter().for_each(|question| self.workers.put(question));
    }
}

fn now(started: Instant) -> Now {
    Now { mono_ms: ms(started.elapsed()), unix_ms: SystemTime::UNIX_EPOCH.elapsed().map_or(0, ms) }
}
