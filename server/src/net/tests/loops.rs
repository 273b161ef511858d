//! What the IO loops do for their connections.

use std::io;
use std::pin::Pin;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::task::{Context, Poll};
use std::time::Duration;

use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt, BufWriter, ReadBuf};
use tokio::time::{Instant, sleep};

use super::rig::{Net, PIPE_BYTES, UPGRADE};
use crate::config::Limits;
use crate::model::{Closing, ConnectionEvent, ConnectionId, Delivery, Signal};

/// These two are on different loops, and the third shares Ann's.
const ANN: &str = "192.0.2.1";
const BOB: &str = "192.0.2.2";
const EVE: &str = "192.0.2.3";

const TOO_SLOW: &str = "fallen too far behind";

/// On the paused clock, this passes once every task has done all that it can.
async fn settle() {
    sleep(Duration::from_millis(1)).await;
}

fn answer(to: ConnectionId) -> Delivery {
    Delivery::Send { to, text: "answer".into(), is_answer: true }
}

fn signal(to: ConnectionId, signal: Signal) -> Delivery {
    Delivery::Signal { to, signal }
}

/// The connections that the next batch says are lost.
async fn lost(net: &mut Net) -> Vec<ConnectionId> {
    let batch = net.batch().await;
    assert!(batch.iter().all(|(_, event)| matches!(event, ConnectionEvent::Lost)));
    batch.into_iter().map(|(id, _)| id).collect()
}

/// Takes all that is written, and counts the writes.
struct CountsWrites(Arc<AtomicUsize>);

impl AsyncWrite for CountsWrites {
    fn poll_write(self: Pin<&mut Self>, _: &mut Context, bytes: &[u8]) -> Poll<io::Result<usize>> {
        self.0.fetch_add(1, Relaxed);
        Poll::Ready(Ok(bytes.len()))
    }

    fn poll_flush(self: Pin<&mut Self>, _: &mut Context) -> Poll<io::Result<()>> {
        Poll::Ready(Ok(()))
    }

    fn poll_shutdown(self: Pin<&mut Self>, _: &mut Context) -> Poll<io::Result<()>> {
        Poll::Ready(Ok(()))
    }
}

struct PanicsOnRead;

impl AsyncRead for PanicsOnRead {
    fn poll_read(self: Pin<&mut Self>, _: &mut Context, _: &mut ReadBuf) -> Poll<io::Result<()>> {
        panic!("a fault in reading")
    }
}

#[tokio::test(start_paused = true)]
async fn what_many_connections_bring_at_once_reaches_the_hub_as_one_batch() {
    let mut net = Net::new(|_| {});
    let mut pipes = Vec::new();
    for _ in 0..20 {
        pipes.push(net.player(ANN).await);
    }
    for pipe in &mut pipes {
        pipe.send("1\n2\n").await;
    }
    assert_eq!(net.batch().await.len(), 40);
}

#[tokio::test(start_paused = true)]
async fn the_messages_of_one_batch_take_one_write() {
    let mut net = Net::new(|_| {});
    let writes = Arc::new(AtomicUsize::new(0));
    let (_near, far) = tokio::io::duplex(1);
    net.accept(ANN, tokio::io::join((&b"\n"[..]).chain(far), CountsWrites(writes.clone())));
    let id = net.opened().await.id;

    net.deliver((0..100).map(|_| answer(id)));
    settle().await;
    assert_eq!(writes.load(Relaxed), 1);
}

#[tokio::test(start_paused = true)]
async fn an_address_keeps_to_one_loop_unless_its_limits_are_lifted() {
    for (most_per_address, is_same_loop) in [(512, true), (0, false)] {
        let mut net = Net::new(|config| config.limits.connections_per_address = most_per_address);
        let (_first_pipe, first) = net.player_with_id(ANN).await;
        let (_second_pipe, second) = net.player_with_id(ANN).await;
        let (_third_pipe, third) = net.player_with_id(ANN).await;
        let (_bobs_pipe, bobs) = net.player_with_id(BOB).await;
        assert_eq!(first.io_loop == second.io_loop, is_same_loop);
        assert_ne!(third.io_loop, bobs.io_loop);
    }
}

#[tokio::test(start_paused = true)]
async fn long_and_short_messages_come_whole_and_in_order_however_slowly_they_are_read() {
    let mut net = Net::new(|_| {});
    let (mut pipe, id) = net.player_with_id(ANN).await;
    let lengths = [1, 512, 513, 0, 70_000, 5000, 3, 900].repeat(20);
    let texts = Vec::from_iter(lengths.iter().zip('0'..).map(|(&n, c)| c.to_string().repeat(n)));
    for text in &texts {
        net.broadcast(&[id], text);
    }

    // All of it takes far longer than the limit on silence, and no one wait does.
    for text in &texts {
        sleep(Duration::from_secs(1)).await;
        assert_eq!(pipe.line().await, format!("{text}\n"));
    }
}

#[tokio::test(start_paused = true)]
async fn a_connection_is_read_again_once_its_answers_are_written() {
    let mut net = Net::new(|config| config.limits.requests_in_flight = 2);
    let (mut pipe, id) = net.player_with_id(ANN).await;
    pipe.send("1\n2\n3\n4\n5\n").await;
    assert_eq!(net.batch().await.len(), 2);

    net.broadcast(&[id], &"x".repeat(2 * PIPE_BYTES));
    net.deliver([answer(id), signal(id, Signal::AskForReceipt)]);
    settle().await;
    assert!(net.is_quiet());

    pipe.line().await;
    let batch = net.batch().await;
    assert!(matches!(
        &batch[..],
        [(_, ConnectionEvent::Delivered), (_, ConnectionEvent::Received(Ok(third)))]
            if third[..] == *b"3"
    ));
}

#[tokio::test(start_paused = true)]
async fn a_later_connection_with_the_same_index_gets_nothing_of_an_earlier_ones() {
    let mut net = Net::new(|_| {});
    let (mut pipe, earlier) = net.player_with_id(ANN).await;
    net.deliver([signal(earlier, Signal::Close(Closing::Finished))]);
    assert_eq!(pipe.rest().await, "");
    drop(pipe);
    settle().await;

    let (mut pipe, later) = net.player_with_id(ANN).await;
    assert_eq!(later.index, earlier.index);
    net.broadcast(&[earlier], "private");
    net.broadcast(&[later], "welcome");
    assert_eq!(pipe.line().await, "welcome\n");
}

#[tokio::test(start_paused = true)]
async fn a_slow_reader_gets_the_rest_of_its_message_and_then_the_reason() {
    let mut net = Net::new(|config| config.limits.outbox_bytes = 10_000);
    let (mut pipe, id) = net.player_with_id(ANN).await;
    let text = "x".repeat(999);
    for _ in 0..20 {
        net.broadcast(&[id], &text);
        settle().await;
    }
    assert_eq!(lost(&mut net).await, [id]);

    let heard = pipe.rest().await;
    let lines = Vec::from_iter(heard.lines());
    assert_eq!(lines[..5], [&text; 5]);
    assert!(lines.len() == 6 && lines[5].starts_with('{') && lines[5].contains(TOO_SLOW));
}

#[tokio::test(start_paused = true)]
async fn a_client_that_takes_nothing_is_dropped() {
    let mut net = Net::new(|_| {});
    let (_pipe, id) = net.player_with_id(ANN).await;
    let began = Instant::now();
    net.broadcast(&[id], &"x".repeat(2 * PIPE_BYTES));
    assert_eq!(lost(&mut net).await, [id]);
    assert_eq!(began.elapsed(), Limits::default().silence);
}

#[tokio::test(start_paused = true)]
async fn a_client_that_takes_nothing_is_dropped_behind_a_buffer_like_that_of_tls() {
    let mut net = Net::new(|_| {});
    let (mut near, far) = tokio::io::duplex(PIPE_BYTES);
    near.write_all(b"\n").await.unwrap();
    net.accept(ANN, BufWriter::new(far));
    let id = net.opened().await.id;

    let began = Instant::now();
    net.deliver([signal(id, Signal::ExpectHeartbeats)]);
    net.broadcast(&[id], &"x".repeat(PIPE_BYTES + 100));
    assert_eq!(lost(&mut net).await, [id]);
    assert_eq!(began.elapsed(), Limits::default().silence);
}

#[tokio::test(start_paused = true)]
async fn no_heartbeat_follows_the_hubs_last_word() {
    let mut net = Net::new(|_| {});
    let (mut pipe, id) = net.player_with_id(ANN).await;
    let last_word = "x".repeat(2 * PIPE_BYTES);
    net.deliver([signal(id, Signal::ExpectHeartbeats)]);
    net.broadcast(&[id], &last_word);
    net.deliver([signal(id, Signal::Close(Closing::Stopping))]);

    sleep(2 * Limits::default().heartbeat).await;
    assert_eq!(pipe.rest().await, last_word + "\n");
}

#[tokio::test(start_paused = true)]
async fn a_long_message_that_is_not_begun_does_not_keep_a_client_from_hearing_the_reason() {
    let mut net = Net::new(|config| config.limits.outbox_bytes = 10_000);
    let (mut pipe, id) = net.player_with_id(ANN).await;
    net.broadcast(&[id], &"x".repeat(100_000));
    let heard = pipe.rest().await;
    assert!(heard.starts_with('{') && heard.contains(TOO_SLOW), "{heard}");
}

#[tokio::test(start_paused = true)]
async fn pongs_do_not_pile_up_for_a_client_that_never_reads() {
    let mut net = Net::new(|config| config.limits.outbox_bytes = 80_000);
    let mut pipe = net.connect(ANN);
    assert_eq!(pipe.get("/ws", UPGRADE).await, 101);
    let id = net.opened().await.id;

    let ping = [&b"\x89\xe4\0\0\0\0"[..], &[b'x'; 100]].concat();
    pipe.send_bytes(&ping.repeat(2000)).await;
    net.broadcast(&[id], "news");
    settle().await;
    assert!(net.is_quiet());
}

#[tokio::test(start_paused = true)]
async fn the_address_that_is_furthest_behind_loses_its_heaviest_connection() {
    let mut net = Net::new(|config| config.limits.unsent_bytes = 1_000_000);
    let mut players = Vec::new();
    for address in [ANN, EVE, EVE, EVE, BOB, BOB, BOB, BOB] {
        players.push(net.player_with_id(address).await);
    }
    for (player, bytes) in [(0, 400_000), (1, 200_000), (2, 250_000), (3, 100)] {
        net.broadcast(&[players[player].1], &"x".repeat(bytes));
    }
    settle().await;
    assert!(net.is_quiet());

    // It is another loop's message that passes the bound.
    net.broadcast(&[players[4].1], &"x".repeat(200_000));
    assert_eq!(lost(&mut net).await, [players[2].1]);
    net.broadcast(&[players[5].1], "news");
    settle().await;
    assert!(net.is_quiet());
}

#[tokio::test(start_paused = true)]
async fn short_messages_count_towards_that_bound_too() {
    let mut net = Net::new(|config| config.limits.unsent_bytes = 100_000);
    let (_pipe, id) = net.player_with_id(ANN).await;
    let _other = net.player(BOB).await;
    for _ in 0..220 {
        net.broadcast(&[id], &"x".repeat(500));
        settle().await;
    }
    assert!(!net.is_quiet());
    assert_eq!(lost(&mut net).await, [id]);
}

#[tokio::test(start_paused = true)]
async fn a_message_for_a_crowd_counts_once_until_the_last_has_taken_it() {
    let mut net = Net::new(|config| config.limits.unsent_bytes = 100_000);
    let mut pipes = Vec::new();
    let mut crowd = Vec::new();
    for _ in 0..50 {
        let (pipe, id) = net.player_with_id(ANN).await;
        pipes.push(pipe);
        crowd.push(id);
    }

    for _ in 0..3 {
        net.broadcast(&crowd, &"x".repeat(80_000));
        for pipe in &mut pipes {
            assert_eq!(pipe.line().await.len(), 80_001);
        }
    }
    assert!(net.is_quiet());
}

#[tokio::test(start_paused = true)]
async fn a_connection_that_panics_is_lost_and_its_neighbours_play_on() {
    let mut net = Net::new(|_| {});
    let (mut pipe, neighbour) = net.player_with_id(ANN).await;
    net.accept(ANN, tokio::io::join((&b"\n"[..]).chain(PanicsOnRead), tokio::io::sink()));
    let id = net.opened().await.id;
    assert_eq!(lost(&mut net).await, [id]);

    net.broadcast(&[neighbour], "news");
    assert_eq!(pipe.line().await, "news\n");
}

#[tokio::test(start_paused = true)]
async fn a_client_that_has_closed_both_ways_is_soon_known_to_be_lost() {
    let mut net = Net::new(|_| {});
    let (pipe, id) = net.player_with_id(ANN).await;
    let began = Instant::now();
    drop(pipe);

    assert!(matches!(net.batch().await[..], [(_, ConnectionEvent::Closed)]));
    assert_eq!(lost(&mut net).await, [id]);
    assert_eq!(began.elapsed(), Duration::from_secs(1));
    net.all_closed().await;
}
