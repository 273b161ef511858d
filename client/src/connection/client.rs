//! The handle that programs hold.

use std::collections::VecDeque;

use nimatron_protocol::{Message, Request, Welcome};
use tokio::sync::mpsc;
use tokio::task::JoinHandle;

use super::handshake;
use super::reconnector::{NumberedRequest, Reconnector};
use crate::session::call::Progress;
use crate::{Call, Error, Event, Options, ProvenServer, Session};

/// Events that wait for a program that is not reading. Past this the server sees a slow reader.
const MAX_QUEUED_EVENTS: usize = 1024;

/// A connection that survives network failures and restarts of the server.
///
/// After a break it seeks, watches and follows again, and sends every unanswered request again.
/// That is safe: the server never plays a move, or makes a game, twice.
pub struct Client {
    requests: mpsc::UnboundedSender<NumberedRequest>,
    events: mpsc::Receiver<Result<Event, Error>>,
    /// Events that came while [`Client::ask`] was waiting for another.
    held: VecDeque<Event>,
    last_id: u64,
    reconnector: JoinHandle<()>,
}

impl Client {
    /// Connects and sends `hello`. This attempt is not repeated, so a wrong address fails fast.
    pub async fn connect(mut options: Options) -> Result<(Self, Welcome), Error> {
        options.hello.heartbeat = true;
        options.hello.watchers = true;
        options.hello.placings = true;
        let (connection, welcome) = handshake::sign_in(&options).await?;
        options.hello.token = Some(welcome.token.clone());
        options.hello.link = None;
        if options.server.is_none() {
            options.server = welcome.server.clone().map(|id| ProvenServer { id, is_direct: false });
        }

        let (requests, request_receiver) = mpsc::unbounded_channel();
        let (event_sender, events) = mpsc::channel(MAX_QUEUED_EVENTS);
        let reconnector = Reconnector::new(options, &welcome, request_receiver, event_sender);
        let reconnector = tokio::spawn(reconnector.run(connection));

        let client = Self { requests, events, held: VecDeque::new(), last_id: 0, reconnector };
        Ok((client, welcome))
    }

    /// Queues a request, and returns the number that its answer will have as `re`.
    pub fn send(&mut self, request: Request) -> u64 {
        self.last_id += 1;
        // If the reconnector has ended, `next` says why.
        let _ = self.requests.send(NumberedRequest { id: self.last_id, request });
        self.last_id
    }

    /// Sends every request that a session has queued.
    pub fn flush(&mut self, session: &mut Session) {
        session.flush(|request| self.send(request));
    }

    /// Waits for the next event. It can be cancelled without losing one.
    pub async fn next(&mut self) -> Result<Event, Error> {
        match self.held.pop_front() {
            Some(event) => Ok(event),
            None => self.receive().await,
        }
    }

    /// Makes one of the [`calls`](crate::calls), and waits for its whole answer.
    ///
    /// Other events are kept for [`Client::next`].
    pub async fn call<T>(&mut self, mut call: Call<T>) -> Result<T, Error> {
        loop {
            let request = call.request().clone();
            match call.read(self.send_and_wait(request).await?) {
                Progress::Done(answer) => return Ok(answer),
                Progress::Failed(error) => return Err(error),
                Progress::Continue(next) => call = next,
            }
        }
    }

    /// Sends any request, and waits for the message that answers it. A refusal is an error.
    ///
    /// Other events are kept for [`Client::next`].
    pub async fn ask(&mut self, request: Request) -> Result<Message, Error> {
        match self.send_and_wait(request).await? {
            Message::Error(refusal) => Err(refusal.into()),
            answer => Ok(answer),
        }
    }

    async fn send_and_wait(&mut self, request: Request) -> Result<Message, Error> {
        let id = Some(self.send(request));
        loop {
            match self.receive().await? {
                Event::Message { message, re } if re == id => return Ok(message),
                other => self.held.push_back(other),
            }
        }
    }

    /// Writes what is queued, if the connection is up, and hangs up. Unfinished games stay on the
    /// server.
    pub async fn close(self) {
        drop(self.requests);
        drop(self.events);
        // Only the wait matters, since a closed client has nobody to report to.
        let _ = self.reconnector.await;
    }

    async fn receive(&mut self) -> Result<Event, Error> {
        self.events.recv().await.unwrap_or(Err(Error::Closed))
    }
}
