//! The first messages on a new connection.

use std::time::Duration;

use futures::{SinkExt, StreamExt, stream};
use nimatron_protocol::{ErrorCode, Incoming, Message, Refusal, Request, State, Welcome};
use tokio::time::timeout;

use super::transport::Connection;
use crate::{Error, Options, Route};

const FIRST_ANSWER_WAIT: Duration = Duration::from_secs(8);
const TLS_PROBE_WAIT: Duration = Duration::from_secs(3);

/// Opens a connection, sends `hello`, and waits for the `welcome`.
pub(super) async fn sign_in(options: &Options) -> Result<(Connection, Welcome), Error> {
    match open(options, Request::Hello(options.hello.clone())).await? {
        (connection, Message::Welcome(welcome)) => Ok((connection, welcome)),
        _ => Err(options.route.not_a_server("it gives no welcome")),
    }
}

/// Opens a connection, and waits for the answer to its first request.
pub(super) async fn open(
    options: &Options,
    first: Request,
) -> Result<(Connection, Message), Error> {
    let route = &options.route;
    let opening = async {
        let mut connection = route.connect(options.ca.as_deref()).await?;
        // If this fails, what the server sent before it hung up is the better clue.
        let _ = connection.sink.send(first.encode(None)).await;
        let answer = first_answer(&mut connection, route).await?;
        Ok((connection, answer))
    };

    match timeout(FIRST_ANSWER_WAIT, opening).await {
        Ok(Err(error @ Error::Stranger { .. })) => {
            let missing_tls = timeout(TLS_PROBE_WAIT, route.missing_tls()).await;
            Err(missing_tls.ok().flatten().unwrap_or(error))
        }
        Ok(opened) => opened,
        Err(_) => Err(route.not_a_server("it says nothing")),
    }
}

async fn first_answer(connection: &mut Connection, route: &Route) -> Result<Message, Error> {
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

/// Reads the states that follow a `welcome`, one for each game that it lists.
///
/// It stops early at any other message, which stays to be read. It gives `None` if the connection
/// ends first, or is silent for as long as `wait`.
pub(super) async fn read_states(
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
