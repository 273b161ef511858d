//! Who gets in, and who gives way.

use futures::FutureExt;
use tokio::task::yield_now;
use tokio::time::{Instant, sleep};

use super::rig::{Net, PROXY, Pipe, UPGRADE};
use crate::config::Limits;
use crate::net::address::Peer;
use crate::net::admission::Admission;
use crate::net::arrival::PLACE_WAIT;
use crate::net::places::{MOST_CLOSING, MOST_WAITING, MOST_WAITING_PER_ADDRESS};

const ANN: &str = "192.0.2.1";
const BOB: &str = "192.0.2.2";
const EVE: &str = "192.0.2.66";

fn with_limits(in_all: usize, per_address: usize) -> Net {
    Net::new(|config| {
        config.limits.connections = in_all;
        config.limits.connections_per_address = per_address;
    })
}

fn forwarded(client: &str) -> String {
    format!("X-Forwarded-For: {client}\r\n{UPGRADE}")
}

async fn players(net: &mut Net, address: &str, count: usize) -> Vec<Pipe> {
    let mut pipes = Vec::new();
    for _ in 0..count {
        pipes.push(net.player(address).await);
    }
    pipes
}

async fn is_undisturbed(pipe: &mut Pipe) -> bool {
    yield_now().await;
    pipe.line().now_or_never().is_none()
}

#[tokio::test(start_paused = true)]
async fn a_full_server_evicts_the_newest_of_the_heaviest_until_the_shares_are_even() {
    let mut net = with_limits(5, 512);
    let mut eves = players(&mut net, EVE, 5).await;
    assert_eq!(net.connect(EVE).get("/", "").await, 503);

    let mut anns = Vec::new();
    for _ in 0..2 {
        anns.push(net.player(ANN).await);
        assert!(eves.pop().unwrap().line().await.contains("The server is full"));
    }
    assert_eq!(net.connect(ANN).get("/", "").await, 503);
    for pipe in eves.iter_mut().chain(&mut anns) {
        assert!(is_undisturbed(pipe).await);
    }
}

#[tokio::test(start_paused = true)]
async fn a_connection_is_evicted_at_whatever_stage_it_is() {
    let unread = "GET /schema.json HTTP/1.1\r\n\r\n";
    let websocket = format!("GET /ws HTTP/1.1\r\n{UPGRADE}\r\n");
    for (sent, told) in [
        ("", "is full"),
        ("GET /", "is full"),
        ("GET / HTTP/1.1\r\n", "HTTP/1.1 503"),
        (unread, "HTTP/1.1 200"),
        (&websocket, "HTTP/1.1 101"),
    ] {
        let mut net = with_limits(2, 512);
        let _oldest = net.player(EVE).await;
        let mut newest = net.connect(EVE);
        newest.send(sent).await;
        yield_now().await;

        let mut ann = net.connect(ANN);
        assert_eq!(ann.get("/ws", UPGRADE).await, 101);
        assert!(newest.line().await.contains(told), "{sent}");
        sleep(PLACE_WAIT).await;
        assert_eq!(net.open_connections(), 2, "{sent}");
    }
}

#[tokio::test(start_paused = true)]
async fn a_newcomer_who_is_slow_to_type_gets_a_place_too() {
    let mut net = with_limits(2, 512);
    let mut eves = players(&mut net, EVE, 2).await;
    let mut ann = net.connect(ANN);
    assert!(eves[1].line().await.contains("is full"));

    sleep(2 * PLACE_WAIT).await;
    ann.send("{").await;
    assert_eq!(net.opened().await.address.to_string(), ANN);
}

#[tokio::test(start_paused = true)]
async fn a_full_server_is_healthy_and_evicts_nobody_to_say_so() {
    let mut net = with_limits(2, 2);
    let mut eves = players(&mut net, EVE, 2).await;
    for address in [ANN, EVE, PROXY] {
        let mut check = net.connect(address);
        assert_eq!(check.get("/healthz", "").await, 200);
        assert_eq!(check.rest().await, "");
    }
    assert!(is_undisturbed(&mut eves[1]).await);
}

#[tokio::test(start_paused = true)]
async fn a_refused_head_has_no_body() {
    for request in ["HEAD / HTTP/1.1\r\n\r\n", "HEAD / HTTP/1.1\r\n"] {
        let mut net = with_limits(1, 1);
        let _eve = net.player(EVE).await;
        let mut refused = net.connect(EVE);
        refused.send(request).await;
        let heard = refused.rest().await;
        assert!(heard.starts_with("HTTP/1.1 503") && heard.ends_with("\r\n\r\n"), "{heard}");
    }
}

#[tokio::test(start_paused = true)]
async fn a_class_of_100_browsers_fits_behind_one_address() {
    let net = Net::new(|_| {});
    let began = Instant::now();
    let mut loading: Vec<Pipe> = (0..600).map(|_| net.connect(ANN)).collect();
    for pipe in &mut loading {
        assert_eq!(pipe.get("/icon.svg", "").await, 200);
    }

    let mut playing: Vec<Pipe> = (0..100).map(|_| net.connect(ANN)).collect();
    for pipe in &mut playing {
        assert_eq!(pipe.get("/ws", UPGRADE).await, 101);
    }
    // The 88 that had no place have been served too, and are closing.
    assert_eq!(net.open_connections(), 512 + 88);
    assert!(began.elapsed().is_zero());
}

#[tokio::test(start_paused = true)]
async fn the_connections_that_wait_are_bounded_and_keep_out_no_light_address() {
    let mut net = with_limits(10, 512);
    let mut held = Vec::new();
    for host in 1..=5 {
        held.extend(players(&mut net, &format!("198.51.100.{host}"), 2).await);
    }
    for host in 1..=5 {
        held.extend((0..200).map(|_| net.connect(&format!("198.51.100.{host}"))));
        let waiting = MOST_WAITING.min(host * MOST_WAITING_PER_ADDRESS);
        assert_eq!(net.open_connections(), 10 + waiting);
    }
    assert_eq!(net.connect(ANN).get("/", "").await, 200);

    sleep(2 * PLACE_WAIT).await;
    assert!(net.open_connections() <= 10);
}

#[test]
fn the_evicted_connections_that_have_yet_to_close_are_bounded() {
    let limits = Limits { connections: 2, ..Limits::default() };
    let admission = Admission::new(&limits);
    let claim = |address: &str| {
        let address = address.parse().unwrap();
        let permit = admission.enter(Peer::new(address, None, &[])).unwrap();
        permit.claim(address).map(|()| permit).ok()
    };

    let mut eves = vec![claim(EVE), claim(EVE)];
    for _ in 0..MOST_CLOSING {
        assert!(claim(ANN).is_some());
        eves.push(claim(EVE));
    }
    assert!(claim(ANN).is_none());
    eves.remove(1);
    assert!(claim(ANN).is_some());
}

#[tokio::test(start_paused = true)]
async fn the_clients_of_a_proxy_each_have_their_own_limit() {
    let mut net = with_limits(100, 2);
    let mut pipes: Vec<Pipe> = (0..6).map(|_| net.connect(PROXY)).collect();
    let clients = [(EVE, 101), (EVE, 101), (EVE, 503), (ANN, 101), (ANN, 101), (BOB, 101)];
    for (pipe, (client, status)) in pipes.iter_mut().zip(clients) {
        assert_eq!(pipe.get("/ws", &forwarded(client)).await, status);
        if status == 101 {
            assert_eq!(net.opened().await.address.to_string(), client);
        }
    }
    assert_eq!(net.connect(EVE).get("/", "").await, 503);
}

#[tokio::test(start_paused = true)]
async fn a_proxys_own_connections_have_the_usual_limit() {
    let mut net = with_limits(100, 2);
    let _own = players(&mut net, PROXY, 2).await;
    let mut third = net.connect(PROXY);
    third.send("\n").await;
    assert!(third.line().await.contains("Your address has 2"));
    assert_eq!(net.connect(PROXY).get("/ws", &forwarded(ANN)).await, 101);
}

#[tokio::test(start_paused = true)]
async fn each_request_on_a_proxys_connection_is_its_own_clients() {
    let mut net = with_limits(100, 1);
    let mut reused = net.connect(PROXY);
    assert_eq!(reused.get("/", &forwarded(EVE)).await, 200);
    assert_eq!(reused.get("/ws", &forwarded(ANN)).await, 101);
    assert_eq!(net.opened().await.address.to_string(), ANN);

    assert_eq!(net.connect(EVE).get("/", "").await, 200);
    assert_eq!(net.connect(ANN).get("/", "").await, 503);
}

#[tokio::test(start_paused = true)]
async fn behind_a_proxy_too_a_full_server_lets_in_only_the_light() {
    let net = with_limits(3, 512);
    let mut pipes = Vec::new();
    for (client, status) in [(EVE, 101), (EVE, 101), (EVE, 101), (EVE, 503), (ANN, 101)] {
        let mut pipe = net.connect(PROXY);
        assert_eq!(pipe.get("/ws", &forwarded(client)).await, status);
        pipes.push(pipe);
    }
    sleep(PLACE_WAIT).await;
    assert_eq!(net.open_connections(), 3);
}
