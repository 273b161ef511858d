//! Turns a connection away, and tells it why in its own protocol.

use std::time::Duration;

use nimatron_protocol::{Message, Refusal};
use tokio::io::AsyncWriteExt;
use tokio::time::timeout;

use super::stream::{Protocol, Stream, linger};
use crate::config::Tls;

/// How long a refused connection has to show its protocol, and then to take the refusal.
const STEP_WAIT: Duration = Duration::from_millis(500);

const HANDSHAKE_WAIT: Duration = Duration::from_secs(2);

/// Refuses a connection that has only just been accepted, and so may begin with TLS.
pub(super) async fn refuse_new(stream: Stream, tls: Option<&Tls>, refusal: Refusal) {
    if let Ok(Some(stream)) = timeout(HANDSHAKE_WAIT, inside_tls(stream, tls)).await {
        refuse(stream, refusal).await;
    }
}

pub(super) async fn refuse(mut stream: Stream, refusal: Refusal) {
    let line = Message::Error(refusal).encode(None) + "\n";
    let response = match timeout(STEP_WAIT, stream.sniff()).await {
        Ok(Ok(Protocol::Http)) => format!(
            "HTTP/1.1 503 Service Unavailable\r\nContent-Type: application/json\r\n\
             Content-Length: {}\r\nConnection: close\r\n\r\n{line}",
            line.len()
        ),
        _ => line,
    };
    // A client that does not take it is closed all the same.
    let _ = timeout(STEP_WAIT, stream.write_all(response.as_bytes())).await;
    linger(&mut stream).await;
}

/// The stream inside TLS, if the client begins with that, and otherwise the stream itself.
async fn inside_tls(mut stream: Stream, tls: Option<&Tls>) -> Option<Stream> {
    if let Some(tls) = tls
        && let Ok(Ok(Protocol::Tls)) = timeout(STEP_WAIT, stream.sniff()).await
    {
        return stream.accept_tls(tls).await.ok();
    }
    Some(stream)
}
