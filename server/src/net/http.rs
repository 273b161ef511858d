//! The HTTP routes, and the way from them to WebSocket.

use std::convert::Infallible;
use std::net::IpAddr;
use std::sync::{LazyLock, Mutex};

use bytes::Bytes;
use http_body_util::Full;
use hyper::body::Incoming;
use hyper::header::{self, HeaderName, HeaderValue};
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper::upgrade::OnUpgrade;
use hyper::{Method, Request, StatusCode};
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio_tungstenite::tungstenite::handshake::server::create_response_with_body;

use super::stream::Stream;
use super::{Shared, page};
use crate::model::Verdict;

type Response = hyper::Response<Full<Bytes>>;

const TEXT: &str = "text/plain; charset=utf-8";
const METRICS: &str = "application/openmetrics-text; version=1.0.0; charset=utf-8";
const MAX_HEAD_BYTES: usize = 32 * 1024;

static SCHEMA: LazyLock<String> = LazyLock::new(|| format!("{:#}\n", nimatron_protocol::schema()));

/// Serves requests until the client leaves, or returns the stream once it has become a WebSocket.
pub(super) async fn serve(stream: Stream, address: IpAddr, shared: &Shared) -> Option<Stream> {
    let upgrade = Mutex::new(None);
    let service = service_fn(|request| {
        std::future::ready(Ok::<_, Infallible>(route(request, address, shared, &upgrade)))
    });
    let connection = http1::Builder::new()
        .timer(TokioTimer::new())
        .header_read_timeout(shared.config.limits.hello)
        .max_buf_size(MAX_HEAD_BYTES)
        .half_close(true)
        .serve_connection(TokioIo::new(stream), service)
        .with_upgrades();
    shared.stopped.run_until_cancelled(connection).await?.ok()?;

    let on_upgrade = upgrade.into_inner().ok().flatten()?;
    let upgraded = on_upgrade.await.ok()?;
    let parts = upgraded.downcast::<TokioIo<Stream>>().ok()?;
    let mut stream = parts.io.into_inner();
    stream.put_back(&parts.read_buf);
    Some(stream)
}

fn route(
    mut request: Request<Incoming>,
    address: IpAddr,
    shared: &Shared,
    upgrade: &Mutex<Option<OnUpgrade>>,
) -> Response {
    if !matches!(*request.method(), Method::GET | Method::HEAD) {
        let response = plain(StatusCode::METHOD_NOT_ALLOWED, "Use GET.\n");
        return with_header(response, header::ALLOW, "GET, HEAD");
    }
    match request.uri().path() {
        "/healthz" => plain(StatusCode::OK, "ok\n"),
        "/schema.json" => respond(StatusCode::OK, "application/json", SCHEMA.as_str()),
        "/metrics" => metrics(&request, address, shared),
        "/ws" => websocket(&mut request, shared, upgrade),
        "/qr.svg" => match request.uri().query().and_then(page::qr_code) {
            Some(drawn) => for_browser("image/svg+xml", drawn),
            None => plain(StatusCode::BAD_REQUEST, "Put a short web link after the \"?\".\n"),
        },
        path => match page::file(path, request.headers()) {
            Some(file) => {
                let mut response = for_browser(file.content_type, file.body);
                response.headers_mut().extend(file.headers);
                response
            }
            None => {
                plain(StatusCode::NOT_FOUND, "Nothing is here. WebSocket clients connect to /ws.\n")
            }
        },
    }
}

/// The metrics, which the server's key guards if it has one.
fn metrics(request: &Request<Incoming>, address: IpAddr, shared: &Shared) -> Response {
    match shared.judge_key(address, bearer_token(request)) {
        Verdict::Right => respond(StatusCode::OK, METRICS, shared.metrics.text()),
        Verdict::Wrong => {
            let why = "Send the server's key as a bearer token.\n";
            with_header(plain(StatusCode::UNAUTHORIZED, why), header::WWW_AUTHENTICATE, "Bearer")
        }
        Verdict::TooMany => {
            let why = "Too many wrong keys; wait a minute, then try again.\n";
            with_header(plain(StatusCode::TOO_MANY_REQUESTS, why), header::RETRY_AFTER, "60")
        }
    }
}

/// Answers a WebSocket handshake, and leaves in `upgrade` the means to take over the stream.
fn websocket(
    request: &mut Request<Incoming>,
    shared: &Shared,
    upgrade: &Mutex<Option<OnUpgrade>>,
) -> Response {
    if !is_own_origin(request, shared) {
        let why = "Pages of other sites may not connect; see --public-url.\n";
        return plain(StatusCode::FORBIDDEN, why);
    }
    match create_response_with_body(request, Full::default) {
        Ok(response) => {
            if let Ok(mut slot) = upgrade.lock() {
                *slot = Some(hyper::upgrade::on(request));
            }
            response
        }
        Err(why) => {
            plain(StatusCode::BAD_REQUEST, format!("This is for WebSocket clients: {why}.\n"))
        }
    }
}

/// Browsers say which site a page is from. Other programs send no origin, and are let in.
fn is_own_origin(request: &Request<Incoming>, shared: &Shared) -> bool {
    let Some(origin) = header_text(request, header::ORIGIN) else { return true };
    let own_urls = [header_text(request, header::HOST), shared.config.public_url.as_deref()];
    own_urls.into_iter().flatten().any(|own| site(own) == site(origin))
}

/// A URL's host, with its port unless that is a usual one.
fn site(url: &str) -> String {
    let rest = url.split_once("://").map_or(url, |(_scheme, rest)| rest);
    let authority = rest.split('/').next().unwrap_or(rest);
    authority.trim_end_matches(":80").trim_end_matches(":443").to_ascii_lowercase()
}

fn bearer_token(request: &Request<Incoming>) -> Option<&str> {
    let (scheme, token) = header_text(request, header::AUTHORIZATION)?.split_once(' ')?;
    scheme.eq_ignore_ascii_case("bearer").then_some(token)
}

fn header_text(request: &Request<Incoming>, name: HeaderName) -> Option<&str> {
    request.headers().get(name).map(|value| value.to_str().unwrap_or_default())
}

fn for_browser(content_type: &'static str, body: impl Into<Bytes>) -> Response {
    let response = respond(StatusCode::OK, content_type, body);
    let response = with_header(response, header::CONTENT_SECURITY_POLICY, page::POLICY);
    // An upgraded server must never run with some of an older page's modules.
    with_header(response, header::CACHE_CONTROL, "no-cache")
}

fn plain(status: StatusCode, body: impl Into<Bytes>) -> Response {
    respond(status, TEXT, body)
}

fn respond(status: StatusCode, content_type: &'static str, body: impl Into<Bytes>) -> Response {
    let mut response = Response::new(Full::new(body.into()));
    *response.status_mut() = status;
    let response = with_header(response, header::CONTENT_TYPE, content_type);
    with_header(response, header::X_CONTENT_TYPE_OPTIONS, "nosniff")
}

fn with_header(mut response: Response, name: HeaderName, value: &'static str) -> Response {
    response.headers_mut().insert(name, HeaderValue::from_static(value));
    response
}
