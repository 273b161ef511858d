//! The `net` layer alone, and clients for it.

use std::net::IpAddr;
use std::sync::Arc;

use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader, DuplexStream};
use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel};
use tokio::time::Instant;

use crate::config::Config;
use crate::model::{Closing, ConnectionEvent, ConnectionId, Delivery, Signal, Text};
use crate::net::address::Peer;
use crate::net::listener::admit;
use crate::net::stream::{Io, Stream};
use crate::net::{Shared, make_loops};
use crate::runtime::{Arrivals, Links, Metrics};

pub const PROXY: &str = "10.0.0.1";

/// The headers of a WebSocket's handshake.
pub const UPGRADE: &str = "Connection: upgrade\r\nUpgrade: websocket\r\n\
    Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==\r\n";

pub const PIPE_BYTES: usize = 4096;

const LOOPS: usize = 2;

pub struct Net {
    shared: Arc<Shared>,
    /// The batches that the loops have sent to the hub.
    batches: UnboundedReceiver<Arrivals>,
    /// The connections that they have opened.
    opened: UnboundedReceiver<Opened>,
    deliveries: UnboundedSender<Vec<Delivery>>,
}

pub struct Opened {
    pub id: ConnectionId,
    pub address: IpAddr,
    /// When its time to say `hello` began.
    pub since: Instant,
}

pub struct Pipe(BufReader<DuplexStream>);

impl Net {
    /// It trusts [`PROXY`].
    pub fn new(change: impl FnOnce(&mut Config)) -> Self {
        let mut config = Config::new("unused");
        config.trusted_proxies = vec![PROXY.parse().unwrap()];
        change(&mut config);
        let (shared, loops) = make_loops(config, Arc::new(Metrics::new()), LOOPS);
        let links = Links::default();
        shared.link_to(&links.loops);
        for io_loop in loops {
            tokio::spawn(io_loop.run());
        }

        let (batch_sender, batches) = unbounded_channel();
        let (opened_sender, opened) = unbounded_channel();
        let (deliveries, to_deliver) = unbounded_channel();
        tokio::spawn(stand_in_for_the_hub(links, to_deliver, batch_sender, opened_sender));
        Self { shared, batches, opened, deliveries }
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
        self.player_with_id(address).await.0
    }

    pub async fn player_with_id(&mut self, address: &str) -> (Pipe, ConnectionId) {
        let mut pipe = self.connect(address);
        pipe.send("\n").await;
        (pipe, self.opened().await.id)
    }

    /// The next connection that the hub is told of.
    pub async fn opened(&mut self) -> Opened {
        let wait = self.shared.config.limits.hello;
        tokio::time::timeout(wait, self.opened.recv()).await.unwrap().unwrap()
    }

    /// The next batch that has more than newly opened connections, without those.
    pub async fn batch(&mut self) -> Arrivals {
        let wait = 10 * self.shared.config.limits.hello;
        tokio::time::timeout(wait, self.batches.recv()).await.unwrap().unwrap()
    }

    /// Whether no such batch waits.
    pub fn is_quiet(&self) -> bool {
        self.batches.is_empty()
    }

    /// Sends what the hub might.
    pub fn deliver(&self, deliveries: impl IntoIterator<Item = Delivery>) {
        self.deliveries.send(Vec::from_iter(deliveries)).unwrap();
    }

    /// Sends one message to each of these, which none has asked for.
    pub fn broadcast(&self, audience: &[ConnectionId], text: &str) {
        let text = Text::from(text.to_owned());
        let copy = |&to| Delivery::Send { to, text: text.clone(), is_answer: false };
        self.deliver(audience.iter().map(copy));
    }

    /// Waits until no connection is left.
    pub async fn all_closed(&self) {
        self.shared.tasks.close();
        let wait = 10 * self.shared.config.limits.hello;
        tokio::time::timeout(wait, self.shared.tasks.wait()).await.unwrap();
    }

    pub fn open_connections(&self) -> usize {
        self.shared.tasks.len()
    }
}

/// Answers nothing by itself, and closes a connection once it is lost.
async fn stand_in_for_the_hub(
    mut links: Links,
    mut deliveries: UnboundedReceiver<Vec<Delivery>>,
    batches: UnboundedSender<Arrivals>,
    opened: UnboundedSender<Opened>,
) {
    loop {
        tokio::select! {
            Some(deliveries) = deliveries.recv() => links.loops.deliver(deliveries),
            Some(mut batch) = links.inbox.recv() => {
                for &(id, ref event) in &batch {
                    match *event {
                        ConnectionEvent::Opened { address, age, .. } => {
                            let _ = opened.send(Opened { id, address, since: Instant::now() - age });
                        }
                        ConnectionEvent::Lost => {
                            let signal = Signal::Close(Closing::Finished);
                            links.loops.deliver(vec![Delivery::Signal { to: id, signal }]);
                        }
                        _ => {}
                    }
                }
                batch.retain(|(_, event)| !matches!(event, ConnectionEvent::Opened { .. }));
                if !batch.is_empty() {
                    let _ = batches.send(batch);
                }
            }
        }
    }
}

impl Pipe {
    pub async fn send(&mut self, text: &str) {
        self.send_bytes(text.as_bytes()).await;
    }

    pub async fn send_bytes(&mut self, bytes: &[u8]) {
        self.0.write_all(bytes).await.unwrap();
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
