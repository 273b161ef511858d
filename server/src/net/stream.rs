//! A connection's bytes, and telling from the first of them which protocol it speaks.

use std::any::Any;
use std::future::poll_fn;
use std::io::{self, IoSlice};
use std::mem::MaybeUninit;
use std::pin::Pin;
use std::task::{Context, Poll, ready};
use std::time::Duration;

use bytes::{Buf, Bytes};
use tokio::io::{AsyncRead, AsyncWrite, AsyncWriteExt, ReadBuf};
use tokio::net::TcpStream;
use tokio::time::timeout;
use tokio_rustls::server::TlsStream;
use tokio_util::either::Either;

use crate::config::Tls;

const TLS_HANDSHAKE: u8 = 0x16;

/// How much is read before other tasks get to run. It bounds one poll of a connection whatever the
/// bytes are, even those that make no request: blank lines, pings or empty fragments.
const BYTES_A_POLL: usize = 4096;

/// The most that is read ahead, to find the end of the first line or of the stream.
const MAX_UNREAD_BYTES: usize = 8192;

/// How long a closing connection is given to read our last messages.
pub(super) const LINGER: Duration = Duration::from_secs(1);

/// A byte stream of any kind: a socket, TLS over one, or a pipe within the process.
pub(super) trait Io: AsyncRead + AsyncWrite + Unpin + Send + Any {}

impl<T: AsyncRead + AsyncWrite + Unpin + Send + Any> Io for T {}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Protocol {
    Tls,
    Http,
    Lines,
}

/// A byte stream that reads ahead, and keeps no buffer while nothing is unread. So a connection
/// needs only a small one of its own, and many requests still come in one system call.
pub(super) struct Stream {
    unread: Bytes,
    /// A plain socket is not boxed, which saves a cache miss at each read and write.
    io: Either<TcpStream, Box<dyn Io>>,
    /// How much has been read since a read last had to wait.
    read_in_a_row: usize,
}

impl Stream {
    pub fn new(io: impl Io) -> Self {
        Self::of(Either::Right(Box::new(io)))
    }

    pub fn socket(socket: TcpStream) -> Self {
        Self::of(Either::Left(socket))
    }

    fn of(io: Either<TcpStream, Box<dyn Io>>) -> Self {
        Self { unread: Bytes::new(), io, read_in_a_row: 0 }
    }

    /// Does the TLS handshake, and gives the stream inside.
    pub async fn accept_tls(self, tls: &Tls) -> io::Result<Self> {
        Ok(Self::new(tls.0.accept(self).await?))
    }

    /// Copies the bytes, so that whatever large buffer they came from can be freed.
    pub fn put_back(&mut self, bytes: &[u8]) {
        self.unread = [bytes, &self.unread].concat().into();
    }

    pub fn begins_with(&self, bytes: &[u8]) -> bool {
        self.unread.starts_with(bytes)
    }

    /// Skips these bytes if they come next, and says whether they did.
    pub fn skip(&mut self, bytes: &[u8]) -> bool {
        let is_next = self.begins_with(bytes);
        if is_next {
            self.unread.advance(bytes.len());
        }
        is_next
    }

    pub fn has_unread(&self) -> bool {
        !self.unread.is_empty()
    }

    /// Has the socket under the stream, if there is one, reset when it is dropped.
    pub fn reset_on_drop(&self) {
        match &self.io {
            Either::Left(socket) => {
                // This fails only on a socket that is dead already.
                let _ = socket.set_zero_linger();
            }
            Either::Right(io) => {
                let io: &dyn Any = io.as_ref();
                if let Some(tls) = io.downcast_ref::<TlsStream<Self>>() {
                    tls.get_ref().0.reset_on_drop();
                }
            }
        }
    }

    /// Reads until the protocol is clear. What was read stays to be read again, even if cancelled.
    pub async fn sniff(&mut self) -> io::Result<Protocol> {
        loop {
            if let Some(protocol) = Protocol::that_begins_with(&self.unread) {
                return Ok(protocol);
            }
            match poll_fn(|cx| self.poll_read_ahead(cx)).await? {
                0 if self.unread.is_empty() => return Err(io::ErrorKind::UnexpectedEof.into()),
                0 => return Ok(Protocol::Lines),
                _ => {}
            }
        }
    }

    /// Ready once the client has closed its side, if that can be seen by reading a little ahead.
    pub fn poll_closed(&mut self, cx: &mut Context) -> Poll<()> {
        while self.unread.len() < MAX_UNREAD_BYTES {
            if let Ok(0) | Err(_) = ready!(self.poll_read_ahead(cx)) {
                return Poll::Ready(());
            }
        }
        Poll::Pending
    }

    /// Adds to the unread bytes, and gives the number added.
    fn poll_read_ahead(&mut self, cx: &mut Context) -> Poll<io::Result<usize>> {
        self.poll_read_into(cx, &mut ReadBuf::new(&mut []))
    }

    /// Reads once, and gives the number of bytes. What `buffer` has no room for is left unread.
    fn poll_read_into(
        &mut self,
        cx: &mut Context,
        buffer: &mut ReadBuf,
    ) -> Poll<io::Result<usize>> {
        let read_before = std::mem::take(&mut self.read_in_a_row);
        if read_before >= BYTES_A_POLL {
            cx.waker().wake_by_ref();
            return Poll::Pending;
        }

        let mut space = [MaybeUninit::uninit(); BYTES_A_POLL];
        let mut read = ReadBuf::uninit(&mut space);
        ready!(Pin::new(&mut self.io).poll_read(cx, &mut read))?;
        let read = read.filled();
        self.read_in_a_row = read_before + read.len();

        let (taken, rest) = read.split_at(read.len().min(buffer.remaining()));
        buffer.put_slice(taken);
        if !rest.is_empty() {
            self.unread = [&self.unread, rest].concat().into();
        }
        Poll::Ready(Ok(read.len()))
    }
}

impl Protocol {
    /// There is none yet if the bytes could still become the first line of an HTTP request.
    ///
    /// A line that only begins like one, such as `GET /`, is taken for bad JSON. That gets an
    /// answer in words, where hyper would give a bare 400.
    fn that_begins_with(bytes: &[u8]) -> Option<Self> {
        match *bytes.first()? {
            TLS_HANDSHAKE => return Some(Self::Tls),
            first if !first.is_ascii_alphabetic() => return Some(Self::Lines),
            _ => {}
        }
        let is_http = match bytes.iter().position(|byte| b"\r\n".contains(byte)) {
            Some(end) => {
                bytes[..end].ends_with(b" HTTP/1.1") || bytes[..end].ends_with(b" HTTP/1.0")
            }
            None if bytes.len() < MAX_UNREAD_BYTES => return None,
            None => bytes.windows(2).any(|pair| pair == b" /"),
        };
        Some(if is_http { Self::Http } else { Self::Lines })
    }
}

/// Ends our side, and reads until the client ends theirs. Closing with unread input would reset the
/// connection, and the client might lose what we wrote. If either step fails, it is over anyway.
pub(super) async fn linger(io: &mut impl Io) {
    let closing = async {
        // Inside TLS, even this waits for the client to read.
        let _ = io.shutdown().await;
        tokio::io::copy(io, &mut tokio::io::sink()).await
    };
    let _ = timeout(LINGER, closing).await;
}

impl AsyncRead for Stream {
    fn poll_read(
        mut self: Pin<&mut Self>,
        cx: &mut Context,
        buffer: &mut ReadBuf,
    ) -> Poll<io::Result<()>> {
        if self.unread.is_empty() {
            return self.poll_read_into(cx, buffer).map_ok(drop);
        }
        let count = self.unread.len().min(buffer.remaining());
        buffer.put_slice(&self.unread[..count]);
        self.unread.advance(count);
        if self.unread.is_empty() {
            // Frees the memory.
            self.unread = Bytes::new();
        }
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

    fn poll_write_vectored(
        mut self: Pin<&mut Self>,
        cx: &mut Context,
        slices: &[IoSlice],
    ) -> Poll<io::Result<usize>> {
        Pin::new(&mut self.io).poll_write_vectored(cx, slices)
    }

    fn poll_flush(mut self: Pin<&mut Self>, cx: &mut Context) -> Poll<io::Result<()>> {
        Pin::new(&mut self.io).poll_flush(cx)
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, cx: &mut Context) -> Poll<io::Result<()>> {
        Pin::new(&mut self.io).poll_shutdown(cx)
    }
}
