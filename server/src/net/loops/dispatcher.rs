//! Chooses the loop for each connection that has been opened.

use std::net::IpAddr;
use std::sync::atomic::{AtomicU64, Ordering};

use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel};
use tokio_util::task::task_tracker::TaskTrackerToken;

use super::transport::Transport;
use crate::config::Limits;
use crate::net::admission::Permit;
use crate::net::client::Client;
use crate::runtime::{Link, Loops};

/// A connection on its way to a loop.
pub(in crate::net) struct Newcomer {
    pub transport: Transport,
    pub client: Client,
    /// A connection within the process needs none.
    pub permit: Option<Permit>,
    /// A stopping server waits until this is dropped.
    pub counted: TaskTrackerToken,
}

/// What a loop is handed from outside.
pub(super) struct Intake {
    /// Each with its number.
    pub newcomers: UnboundedReceiver<(u64, Newcomer)>,
    /// Each takes the place of the one before it.
    pub links: UnboundedReceiver<Link>,
}

struct ToIntake {
    newcomers: UnboundedSender<(u64, Newcomer)>,
    links: UnboundedSender<Link>,
}

pub(in crate::net) struct Dispatcher {
    loops: Vec<ToIntake>,
    has_address_limits: bool,
    next_number: AtomicU64,
}

impl Dispatcher {
    pub(super) fn new(loop_count: usize, limits: &Limits) -> (Self, Vec<Intake>) {
        let (loops, intakes) = (0..loop_count).map(|_| intake()).unzip();
        let has_address_limits = limits.has_address_limits();
        (Self { loops, has_address_limits, next_number: AtomicU64::new(1) }, intakes)
    }

    /// Gives each loop a new link.
    pub fn link_to(&self, hub: &Loops) {
        for to_loop in &self.loops {
            // A loop ends only by a panic, which stops the server.
            let _ = to_loop.links.send(hub.make_link());
        }
    }

    /// A number that no connection has had.
    pub fn new_number(&self) -> u64 {
        self.next_number.fetch_add(1, Ordering::Relaxed)
    }

    /// An address's connections all go to one loop, so that it can never take more than one core.
    /// If the limits by address are lifted, connections go to each loop in turn.
    pub fn dispatch(&self, newcomer: Newcomer) {
        let number = self.new_number();
        let key =
            if self.has_address_limits { spread_key(newcomer.client.address) } else { number };
        let index = key % self.loops.len() as u64;
        // Once the server has stopped, this just closes the connection.
        let _ = self.loops[index as usize].newcomers.send((number, newcomer));
    }
}

fn intake() -> (ToIntake, Intake) {
    let (to_newcomers, newcomers) = unbounded_channel();
    let (to_links, links) = unbounded_channel();
    (ToIntake { newcomers: to_newcomers, links: to_links }, Intake { newcomers, links })
}

/// A number that differs between neighbouring addresses.
fn spread_key(address: IpAddr) -> u64 {
    match address {
        IpAddr::V4(address) => address.to_bits().into(),
        IpAddr::V6(address) => address.segments().into_iter().map(u64::from).sum(),
    }
}
