//! Counts connections, in all and by address.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::net::IpAddr;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use nimatron_protocol::{ErrorCode, Refusal};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use crate::config::Limits;

/// How many refused connections are told why at one time. Any more are just closed.
const REFUSALS_AT_ONCE: usize = 64;

#[derive(Default)]
struct Counts {
    all: usize,
    by_address: HashMap<IpAddr, usize>,
}

pub(super) struct Admission {
    most: usize,
    most_per_address: usize,
    counts: Arc<Mutex<Counts>>,
    refusals: Arc<Semaphore>,
}

/// Counts one connection, until it is dropped.
pub(super) struct Permit {
    address: IpAddr,
    counts: Arc<Mutex<Counts>>,
}

impl Admission {
    pub fn new(limits: &Limits) -> Self {
        let or_unlimited = |limit| if limit == 0 { usize::MAX } else { limit };
        Self {
            most: or_unlimited(limits.connections),
            most_per_address: or_unlimited(limits.connections_per_address),
            counts: Arc::default(),
            refusals: Arc::new(Semaphore::new(REFUSALS_AT_ONCE)),
        }
    }

    pub fn admit(&self, address: IpAddr) -> Result<Permit, Refusal> {
        let mut counts = lock(&self.counts);
        if counts.all >= self.most {
            let why =
                format!("The server is full, with {} connections; try again later.", self.most);
            return Err(Refusal::new(ErrorCode::LimitReached, why));
        }
        let own = counts.by_address.entry(address).or_default();
        if *own >= self.most_per_address {
            let why = format!(
                "Your address has {} connections here; close one first.",
                self.most_per_address
            );
            return Err(Refusal::new(ErrorCode::LimitReached, why));
        }

        *own += 1;
        counts.all += 1;
        Ok(Permit { address, counts: self.counts.clone() })
    }

    /// A permit to send one refused connection its refusal. There is none while too many are in hand.
    pub fn refusal_permit(&self) -> Option<OwnedSemaphorePermit> {
        self.refusals.clone().try_acquire_owned().ok()
    }
}

impl Drop for Permit {
    fn drop(&mut self) {
        let mut counts = lock(&self.counts);
        counts.all -= 1;
        if let Entry::Occupied(mut own) = counts.by_address.entry(self.address) {
            *own.get_mut() -= 1;
            if *own.get() == 0 {
                own.remove();
            }
        }
    }
}

fn lock(counts: &Mutex<Counts>) -> MutexGuard<'_, Counts> {
    counts.lock().unwrap_or_else(PoisonError::into_inner)
}
