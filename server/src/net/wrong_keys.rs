//! Counts the wrong keys that come over HTTP, where the hub does not see them.
//!
//! Nodes tell each other of theirs by way of the leader, so that each has the whole count.

use std::net::IpAddr;
use std::time::Instant;

use futures::{Stream, stream};
use parking_lot::Mutex;
use tokio::sync::broadcast::{self, error::RecvError};

use crate::config::{Limits, ms};
use crate::model::{KeyCheck, Limiter};

/// A link that is further behind than this many misses some.
const MOST_UNSENT: usize = 1024;

pub(super) struct WrongKeys {
    limiter: Mutex<Limiter<IpAddr>>,
    started: Instant,
    news: broadcast::Sender<Guess>,
}

#[derive(Clone, Copy)]
struct Guess {
    address: IpAddr,
    /// The follower that it came to, by the number of its link, unless it came to this node.
    follower: Option<u32>,
}

impl WrongKeys {
    pub fn new(limits: &Limits) -> Self {
        Self {
            limiter: Mutex::new(Limiter::per_minute(limits.key_guesses())),
            started: Instant::now(),
            news: broadcast::Sender::new(MOST_UNSENT),
        }
    }

    pub fn judge(&self, address: IpAddr, given: &str, key: &str) -> KeyCheck {
        let check = self.limiter.lock().judge(address, Some(given), &[key], self.now_ms());
        if let KeyCheck::Wrong = check {
            self.tell(Guess { address, follower: None });
        }
        check
    }

    /// Counts a guess that came to another node. If a follower has told of it, the others are told.
    pub fn count(&self, address: IpAddr, follower: Option<u32>) {
        self.limiter.lock().allows(address, self.now_ms());
        if follower.is_some() {
            self.tell(Guess { address, follower });
        }
    }

    /// The guesses that come to this node from now on.
    pub fn for_leader(&self) -> impl Stream<Item = IpAddr> + use<> {
        self.guesses(|guess| guess.follower.is_none())
    }

    /// The guesses that come to any node but this follower from now on.
    pub fn for_follower(&self, number: u32) -> impl Stream<Item = IpAddr> + use<> {
        self.guesses(move |guess| guess.follower != Some(number))
    }

    fn guesses<F: Fn(Guess) -> bool + Copy>(
        &self,
        is_wanted: F,
    ) -> impl Stream<Item = IpAddr> + use<F> {
        stream::unfold(self.news.subscribe(), move |mut news| async move {
            loop {
                match news.recv().await {
                    Ok(guess) if is_wanted(guess) => return Some((guess.address, news)),
                    Ok(_) | Err(RecvError::Lagged(_)) => {}
                    Err(RecvError::Closed) => return None,
                }
            }
        })
    }

    fn tell(&self, guess: Guess) {
        // This fails if there is no other node.
        let _ = self.news.send(guess);
    }

    fn now_ms(&self) -> u64 {
        ms(self.started.elapsed())
    }
}
