//! Follows the addresses at which other machines can reach a server.

use std::convert::Infallible;
use std::io;
use std::net::SocketAddr;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use super::discovery::Announcement;
use super::listen;

/// The adapters are polled, since `if_addrs` hears of no changes on macOS, and on Linux only of
/// those to a link, not to its addresses.
const POLL_INTERVAL: Duration = Duration::from_secs(2);

/// A thread that keeps a server's announcement, and its owner, up to date until this is dropped.
pub struct AddressWatcher {
    /// The thread ends when this is dropped.
    stop: Option<mpsc::Sender<Infallible>>,
    thread: Option<JoinHandle<()>>,
}

impl AddressWatcher {
    /// Announces a listener's `addresses`, and then each list that replaces them, which it also
    /// gives to `on_change`.
    pub fn start(
        listening: SocketAddr,
        mut addresses: Vec<SocketAddr>,
        announcement: Option<Announcement>,
        on_change: impl Fn(&[SocketAddr]) + Send + 'static,
    ) -> io::Result<Self> {
        let (stop, stopped) = mpsc::channel();
        let watch = move || {
            let mut announcer = Announcer { announcement, has_failed: false };
            announcer.announce(&addresses);
            while stopped.recv_timeout(POLL_INTERVAL) == Err(RecvTimeoutError::Timeout) {
                // A failure, as when file descriptors have run out, says nothing of the network.
                let Ok(latest) = listen::lan_addresses(listening) else { continue };
                if latest != addresses {
                    addresses = latest;
                    announcer.announce(&addresses);
                    on_change(&addresses);
                } else if announcer.has_failed {
                    announcer.announce(&addresses);
                }
            }
        };

        let thread = thread::Builder::new().name("addresses".into()).spawn(watch)?;
        Ok(Self { stop: Some(stop), thread: Some(thread) })
    }
}

impl Drop for AddressWatcher {
    /// Waits for the thread, so that the announcement is withdrawn before the program ends.
    fn drop(&mut self) {
        self.stop = None;
        if let Some(thread) = self.thread.take() {
            // If it has panicked, that is reported already.
            let _ = thread.join();
        }
    }
}

/// A server's announcement, if it has one, and how the latest attempt at it went.
struct Announcer {
    announcement: Option<Announcement>,
    has_failed: bool,
}

impl Announcer {
    /// The address is on the host's screen, so a server that cannot be announced is still of use.
    fn announce(&mut self, addresses: &[SocketAddr]) {
        let Some(announcement) = &mut self.announcement else { return };
        let announced = announcement.set_addresses(addresses);
        match &announced {
            Err(error) if !self.has_failed => {
                tracing::warn!(%error, "cannot announce the server; players must type its address");
            }
            Ok(()) if self.has_failed && !addresses.is_empty() => {
                tracing::info!("the server is now announced");
            }
            _ => {}
        }
        self.has_failed = announced.is_err();
    }
}
