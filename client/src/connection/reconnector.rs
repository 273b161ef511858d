//! The task behind a [`Client`](crate::Client): it keeps a link up.

use std::pin::pin;
use std::time::Duration;

use futures::{SinkExt, StreamExt};
use nimatron_protocol::{ErrorCode, Incoming, Message, Request, RequestId, Welcome};
use tokio::sync::mpsc;
use tokio::time::{Instant, sleep, sleep_until, timeout};

use super::route::Link;
use crate::session::resume::Resume;
use crate::{Error, Event, Options};

const GREETING_WAIT: Duration = Duration::from_secs(8);
const FIRST_RETRY: Duration = Duration::from_millis(100);
const LONGEST_RETRY: Duration = Duration::from_secs(4);
const CLOSING_WAIT: Duration = Duration::from_secs(1);

/// The `id` of the pings that answer heartbeats. A program's own requests start from 1.
const PING_ID: u64 = 0;

/// Opens a link and says hello.
pub(crate) async fn greet(options: &Options) -> Result<(Link, Welcome), Error> {
    match open(options, Request::Hello(options.hello.clone())).await? {
        (link, Message::Welcome(welcome)) => Ok((link, welcome)),
        _ => Err(options.route.stranger("it gives no welcome")),
    }
}

/// Opens a link, and waits for the answer to its first request.
pub(crate) async fn open(options: &Options, first: Request) -> Result<(Link, Message), Error> {
    let route = &options.route;
    let opening = async {
        let mut link = route.dial(options.ca.as_deref()).await?;
        // If this fails, what the server said before it hung up is the better clue.
        drop(link.sink.send(first.encode(None)).await);
        loop {
            let bytes = link.stream.next().await.ok_or_else(|| route.stranger("it hung up"))?;
            let incoming = Incoming::decode(&bytes);
            match incoming.map_err(|_| route.stranger("it speaks something else"))?.message {
                Message::Error(refusal) if refusal.code == ErrorCode::UnsupportedVersion => {
                    let versions = refusal.supported.iter().flatten().map(u64::to_string);
                    let supported = versions.collect::<Vec<_>>().join(" or ");
                    return Err(Error::Version { server: route.to_string(), supported });
                }
                Message::Error(refusal) => return Err(refusal.into()),
                Message::Heartbeat | Message::Stopping | Message::Unknown => {}
                answer => return Ok((link, answer)),
            }
        }
    };
    timeout(GREETING_WAIT, opening).await.unwrap_or_else(|_| Err(route.stranger("it says nothing")))
}

pub(crate) struct Reconnector {
    options: Options,
    resume: Resume,
    requests: mpsc::UnboundedReceiver<(u64, Request)>,
    events: mpsc::Sender<Result<Event, Error>>,
}

impl Reconnector {
    pub fn new(
        options: Options,
        welcome: &Welcome,
        requests: mpsc::UnboundedReceiver<(u64, Request)>,
        events: mpsc::Sender<Result<Event, Error>>,
    ) -> Self {
        Self { options, resume: Resume::new(&welcome.games), requests, events }
    }

    /// Runs until the client is dropped, or the server turns it away for good.
    pub async fn run(mut self, mut link: Link) {
        let mut first = Vec::new();
        while let Some(why) = self.converse(link, first).await {
            self.tell(Ok(Event::Lost(why.into()))).await;
            let reconnected = tokio::select! {
                reconnected = reconnect(&self.options) => reconnected,
                () = self.events.closed() => return,
            };
            let welcome;
            (link, welcome) = match reconnected {
                Ok(greeted) => greeted,
                Err(error) => return self.tell(Err(error)).await,
            };
            self.tell(Ok(Event::Restored)).await;
            for id in self.resume.forget_matched_seek(&welcome.games) {
                self.tell(Ok(Event::Message { message: Message::Seeking, re: Some(id) })).await;
            }
            first = self.resume.requests(&welcome.games);
        }
    }

    /// Uses a link until it fails, and says why; `None` if there is no use in another.
    async fn converse(&mut self, link: Link, first: Vec<String>) -> Option<&'static str> {
        let Link { sink, mut stream } = link;
        // Writing goes on beside reading, so that neither can block the other.
        let (out, queued) = futures::channel::mpsc::unbounded();
        let mut writing = pin!(futures::stream::iter(first).chain(queued).map(Ok).forward(sink));
        let silence = self.options.silence;
        let (mut heard, mut unanswered_since) = (Instant::now(), None::<Instant>);
        let mut farewell = "the connection was closed";
        loop {
            // Heartbeats that come while our pings go unanswered mean a link that is dead one way.
            let deadline =
                unanswered_since.map_or(heard + silence, |since| since + silence * 3 / 5);
            tokio::select! {
                biased;
                request = self.requests.recv() => {
                    let Some((id, request)) = request else { break };
                    drop(out.unbounded_send(self.resume.sending(id, request)));
                }
                _ = &mut writing => return Some(farewell),
                bytes = stream.next() => {
                    let Some(bytes) = bytes else { return Some(farewell) };
                    let Incoming { message, re } = Incoming::decode(&bytes).unwrap_or_else(|_| unreadable(&bytes));
                    let re = if let Some(RequestId::Number(id)) = re { Some(id) } else { None };
                    unanswered_since = unanswered_since.filter(|_| re.is_none());
                    match message {
                        Message::Heartbeat => {
                            drop(out.unbounded_send(Request::Ping.encode(Some(&PING_ID.into()))));
                            unanswered_since.get_or_insert_with(Instant::now);
                        }
                        Message::Stopping => farewell = "the server has stopped",
                        Message::Error(refusal) if refusal.code == ErrorCode::Removed => {
                            self.tell(Err(refusal.into())).await;
                            return None;
                        }
                        _ if re == Some(PING_ID) => {}
                        message => {
                            self.resume.received(&message, re);
                            self.tell(Ok(Event::Message { message, re })).await;
                        }
                    }
                    heard = Instant::now();
                }
                () = sleep_until(deadline) => return Some("the link has gone silent"),
            }
        }
        out.close_channel();
        drop(timeout(CLOSING_WAIT, futures::future::join(writing, stream.count())).await);
        None
    }

    async fn tell(&self, event: Result<Event, Error>) {
        // A client that was dropped has closed `requests` too, which ends the task.
        drop(self.events.send(event).await);
    }
}

/// What cannot be decoded may still answer a request, whose sender must not wait for ever.
fn unreadable(bytes: &[u8]) -> Incoming {
    let value: serde_json::Value = serde_json::from_slice(bytes).unwrap_or_default();
    Incoming { message: Message::Unknown, re: value["re"].as_u64().map(Into::into) }
}

/// Tries with growing, scattered pauses, so that a restarted server is not rushed.
async fn reconnect(options: &Options) -> Result<(Link, Welcome), Error> {
    let mut pause = FIRST_RETRY;
    loop {
        sleep(pause.mul_f64(rand::random_range(0.5..1.0))).await;
        pause = LONGEST_RETRY.min(pause * 2);
        match greet(options).await {
            Err(Error::Unreachable { .. } | Error::Stranger { .. }) => {}
            Err(Error::Refused(refusal)) if refusal.code == ErrorCode::LimitReached => {}
            settled => return settled,
        }
    }
}
