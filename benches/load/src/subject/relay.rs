//! The baseline: what the sockets alone cost.
//!
//! A connection's first message names a room, and is echoed. Each later one goes to everyone in the
//! room. Nothing is parsed, checked, bounded or saved. WebSockets get the server's heartbeat.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use bytes::Bytes;
use futures::{Sink, SinkExt, Stream, StreamExt};
use nimatron_protocol::{Line, LineCodec, MAX_REQUEST_BYTES};
use nimatron_server::Limits;
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::mpsc::{self, UnboundedSender};
use tokio::time::{Instant, interval_at};
use tokio_tungstenite::accept_async_with_config;
use tokio_tungstenite::tungstenite::Message as Frame;
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;
use tokio_util::codec::Framed;

use crate::connection::Transport;

const BUFFER_BYTES: usize = 4096;

/// The outboxes of the connections in one room.
type Room<T> = Arc<Mutex<Vec<UnboundedSender<T>>>>;
type Rooms<T> = Arc<Mutex<HashMap<Vec<u8>, Room<T>>>>;

pub async fn serve(listener: TcpListener, transport: Transport) {
    let websocket_rooms = Rooms::default();
    let line_rooms = Rooms::default();
    while let Ok((stream, _)) = listener.accept().await {
        // This fails only on a socket that is closed, which its task will find.
        let _ = stream.set_nodelay(true);
        match transport {
            Transport::WebSocket => tokio::spawn(websocket(stream, websocket_rooms.clone())),
            Transport::Tcp => tokio::spawn(lines(stream, line_rooms.clone())),
        };
    }
}

/// Serves one connection. Like the functions below, it ends with `None` at the first failure.
async fn websocket(stream: TcpStream, rooms: Rooms<Frame>) -> Option<()> {
    let config =
        WebSocketConfig::default().read_buffer_size(BUFFER_BYTES).write_buffer_size(BUFFER_BYTES);
    let mut socket = Box::pin(accept_async_with_config(stream, Some(config))).await.ok()?;

    let name = socket.next().await?.ok()?;
    let room = rooms.lock().ok()?.entry(name.clone().into_data().into()).or_default().clone();

    let read = |frame: Result<Frame, _>| frame.ok().filter(Frame::is_text);
    relay(&mut socket, room, name, read, Some(Frame::Ping(Bytes::new()))).await
}

async fn lines(stream: TcpStream, rooms: Rooms<Bytes>) -> Option<()> {
    let mut lines = Framed::with_capacity(stream, LineCodec::new(MAX_REQUEST_BYTES), BUFFER_BYTES);
    let read = |line| match line {
        Ok(Line::Whole(line)) => Some(line),
        _ => None,
    };

    let name = read(lines.next().await?)?;
    let room = rooms.lock().ok()?.entry(name.to_vec()).or_default().clone();
    relay(&mut lines, room, name, read, None).await
}

/// Joins a room, echoes its name, and passes on each message that `read` makes of what arrives.
async fn relay<T: Clone, S: Stream + Sink<T> + Unpin>(
    socket: &mut S,
    room: Room<T>,
    name: T,
    read: impl Fn(S::Item) -> Option<T>,
    ping: Option<T>,
) -> Option<()> {
    let (sender, mut outbox) = mpsc::unbounded_channel();
    room.lock().ok()?.push(sender);
    socket.send(name).await.ok()?;

    let period = Limits::default().heartbeat;
    let mut heartbeats = interval_at(Instant::now() + period, period);
    loop {
        let next = tokio::select! {
            biased;
            message = outbox.recv() => message?,
            item = socket.next() => {
                if let Some(message) = read(item?) {
                    room.lock().ok()?.retain(|member| member.send(message.clone()).is_ok());
                }
                continue;
            }
            _ = heartbeats.tick(), if ping.is_some() => ping.clone()?,
        };
        socket.send(next).await.ok()?;
    }
}
