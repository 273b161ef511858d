//! Shares the threads between addresses, for the tasks that open connections and serve HTTP.
//!
//! The scheduler is fair to tasks, so an address with 500 connections would get 500 times the time
//! of an address with one. Here an address's tasks run one at a time, in the order in which they
//! were woken, and after each turn's worth of work they let everyone else run. Nothing waits for a
//! timer, so an address that has the server to itself is not held back.

use std::pin::Pin;
use std::sync::Arc;
use std::task::Poll;
use std::time::Duration;

use tokio::sync::{Mutex, OwnedMutexGuard};
use tokio::time::Instant;

/// How long an address's tasks may run before the others get their turn.
const TURN: Duration = Duration::from_micros(500);

/// What the tasks of one address pass through for each poll. It holds how much of a turn is used.
#[derive(Clone, Default)]
pub(super) struct Gate(Arc<Mutex<Duration>>);

/// Runs `work`, each poll of it through the gate that `gate` gives at that time. Once there is no
/// gate, the rest runs freely.
///
/// The work is pinned by the caller, since a future that is moved into another takes its size twice.
pub(super) async fn take_turns<F: Future>(
    gate: impl Fn() -> Option<Gate>,
    mut work: Pin<&mut F>,
) -> F::Output {
    while let Some(gate) = gate() {
        let used = gate.0.lock_owned().await;
        let began = Instant::now();
        let polled = futures::poll!(work.as_mut());
        charge(used, began.elapsed());

        match polled {
            Poll::Ready(output) => return output,
            Poll::Pending => futures::pending!(),
        }
    }
    work.await
}

/// Opens the gate again: at once, or after everyone else has run if the turn is used up.
fn charge(mut used: OwnedMutexGuard<Duration>, cost: Duration) {
    *used += cost;
    if *used < TURN {
        return;
    }

    *used = Duration::ZERO;
    // The connection's own task could end, or be woken early by its socket. And unlike a task that
    // wakes itself, one that yields is not run again until the sockets of others have been polled.
    tokio::spawn(async move {
        tokio::task::yield_now().await;
        drop(used);
    });
}

#[cfg(test)]
mod tests {
    use std::future::poll_fn;
    use std::io::Write;
    use std::pin::pin;
    use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

    use futures::FutureExt;
    use tokio::io::AsyncReadExt;
    use tokio::task::JoinSet;

    use super::*;

    /// Starts tasks that are always ready, and use a whole turn in each of their polls.
    fn busy_address(tasks: usize, polls_each: usize, polls: &Arc<AtomicUsize>) -> JoinSet<()> {
        let gate = Gate::default();
        let mut running = JoinSet::new();
        for _ in 0..tasks {
            let gate = gate.clone();
            let polls = polls.clone();
            let mut left = polls_each;
            let work = poll_fn(move |cx| {
                tokio::time::advance(TURN).now_or_never();
                polls.fetch_add(1, Relaxed);
                left -= 1;
                cx.waker().wake_by_ref();
                if left == 0 { Poll::Ready(()) } else { Poll::Pending }
            });
            running.spawn(async move { take_turns(|| Some(gate.clone()), pin!(work)).await });
        }
        running
    }

    #[tokio::test(start_paused = true)]
    async fn an_address_with_many_tasks_gets_no_more_than_an_address_with_one() {
        // The second crowd is of connections that are over in one poll.
        for (tasks, polls_each) in [(40, 100), (4000, 1)] {
            let crowd_polls = Arc::default();
            let _crowd = busy_address(tasks, polls_each, &crowd_polls);
            busy_address(1, 50, &Arc::default()).join_all().await;

            let crowd_polls = crowd_polls.load(Relaxed);
            assert!((25..=120).contains(&crowd_polls), "{crowd_polls} polls beside 50");
        }
    }

    #[tokio::test(start_paused = true)]
    async fn the_socket_of_another_address_is_heard_within_a_few_turns() {
        let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
        let mut far = std::net::TcpStream::connect(listener.local_addr().unwrap()).unwrap();
        far.set_nodelay(true).unwrap();
        let (mut near, _) = listener.accept().await.unwrap();

        let polls = Arc::default();
        let _crowd = busy_address(20, 1000, &polls);
        let reading = tokio::spawn(async move {
            for _ in 0..20 {
                far.write_all(b"x").unwrap();
                assert_eq!(near.read(&mut [0; 2]).await.unwrap(), 1);
            }
        });
        reading.await.unwrap();

        let polls = polls.load(Relaxed);
        assert!(polls <= 20 * 5, "{polls} turns went by during 20 reads");
    }

    #[tokio::test(start_paused = true)]
    async fn an_address_alone_never_waits() {
        let began = Instant::now();
        busy_address(10, 10, &Arc::default()).join_all().await;
        assert_eq!(began.elapsed(), 100 * TURN);
    }
}
