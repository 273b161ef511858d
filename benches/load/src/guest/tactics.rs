//! The few things that the guest knows how to do, from which each case is made.

use std::cell::{Cell, RefCell};
use std::io;
use std::net::{Ipv4Addr, SocketAddr};
use std::rc::Rc;
use std::time::Duration;

use bytes::Bytes;
use tokio::task::spawn_local;
use tokio::time::sleep;

use super::link::{Link, Protocol, Tally, field};
use super::requests;

/// A flood is written about this much at a time.
const BATCH_BYTES: usize = 16 * 1024;

/// The wait after a connection is lost, so that a guest who is shut out does not spin.
const RETRY: Duration = Duration::from_millis(100);

/// A guest at one address. Copies share one tally.
#[derive(Clone)]
pub struct Guest {
    from: Ipv4Addr,
    server: SocketAddr,
    tally: Rc<RefCell<Tally>>,
    /// How many players they have been.
    players: Rc<Cell<usize>>,
}

/// One of the guest's identities, on one connection.
pub struct Player {
    pub link: Link,
    pub token: String,
}

impl Guest {
    pub(super) fn new(from: Ipv4Addr, server: SocketAddr) -> Self {
        Self { from, server, tally: Rc::default(), players: Rc::default() }
    }

    /// The same guest at another address.
    pub fn at(&self, from: Ipv4Addr) -> Self {
        Self { from, ..self.clone() }
    }

    pub(super) fn tally(&self) -> Tally {
        *self.tally.borrow()
    }

    pub(super) async fn connect(&self) -> io::Result<Link> {
        Link::open(self.from, self.server, self.tally.clone()).await
    }

    /// Connects as a new player, with a name of full length.
    pub async fn sign_in(&self) -> io::Result<Player> {
        let number = self.players.replace(self.players.get() + 1);
        let mut link = self.connect().await?;
        let welcome = link.ask(&requests::hello(&format!("guest {number:026}"))).await?;
        let token = welcome.and_then(|welcome| field(&welcome, "token"));
        Ok(Player { link, token: token.ok_or_else(|| io::Error::other("no welcome"))? })
    }

    /// Connects as a player who has signed in before.
    pub(super) async fn resume(&self, token: &str) -> io::Result<Link> {
        let mut link = self.connect().await?;
        link.ask(&requests::resume(token)).await?;
        Ok(link)
    }

    /// Connects as a new player, who sends a request some times, whether or not it is refused.
    pub async fn ask_times(&self, times: usize, request: &[u8]) -> io::Result<Player> {
        let mut player = self.sign_in().await?;
        for _ in 0..times {
            player.link.ask(request).await?;
        }
        Ok(player)
    }

    /// Does something until it succeeds, and counts each failure as a lost connection.
    pub async fn persist<T>(&self, action: impl AsyncFn(&Self) -> io::Result<T>) -> T {
        loop {
            if let Ok(done) = action(self).await {
                return done;
            }
            self.tally.borrow_mut().lost += 1;
            sleep(RETRY).await;
        }
    }

    /// Has some tasks each do something until it succeeds, and does not wait for them.
    pub fn spawn(
        &self,
        tasks: usize,
        action: impl AsyncFn(&Self) -> io::Result<()> + Clone + 'static,
    ) {
        for _ in 0..tasks {
            let guest = self.clone();
            let action = action.clone();
            spawn_local(async move { guest.persist(action).await });
        }
    }

    /// Has some connections send the same requests over and over, without waiting for answers.
    pub(super) fn flood(&self, connections: usize, protocol: Protocol, requests: &[Bytes]) {
        let round = requests.concat();
        let batch = Bytes::from(round.repeat(BATCH_BYTES.div_ceil(round.len())));
        self.spawn(connections, async move |guest| {
            guest.open(protocol).await?.flood(protocol, &batch).await
        });
    }

    /// A connection that is ready for a flood.
    async fn open(&self, protocol: Protocol) -> io::Result<Link> {
        match protocol {
            Protocol::Lines => Ok(self.sign_in().await?.link),
            Protocol::Http => self.connect().await,
            Protocol::WebSocketPings => {
                let mut link = self.connect().await?;
                link.ask_http(requests::WEBSOCKET_UPGRADE).await?;
                link.send(&requests::websocket_hello()).await?;
                Ok(link)
            }
        }
    }

    /// Has some connections each say `hello`, read all that it brings, leave and come again.
    pub(super) fn come_and_go(&self, connections: usize, hello: Bytes) {
        let ping = requests::ping();
        self.spawn(connections, async move |guest| {
            loop {
                let mut link = guest.connect().await?;
                link.ask(&hello).await?;
                link.ask(&ping).await?;
            }
        });
    }
}
