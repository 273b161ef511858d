//! The handle that programs hold.

use std::collections::VecDeque;
use std::path::PathBuf;
use std::time::Duration;

use nimatron_protocol::{Hello, Message, Request, Welcome};
use tokio::sync::mpsc;
use tokio::task::JoinHandle;

use super::reconnector::{self, Reconnector};
use crate::{Error, Route};

/// Events that wait for a program that is not reading. Past this the server sees a slow reader.
const EVENTS: usize = 1024;

/// How to connect.
#[derive(Clone)]
#[non_exhaustive]
pub struct Options {
    /// The way to the server.
    pub route: Route,
    /// Who to be. The client adds the token when it resumes.
    pub hello: Hello,
    /// How long a link may be silent before it counts as dead. The server speaks every 10 s.
    pub silence: Duration,
    /// A PEM file of the certificates to trust over TLS, instead of the system's.
    pub ca: Option<PathBuf>,
}

impl Options {
    /// The usual options.
    pub fn new(route: impl Into<Route>, hello: Hello) -> Self {
        Self { route: route.into(), hello, silence: Duration::from_secs(25), ca: None }
    }

    /// Sends one request on a link of its own, with no `hello`, as a host's commands are sent.
    pub async fn ask_once(&self, request: Request) -> Result<Message, Error> {
        Ok(reconnector::open(self, request).await?.1)
    }
}

/// Something that a [`Client`] has to tell.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event {
    /// A message from the server. Heartbeats are dealt with, and not shown.
    Message {
        /// The message.
        message: Message,
        /// What [`Client::send`] returned for the request that this answers.
        re: Option<u64>,
    },
    /// The link is down, for this reason. The client keeps trying, and keeps what it is sent.
    Lost(String),
    /// The link is back. A `state` follows for each game, finished meanwhile or not.
    Restored,
}

/// A connection that survives dropped links and restarts of the server.
///
/// After a break it seeks, watches and follows again, and sends every unanswered request again.
/// That is safe: the server never plays a move, or makes a game, twice.
pub struct Client {
    requests: mpsc::UnboundedSender<(u64, Request)>,
    events: mpsc::Receiver<Result<Event, Error>>,
    /// Events that came while [`Client::ask`] was waiting for another.
    held: VecDeque<Event>,
    last_id: u64,
    keeper: JoinHandle<()>,
}

impl Client {
    /// Connects and says hello. This first attempt is not repeated, so a wrong address fails fast.
    pub async fn connect(mut options: Options) -> Result<(Self, Welcome), Error> {
        options.hello.heartbeat = true;
        let (link, welcome) = reconnector::greet(&options).await?;
        options.hello.token = Some(welcome.token.clone());
        let (requests, request_queue) = mpsc::unbounded_channel();
        let (event_sender, events) = mpsc::channel(EVENTS);
        let keeper = tokio::spawn(
            Reconnector::new(options, &welcome, request_queue, event_sender).run(link),
        );
        Ok((Self { requests, events, held: VecDeque::new(), last_id: 0, keeper }, welcome))
    }

    /// Queues a request, and returns the number that its answer will have as `re`.
    pub fn send(&mut self, request: Request) -> u64 {
        self.last_id += 1;
        // If the keeper has ended, `next` says why.
        drop(self.requests.send((self.last_id, request)));
        self.last_id
    }

    /// Waits for the next event. It can be cancelled without losing one.
    pub async fn next(&mut self) -> Result<Event, Error> {
        match self.held.pop_front() {
            Some(event) => Ok(event),
            None => self.receive().await,
        }
    }

    /// Sends a request and waits for its answer. Other events are kept for [`Client::next`].
    pub async fn ask(&mut self, request: Request) -> Result<Message, Error> {
        let id = Some(self.send(request));
        loop {
            match self.receive().await? {
                Event::Message { message: Message::Error(refusal), re } if re == id => {
                    return Err(refusal.into());
                }
                Event::Message { message, re } if re == id => return Ok(message),
                other => self.held.push_back(other),
            }
        }
    }

    /// Writes what is queued, if the link is up, and hangs up. Unfinished games stay on the server.
    pub async fn close(self) {
        drop((self.requests, self.events));
        drop(self.keeper.await);
    }

    async fn receive(&mut self) -> Result<Event, Error> {
        self.events.recv().await.unwrap_or(Err(Error::Closed))
    }
}
