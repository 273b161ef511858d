//! No stage of a connection can be made to last.

use std::time::Duration;

use tokio::io::{AsyncWriteExt, BufWriter};
use tokio::time::{Instant, sleep};

use super::rig::{Net, UPGRADE};
use crate::config::Limits;
use crate::net::http::KEEP_ALIVE;
use crate::net::stream::{LINGER, Stream, linger};

const ANN: &str = "192.0.2.1";
const LATE: Duration = Duration::from_secs(28);

#[tokio::test(start_paused = true)]
async fn a_late_first_byte_does_not_stretch_the_time_for_a_first_line_or_a_head() {
    for (sent, begins, ends) in [
        ("", "{", "seconds"),
        ("GE", "{", "seconds"),
        ("GET / HTTP/1.1\r\nHost: a", "HTTP/1.1 408", "an empty line.\"}\n"),
    ] {
        let net = Net::new(|_| {});
        let began = Instant::now();
        let mut pipe = net.connect(ANN);
        sleep(LATE).await;
        pipe.send(sent).await;

        let heard = pipe.rest().await;
        assert!(heard.starts_with(begins) && heard.contains(ends), "{heard}");
        assert_eq!(began.elapsed(), Limits::default().hello);
    }
}

#[tokio::test(start_paused = true)]
async fn the_time_for_hello_runs_from_the_accept_on_either_transport() {
    for sent in ["{".into(), format!("GET /ws HTTP/1.1\r\n{UPGRADE}\r\n")] {
        let mut net = Net::new(|_| {});
        let began = Instant::now();
        let mut pipe = net.connect(ANN);
        sleep(LATE).await;
        pipe.send(&sent).await;
        assert_eq!(net.opened().await.since, began);
    }
}

#[tokio::test(start_paused = true)]
async fn on_a_connection_that_is_used_again_it_runs_from_the_answer_before() {
    let mut net = Net::new(|_| {});
    let mut pipe = net.connect(ANN);
    sleep(LATE).await;
    assert_eq!(pipe.get("/", "").await, 200);
    let answered = Instant::now();

    sleep(KEEP_ALIVE / 2).await;
    assert_eq!(pipe.get("/ws", UPGRADE).await, 101);
    assert_eq!(net.opened().await.since, answered);
}

#[tokio::test(start_paused = true)]
async fn a_connection_between_requests_is_soon_closed_even_with_half_of_another() {
    for sent in ["", "GET / HT"] {
        let net = Net::new(|_| {});
        let mut pipe = net.connect(ANN);
        assert_eq!(pipe.get("/", "").await, 200);
        let answered = Instant::now();

        sleep(KEEP_ALIVE / 2).await;
        pipe.send(sent).await;
        assert_eq!(pipe.rest().await, "");
        assert_eq!(answered.elapsed(), KEEP_ALIVE);
    }
}

#[tokio::test(start_paused = true)]
async fn an_http_client_that_does_not_read_is_dropped() {
    let net = Net::new(|_| {});
    let began = Instant::now();
    let mut pipe = net.connect(ANN);
    pipe.send(&"GET /schema.json HTTP/1.1\r\n\r\n".repeat(3)).await;

    net.all_closed().await;
    assert_eq!(began.elapsed(), Limits::default().silence);
}

#[tokio::test(start_paused = true)]
async fn a_body_is_never_waited_for() {
    let bodies = [
        "Content-Length: 9\r\n\r\nab",
        "Content-Length: 2\r\n\r\nab",
        "Content-Length: 9\r\nExpect: 100-continue\r\n\r\n",
        "Transfer-Encoding: chunked\r\n\r\n1\r\na\r\n",
    ];
    for (request, status) in [("POST /", 405), ("GET /healthz", 200), ("GET /ws", 400)] {
        for body in bodies {
            let net = Net::new(|_| {});
            let began = Instant::now();
            let mut pipe = net.connect(ANN);
            pipe.send(&format!("{request} HTTP/1.1\r\n{UPGRADE}{body}")).await;

            let heard = pipe.rest().await;
            assert!(heard.starts_with(&format!("HTTP/1.1 {status}")), "{heard}");
            net.all_closed().await;
            assert_eq!(began.elapsed(), LINGER, "{request} {body}");
        }
    }
}

#[tokio::test(start_paused = true)]
async fn a_head_that_is_cut_short_is_told_so() {
    let net = Net::new(|_| {});
    let mut pipe = net.connect(ANN);
    pipe.send("GET / HTTP/1.1\n").await;
    pipe.close().await;
    let heard = pipe.rest().await;
    assert!(heard.starts_with("HTTP/1.1 400") && heard.contains("empty line"), "{heard}");
}

#[tokio::test(start_paused = true)]
async fn closing_does_not_wait_for_a_client_that_takes_nothing() {
    // Like TLS, this has bytes of its own to write before it can close.
    let (_near, far) = tokio::io::duplex(1);
    let mut stream = Stream::new(BufWriter::new(far));
    stream.write_all(b"goodbye").await.unwrap();
    tokio::time::timeout(2 * LINGER, linger(&mut stream)).await.unwrap();
}
