//! The task behind a client. It carries messages both ways, and replaces a connection that fails.

use std::pin::pin;
use std::time::Duration;

use futures::{StreamExt, future, stream};
use nimatron_protocol::{
    Assign, Chat, Create, ErrorCode, GameRef, Incoming, InviteAddress, MAX_NUMBER,
    MAX_REQUEST_BYTES, Message, Name, OpenClass, Organise, Pair, Refusal, Request, RequestId,
    State, Welcome,
};
use tokio::sync::mpsc;
use tokio::time::{Instant, sleep, sleep_until, timeout};

use super::handshake::{self, Reconnected};
use super::moved::{can_search, find_moved_server};
use super::retries::Retries;
use super::transport::Connection;
use super::watchdog::Watchdog;
use crate::session::RENEWED_SEEK_ID;
use crate::{Error, Event, Options, Session};

const CLOSING_WAIT: Duration = Duration::from_secs(1);

/// The `id` of the pings that answer heartbeats. A program's own requests start from 1.
const PING_ID: u64 = 0;

/// The `id` of the other requests that restore a connection, whose answers the program gets unasked.
const RENEWAL_ID: u64 = RENEWED_SEEK_ID - 1;

/// A request, with the `id` that its answer will have as `re`.
pub(super) struct NumberedRequest {
    pub id: u64,
    pub request: Request,
}

/// Why a connection is no longer in use.
enum Disconnect {
    /// It has failed, for this reason, and another should be tried.
    Lost(String),
    /// The client was dropped, or the player has been removed or signed out.
    Final,
}

/// Keeps a client connected.
pub(super) struct Reconnector {
    options: Options,
    /// What a new connection must resume. A program's own session will not do for that, since it
    /// knows only the events that the program has read so far.
    session: Session,
    /// The address for invites that the program was last given.
    invite_address: Option<String>,
    requests: mpsc::UnboundedReceiver<NumberedRequest>,
    events: mpsc::Sender<Result<Event, Error>>,
}

impl Reconnector {
    pub fn new(
        options: Options,
        welcome: &Welcome,
        requests: mpsc::UnboundedReceiver<NumberedRequest>,
        events: mpsc::Sender<Result<Event, Error>>,
    ) -> Self {
        Self {
            options,
            session: Session::new(welcome),
            invite_address: welcome.address.clone(),
            requests,
            events,
        }
    }

    /// Runs until the client is dropped, or the server turns it away for good.
    pub async fn run(mut self, mut connection: Connection) {
        let mut backlog = Vec::new();
        while let Disconnect::Lost(why) = self.exchange(connection, backlog).await {
            self.emit(Ok(Event::Lost(why))).await;

            let reconnected = tokio::select! {
                reconnected = self.reconnect() => reconnected,
                moved = find_moved_server(&self.options) => Ok(moved),
                () = self.events.closed() => return,
            };
            match reconnected {
                Ok(Reconnected { options, connection: replacement, welcome, states }) => {
                    self.options = options;
                    connection = replacement;
                    backlog = self.resume(&welcome, states).await;
                }
                Err(error) => return self.emit(Err(error)).await,
            }
        }
    }

    /// Tries until there is a new connection, or it is clear that there will be none.
    async fn reconnect(&self) -> Result<Reconnected, Error> {
        let mut retries = Retries::new(can_search(&self.options).is_some());
        let mut has_told_why = false;
        loop {
            sleep(retries.next_pause()).await;

            match handshake::sign_in(&self.options).await {
                Err(error) if retries.is_final(&error, Instant::now()) => return Err(error),
                // A server is there, but it is full or another, or TLS has been turned on or off.
                Err(
                    error @ (Error::Tls { .. } | Error::Refused(_) | Error::OtherServer { .. }),
                ) if !has_told_why => {
                    has_told_why = true;
                    self.emit(Ok(Event::Lost(as_clause(&error.to_string())))).await;
                }
                Err(_) => {}
                Ok((connection, welcome)) => {
                    retries.note_welcome();
                    if let Some(back) = Reconnected::new(&self.options, connection, welcome).await {
                        return Ok(back);
                    }
                }
            }
        }
    }

    /// Learns what has happened during a break, and returns the requests to send first.
    async fn resume(&mut self, welcome: &Welcome, states: Vec<State>) -> Vec<String> {
        self.emit(Ok(Event::Restored)).await;

        for id in self.session.seeks_matched_by(&states) {
            self.deliver(Message::Seeking, Some(id)).await;
        }
        for state in states {
            self.deliver(Message::State(Box::new(state)), None).await;
        }
        if welcome.name != self.session.name() {
            self.deliver(Message::Renamed(Name::new(&welcome.name)), None).await;
        }
        if welcome.address != self.invite_address {
            let address = InviteAddress::builder().maybe_address(welcome.address.clone()).build();
            self.deliver(Message::Address(address), None).await;
        }

        let mut backlog = Vec::new();
        for request in self.session.resume(welcome) {
            let id = if matches!(request, Request::Seek(_)) { RENEWED_SEEK_ID } else { RENEWAL_ID };
            backlog.push(request.encode(Some(&id.into())));
        }
        for (id, request) in self.session.unanswered() {
            backlog.push(request.encode(Some(&id.into())));
        }
        backlog
    }

    /// Carries requests and messages on one connection, for as long as it works.
    async fn exchange(&mut self, connection: Connection, backlog: Vec<String>) -> Disconnect {
        let Connection { sink, mut stream, .. } = connection;
        // Writing goes on beside reading, so that neither can block the other. The queue cannot
        // refuse a request, since `writing` holds its other end until this function returns.
        let (outgoing, queued) = futures::channel::mpsc::unbounded();
        let mut writing = pin!(stream::iter(backlog).chain(queued).map(Ok).forward(sink));
        let mut watchdog = Watchdog::new(self.options.silence);
        let mut why_closed = "the connection was closed".to_owned();

        loop {
            let bytes = tokio::select! {
                biased;
                request = self.requests.recv() => {
                    let Some(request) = request else { break };
                    if let Some(encoded) = self.prepare(request).await {
                        let _ = outgoing.unbounded_send(encoded);
                    }
                    continue;
                }
                _ = &mut writing => None,
                bytes = stream.next() => bytes,
                () = sleep_until(watchdog.deadline()) => {
                    self.options.prefer_next_address();
                    return Disconnect::Lost("the link has gone silent".into());
                }
            };
            let Some(bytes) = bytes else { return Disconnect::Lost(why_closed) };

            let Decoded { message, re } = decode(&bytes);
            let is_heartbeat = matches!(message, Message::Heartbeat);
            match message {
                Message::Heartbeat => {
                    let _ = outgoing.unbounded_send(Request::Ping.encode(Some(&PING_ID.into())));
                }
                Message::Stopping => why_closed = "the server has stopped".into(),
                Message::Error(refusal) if is_dismissal(&refusal, re) => {
                    self.emit(Err(refusal.into())).await;
                    return Disconnect::Final;
                }
                Message::Error(refusal)
                    if refusal.code == ErrorCode::LimitReached && re.is_none() =>
                {
                    why_closed = as_clause(&refusal.message);
                }
                _ if re == Some(PING_ID) => {}
                message if is_passed_on_unasked(&message, re) => self.deliver(message, None).await,
                message => self.deliver(message, re).await,
            }

            if is_heartbeat {
                watchdog.note_ping();
            } else {
                watchdog.note_message(re.is_some());
            }
        }

        outgoing.close_channel();
        // The client is gone, so a server that is slow to hang up is not waited for.
        let _ = timeout(CLOSING_WAIT, future::join(writing, stream.count())).await;
        Disconnect::Final
    }

    /// Makes a request safe to send again, keeps it until it is answered, and encodes it.
    ///
    /// One that is too large is refused here, or it would end every connection that it is sent on.
    async fn prepare(
        &mut self,
        NumberedRequest { id, mut request }: NumberedRequest,
    ) -> Option<String> {
        add_nonce(&mut request);
        let encoded = request.encode(Some(&id.into()));
        self.session.record_sent(id, request);
        if encoded.len() <= MAX_REQUEST_BYTES {
            return Some(encoded);
        }

        let why = format!(
            "That is too long to send to the server, which takes {} KiB at most.",
            MAX_REQUEST_BYTES / 1024
        );
        self.deliver(Message::Error(Refusal::new(ErrorCode::TooLarge, why)), Some(id)).await;
        None
    }

    /// Passes a message to the session, and then to the program.
    async fn deliver(&mut self, message: Message, re: Option<u64>) {
        if let Message::Address(new) = &message {
            self.invite_address.clone_from(&new.address);
        }
        let update = self.session.receive(message, re, Instant::now().into_std());
        self.emit(Ok(Event::Message { message: update.message, re })).await;
    }

    async fn emit(&self, event: Result<Event, Error>) {
        // A client that was dropped has closed `requests` too, which ends the task.
        let _ = self.events.send(event).await;
    }
}

/// Whether a message answers a request that the client sent by itself after a break, so that the
/// program gets it with no `re`. Only the refusal of a seek keeps its own.
fn is_passed_on_unasked(message: &Message, re: Option<u64>) -> bool {
    re == Some(RENEWAL_ID) || (re == Some(RENEWED_SEEK_ID) && *message == Message::Seeking)
}

/// Whether an error says that the player has been removed, or this device signed out.
fn is_dismissal(refusal: &Refusal, re: Option<u64>) -> bool {
    refusal.code == ErrorCode::Removed || (refusal.code == ErrorCode::BadToken && re.is_none())
}

/// A sentence without its full stop, like the other reasons for a break.
fn as_clause(sentence: &str) -> String {
    sentence.trim_end_matches('.').into()
}

/// Gives a `nonce` to a request that would act twice without one if it were sent again.
fn add_nonce(request: &mut Request) {
    if let Request::Create(Create { nonce, .. })
    | Request::Rematch(GameRef { nonce, .. })
    | Request::Organise(Organise { nonce, .. })
    | Request::OpenClass(OpenClass { nonce, .. })
    | Request::Assign(Assign { nonce, .. })
    | Request::Pair(Pair { nonce, .. })
    | Request::Chat(Chat { nonce, .. }) = request
    {
        nonce.get_or_insert_with(|| rand::random_range(0..=MAX_NUMBER));
    }
}

/// A message, with the `id` of the request that it answers, if it answers one.
struct Decoded {
    message: Message,
    re: Option<u64>,
}

fn decode(bytes: &[u8]) -> Decoded {
    match Incoming::decode(bytes) {
        Ok(Incoming { message, re: Some(RequestId::Number(id)) }) => {
            Decoded { message, re: Some(id) }
        }
        Ok(Incoming { message, .. }) => Decoded { message, re: None },
        // What cannot be decoded may still answer a request, whose sender must not wait for ever.
        Err(_) => {
            let value: serde_json::Value = serde_json::from_slice(bytes).unwrap_or_default();
            Decoded { message: Message::Unknown, re: value["re"].as_u64() }
        }
    }
}
