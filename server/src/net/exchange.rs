//! An HTTP connection's stream, and how far its present request has come.
//!
//! hyper times only the reading of a head, and does not say when an answer has been written. So it
//! is given the stream by way of an [`Exchange`], which sees each flush.

use std::future::poll_fn;
use std::io;
use std::pin::Pin;
use std::task::{Context, Poll, ready};

use parking_lot::Mutex;
use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};
use tokio::time::Instant;

use super::stream::Stream;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Stage {
    /// The head of the first request has not all come.
    Opening,
    /// An answer is being made.
    Answering,
    /// An answer is being written.
    Writing,
    /// All answers are written, and the head of the next request has not all come.
    Idle,
}

/// Only one task uses it. The locks are there so that hyper and the routes can both refer to it.
pub(super) struct Exchange {
    stream: Mutex<Stream>,
    stage: Mutex<(Stage, Instant)>,
}

impl Exchange {
    pub fn new(stream: Stream, accepted_at: Instant) -> Self {
        Self { stream: Mutex::new(stream), stage: Mutex::new((Stage::Opening, accepted_at)) }
    }

    /// The stage, and when it began.
    pub fn stage(&self) -> (Stage, Instant) {
        *self.stage.lock()
    }

    pub fn begin(&self, stage: Stage) {
        *self.stage.lock() = (stage, Instant::now());
    }

    /// Waits until the client has closed its side.
    pub async fn closed(&self) {
        poll_fn(|cx| self.stream.lock().poll_closed(cx)).await;
    }

    pub fn into_stream(self) -> Stream {
        self.stream.into_inner()
    }
}

impl AsyncRead for &Exchange {
    fn poll_read(
        self: Pin<&mut Self>,
        cx: &mut Context,
        buffer: &mut ReadBuf,
    ) -> Poll<io::Result<()>> {
        Pin::new(&mut *self.stream.lock()).poll_read(cx, buffer)
    }
}

impl AsyncWrite for &Exchange {
    fn poll_write(self: Pin<&mut Self>, cx: &mut Context, bytes: &[u8]) -> Poll<io::Result<usize>> {
        Pin::new(&mut *self.stream.lock()).poll_write(cx, bytes)
    }

    /// hyper flushes once it has written all that it holds, and it takes each answer whole.
    fn poll_flush(self: Pin<&mut Self>, cx: &mut Context) -> Poll<io::Result<()>> {
        ready!(Pin::new(&mut *self.stream.lock()).poll_flush(cx))?;
        if let (Stage::Writing, _) = self.stage() {
            self.begin(Stage::Idle);
        }
        Poll::Ready(Ok(()))
    }

    fn poll_shutdown(self: Pin<&mut Self>, cx: &mut Context) -> Poll<io::Result<()>> {
        Pin::new(&mut *self.stream.lock()).poll_shutdown(cx)
    }
}
