//! Counts what may be done only so often in a minute: wrong guesses, lines of chat, and warnings.

use std::hash::Hash;

use foldhash::HashMap;

use super::is_same_secret;

const WINDOW_MS: u64 = 60_000;

/// A count for each `Who`. A minute begins with its first count, and all are forgotten at its end.
pub(crate) struct Limiter<Who> {
    most: u32,
    window_ends_ms: u64,
    counts: HashMap<Who, u32>,
}

/// What comes of a try at a key.
#[derive(Debug, PartialEq)]
pub(crate) enum KeyCheck {
    Right,
    Wrong,
    /// There have been too many wrong tries. A right one gets this too, or guessing would pay.
    TooMany,
}

impl<Who: Eq + Hash> Limiter<Who> {
    pub fn per_minute(most: u32) -> Self {
        Self { most, window_ends_ms: 0, counts: HashMap::default() }
    }

    pub fn is_exhausted(&self, who: &Who, now_ms: u64) -> bool {
        let used = match self.counts.get(who) {
            Some(&count) if now_ms < self.window_ends_ms => count,
            _ => 0,
        };
        used >= self.most
    }

    pub fn count(&mut self, who: Who, now_ms: u64) {
        if now_ms >= self.window_ends_ms {
            self.window_ends_ms = now_ms + WINDOW_MS;
            self.counts = HashMap::default();
        }
        *self.counts.entry(who).or_default() += 1;
    }

    /// Takes back one count, for a try that has turned out to be right.
    pub fn uncount(&mut self, who: &Who) {
        if let Some(count) = self.counts.get_mut(who) {
            *count = count.saturating_sub(1);
        }
    }

    /// Counts one more, and says whether that is within the limit.
    pub fn allows(&mut self, who: Who, now_ms: u64) -> bool {
        let is_allowed = !self.is_exhausted(&who, now_ms);
        if is_allowed {
            self.count(who, now_ms);
        }
        is_allowed
    }

    /// Judges a try at a secret, and counts it if it is wrong or missing.
    pub fn judge(
        &mut self,
        who: Who,
        given: Option<&str>,
        secrets: &[&str],
        now_ms: u64,
    ) -> KeyCheck {
        if self.is_exhausted(&who, now_ms) {
            return KeyCheck::TooMany;
        }
        if given.is_some_and(|given| secrets.iter().any(|secret| is_same_secret(given, secret))) {
            return KeyCheck::Right;
        }
        self.count(who, now_ms);
        KeyCheck::Wrong
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_guesser_is_shut_out_alone_and_for_a_minute() {
        let mut limiter = Limiter::per_minute(1);
        let mut judge = |who, given, now_ms| limiter.judge(who, Some(given), &["sesame"], now_ms);

        assert_eq!(judge("eve", "barley", 0), KeyCheck::Wrong);
        assert_eq!(judge("eve", "sesame", WINDOW_MS / 2), KeyCheck::TooMany);
        assert_eq!(judge("ann", "sesame", WINDOW_MS / 2), KeyCheck::Right);
        assert_eq!(judge("eve", "sesame", WINDOW_MS), KeyCheck::Right);
    }
}
