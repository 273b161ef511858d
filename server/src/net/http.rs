//! The HTTP routes, and the way from them to WebSocket.

use std::convert::Infallible;
use std::net::IpAddr;
use std::sync::{LazyLock, Mutex};
use std::time::Instant;

use bytes::Bytes;
use http_body_util::Full;
use hyper::body::Incoming;
use hyper::header::{self, HeaderValue};
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper::upgrade::OnUpgrade;
use hyper::{Method, Request, StatusCode};
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio_tungstenite::tungstenite::handshake::server::create_response_with_body;

use super::guesses::Verdict;
use super::sniff::Rewound;
use super::{Shared, page};
use crate::identity::is_same_secret;

type Response = hyper::Response<Full<Bytes>>;

const TEXT: &str = "text/plain; charset=utf-8";
const METRICS: &str = "application/openmetrics-text; version=1.0.0; charset=utf-8";
const MAX_HEAD_BYTES: usize = 32 * 1024;

static SCHEMA: LazyLock<String> = LazyLock::new(|| format!("{:#}\n", nimatron_protocol::schema()));

/// Serves requests until the client leaves, or returns the stream once it has become a WebSocket.
pub(super) async fn serve(stream: Rewound, address: IpAddr, shared: &Shared) -> Option<Rewound> {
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
    let upgraded = upgrade.into_inner().ok()??.await.ok()?;
    let parts = upgraded.downcast::<TokioIo<Rewound>>().ok()?;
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
        let mut response = plain(StatusCode::METHOD_NOT_ALLOWED, "Use GET.\n");
        response.headers_mut().insert(header::ALLOW, HeaderValue::from_static("GET, HEAD"));
        return response;
    }
    match request.uri().path() {
        "/healthz" => plain(StatusCode::OK, "ok\n"),
        "/schema.json" => respond(StatusCode::OK, "application/json", SCHEMA.as_str()),
        "/metrics" => refuse_without_key(&request, address, shared)
            .unwrap_or_else(|| respond(StatusCode::OK, METRICS, shared.metrics.text())),
        "/ws" if !is_own_origin(&request, shared) => plain(
            StatusCode::FORBIDDEN,
            "Pages of other sites may not connect; see --public-url.\n",
        ),
        "/ws" => match create_response_with_body(&request, Full::default) {
            Ok(response) => {
                drop(upgrade.lock().map(|mut slot| *slot = Some(hyper::upgrade::on(&mut request))));
                response
            }
            Err(why) => {
                plain(StatusCode::BAD_REQUEST, format!("This is for WebSocket clients: {why}.\n"))
            }
        },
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

fn for_browser(content_type: &'static str, body: impl Into<Bytes>) -> Response {
    let mut response = respond(StatusCode::OK, content_type, body);
    let headers = response.headers_mut();
    headers.insert(header::CONTENT_SECURITY_POLICY, HeaderValue::from_static(page::POLICY));
    // An upgraded server must never run with some of an older page's modules.
    headers.insert(header::CACHE_CONTROL, HeaderValue::from_static("no-cache"));
    response
}

fn header_text(request: &Request<Incoming>, name: header::HeaderName) -> Option<&str> {
    request.headers().get(name).map(|value| value.to_str().unwrap_or_default())
}

/// Guards a route with the server's key, if it has one.
fn refuse_without_key(
    request: &Request<Incoming>,
    address: IpAddr,
    shared: &Shared,
) -> Option<Response> {
    let key = shared.config.key.as_ref()?;
    let given = header_text(request, header::AUTHORIZATION).and_then(|value| value.split_once(' '));
    let given = given.filter(|(scheme, _)| scheme.eq_ignore_ascii_case("bearer"));
    let judge =
        |(_, given)| shared.guesses.judge(address, is_same_secret(given, key), Instant::now());
    let (status, why, name, value) = match given.map_or(Verdict::Wrong, judge) {
        Verdict::Right => return None,
        Verdict::Wrong => (
            StatusCode::UNAUTHORIZED,
            "Send the server's key as a bearer token.\n",
            header::WWW_AUTHENTICATE,
            "Bearer",
        ),
        Verdict::TooMany => (
            StatusCode::TOO_MANY_REQUESTS,
            "Too many wrong keys; wait a minute, then try again.\n",
            header::RETRY_AFTER,
            "60",
        ),
    };
    let mut response = plain(status, why);
    response.headers_mut().insert(name, HeaderValue::from_static(value));
    Some(response)
}

/// Browsers say which site a page is from. Other programs send no origin, and are let in.
fn is_own_origin(request: &Request<Incoming>, shared: &Shared) -> bool {
    let site = |url: &str| {
        let rest = url.split_once("://").map_or(url, |(_, rest)| rest);
        let authority = rest.split('/').next().unwrap_or(rest);
        authority.trim_end_matches(":80").trim_end_matches(":443").to_ascii_lowercase()
    };
    let mut own =
        header_text(request, header::HOST).into_iter().chain(shared.config.public_url.as_deref());
    header_text(request, header::ORIGIN)
        .is_none_or(|origin| own.any(|own| site(own) == site(origin)))
}

fn plain(status: StatusCode, body: impl Into<Bytes>) -> Response {
    respond(status, TEXT, body)
}

fn respond(status: StatusCode, content_type: &'static str, body: impl Into<Bytes>) -> Response {
    let mut response = Response::new(Full::new(body.into()));
    *response.status_mut() = status;
    let headers = response.headers_mut();
    headers.insert(header::CONTENT_TYPE, HeaderValue::from_static(content_type));
    headers.insert(header::X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    response
}
