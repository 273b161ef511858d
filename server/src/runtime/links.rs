//! The links between the driver and the IO loops. Whole batches of plain data go each way, so
//! neither end refers to anything of the other's.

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
    pub to_hub: UnboundedSender<Arrivals>,
    pub from_hub: UnboundedReceiver<ToLoop>,
}

/// The driver's end of every link.
pub(crate) struct Links {
    pub inbox: UnboundedReceiver<Arrivals>,
    loops: Vec<UnboundedSender<ToLoop>>,
}

impl Links {
    /// Gives the loops' ends too, in the order of their numbers.
    pub fn new(loop_count: usize) -> (Self, Vec<Link>) {
        let (to_hub, inbox) = unbounded_channel();
        let link = |_| {
            let (to_loop, from_hub) = unbounded_channel();
            (to_loop, Link { to_hub: to_hub.clone(), from_hub })
        };
        let (loops, far_ends) = (0..loop_count).map(link).unzip();
        (Self { inbox, loops }, far_ends)
    }

    /// Sends each loop its part, in one batch.
    pub fn deliver(&self, deliveries: Vec<Delivery>) {
        let even_share = deliveries.len() / self.loops.len();
        let mut batches = Vec::from_iter(self.loops.iter().map(|_| Vec::with_capacity(even_share)));
        for delivery in deliveries {
            batches[delivery.to().io_loop as usize].push(delivery);
        }

        for (to_loop, batch) in self.loops.iter().zip(batches) {
            if !batch.is_empty() {
                // A loop ends only by a panic, which stops the server.
                let _ = to_loop.send(ToLoop::Deliveries(batch));
            }
        }
    }

    pub fn announce_stop(&self) {
        for to_loop in &self.loops {
            let _ = to_loop.send(ToLoop::Stopped);
        }
    }
}
