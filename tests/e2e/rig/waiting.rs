//! Waiting with a time limit, so that a test fails and does not hang.

use std::sync::mpsc;
use std::thread;
use std::time::{Duration, Instant};

/// Only a failing test waits this long.
pub const TIMEOUT: Duration = Duration::from_secs(60);

/// Asks again and again, for what gives no event.
#[track_caller]
pub fn wait_until(is_so: impl FnMut() -> bool) {
    assert!(comes_about(is_so), "it never came about");
}

/// The same, for a caller that words the failure itself.
pub fn comes_about(mut is_so: impl FnMut() -> bool) -> bool {
    let began = Instant::now();
    while !is_so() {
        if began.elapsed() > TIMEOUT {
            return false;
        }
        thread::sleep(Duration::from_millis(10));
    }
    true
}

/// Does some work that blocks with no time limit of its own, such as accepting a connection.
#[track_caller]
pub fn in_time<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> T {
    let (sender, result) = mpsc::channel();
    thread::spawn(move || sender.send(work()));
    result.recv_timeout(TIMEOUT).expect("the work failed, or never ended")
}

/// Runs each case on a thread of its own, for a test whose cases mostly wait.
pub fn side_by_side<T: Send>(cases: impl IntoIterator<Item = T>, run: impl Fn(T) + Sync) {
    thread::scope(|scope| {
        for case in cases {
            scope.spawn(|| run(case));
        }
    });
}
