//! The leader's end of a link. It stands for all of a follower's connections as one IO loop.

use std::net::IpAddr;
use std::task::Poll;

use foldhash::HashMap;
use futures::{StreamExt, future, stream};
use parking_lot::Mutex;
use slab::Slab;

use super::frames::{self, ToFollower, ToLeader};
use super::settings::Settings;
use crate::model::{ConnectionEvent, ConnectionId, Delivery, Signal};
use crate::net::shared::Shared;
use crate::net::stream::Stream;
use crate::runtime::{Arrivals, Link, ToLoop};

/// A follower for whom this many batches wait is let go, since they hold the leader's memory.
const MOST_UNSENT_BATCHES: usize = 10_000;

/// Serves a follower that has proved itself, until it or the hub has gone.
pub(in crate::net) async fn serve_follower(
    io: Stream,
    link: Link,
    follower: IpAddr,
    shared: &Shared,
) {
    let Link { number, to_hub, mut from_hub } = link;
    let connections = Mutex::new(RemoteConnections::new(number));
    tracing::info!(%follower, "a node has joined");
    shared.metrics.followers.inc();

    let receive = |frame| match frame {
        ToLeader::Arrivals(arrivals) => {
            // If the hub has gone, the other half of the link says so.
            let _ = to_hub.send(connections.lock().rename_arrivals(arrivals, shared));
        }
        ToLeader::WrongKey(address) => shared.wrong_keys.count(address, Some(number)),
    };
    let welcome = stream::once(future::ready(ToFollower::Welcome(Settings::of(&shared.config))));
    let mut wrong_keys = shared.wrong_keys.for_follower(number).boxed();
    // The link is closed when this stream ends.
    let after_welcome = stream::poll_fn(|cx| {
        if let Poll::Ready(Some(address)) = wrong_keys.poll_next_unpin(cx) {
            return Poll::Ready(Some(ToFollower::WrongKey(address)));
        }
        if from_hub.len() > MOST_UNSENT_BATCHES {
            tracing::warn!(%follower, "a node is too far behind, so its link is closed");
            return Poll::Ready(None);
        }
        from_hub.poll_recv(cx).map(|message| match message {
            Some(ToLoop::Deliveries(batch)) => Some(connections.lock().frame_for(batch)),
            Some(ToLoop::Stopped) | None => None,
        })
    });
    let ended = frames::exchange(io, welcome.chain(after_welcome), receive).await;

    shared.metrics.followers.dec();
    let why = ended.err().map(tracing::field::display);
    tracing::info!(%follower, why, "a node has left");

    // The loop's number is free for another only once the hub has closed all of these.
    let mut connections = connections.into_inner();
    let _ = to_hub.send(connections.strand_all());
    while !connections.is_empty()
        && let Some(ToLoop::Deliveries(batch)) = from_hub.recv().await
    {
        connections.frame_for(batch);
    }
}

/// A follower's open connections. Each has one id on that node, and another in the hub.
struct RemoteConnections {
    io_loop: u32,
    /// By the index in the hub's id.
    ids: Slab<Ids>,
    in_hub: HashMap<ConnectionId, ConnectionId>,
}

#[derive(Clone, Copy)]
struct Ids {
    in_hub: ConnectionId,
    on_node: ConnectionId,
}

impl RemoteConnections {
    fn new(io_loop: u32) -> Self {
        Self { io_loop, ids: Slab::new(), in_hub: HashMap::default() }
    }

    fn is_empty(&self) -> bool {
        self.ids.is_empty()
    }

    /// Gives arrivals the hub's ids, and drops those of connections that the hub has closed.
    fn rename_arrivals(&mut self, mut arrivals: Arrivals, shared: &Shared) -> Arrivals {
        arrivals.retain_mut(|(id, event)| {
            if let ConnectionEvent::Opened { .. } = event {
                self.open(*id, shared.dispatcher.new_number());
            }
            let Some(&in_hub) = self.in_hub.get(id) else { return false };
            *id = in_hub;
            true
        });
        arrivals
    }

    fn open(&mut self, on_node: ConnectionId, number: u64) {
        let index = self.ids.vacant_key() as u32;
        let in_hub = ConnectionId { number, io_loop: self.io_loop, index };
        self.ids.insert(Ids { in_hub, on_node });
        self.in_hub.insert(on_node, in_hub);
    }

    /// Gives deliveries the node's ids, and forgets the connections that they close.
    fn frame_for(&mut self, deliveries: Vec<Delivery>) -> ToFollower {
        let renamed = deliveries.into_iter().filter_map(|delivery| self.rename(delivery));
        ToFollower::Deliveries(frames::pack(renamed))
    }

    fn rename(&mut self, mut delivery: Delivery) -> Option<Delivery> {
        let is_last = matches!(delivery, Delivery::Signal { signal: Signal::Close(_), .. });
        let (Delivery::Send { to, .. } | Delivery::Signal { to, .. }) = &mut delivery;
        let index = to.index as usize;
        *to = self.ids.get(index).filter(|ids| ids.in_hub == *to)?.on_node;
        if is_last {
            self.in_hub.remove(to);
            self.ids.remove(index);
        }
        Some(delivery)
    }

    fn strand_all(&self) -> Arrivals {
        self.ids.iter().map(|(_, ids)| (ids.in_hub, ConnectionEvent::Stranded)).collect()
    }
}
