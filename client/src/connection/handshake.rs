//! The first messages on a new connection.

use std::time::Duration;

use futures::{SinkExt, StreamExt, stream};
use nimatron_protocol::{ErrorCode, Incoming, Message, Prove, Refusal, Request, State, Welcome};
use tokio::time::timeout;

use super::transport::Connection;
use crate::{Error, Options, ProvenServer, Route};

const FIRST_ANSWER_WAIT: Duration = Duration::from_secs(8);
const TLS_PROBE_WAIT: Duration = Duration::from_secs(3);

/// Opens a connection, sends `hello`, and waits for the `welcome`. If a certain server is meant, no
/// other is sent the `hello`.
pub(super) async fn sign_in(options: &Options) -> Result<(Connection, Welcome), Error> {
    open(options, |mut connection, route| async move {
        let route = &route;
        if let Some(expected) = &options.server {
            let found = ask_for_proof(&mut connection, route).await?;
            if !found.is_some_and(|found| found.is_as_good_as(expected)) {
                return Err(Error::OtherServer { server: route.to_string() });
            }
        }
        match ask(&mut connection, route, &Request::Hello(options.hello.clone())).await? {
            Message::Welcome(welcome) => Ok((connection, welcome)),
            _ => Err(route.not_a_server("it gives no welcome")),
        }
    })
    .await
}

/// Sends one request on a connection of its own, and waits for the answer.
pub(super) async fn ask_once(options: &Options, request: Request) -> Result<Message, Error> {
    let request = &request;
    open(
        options,
        |mut connection, route| async move { ask(&mut connection, &route, request).await },
    )
    .await
}

/// Has a server prove its id, on a connection of its own. One of the first release has none.
pub(super) async fn identify(options: &Options) -> Result<Option<ProvenServer>, Error> {
    open(
        options,
        |mut connection, route| async move { ask_for_proof(&mut connection, &route).await },
    )
    .await
}

/// Holds a first exchange at each of the server's addresses in turn, until one is served.
async fn open<T, F: Future<Output = Result<T, Error>>>(
    options: &Options,
    exchange: impl Fn(Connection, Route) -> F,
) -> Result<T, Error> {
    let mut failures = Vec::new();
    for route in options.routes() {
        match open_by(&route, options, &exchange).await {
            Err(error) if may_differ_elsewhere(&error) => failures.push(error),
            outcome => return outcome,
        }
        options.prefer_next_address();
    }

    let is_impostor =
        |error: &Error| matches!(error, Error::OtherServer { .. } | Error::Untrusted { .. });
    if failures.len() == 1 || failures.iter().all(is_impostor) {
        return Err(failures.remove(0));
    }
    Err(Error::EveryAddress(failures))
}

/// Whether another node of the same server may give another answer.
fn may_differ_elsewhere(error: &Error) -> bool {
    match error {
        Error::Refused(refusal) => refusal.code == ErrorCode::LimitReached,
        Error::Version { .. } | Error::Setup(_) => false,
        _ => true,
    }
}

/// Opens a connection and holds its first exchange, which must not take long.
async fn open_by<T, F: Future<Output = Result<T, Error>>>(
    route: &Route,
    options: &Options,
    exchange: impl FnOnce(Connection, Route) -> F,
) -> Result<T, Error> {
    let opening =
        async { exchange(route.connect(options.ca.as_deref()).await?, route.clone()).await };

    match timeout(FIRST_ANSWER_WAIT, opening).await {
        Ok(Err(error @ Error::Stranger { .. })) => {
            let missing_tls = timeout(TLS_PROBE_WAIT, route.missing_tls()).await;
            Err(missing_tls.ok().flatten().unwrap_or(error))
        }
        Ok(opened) => opened,
        Err(_) => Err(route.not_a_server("it says nothing")),
    }
}

async fn ask_for_proof(
    connection: &mut Connection,
    route: &Route,
) -> Result<Option<ProvenServer>, Error> {
    let asked = Prove::new(hex::encode(rand::random::<[u8; 16]>()));
    match ask(connection, route, &Request::Prove(asked.clone())).await {
        Ok(Message::Proof(proof)) => ProvenServer::check(&asked, &proof, connection.own_address)
            .map(Some)
            .ok_or_else(|| Error::OtherServer { server: route.to_string() }),
        Ok(_) => Ok(None),
        Err(Error::Refused(refusal))
            if matches!(refusal.code, ErrorCode::UnknownType | ErrorCode::HelloFirst) =>
        {
            Ok(None)
        }
        Err(error) => Err(error),
    }
}

async fn ask(
    connection: &mut Connection,
    route: &Route,
    request: &Request,
) -> Result<Message, Error> {
    // If this fails, what the server sent before it hung up is the better clue.
    let _ = connection.sink.send(request.encode(None)).await;

    while let Some(bytes) = connection.stream.next().await {
        let Ok(incoming) = Incoming::decode(&bytes) else {
            return Err(route.not_a_server("it speaks something else"));
        };
        match incoming.message {
            Message::Error(refusal) => return Err(refusal_error(refusal, route)),
            Message::Heartbeat | Message::Stopping | Message::Unknown => {}
            answer => return Ok(answer),
        }
    }
    Err(route.not_a_server("it hung up"))
}

fn refusal_error(refusal: Refusal, route: &Route) -> Error {
    if refusal.code != ErrorCode::UnsupportedVersion {
        return refusal.into();
    }
    let versions: Vec<String> = refusal.supported.iter().flatten().map(u64::to_string).collect();
    Error::Version { server: route.to_string(), supported: versions.join(" or ") }
}

/// A connection that replaces another, and what the server has said on it so far.
pub(super) struct Reconnected {
    /// What it was made with. They differ from the old one's if the server has moved.
    pub options: Options,
    pub connection: Connection,
    pub welcome: Welcome,
    /// Only these say whether our seek was matched, and so must not be sent again.
    pub states: Vec<State>,
}

impl Reconnected {
    /// Reads on from a `welcome`. There is none if the connection fails first.
    pub async fn new(
        options: &Options,
        mut connection: Connection,
        welcome: Welcome,
    ) -> Option<Self> {
        let states = read_states(&mut connection, &welcome, options.silence).await?;
        Some(Self { options: options.clone(), connection, welcome, states })
    }
}

/// Reads the states that follow a `welcome`, one for each game that it lists.
///
/// It stops early at any other message, which stays to be read. It gives `None` if the connection
/// ends first, or is silent for as long as `wait`.
async fn read_states(
    connection: &mut Connection,
    welcome: &Welcome,
    wait: Duration,
) -> Option<Vec<State>> {
    let mut states = Vec::new();
    while states.len() < welcome.games.len() {
        let Ok(Some(bytes)) = timeout(wait, connection.stream.next()).await else { return None };
        match Incoming::decode(&bytes) {
            Ok(Incoming { message: Message::State(state), .. }) => states.push(*state),
            Ok(Incoming { message: Message::Heartbeat, .. }) => {}
            _ => {
                let rest = std::mem::replace(&mut connection.stream, stream::empty().boxed());
                connection.stream = stream::iter([bytes]).chain(rest).boxed();
                break;
            }
        }
    }
    Some(states)
}
