//! One HTTP connection: its time-outs, its place under the limits, and the way to WebSocket.

use std::convert::Infallible;
use std::future::poll_fn;
use std::net::IpAddr;
use std::pin::pin;
use std::sync::OnceLock;
use std::task::{Context, Poll, ready};
use std::time::Duration;

use hyper::body::{Body, Incoming};
use hyper::header::{self, HeaderValue};
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper::{Request, StatusCode};
use hyper_util::rt::TokioIo;
use nimatron_protocol::{ErrorCode, Refusal};
use tokio::time::{Instant, sleep_until};

use super::Shared;
use super::arrival::Arrival;
use super::client::Client;
use super::drop_cause::DropCause;
use super::exchange::{Exchange, Stage};
use super::refuse::{check_tls, refuse_in_http};
use super::routes::{self, Requester, Response};
use super::stream::{Stream, linger};

const MAX_HEAD_BYTES: usize = 32 * 1024;

/// How long a connection is kept for another request. A page's files come in much less.
pub(super) const KEEP_ALIVE: Duration = Duration::from_secs(5);

struct Http<'a> {
    exchange: Exchange,
    is_encrypted: bool,
    arrival: &'a Arrival,
    shared: &'a Shared,
    /// Set once a WebSocket's handshake has been answered.
    upgraded: OnceLock<Client>,
}

enum End {
    /// The last answer has been written.
    Finished,
    Failed(hyper::Error),
    TimedOut,
    TurnedAway(Refusal),
}

/// Serves requests until the connection ends, or returns the stream once it has become a WebSocket.
pub(super) async fn serve(
    stream: Stream,
    is_encrypted: bool,
    arrival: &Arrival,
    shared: &Shared,
) -> Option<(Stream, Client)> {
    let is_head = stream.begins_with(b"HEAD ");
    let exchange = Exchange::new(stream, arrival.accepted_at);
    let http = Http { exchange, is_encrypted, arrival, shared, upgraded: OnceLock::new() };

    let service = service_fn(|request| Box::pin(http.answer(request)));
    let mut connection = http1::Builder::new()
        .header_read_timeout(None)
        .max_buf_size(MAX_HEAD_BYTES)
        .half_close(true)
        .serve_connection(TokioIo::new(&http.exchange), service);
    let end = tokio::select! {
        biased;
        end = http.run(|cx| connection.poll_without_shutdown(cx)) => end,
        refusal = arrival.turned_away() => End::TurnedAway(refusal),
    };
    let unread = connection.into_parts().read_buf;

    let (stage, _) = http.exchange.stage();
    let mut stream = http.exchange.into_stream();
    if let End::Finished = end
        && let Some(client) = http.upgraded.into_inner()
    {
        stream.put_back(&unread);
        return Some((stream, client));
    }

    let (status, refusal) = match (end, stage) {
        (End::TurnedAway(refusal), Stage::Opening) => (StatusCode::SERVICE_UNAVAILABLE, refusal),
        (End::TimedOut, Stage::Opening) => {
            (StatusCode::REQUEST_TIMEOUT, unfinished_head(ErrorCode::LimitReached))
        }
        (End::Failed(error), Stage::Opening) if error.is_incomplete_message() => {
            (StatusCode::BAD_REQUEST, unfinished_head(ErrorCode::BadMessage))
        }
        (End::TimedOut, Stage::Writing) => {
            shared.metrics.count_drop(DropCause::Stalled.label());
            return None;
        }
        (End::TimedOut | End::TurnedAway(_), _) => return None,
        (End::Finished | End::Failed(_), _) => {
            linger(&mut stream).await;
            return None;
        }
    };
    shared.note_refusal(arrival.peer.address, &refusal);
    refuse_in_http(stream, status, refusal, is_head).await;
    None
}

fn unfinished_head(code: ErrorCode) -> Refusal {
    Refusal::new(code, "This HTTP request was not finished. It must end with an empty line.")
}

impl Http<'_> {
    /// Polls hyper until it is done, or until one stage has gone on for too long.
    async fn run(
        &self,
        mut poll_hyper: impl FnMut(&mut Context) -> Poll<hyper::Result<()>>,
    ) -> End {
        let mut timer = pin!(sleep_until(Instant::now()));
        poll_fn(|cx| {
            if let Poll::Ready(served) = poll_hyper(cx) {
                return Poll::Ready(served.map_or_else(End::Failed, |()| End::Finished));
            }

            let (stage, since) = self.exchange.stage();
            self.arrival.permit.set_idle(stage == Stage::Idle);
            let Some(deadline) = since.checked_add(self.time_for(stage)) else {
                return Poll::Pending;
            };
            timer.as_mut().reset(deadline);
            ready!(timer.as_mut().poll(cx));
            Poll::Ready(End::TimedOut)
        })
        .await
    }

    fn time_for(&self, stage: Stage) -> Duration {
        let limits = &self.shared.config.limits;
        match stage {
            Stage::Opening => limits.hello,
            Stage::Answering | Stage::Writing => limits.silence,
            Stage::Idle => limits.hello.min(KEEP_ALIVE),
        }
    }

    async fn answer(&self, request: Request<Incoming>) -> Result<Response, Infallible> {
        // A later request may be another client's, by way of a proxy that reuses its connections.
        // So the time for `hello` runs from when the connection was ready for this request.
        let (_, ready_since) = self.exchange.stage();
        self.exchange.begin(Stage::Answering);
        self.arrival.permit.set_idle(false);

        // No route takes a body. It is never waited for, so nothing after it can be read.
        let has_body = !request.body().is_end_stream();
        let request = request.map(drop);

        let config = &self.shared.config;
        let permit = &self.arrival.permit;
        let address = self.arrival.peer.client_of(request.headers(), &config.trusted_proxies);
        let requester = Requester { address, permit, exchange: &self.exchange, has_body };

        let mut response = match check_tls(config, self.is_encrypted, address) {
            Ok(()) => self.route_if_room(&request, &requester).await,
            Err(refusal) => self.refuse(&request, address, refusal),
        };
        if has_body {
            response = last(response);
        }
        if response.status() == StatusCode::SWITCHING_PROTOCOLS {
            self.upgraded.get_or_init(|| self.arrival.client(address, ready_since));
        }

        self.exchange.begin(Stage::Writing);
        Ok(response)
    }

    /// Routes a request, if its connection has a place or it needs none.
    async fn route_if_room(&self, request: &Request<()>, requester: &Requester<'_>) -> Response {
        let route = || routes::route(request, requester, self.shared);
        let needs_no_place = routes::needs_no_place(request);
        // Such a request claims no place that it lacks, and so never evicts a player.
        if needs_no_place && !requester.permit.has_place() {
            return last(route().await);
        }
        match requester.permit.claim(requester.address) {
            Ok(()) => route().await,
            Err(_) if needs_no_place => last(route().await),
            Err(refusal) => self.refuse(request, requester.address, refusal),
        }
    }

    fn refuse(&self, request: &Request<()>, address: IpAddr, refusal: Refusal) -> Response {
        self.shared.note_refusal(address, &refusal);
        last(routes::refused(request, refusal))
    }
}

/// Makes an answer the last on its connection.
fn last(mut response: Response) -> Response {
    response.headers_mut().insert(header::CONNECTION, HeaderValue::from_static("close"));
    response
}
