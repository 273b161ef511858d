//! The links between the driver and the IO loops. Whole batches of plain data go each way, so
//! neither end refers to anything of the other's.

use std::sync::{Arc, Weak};

use parking_lot::Mutex;
use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel};

use crate::model::{ConnectionEvent, ConnectionId, Delivery};

/// All that a loop's connections have brought in one round.
pub(crate) type Arrivals = Vec<(ConnectionId, ConnectionEvent)>;

/// What the driver sends to a loop.
pub(crate) enum ToLoop {
    /// All that one commit has for the loop's connections.
    Deliveries(Vec<Delivery>),
    /// The server has stopped in good order. A link that ends without this has failed.
    Stopped,
}

/// One loop's end. Nobody waits to send: each connection has few requests unanswered, and a loop
/// takes all that has come in each round.
pub(crate) struct Link {
    /// What the loop's connections have as their `io_loop`.
    pub number: u32,
    pub to_hub: UnboundedSender<Arrivals>,
    pub from_hub: UnboundedReceiver<ToLoop>,
}

/// The driver's end of every link. Dropping it ends them all.
pub(crate) struct Links {
    pub inbox: UnboundedReceiver<Arrivals>,
    pub loops: Loops,
}

/// The way to each loop.
pub(crate) struct Loops(Arc<Ends>);

/// Makes more links, for as long as the driver's end is there.
#[derive(Clone)]
pub(crate) struct LinkMaker(Weak<Ends>);

struct Ends {
    to_hub: UnboundedSender<Arrivals>,
    /// By the loops' numbers.
    to_loops: Mutex<Vec<UnboundedSender<ToLoop>>>,
}

impl Default for Links {
    fn default() -> Self {
        let (to_hub, inbox) = unbounded_channel();
        Self { inbox, loops: Loops(Arc::new(Ends { to_hub, to_loops: Mutex::default() })) }
    }
}

impl Loops {
    /// Makes a link for one more loop, under the lowest number whose link has been dropped.
    pub fn make_link(&self) -> Link {
        let (to_loop, from_hub) = unbounded_channel();
        let mut to_loops = self.0.to_loops.lock();
        let free = to_loops.iter().position(UnboundedSender::is_closed);
        let number = free.unwrap_or(to_loops.len());
        match free {
            Some(free) => to_loops[free] = to_loop,
            None => to_loops.push(to_loop),
        }
        Link { number: number as u32, to_hub: self.0.to_hub.clone(), from_hub }
    }

    pub fn link_maker(&self) -> LinkMaker {
        LinkMaker(Arc::downgrade(&self.0))
    }

    /// Sends each loop its part, in one batch.
    pub fn deliver(&self, deliveries: Vec<Delivery>) {
        let to_loops = self.0.to_loops.lock();
        let even_share = deliveries.len() / to_loops.len().max(1);
        let mut batches = Vec::from_iter(to_loops.iter().map(|_| Vec::with_capacity(even_share)));
        for delivery in deliveries {
            batches[delivery.to().io_loop as usize].push(delivery);
        }

        for (to_loop, batch) in to_loops.iter().zip(batches) {
            if !batch.is_empty() {
                // A follower may have gone. A loop of our own ends only by a panic.
                let _ = to_loop.send(ToLoop::Deliveries(batch));
            }
        }
    }

    pub fn announce_stop(&self) {
        for to_loop in self.0.to_loops.lock().iter() {
            let _ = to_loop.send(ToLoop::Stopped);
        }
    }
}

impl LinkMaker {
    pub fn make(&self) -> Option<Link> {
        Some(Loops(self.0.upgrade()?).make_link())
    }
}
