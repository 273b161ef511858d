//! One of the guest's connections. It parses nothing, and counts what passes.

use std::cell::RefCell;
use std::io;
use std::net::{Ipv4Addr, SocketAddr};
use std::rc::Rc;

use memchr::memmem;
use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader};
use tokio::net::TcpSocket;
use tokio::net::tcp::{OwnedReadHalf, OwnedWriteHalf};

use super::requests::PING_PAYLOAD;

/// The size of a socket's buffers. It is fixed, so that the kernel hides little of a flood.
const BUFFER_BYTES: u32 = 64 * 1024;

/// What comes before the status in an HTTP response.
const STATUS_LINE: &[u8] = b"HTTP/1.1 ";

/// What the guest has got done.
#[derive(Clone, Copy, Default)]
pub struct Tally {
    /// Messages, HTTP responses and WebSocket pongs, refusals among them.
    pub received: usize,
    pub refusals: usize,
    /// Connections that were refused or dropped.
    pub lost: usize,
    /// Sent and received.
    pub bytes: usize,
}

/// What is spoken on a link.
#[derive(Clone, Copy)]
pub enum Protocol {
    Lines,
    Http,
    WebSocketPings,
}

impl Tally {
    /// Counts what was read, and misses the rare mark that two reads share.
    fn add(&mut self, protocol: Protocol, read: &[u8]) {
        let count = |mark: &[u8]| memmem::find_iter(read, mark).count();
        self.bytes += read.len();
        match protocol {
            Protocol::Lines => {
                self.received += memchr::memchr_iter(b'\n', read).count();
                self.refusals += count(br#""type":"error""#);
            }
            Protocol::Http => {
                for start in memmem::find_iter(read, STATUS_LINE) {
                    let status = read.get(start + STATUS_LINE.len());
                    self.received += 1;
                    self.refusals += usize::from(matches!(status, Some(b'4' | b'5')));
                }
            }
            Protocol::WebSocketPings => self.received += count(PING_PAYLOAD),
        }
    }
}

pub struct Link {
    reader: BufReader<OwnedReadHalf>,
    writer: OwnedWriteHalf,
    tally: Rc<RefCell<Tally>>,
}

impl Link {
    pub async fn open(
        from: Ipv4Addr,
        to: SocketAddr,
        tally: Rc<RefCell<Tally>>,
    ) -> io::Result<Self> {
        let socket = TcpSocket::new_v4()?;
        socket.set_nodelay(true)?;
        socket.set_send_buffer_size(BUFFER_BYTES)?;
        socket.set_recv_buffer_size(BUFFER_BYTES)?;
        // A closed connection then frees its port at once.
        socket.set_zero_linger()?;
        socket.bind((from, 0).into())?;

        let (reader, writer) = socket.connect(to).await?.into_split();
        Ok(Self { reader: BufReader::with_capacity(BUFFER_BYTES as usize, reader), writer, tally })
    }

    pub async fn send(&mut self, bytes: &[u8]) -> io::Result<()> {
        send(&mut self.writer, bytes, &self.tally).await
    }

    /// Sends a request that has an `id`, and gives its answer; `None` if that is a refusal.
    pub async fn ask(&mut self, request: &[u8]) -> io::Result<Option<Vec<u8>>> {
        self.send(request).await?;
        let mut line = Vec::new();
        while memmem::find(&line, br#""re":"#).is_none() {
            line = self.read_line().await?;
        }
        Ok(memmem::find(&line, br#""type":"error""#).is_none().then_some(line))
    }

    /// Sends a `create`, and gives the game's code; `None` if it is refused.
    pub async fn create(&mut self, request: &[u8]) -> io::Result<Option<String>> {
        Ok(self.ask(request).await?.and_then(|state| field(&state, "game")))
    }

    /// Sends the head of an HTTP request, and reads that of its response.
    pub async fn ask_http(&mut self, request: &[u8]) -> io::Result<()> {
        self.send(request).await?;
        while self.read_line().await? != b"\r\n" {}
        Ok(())
    }

    async fn read_line(&mut self) -> io::Result<Vec<u8>> {
        let mut line = Vec::new();
        if self.reader.read_until(b'\n', &mut line).await? == 0 {
            return Err(io::ErrorKind::UnexpectedEof.into());
        }
        self.tally.borrow_mut().add(Protocol::Lines, &line);
        Ok(line)
    }

    /// Sends some requests over and over, and throws away what comes, until the link is lost.
    pub async fn flood(mut self, protocol: Protocol, requests: &[u8]) -> io::Result<()> {
        tokio::select! {
            lost = send_forever(&mut self.writer, requests, &self.tally) => lost,
            lost = read_forever(&mut self.reader, protocol, &self.tally) => lost,
        }
    }

    /// Sends some requests over and over, and reads nothing, until the link is lost.
    pub async fn flood_unread(mut self, requests: &[u8]) -> io::Result<()> {
        send_forever(&mut self.writer, requests, &self.tally).await
    }

    /// Sends a request some times, and throws away what comes, until the link is lost.
    pub async fn send_and_stay(mut self, request: &[u8], times: usize) -> io::Result<()> {
        let sending = async {
            for _ in 0..times {
                send(&mut self.writer, request, &self.tally).await?;
            }
            Ok(())
        };
        tokio::try_join!(sending, read_forever(&mut self.reader, Protocol::Lines, &self.tally))?;
        Ok(())
    }
}

async fn send(writer: &mut OwnedWriteHalf, bytes: &[u8], tally: &RefCell<Tally>) -> io::Result<()> {
    writer.write_all(bytes).await?;
    tally.borrow_mut().bytes += bytes.len();
    Ok(())
}

async fn send_forever(
    writer: &mut OwnedWriteHalf,
    bytes: &[u8],
    tally: &RefCell<Tally>,
) -> io::Result<()> {
    loop {
        send(writer, bytes, tally).await?;
    }
}

async fn read_forever(
    reader: &mut BufReader<OwnedReadHalf>,
    protocol: Protocol,
    tally: &RefCell<Tally>,
) -> io::Result<()> {
    loop {
        let read = reader.fill_buf().await?;
        if read.is_empty() {
            return Err(io::ErrorKind::UnexpectedEof.into());
        }
        tally.borrow_mut().add(protocol, read);
        let length = read.len();
        reader.consume(length);
    }
}

/// The first text field of this name in a message.
pub fn field(message: &[u8], name: &str) -> Option<String> {
    let key = format!(r#""{name}":""#);
    let rest = &message[memmem::find(message, key.as_bytes())? + key.len()..];
    String::from_utf8(rest[..memchr::memchr(b'"', rest)?].to_vec()).ok()
}
