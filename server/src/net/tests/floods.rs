//! How much of a flood is dealt with while another address waits.

use std::io;
use std::pin::Pin;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::task::{Context, Poll};
use std::time::Duration;

use futures::FutureExt;
use tokio::io::{AsyncRead, ReadBuf};

use super::rig::{Net, PROXY, UPGRADE};

const EVE: &str = "192.0.2.66";
const CONNECTIONS: usize = 50;
const FLOOD_BYTES: usize = 256 * 1024;

/// Bytes that are always ready. They are counted, and each KiB takes 200 µs on the paused clock.
struct Flood {
    bytes: io::Cursor<Arc<[u8]>>,
    read: Arc<AtomicUsize>,
}

impl AsyncRead for Flood {
    fn poll_read(
        mut self: Pin<&mut Self>,
        cx: &mut Context,
        buffer: &mut ReadBuf,
    ) -> Poll<io::Result<()>> {
        let before = buffer.filled().len();
        let polled = Pin::new(&mut self.bytes).poll_read(cx, buffer);
        let count = buffer.filled().len() - before;
        self.read.fetch_add(count, Relaxed);
        tokio::time::advance(Duration::from_nanos(200) * count as u32).now_or_never();
        polled
    }
}

/// The bytes that are read from many flooding connections while another address is answered once.
async fn read_during_one_answer(net: &Net, address: &str, first: &str, repeated: &[u8]) -> usize {
    let flood = [first.as_bytes(), &repeated.repeat(FLOOD_BYTES / repeated.len())].concat();
    let flood: Arc<[u8]> = flood.into();
    let read = Arc::new(AtomicUsize::new(0));
    for _ in 0..CONNECTIONS {
        let flood = Flood { bytes: io::Cursor::new(flood.clone()), read: read.clone() };
        net.accept(address, tokio::io::join(flood, tokio::io::sink()));
    }
    assert_eq!(net.connect("192.0.2.1").get("/icon.svg", "").await, 200);
    read.load(Relaxed)
}

#[tokio::test(start_paused = true)]
async fn a_flood_of_any_kind_is_read_only_a_little_at_a_time() {
    let websocket = format!("GET /ws HTTP/1.1\r\n{UPGRADE}\r\n");
    let fragmented = websocket.clone() + "\x01";
    let floods: [(&str, &[u8]); _] = [
        ("", b"\n"),
        ("", b"GET /icon.svg HTTP/1.1\r\n\r\n"),
        ("", b"GET /metrics HTTP/1.1\r\n\r\n"),
        ("POST / HTTP/1.1\r\nContent-Length: 999999\r\n\r\n", b"x"),
        // Pings, and then empty fragments.
        (&websocket, b"\x89\x80\0\0\0\0"),
        (&fragmented, b"\x80\0\0\0\0\0"),
    ];
    // Under the lower limit, most of the connections are refused.
    for most_per_address in [512, 2] {
        for (first, repeated) in floods {
            let net = Net::new(|config| config.limits.connections_per_address = most_per_address);
            let read = read_during_one_answer(&net, EVE, first, repeated).await;
            assert!((1..=40_000).contains(&read), "{read} bytes of {}", repeated.escape_ascii());
        }
    }
}

#[tokio::test(start_paused = true)]
async fn refused_connections_win_their_address_no_further_turns() {
    let mut read = Vec::new();
    for most_per_address in [512, CONNECTIONS / 2] {
        let net = Net::new(|config| config.limits.connections_per_address = most_per_address);
        read.push(read_during_one_answer(&net, EVE, "", b"\n").await);
    }
    assert!(read[1] <= read[0], "{read:?} bytes");
}

#[tokio::test(start_paused = true)]
async fn a_flood_through_a_proxy_is_read_only_a_little_at_a_time() {
    let request = format!("GET /healthz HTTP/1.1\r\nX-Forwarded-For: {EVE}\r\n\r\n");
    let read = read_during_one_answer(&Net::new(|_| {}), PROXY, "", request.as_bytes()).await;
    assert!((1..=40_000).contains(&read), "{read} bytes");
}

#[tokio::test(start_paused = true)]
async fn with_the_limits_by_address_lifted_each_connection_has_its_own_turn() {
    let net = Net::new(|config| config.limits.connections_per_address = 0);
    let read = read_during_one_answer(&net, EVE, "", b"\n").await;
    assert!((CONNECTIONS * 4096..CONNECTIONS * FLOOD_BYTES / 4).contains(&read), "{read} bytes");
}
