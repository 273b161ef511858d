//! A connection's bytes, and telling from the first of them which protocol it speaks.

use std::io;
use std::pin::Pin;
use std::task::{Context, Poll};
use std::time::Duration;

use bytes::{Buf, Bytes, BytesMut};
use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt, ReadBuf};
use tokio::time::timeout;

use crate::config::Tls;

const TLS_HANDSHAKE: u8 = 0x16;

const METHODS: [&str; 9] =
    ["GET ", "HEAD ", "POST ", "PUT ", "DELETE ", "OPTIONS ", "PATCH ", "CONNECT ", "TRACE "];

/// How long a closing connection is given to read our last messages.
pub(super) const LINGER: Duration = Duration::from_secs(1);

/// A byte stream of any kind: a socket, TLS over one, or a pipe within the process.
pub(super) trait Io: AsyncRead + AsyncWrite + Unpin + Send + 'static {}

impl<T: AsyncRead + AsyncWrite + Unpin + Send + 'static> Io for T {}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Protocol {
    Tls,
    Http,
    Lines,
}

/// A byte stream in which bytes that were read can be put back, to be read again.
pub(super) struct Stream {
    unread: Bytes,
    io: Box<dyn Io>,
}

impl Stream {
    pub fn new(io: impl Io) -> Self {
        Self { unread: Bytes::new(), io: Box::new(io) }
    }

    /// Does the TLS handshake, and gives the stream inside.
    pub async fn accept_tls(self, tls: &Tls) -> io::Result<Self> {
        Ok(Self::new(tls.0.accept(self).await?))
    }

    /// Copies the bytes, so that whatever large buffer they came from can be freed.
    pub fn put_back(&mut self, bytes: &[u8]) {
        self.unread = [bytes, &self.unread].concat().into();
    }

    /// Reads until the protocol is clear. What was read stays to be read again, even if cancelled.
    pub async fn sniff(&mut self) -> io::Result<Protocol> {
        loop {
            if let Some(protocol) = Protocol::that_begins_with(&self.unread) {
                return Ok(protocol);
            }
            let mut more = BytesMut::with_capacity(256);
            if self.io.read_buf(&mut more).await? == 0 {
                return Err(io::ErrorKind::UnexpectedEof.into());
            }
            self.unread = [&self.unread[..], &more].concat().into();
        }
    }
}

impl Protocol {
    /// There is none yet if the bytes could still become an HTTP method.
    fn that_begins_with(first: &[u8]) -> Option<Self> {
        if first.first() == Some(&TLS_HANDSHAKE) {
            Some(Self::Tls)
        } else if METHODS.iter().any(|method| first.starts_with(method.as_bytes())) {
            Some(Self::Http)
        } else if METHODS.iter().any(|method| method.as_bytes().starts_with(first)) {
            None
        } else {
            Some(Self::Lines)
        }
    }
}

/// Ends our side, and reads until the client ends theirs. Closing with unread input would reset the
/// connection, and the client might lose what we wrote. If either step fails, it is over anyway.
pub(super) async fn linger(io: &mut impl Io) {
    let _ = io.shutdown().await;
    let _ = timeout(LINGER, tokio::io::copy(io, &mut tokio::io::sink())).await;
}

impl AsyncRead for Stream {
    fn poll_read(
        mut self: Pin<&mut Self>,
        cx: &mut Context,
        buffer: &mut ReadBuf,
    ) -> Poll<io::Result<()>> {
        if self.unread.is_empty() {
            return Pin::new(&mut self.io).poll_read(cx, buffer);
        }
        let count = self.unread.len().min(buffer.remaining());
        buffer.put_slice(&self.unread[..count]);
        self.unread.advance(count);
        Poll::Ready(Ok(()))
    }
}

impl AsyncWrite for Stream {
    fn poll_write(
        mut self: Pin<&mut Self>,
        cx: &mut Context,
        bytes: &[u8],
    ) -> Poll<io::Result<usize>> {
        Pin::new(&mut self.io).poll_write(cx, bytes)
    }

    fn poll_flush(mut self: Pin<&mut Self>, cx: &mut Context) -> Poll<io::Result<()>> {
        Pin::new(&mut self.io).poll_flush(cx)
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, cx: &mut Context) -> Poll<io::Result<()>> {
        Pin::new(&mut self.io).poll_shutdown(cx)
    }
}
