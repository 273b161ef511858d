//! The HTTP routes.

use std::net::IpAddr;
use std::sync::LazyLock;

use bytes::Bytes;
use http_body_util::Full;
use hyper::header::{self, HeaderName, HeaderValue};
use hyper::{Method, StatusCode};
use nimatron_protocol::Refusal;
use tokio_tungstenite::tungstenite::handshake::server::create_response_with_body;

use super::admission::Permit;
use super::exchange::Exchange;
use super::refuse::refusal_line;
use super::{Shared, page, qr};
use crate::model::KeyCheck;

type Request = hyper::Request<()>;
pub(super) type Response = hyper::Response<Full<Bytes>>;

const TEXT: &str = "text/plain; charset=utf-8";
const METRICS: &str = "application/openmetrics-text; version=1.0.0; charset=utf-8";

/// For a person who has tried the protocol with an HTTP tool.
const HOW_TO_PLAY: &str = "To play, open / in a browser, or send JSON such as \
    {\"type\":\"hello\",\"version\":1} over a WebSocket at /ws, or as lines over plain TCP on \
    this port (nc HOST PORT). /schema.json describes each message.";

static SCHEMA: LazyLock<String> = LazyLock::new(|| format!("{:#}\n", nimatron_protocol::schema()));

/// What a route may need to know beside the request's head.
pub(super) struct Requester<'a> {
    pub address: IpAddr,
    pub permit: &'a Permit,
    pub exchange: &'a Exchange,
    pub has_body: bool,
}

pub(super) async fn route(
    request: &Request,
    requester: &Requester<'_>,
    shared: &Shared,
) -> Response {
    if !is_get_or_head(request) {
        let why = format!("Only GET and HEAD are served, in capitals. {HOW_TO_PLAY}\n");
        return with_header(plain(StatusCode::METHOD_NOT_ALLOWED, why), header::ALLOW, "GET, HEAD");
    }
    match request.uri().path() {
        "/healthz" => health(shared),
        "/schema.json" => respond(StatusCode::OK, "application/json", SCHEMA.as_str()),
        "/metrics" => metrics(request, requester.address, shared),
        "/ws" => websocket(request, requester, shared),
        "/qr.svg" => qr_code(request, requester, shared).await,
        path => page_file(path, request, shared),
    }
}

/// Whether a request is answered even on a full server: a health check, or a part of a page that
/// has been let in, and would stay blank without it.
pub(super) fn needs_no_place(request: &Request) -> bool {
    let path = request.uri().path();
    is_get_or_head(request) && (path == "/healthz" || page::is_part(path))
}

/// The answer on a connection that is turned away. A person in a browser gets just the sentence.
pub(super) fn refused(request: &Request, refusal: Refusal) -> Response {
    let accepted = request.headers().get(header::ACCEPT);
    if accepted.is_some_and(|kinds| kinds.as_bytes().starts_with(b"text/html")) {
        return plain(StatusCode::SERVICE_UNAVAILABLE, format!("{}\n", refusal.message));
    }
    respond(StatusCode::SERVICE_UNAVAILABLE, "application/json", refusal_line(refusal))
}

fn is_get_or_head(request: &Request) -> bool {
    matches!(*request.method(), Method::GET | Method::HEAD)
}

fn health(shared: &Shared) -> Response {
    if *shared.is_serving.borrow() {
        plain(StatusCode::OK, "ok\n")
    } else {
        plain(StatusCode::SERVICE_UNAVAILABLE, "no leader\n")
    }
}

fn page_file(path: &str, request: &Request, shared: &Shared) -> Response {
    let Some(file) = page::file(path, request.headers()) else {
        return plain(StatusCode::NOT_FOUND, format!("Nothing is here. {HOW_TO_PLAY}\n"));
    };
    let mut response = for_browser(file.content_type, file.body.unwrap_or_default());
    if file.content_type.starts_with("text/html") {
        let policy = page::policy(&own_sites(request, shared));
        response.headers_mut().insert(header::CONTENT_SECURITY_POLICY, policy);
    }
    if file.body.is_none() {
        *response.status_mut() = StatusCode::NOT_MODIFIED;
    }
    response.headers_mut().extend(file.headers);
    response
}

async fn qr_code(request: &Request, requester: &Requester<'_>, shared: &Shared) -> Response {
    let Some(link) = request.uri().query().and_then(qr::link) else {
        return plain(StatusCode::BAD_REQUEST, "Put a short web link after the \"?\".\n");
    };
    let turn = requester.permit.drawing();
    let gone = requester.exchange.closed();
    match shared.qr_codes.draw(link, turn, gone).await {
        Some(drawn) => for_browser("image/svg+xml", drawn),
        None => {
            let why = "Other codes are being drawn; keep the connection open to wait for yours.\n";
            plain(StatusCode::SERVICE_UNAVAILABLE, why)
        }
    }
}

/// The metrics, which the server's key guards if it has one.
fn metrics(request: &Request, address: IpAddr, shared: &Shared) -> Response {
    match shared.judge_key(address, bearer_token(request)) {
        KeyCheck::Right => respond(StatusCode::OK, METRICS, shared.metrics.text()),
        KeyCheck::Wrong => {
            let why = "Send the server's key as a bearer token.\n";
            with_header(plain(StatusCode::UNAUTHORIZED, why), header::WWW_AUTHENTICATE, "Bearer")
        }
        KeyCheck::TooMany => {
            let why = "Too many wrong keys; wait a minute, then try again.\n";
            with_header(plain(StatusCode::TOO_MANY_REQUESTS, why), header::RETRY_AFTER, "60")
        }
    }
}

/// Answers a WebSocket handshake.
fn websocket(request: &Request, requester: &Requester, shared: &Shared) -> Response {
    if !is_own_origin(request, shared) {
        let why = "Pages of other sites may not connect; see --public-url.\n";
        return plain(StatusCode::FORBIDDEN, why);
    }
    if requester.has_body {
        return plain(StatusCode::BAD_REQUEST, format!("This takes no body. {HOW_TO_PLAY}\n"));
    }
    create_response_with_body(request, Full::default).unwrap_or_else(|why| {
        let why = format!("This is for WebSocket clients: {why}. {HOW_TO_PLAY}\n");
        plain(StatusCode::BAD_REQUEST, why)
    })
}

/// Browsers say which site a page is from. Other programs send no origin, and are let in.
fn is_own_origin(request: &Request, shared: &Shared) -> bool {
    let Some(origin) = header_text(request, header::ORIGIN) else { return true };
    own_sites(request, shared).contains(&site(origin))
}

/// The sites that the page may be at: the one that a request names, and the public one.
fn own_sites(request: &Request, shared: &Shared) -> Vec<String> {
    let urls = [header_text(request, header::HOST), shared.config.public_url.as_deref()];
    urls.into_iter().flatten().map(site).collect()
}

/// A URL's host, with its port unless that is a usual one.
fn site(url: &str) -> String {
    let rest = url.split_once("://").map_or(url, |(_scheme, rest)| rest);
    let authority = rest.split('/').next().unwrap_or(rest);
    authority.trim_end_matches(":80").trim_end_matches(":443").to_ascii_lowercase()
}

fn bearer_token(request: &Request) -> Option<&str> {
    let (scheme, token) = header_text(request, header::AUTHORIZATION)?.split_once(' ')?;
    scheme.eq_ignore_ascii_case("bearer").then_some(token)
}

fn header_text(request: &Request, name: HeaderName) -> Option<&str> {
    request.headers().get(name).map(|value| value.to_str().unwrap_or_default())
}

fn for_browser(content_type: &'static str, body: impl Into<Bytes>) -> Response {
    let response = respond(StatusCode::OK, content_type, body);
    let response = with_header(response, header::CONTENT_SECURITY_POLICY, page::POLICY_FOR_PARTS);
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
