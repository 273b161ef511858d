//! Counts the wrong keys that come over HTTP, where the hub does not see them.

use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

const WINDOW: Duration = Duration::from_secs(60);

#[derive(Debug, PartialEq)]
pub(super) enum Verdict {
    Right,
    Wrong,
    /// The right key gets this too, or guessing would still pay.
    TooMany,
}

pub(super) struct Guesses {
    most: u32,
    /// When the current minute began, and each address's wrong keys in it.
    window: Mutex<(Instant, HashMap<IpAddr, u32>)>,
}

impl Guesses {
    pub fn new(most: u32) -> Self {
        Self { most, window: Mutex::new((Instant::now(), HashMap::new())) }
    }

    pub fn judge(&self, address: IpAddr, is_right: bool, now: Instant) -> Verdict {
        let (began, wrong) = &mut *self.window.lock().unwrap_or_else(PoisonError::into_inner);
        if wrong.is_empty() || now >= *began + WINDOW {
            (*began, *wrong) = (now, HashMap::new());
        }
        if wrong.get(&address).is_some_and(|&count| count >= self.most) {
            Verdict::TooMany
        } else if is_right {
            Verdict::Right
        } else {
            *wrong.entry(address).or_default() += 1;
            Verdict::Wrong
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_guesser_is_shut_out_alone_and_for_a_minute() {
        let (guesses, start) = (Guesses::new(1), Instant::now());
        let (eve, ann) = ([127, 0, 0, 2].into(), [127, 0, 0, 3].into());
        assert_eq!(guesses.judge(eve, false, start), Verdict::Wrong);
        assert_eq!(guesses.judge(eve, true, start + WINDOW / 2), Verdict::TooMany);
        assert_eq!(guesses.judge(ann, true, start + WINDOW / 2), Verdict::Right);
        assert_eq!(guesses.judge(eve, true, start + WINDOW), Verdict::Right);
    }
}
