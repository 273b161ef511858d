//! Turns a connection away, and tells it why.

use std::net::IpAddr;
use std::time::Duration;

use hyper::StatusCode;
use nimatron_protocol::{ErrorCode, Message, Refusal};
use tokio::io::AsyncWriteExt;
use tokio::time::timeout;

use super::stream::{LINGER, Stream, linger};
use crate::config::Config;

/// Time enough for a program that is waiting to read a line.
const WAIT_BEFORE_RESET: Duration = Duration::from_millis(200);

/// Refuses a client that should have used TLS. The health check and the host's tools come from this
/// machine, and need no certificate.
pub(super) fn check_tls(
    config: &Config,
    is_encrypted: bool,
    client: IpAddr,
) -> Result<(), Refusal> {
    if config.tls.is_none() || is_encrypted || client.is_loopback() {
        return Ok(());
    }
    let why = "This server needs TLS; put tls://, wss:// or https:// before its address.";
    Err(Refusal::new(ErrorCode::Disabled, why))
}

/// A refusal as a line of JSON, which is also the body of a refusal over HTTP.
pub(super) fn refusal_line(refusal: Refusal) -> String {
    Message::Error(refusal).encode(None) + "\n"
}

pub(super) async fn refuse_in_a_line(stream: Stream, refusal: Refusal) {
    write_and_close(stream, &refusal_line(refusal)).await;
}

/// Refuses a connection that has sent nothing, and then resets it.
///
/// It may be one that a browser has opened in advance. After a mere close, Chromium would take the
/// line for the answer to its next request. After a reset, it sends that on a new connection.
pub(super) async fn refuse_silent(stream: Stream, refusal: Refusal) {
    stream.reset_on_drop();
    let _ = timeout(WAIT_BEFORE_RESET, refuse_in_a_line(stream, refusal)).await;
}

/// Refuses an HTTP request whose head has not all come, and which hyper so cannot answer.
pub(super) async fn refuse_in_http(
    stream: Stream,
    status: StatusCode,
    refusal: Refusal,
    is_head: bool,
) {
    let body = refusal_line(refusal);
    let mut response = format!(
        "HTTP/1.1 {status}\r\nContent-Type: application/json\r\n\
         Content-Length: {}\r\nConnection: close\r\n\r\n",
        body.len()
    );
    if !is_head {
        response += &body;
    }
    write_and_close(stream, &response).await;
}

async fn write_and_close(mut stream: Stream, text: &str) {
    // A client that does not take it is closed all the same.
    let _ = timeout(LINGER, stream.write_all(text.as_bytes())).await;
    linger(&mut stream).await;
}
