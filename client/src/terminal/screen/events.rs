//! The terminal's events, read on threads of their own.
//!
//! Once a terminal has closed, crossterm reads it again and again, and never returns. So the task
//! that runs the screen does not call it, and another thread watches for the closing.

use std::{io, thread};

use crossterm::event::{Event, EventStream};
use futures::StreamExt;
use futures::executor::block_on_stream;
use tokio::sync::{mpsc, oneshot};

pub(super) struct Events {
    receiver: mpsc::Receiver<io::Result<Event>>,
    /// The reading ends when this is dropped.
    _stop: oneshot::Sender<()>,
}

impl Events {
    pub fn start() -> io::Result<Self> {
        let (sender, receiver) = mpsc::channel(1);
        let (stop, stopped) = oneshot::channel();

        #[cfg(unix)]
        thread::Builder::new().name("hang-up".into()).spawn({
            let sender = sender.clone();
            move || report_hang_up(&sender)
        })?;

        let events = EventStream::new().take_until(stopped);
        let forward =
            move || block_on_stream(events).try_for_each(|event| sender.blocking_send(event));
        thread::Builder::new().name("keys".into()).spawn(forward)?;
        Ok(Self { receiver, _stop: stop })
    }

    /// Waits for an event. It can be cancelled without losing one. After an error there are only errors.
    pub async fn next(&mut self) -> io::Result<Event> {
        let event = self.receiver.recv().await.unwrap_or_else(|| Err(closed()));
        if event.is_err() {
            self.receiver.close();
        }
        event
    }
}

fn closed() -> io::Error {
    io::Error::new(io::ErrorKind::UnexpectedEof, "the terminal has closed")
}

#[cfg(unix)]
fn report_hang_up(sender: &mpsc::Sender<io::Result<Event>>) {
    use rustix::event::{PollFd, PollFlags, poll};

    let input = io::stdin();
    let mut watched = [PollFd::new(&input, PollFlags::empty())];
    let polled = rustix::io::retry_on_intr(|| poll(&mut watched, None));
    if polled.is_ok() && watched[0].revents().contains(PollFlags::HUP) {
        // If this fails, the screen has closed first.
        let _ = sender.blocking_send(Err(closed()));
    }
}
