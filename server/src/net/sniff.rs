//! Tells from a connection's first bytes which protocol it speaks.

use std::io;
use std::pin::Pin;
use std::task::{Context, Poll};

use bytes::{Buf, Bytes, BytesMut};
use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite, ReadBuf};

use super::Io;

const TLS_HANDSHAKE: u8 = 0x16;

const METHODS: [&str; 9] =
    ["GET ", "HEAD ", "POST ", "PUT ", "DELETE ", "OPTIONS ", "PATCH ", "CONNECT ", "TRACE "];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Protocol {
    Tls,
    Http,
    Lines,
}

/// A stream, with bytes that were read from it put back in front.
pub(super) struct Rewound {
    read: Bytes,
    io: Box<dyn Io>,
}

impl Rewound {
    pub fn new(io: impl Io) -> Self {
        Self { read: Bytes::new(), io: Box::new(io) }
    }

    /// Copies the bytes, so that whatever large buffer they came from can be freed.
    pub fn put_back(&mut self, bytes: &[u8]) {
        self.read = [bytes, &self.read].concat().into();
    }

    /// Reads until the protocol is clear. What was read stays to be read again, even if cancelled.
    pub async fn sniff(&mut self) -> io::Result<Protocol> {
        loop {
            let first = &self.read[..];
            if first.first() == Some(&TLS_HANDSHAKE) {
                return Ok(Protocol::Tls);
            } else if METHODS.iter().any(|method| first.starts_with(method.as_bytes())) {
                return Ok(Protocol::Http);
            } else if !METHODS.iter().any(|method| method.as_bytes().starts_with(first)) {
                return Ok(Protocol::Lines);
            }
            let mut more = BytesMut::with_capacity(256);
            if self.io.read_buf(&mut more).await? == 0 {
                return Err(io::ErrorKind::UnexpectedEof.into());
            }
            self.read = [&self.read[..], &more].concat().into();
        }
    }
}

impl AsyncRead for Rewound {
    fn poll_read(
        mut self: Pin<&mut Self>,
        cx: &mut Context,
        buffer: &mut ReadBuf,
    ) -> Poll<io::Result<()>> {
        if self.read.is_empty() {
            return Pin::new(&mut self.io).poll_read(cx, buffer);
        }
        let count = self.read.len().min(buffer.remaining());
        buffer.put_slice(&self.read[..count]);
        self.read.advance(count);
        Poll::Ready(Ok(()))
    }
}

impl AsyncWrite for Rewound {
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
