//! One IO loop.

use std::sync::Arc;

use bytes::Bytes;
use futures::FutureExt;
use nimatron_protocol::{ErrorCode, Message, Refusal};
use slab::Slab;
use tokio::task::coop::unconstrained;

use super::connection::Visit;
use super::dispatcher::{Dispatcher, Intake, Newcomer};
use super::entry::Entry;
use super::outbox::Payload;
use super::unsent::{Behind, Unsent};
use super::visit_queue::VisitQueue;
use super::wakeups::Wakeups;
use crate::config::Config;
use crate::model::{
    Closing, ConnectionEvent, ConnectionId, Delivery, Owner, SHORT_TEXT_BYTES, Text,
};
use crate::net::client::Client;
use crate::net::drop_cause::DropCause;
use crate::net::shared::Shared;
use crate::runtime::{Arrivals, Link, Metrics, ToLoop};

pub(crate) struct IoLoop {
    shared: Arc<Shared>,
    intake: Intake,
    /// The link to the hub. With none, why every connection is closed.
    link: Result<Link, Closing>,
    entries: Slab<Entry>,
    wakeups: Arc<Wakeups>,
    visits: VisitQueue,
    unsent: Unsent,
    /// The next batch for the hub.
    arrivals: Arrivals,
}

/// Makes the loops, and what they and the listeners have in common.
pub(crate) fn make_loops(
    config: Config,
    metrics: Arc<Metrics>,
    count: usize,
) -> (Arc<Shared>, Vec<IoLoop>) {
    let (dispatcher, intakes) = Dispatcher::new(count, &config.limits);
    let unsent = Unsent::for_loops(count, config.limits.unsent_bytes);
    let shared = Arc::new(Shared::new(config, dispatcher, metrics));

    let loops = intakes.into_iter().zip(unsent).map(|(intake, unsent)| IoLoop {
        shared: shared.clone(),
        intake,
        link: Err(Closing::Failed),
        entries: Slab::new(),
        wakeups: Arc::default(),
        visits: VisitQueue::default(),
        unsent,
        arrivals: Vec::new(),
    });
    let loops = loops.collect();
    (shared, loops)
}

impl IoLoop {
    /// Serves rounds for ever.
    pub async fn run(mut self) {
        loop {
            if self.wait_for_work().now_or_never().is_some() {
                // There was no need to wait, so give way: to the hub, if it is on the same thread,
                // and to tokio's polling of the sockets.
                tokio::task::yield_now().await;
            } else {
                self.wait_for_work().await;
            }
            // A round bounds itself. Tokio's own budget would end it after a few dozen sockets.
            unconstrained(async { self.serve_round() }).await;
        }
    }

    async fn wait_for_work(&mut self) {
        tokio::select! {
            biased;
            () = self.unsent.must_drop() => self.drop_heaviest(),
            message = next_from_hub(&mut self.link) => match message {
                Some(message) => self.take_from_hub(message),
                None => self.close_all(Closing::Failed),
            },
            Some(link) = self.intake.links.recv() => self.relink(link),
            Some((number, newcomer)) = self.intake.newcomers.recv() => self.admit(number, newcomer),
            () = self.wakeups.any() => {}
            () = std::future::ready(()), if !self.visits.is_empty() => {}
        }
    }

    fn serve_round(&mut self) {
        self.take_all_that_waits();

        let Self { shared, entries, visits, unsent, arrivals, .. } = self;
        let limits = &shared.config.limits;
        visits.serve_round(|index, now| {
            let entry = &mut entries[index];
            entry.is_queued = false;
            entry.visit(&mut Visit { now, limits, unsent, arrivals }, shared);
            if entry.is_done() {
                entries.remove(index);
            }
        });

        unsent.enforce_bound();
        if !arrivals.is_empty() {
            let next = Vec::with_capacity(arrivals.len());
            let batch = std::mem::replace(arrivals, next);
            if let Ok(link) = &self.link {
                // If the hub has gone, the other half of the link says so.
                let _ = link.to_hub.send(batch);
            }
        }
    }

    fn take_all_that_waits(&mut self) {
        self.take_waiting_from_hub();
        for _ in 0..self.intake.newcomers.len() {
            if let Ok((number, newcomer)) = self.intake.newcomers.try_recv() {
                self.admit(number, newcomer);
            }
        }
        for index in self.wakeups.take() {
            if let Some(entry) = self.entries.get_mut(index) {
                entry.was_woken = true;
            }
            self.queue_visit(index);
        }
    }

    fn take_waiting_from_hub(&mut self) {
        for _ in 0..self.link.as_ref().map_or(0, |link| link.from_hub.len()) {
            if let Ok(link) = &mut self.link
                && let Ok(message) = link.from_hub.try_recv()
            {
                self.take_from_hub(message);
            }
        }
    }

    /// A new hub knows none of the connections, so any that are left are closed.
    fn relink(&mut self, link: Link) {
        self.take_waiting_from_hub();
        self.close_all(Closing::Failed);
        self.arrivals.clear();
        self.link = Ok(link);
    }

    fn admit(&mut self, number: u64, newcomer: Newcomer) {
        // The link that this newcomer has waited for may not have been taken yet.
        while let Ok(link) = self.intake.links.try_recv() {
            self.relink(link);
        }
        let index = self.entries.vacant_key();
        let io_loop = self.link.as_ref().map_or(0, |link| link.number);
        let id = ConnectionId { number, io_loop, index: index as u32 };
        let Client { address, exact_address, accepted_at } = newcomer.client;
        let age = accepted_at.elapsed();
        self.arrivals.push((id, ConnectionEvent::Opened { address, exact_address, age }));

        let mut entry = Entry::new(id, newcomer, self.wakeups.waker(index), &self.shared);
        if let Err(closing) = self.link {
            let last_word = (closing == Closing::Failed).then(no_hub);
            entry.close_without_hub(last_word.as_ref(), closing, &self.unsent);
        }
        self.entries.insert(entry);
        self.queue_visit(index);
    }

    fn take_from_hub(&mut self, message: ToLoop) {
        match message {
            ToLoop::Deliveries(deliveries) => self.deliver(deliveries),
            ToLoop::Stopped => self.close_all(Closing::Stopping),
        }
    }

    /// Puts each delivery in its connection's outbox.
    fn deliver(&mut self, deliveries: Vec<Delivery>) {
        let mut latest_long = None;
        for delivery in deliveries {
            let to = delivery.to();
            let index = to.index as usize;
            let Some(entry) = self.entries.get_mut(index).filter(|entry| entry.id == to) else {
                continue;
            };
            match delivery {
                Delivery::Send { text, is_answer, .. } => {
                    let message = payload(&text, &mut latest_long, &self.unsent);
                    entry.send(message, is_answer, &self.unsent);
                }
                Delivery::Signal { signal, .. } => entry.signal(signal),
            }

            if entry.unsent_bytes() > self.shared.config.limits.outbox_bytes {
                self.drop_slow_reader(index);
            }
            self.queue_visit(index);
        }
    }

    fn close_all(&mut self, closing: Closing) {
        self.link = Err(closing);
        let last_word = (closing == Closing::Stopping).then_some(&Message::Stopping);
        for index in Vec::from_iter(self.entries.iter().map(|(index, _)| index)) {
            self.entries[index].close_without_hub(last_word, closing, &self.unsent);
            self.queue_visit(index);
        }
    }

    /// Drops those that are furthest behind, since all together hold too much.
    fn drop_heaviest(&mut self) {
        let behind = self.entries.iter().map(|(index, entry)| Behind {
            index,
            address: entry.address,
            bytes: entry.unsent_bytes(),
        });
        let open = self.shared.metrics.connections.get() as usize;
        for index in self.unsent.choose_to_drop(behind.collect(), open) {
            self.drop_slow_reader(index);
            self.queue_visit(index);
        }
    }

    /// A client that has fallen too far behind loses its connection, and resumes by token.
    fn drop_slow_reader(&mut self, index: usize) {
        let Self { entries, shared, unsent, arrivals, .. } = self;
        entries[index].drop_connection(DropCause::SlowReader, unsent, arrivals, shared);
    }

    /// Has an entry visited in its turn. A late wakeup may name one that has left.
    fn queue_visit(&mut self, index: usize) {
        let Some(entry) = self.entries.get_mut(index).filter(|entry| !entry.is_queued) else {
            return;
        };
        entry.is_queued = true;

        // With the limits by address lifted, all connections wait in one line.
        let has_address_limits = self.shared.config.limits.has_address_limits();
        let address = if has_address_limits { entry.address } else { Owner::NO_ADDRESS };
        self.visits.push(address, index);
    }
}

/// With no link, nothing ever comes.
async fn next_from_hub(link: &mut Result<Link, Closing>) -> Option<ToLoop> {
    match link {
        Ok(link) => link.from_hub.recv().await,
        Err(_) => std::future::pending().await,
    }
}

/// It has the one code after which every client tries again.
fn no_hub() -> Message {
    let why = "This node of the server has no leader just now; try again, or try another.";
    Message::Error(Refusal::new(ErrorCode::LimitReached, why))
}

/// A short text is to be copied. A long one is shared, and counted once however many get it: its
/// deliveries come in a row, so `latest_long` need only remember the last.
fn payload<'a>(text: &'a Text, latest_long: &mut Option<Bytes>, unsent: &Unsent) -> Payload<'a> {
    if text.len() <= SHORT_TEXT_BYTES {
        return Payload::Copied(text);
    }
    latest_long.take_if(|latest| latest.as_ptr() != text.as_ptr());
    Payload::Shared(latest_long.get_or_insert_with(|| unsent.count(text.clone())).clone())
}
