//! Does the hub's work a step at a time, and charges each step to its owner.
//!
//! A connection's requests are answered in the order in which they came, so it has one place on the
//! agenda, however many of them wait.

use super::Hub;
use crate::hub::agenda::Work;
use crate::hub::connections::{BacklogItem, ClientPace};
use crate::hub::event::Event;
use crate::hub::{Now, limits, sign_in};
use crate::model::{Closing, ConnectionEvent, ConnectionId, Signal};

// Work is reckoned in bytes of messages. Any step or request costs this much, and reading JSON is
// slower than writing it.
const LEAST_COST: usize = 64;
const REQUEST_BYTE_COST: usize = 4;

/// A step goes on to a connection's next request until it has cost this much. That is enough for
/// all the moves that it may have unanswered, so their answers share one commit and one write.
const STEP_COST: usize = 32 * 1024;

/// A request whose output costs this much ends its step, so that others' turns come before the next.
/// A long answer does, and so does any record but a game's event.
const LARGE_COST: usize = 4 * 1024;

/// After a request that makes this much output, its connection must catch up before the next.
const RECEIPT_COST: usize = 16 * 1024;

impl Hub {
    /// Whether [`Hub::work`] would take a step. It may not until the output has been taken.
    pub fn has_work(&mut self) -> bool {
        !self.has_stopped && self.agenda.has_work()
    }

    /// Takes the next step, and says whether there was one.
    pub fn work(&mut self, now: Now) -> bool {
        if self.has_stopped {
            return false;
        }
        self.advance_to(now);
        let Some((owner, work)) = self.agenda.pop() else { return false };

        let cost_before = self.context.output.cost();
        let mut reading_cost = 0;
        let connection = match work {
            Work::Backlog(id) => {
                reading_cost = self.serve_backlog(id);
                Some(id)
            }
            Work::Result(result) => {
                let answered = self.job_done(*result);
                if let Some(id) = answered {
                    self.ask_for_receipt(id, cost_before);
                }
                answered
            }
            Work::Timer(timer) => {
                self.act_on_timer(timer);
                None
            }
        };

        let output_cost = self.context.output.cost() - cost_before;
        self.agenda.charge(owner, reading_cost.max(LEAST_COST) + output_cost, now.mono_ms);
        if let Some(id) = connection {
            self.schedule(id);
        }
        true
    }

    pub(super) fn hear_from(&mut self, id: ConnectionId, event: ConnectionEvent) {
        match event {
            ConnectionEvent::Opened { address, exact_address, age } => {
                self.connections.open(id, address, exact_address);
                sign_in::expect_hello(&mut self.context, id, age);
                let refusal =
                    limits::refuse_if_crowded(&mut self.context, &self.connections, id, address);
                self.hand_on(refusal);
            }
            ConnectionEvent::Received(request) => self.receive(id, BacklogItem::Request(request)),
            ConnectionEvent::Delivered => self.take_receipt(id),
            ConnectionEvent::Closed => self.receive(id, BacklogItem::End),
            ConnectionEvent::Lost => self.lose(id),
            ConnectionEvent::Stranded => self.strand(id),
        }
    }

    fn receive(&mut self, id: ConnectionId, item: BacklogItem) {
        if let Some(connection) = self.connections.get_mut(id) {
            connection.backlog.push_back(item);
            self.schedule(id);
        }
    }

    /// What a lost connection has sent still counts, since its last word may be a move.
    fn lose(&mut self, id: ConnectionId) {
        if let Some(connection) = self.connections.get_mut(id) {
            connection.pace = ClientPace::Gone;
            self.receive(id, BacklogItem::End);
        }
    }

    fn strand(&mut self, id: ConnectionId) {
        if let Some(player) = self.connections.get(id).and_then(|one| one.player.as_ref()) {
            self.rooms.games.excuse(&mut self.context, player.id);
        }
        self.lose(id);
    }

    fn take_receipt(&mut self, id: ConnectionId) {
        if let Some(connection) = self.connections.get_mut(id)
            && connection.pace == ClientPace::Behind
        {
            connection.pace = ClientPace::KeepingUp;
            self.schedule(id);
        }
    }

    /// Asks for a receipt if the output has grown much since it cost `cost_before`.
    fn ask_for_receipt(&mut self, id: ConnectionId, cost_before: usize) {
        if self.context.output.cost() - cost_before >= RECEIPT_COST
            && let Some(connection) = self.connections.get_mut(id)
            && connection.pace == ClientPace::KeepingUp
        {
            connection.pace = ClientPace::Behind;
            self.context.output.signal(id, Signal::AskForReceipt);
        }
    }

    /// Puts a connection's backlog on the agenda, unless that must wait.
    fn schedule(&mut self, id: ConnectionId) {
        let Some(connection) = self.connections.get_mut(id) else { return };
        if connection.pace == ClientPace::Gone {
            self.context.jobs.cancel_for(id);
        }
        if !connection.is_on_agenda && connection.can_go_on(&self.context.jobs) {
            connection.is_on_agenda = true;
            self.agenda.push(connection.owner(), Work::Backlog(id));
        }
    }

    /// Deals with the first items of a connection's backlog, and gives the cost of reading them.
    fn serve_backlog(&mut self, id: ConnectionId) -> usize {
        if let Some(connection) = self.connections.get_mut(id) {
            connection.is_on_agenda = false;
        }

        let cost_limit = self.context.output.cost() + STEP_COST;
        let mut reading_cost = 0;
        while self.context.output.cost() + reading_cost < cost_limit
            && let Some(connection) = self.connections.get_mut(id)
            && connection.can_go_on(&self.context.jobs)
        {
            let Some(BacklogItem::Request(request)) = connection.backlog.pop_front() else {
                self.hand_on(vec![Event::ConnectionClosed(id, Closing::Finished)]);
                break;
            };
            let bytes = request.as_ref().map_or(0, |json| json.len());
            reading_cost += LEAST_COST + REQUEST_BYTE_COST * bytes;

            let cost_before = self.context.output.cost();
            self.serve(id, request);
            self.ask_for_receipt(id, cost_before);
            if self.context.output.cost() - cost_before >= LARGE_COST {
                break;
            }
        }
        reading_cost
    }
}
