//! Counts connections, in all and by address.

use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use nimatron_protocol::{ErrorCode, Refusal};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use crate::Limits;

/// How many refused connections are told why at one time. Any more are just closed.
const APOLOGIES: usize = 64;

#[derive(Default)]
struct Counts {
    all: usize,
    by_address: HashMap<IpAddr, usize>,
}

pub(super) struct Admission {
    most: usize,
    most_per_address: usize,
    counts: Arc<Mutex<Counts>>,
    apologies: Arc<Semaphore>,
}

/// One connection's place, given back on drop.
pub(super) struct Ticket {
    address: IpAddr,
    counts: Arc<Mutex<Counts>>,
}

impl Admission {
    pub fn new(limits: &Limits) -> Self {
        let lifted = |limit| if limit == 0 { usize::MAX } else { limit };
        Self {
            most: lifted(limits.connections),
            most_per_address: lifted(limits.connections_per_address),
            counts: Arc::default(),
            apologies: Arc::new(Semaphore::new(APOLOGIES)),
        }
    }

    pub fn admit(&self, address: IpAddr) -> Result<Ticket, Refusal> {
        let mut counts = lock(&self.counts);
        let why = if counts.all >= self.most {
            format!("The server is full, with {} connections; try again later.", self.most)
        } else if counts.by_address.get(&address) >= Some(&self.most_per_address) {
            format!("Your address has {} connections here; close one first.", self.most_per_address)
        } else {
            counts.all += 1;
            *counts.by_address.entry(address).or_default() += 1;
            return Ok(Ticket { address, counts: self.counts.clone() });
        };
        Err(Refusal::new(ErrorCode::LimitReached, why))
    }

    pub fn apology(&self) -> Option<OwnedSemaphorePermit> {
        self.apologies.clone().try_acquire_owned().ok()
    }
}

impl Drop for Ticket {
    fn drop(&mut self) {
        let mut counts = lock(&self.counts);
        counts.all -= 1;
        if let Some(count) = counts.by_address.remove(&self.address).filter(|&count| count > 1) {
            counts.by_address.insert(self.address, count - 1);
        }
    }
}

fn lock(counts: &Mutex<Counts>) -> MutexGuard<'_, Counts> {
    counts.lock().unwrap_or_else(PoisonError::into_inner)
}
