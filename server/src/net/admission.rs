//! Gives each connection a permit, by which it holds a place under the limits or waits for one.
//!
//! A connection that finds no place is not refused at once. What it sends may show that it is a
//! request that needs none, such as a health check, or that it comes from a light address behind a
//! proxy.

use std::future::poll_fn;
use std::net::IpAddr;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use nimatron_protocol::Refusal;
use parking_lot::Mutex;
use tokio::sync::Semaphore;

use super::address::Peer;
use super::counts::{Share, Source};
use super::eviction::Eviction;
use super::places::{Displace, Places};
use super::turns::Gate;
use crate::config::Limits;

pub(super) struct Admission {
    places: Mutex<Places>,
    has_address_limits: bool,
    /// For all the addresses that have no place at all.
    waiting_share: Share,
    next_number: AtomicU64,
}

/// Counts one connection, until it is dropped.
pub(super) struct Permit {
    admission: Arc<Admission>,
    number: u64,
    pub eviction: Eviction,
    standing: Mutex<Standing>,
}

enum Standing {
    Waiting(IpAddr, Share),
    Placed(Source, Share),
}

impl Admission {
    pub fn new(limits: &Limits) -> Arc<Self> {
        Arc::new(Self {
            places: Mutex::new(Places::new(limits)),
            has_address_limits: limits.has_address_limits(),
            waiting_share: Share::default(),
            next_number: AtomicU64::new(0),
        })
    }

    /// Counts a connection that has just been accepted. If it cannot even wait, it is refused.
    pub fn enter(self: &Arc<Self>, peer: Peer) -> Result<Permit, Refusal> {
        let number = self.next_number.fetch_add(1, Ordering::Relaxed);
        let eviction = Eviction::default();
        let source = if peer.is_trusted_proxy {
            Source::Proxy(peer.address)
        } else {
            Source::Client(peer.address)
        };

        let mut places = self.places.lock();
        let standing = match places.make_room(source, Displace::Idle) {
            Err(_) if places.start_waiting(peer.address) => {
                // An address that is past its limit must not get a second gate by that.
                let share = places.counts.share(source).unwrap_or(&self.waiting_share);
                Standing::Waiting(peer.address, share.clone())
            }
            Err(refusal) if peer.is_trusted_proxy => return Err(refusal),
            room => {
                // Those who wait must not keep out a newcomer from a light address.
                room.or_else(|_| places.make_room(source, Displace::Heaviest))?;
                Standing::Placed(source, places.counts.insert(source, number, eviction.clone()))
            }
        };
        Ok(Permit { admission: self.clone(), number, eviction, standing: Mutex::new(standing) })
    }
}

impl Permit {
    pub fn has_place(&self) -> bool {
        matches!(*self.standing.lock(), Standing::Placed(..))
    }

    /// Has the connection counted under this address from now on, in a place of its own.
    pub fn claim(&self, address: IpAddr) -> Result<(), Refusal> {
        let source = Source::Client(address);
        let mut standing = self.standing.lock();
        let mut places = self.admission.places.lock();
        if self.eviction.is_evicted() {
            return Err(places.full());
        }

        match *standing {
            Standing::Placed(old, _) if old == source => return Ok(()),
            Standing::Placed(old, _) => {
                places.make_room_at(source)?;
                places.leave(old, self.number);
            }
            Standing::Waiting(peer, _) => {
                places.make_room(source, Displace::Heaviest)?;
                places.stop_waiting(peer);
            }
        }
        let share = places.counts.insert(source, self.number, self.eviction.clone());
        *standing = Standing::Placed(source, share);
        Ok(())
    }

    /// Says whether this is an HTTP connection between requests, which gives way to any other.
    pub fn set_idle(&self, is_idle: bool) {
        if let Standing::Placed(source, _) = *self.standing.lock() {
            self.admission.places.lock().counts.set_idle(source, self.number, is_idle);
        }
    }

    /// Waits until the connection is evicted, and gives the reason.
    pub async fn evicted(&self) -> Refusal {
        poll_fn(|cx| self.eviction.poll_evicted(cx)).await;
        self.admission.places.lock().full()
    }

    /// The gate of the connection's address, unless the limits by address are lifted.
    pub fn gate(&self) -> Option<Gate> {
        self.shared(|share| share.gate.clone())
    }

    /// The address's right to have a QR code drawn, unless the limits by address are lifted.
    pub fn drawing(&self) -> Option<Arc<Semaphore>> {
        self.shared(|share| share.drawing.clone())
    }

    fn shared<T>(&self, part: impl FnOnce(&Share) -> T) -> Option<T> {
        match &*self.standing.lock() {
            Standing::Waiting(_, share) => Some(part(share)),
            Standing::Placed(_, share) => self.admission.has_address_limits.then(|| part(share)),
        }
    }
}

impl Drop for Permit {
    fn drop(&mut self) {
        let standing = self.standing.lock();
        let mut places = self.admission.places.lock();
        match *standing {
            Standing::Waiting(peer, _) => places.stop_waiting(peer),
            Standing::Placed(source, _) => places.leave(source, self.number),
        }
    }
}
