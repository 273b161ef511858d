//! When to try to connect again, and when to give up.

use std::time::Duration;

use nimatron_protocol::ErrorCode;
use tokio::time::Instant;

use crate::Error;

const FIRST_RETRY: Duration = Duration::from_millis(100);
const LONGEST_RETRY: Duration = Duration::from_secs(4);

/// How long the wrong certificate or the wrong server must keep answering before that is believed. A
/// proxy that is restarting, or a Wi-Fi network's sign-in page, can show another for a while.
const PATIENCE: Duration = Duration::from_secs(30);

/// The attempts to connect during one break.
pub(super) struct Retries {
    /// The server is being looked for elsewhere too, so another at its address is no reason to stop yet.
    is_searching: bool,
    pause: Duration,
    /// Since when every attempt has met a certificate or a server that is not trusted.
    untrusted_since: Option<Instant>,
}

impl Retries {
    pub fn new(is_searching: bool) -> Self {
        Self { is_searching, pause: FIRST_RETRY, untrusted_since: None }
    }

    /// The pauses grow and are scattered, so that a restarted server is not rushed.
    pub fn next_pause(&mut self) -> Duration {
        let scattered = self.pause.mul_f64(rand::random_range(0.5..1.0));
        self.pause = LONGEST_RETRY.min(self.pause * 2);
        scattered
    }

    /// Notes that the right server has answered, though the connection may yet fail.
    pub fn note_welcome(&mut self) {
        self.untrusted_since = None;
    }

    /// Notes an attempt's failure, and says whether to give up.
    pub fn is_final(&mut self, error: &Error, now: Instant) -> bool {
        let may_have_moved = self.is_searching && matches!(error, Error::OtherServer { .. });
        if matches!(error, Error::Untrusted { .. }) || may_have_moved {
            return now - *self.untrusted_since.get_or_insert(now) >= PATIENCE;
        }

        self.untrusted_since = None;
        match error {
            Error::Unreachable { .. }
            | Error::Stranger { .. }
            | Error::Tls { .. }
            | Error::EveryAddress(_) => false,
            Error::Refused(refusal) => refusal.code != ErrorCode::LimitReached,
            _ => true,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_certificate_that_fails_for_30_seconds_on_end_is_given_up() {
        let tls = Error::Tls { server: String::new(), why: String::new() };
        let untrusted = Error::Untrusted { server: String::new(), why: String::new() };
        let down = Error::Unreachable { server: String::new(), why: String::new() };

        let start = Instant::now();
        let mut retries = Retries::new(false);
        let mut is_final =
            |error, second| retries.is_final(error, start + Duration::from_secs(second));

        assert!((0..30).all(|second| !is_final(&untrusted, second)));
        assert!(!is_final(&down, 30));
        assert!((31..61).all(|second| !is_final(&untrusted, second)));
        assert!((61..100).all(|second| !is_final(&tls, second)));
        assert!((100..130).all(|second| !is_final(&untrusted, second)));
        assert!(is_final(&untrusted, 130));
    }

    #[test]
    fn another_server_is_borne_with_only_while_the_right_one_may_be_found() {
        let other = Error::OtherServer { server: String::new() };
        let start = Instant::now();
        assert!(Retries::new(false).is_final(&other, start));

        let mut searching = Retries::new(true);
        assert!(!searching.is_final(&other, start));
        assert!(searching.is_final(&other, start + PATIENCE));
    }
}
