//! The `net` layer alone, and clients for it.

use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::Arc;

use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader, DuplexStream};
use tokio::sync::mpsc;
use tokio::time::Instant;

use crate::config::Config;
use crate::model::Closing;
use crate::net::Shared;
use crate::net::address::Peer;
use crate::net::listener::admit;
use crate::net::stream::{Io, Stream};
use crate::runtime::{ConnectionEvent, Events, Metrics};

pub const PROXY: &str = "10.0.0.1";

/// The headers of a WebSocket's handshake.
pub const UPGRADE: &str = "Connection: upgrade\r\nUpgrade: websocket\r\n\
    Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==\r\n";

const PIPE_BYTES: usize = 4096;

pub struct Net {
    shared: Arc<Shared>,
    opened: mpsc::UnboundedReceiver<(IpAddr, Instant)>,
}

pub struct Pipe(BufReader<DuplexStream>);

impl Net {
    /// It trusts [`PROXY`].
    pub fn new(change: impl FnOnce(&mut Config)) -> Self {
        let mut config = Config::new("unused");
        config.trusted_proxies = vec![PROXY.parse().unwrap()];
        change(&mut config);
        let (sender, inbox) = mpsc::unbounded_channel();
        let (opened_sender, opened) = mpsc::unbounded_channel();
        tokio::spawn(stand_in_for_the_hub(inbox, opened_sender));
        Self { shared: Arc::new(Shared::new(config, sender, Arc::new(Metrics::new()))), opened }
    }

    pub fn accept(&self, address: &str, io: impl Io) {
        let peer = Peer::new(address.parse().unwrap(), None, &self.shared.config.trusted_proxies);
        admit(Stream::new(io), peer, &self.shared);
    }

    pub fn connect(&self, address: &str) -> Pipe {
        let (near, far) = tokio::io::duplex(PIPE_BYTES);
        self.accept(address, far);
        Pipe(BufReader::new(near))
    }

    /// Connects for JSON lines, and waits until the hub has been told.
    pub async fn player(&mut self, address: &str) -> Pipe {
        let mut pipe = self.connect(address);
        pipe.send("\n").await;
        self.opened().await;
        pipe
    }

    /// The address of the next connection that the hub is told of, and when its time began.
    pub async fn opened(&mut self) -> (IpAddr, Instant) {
        let wait = self.shared.config.limits.hello;
        tokio::time::timeout(wait, self.opened.recv()).await.unwrap().unwrap()
    }

    /// Waits until no connection has a task.
    pub async fn all_closed(&self) {
        self.shared.tasks.close();
        let wait = 10 * self.shared.config.limits.hello;
        tokio::time::timeout(wait, self.shared.tasks.wait()).await.unwrap();
    }

    pub fn open_connections(&self) -> usize {
        self.shared.tasks.len()
    }
}

/// Answers nothing, and closes a connection once it is lost.
async fn stand_in_for_the_hub(mut inbox: Events, opened: mpsc::UnboundedSender<(IpAddr, Instant)>) {
    let mut outboxes = HashMap::new();
    while let Some((id, event)) = inbox.recv().await {
        match event {
            ConnectionEvent::Opened { address, accepted_at, outbox, .. } => {
                outboxes.insert(id, outbox);
                opened.send((address, accepted_at)).unwrap();
            }
            ConnectionEvent::Lost => outboxes[&id].close(Closing::Finished),
            _ => {}
        }
    }
}

impl Pipe {
    pub async fn send(&mut self, text: &str) {
        self.0.write_all(text.as_bytes()).await.unwrap();
    }

    pub async fn close(&mut self) {
        self.0.shutdown().await.unwrap();
    }

    pub async fn line(&mut self) -> String {
        let mut line = String::new();
        self.0.read_line(&mut line).await.unwrap();
        line
    }

    /// All that comes until the server closes the connection.
    pub async fn rest(&mut self) -> String {
        let mut text = String::new();
        self.0.read_to_string(&mut text).await.unwrap();
        text
    }

    /// Sends a GET, reads the whole answer and gives its status. Each header ends with CRLF.
    pub async fn get(&mut self, target: &str, headers: &str) -> u16 {
        self.send(&format!("GET {target} HTTP/1.1\r\n{headers}\r\n")).await;
        let status = self.line().await.split(' ').nth(1).unwrap().parse().unwrap();
        let mut length = 0;
        loop {
            let line = self.line().await;
            match line.trim().split_once(": ") {
                Some(("content-length", value)) => length = value.parse().unwrap(),
                Some(_) => {}
                None => break,
            }
        }
        self.0.read_exact(&mut vec![0; length]).await.unwrap();
        status
    }
}
