//! One open connection, which looks the same over JSON lines and over WebSocket.

use std::io;
use std::net::IpAddr;
use std::pin::Pin;

use futures::stream::BoxStream;
use futures::{Sink, SinkExt, StreamExt, future};
use nimatron_protocol::{Line, LineCodec, MAX_MESSAGE_BYTES};
use tokio::io::{AsyncRead, AsyncWrite};
use tokio_tungstenite::client_async_with_config;
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;
use tokio_tungstenite::tungstenite::{Error as WebSocketError, Message as Frame};
use tokio_util::codec::Framed;

/// Any stream of bytes that a connection can run on.
pub(super) trait Io: AsyncRead + AsyncWrite + Unpin + Send + 'static {}

impl<T: AsyncRead + AsyncWrite + Unpin + Send + 'static> Io for T {}

/// An open connection, which carries one whole message at a time in each direction.
pub(super) struct Connection {
    pub sink: Pin<Box<dyn Sink<String, Error = io::Error> + Send>>,
    /// It ends at any fault.
    pub stream: BoxStream<'static, Vec<u8>>,
    /// Our own end, if it is on a network.
    pub own_address: Option<IpAddr>,
}

impl Connection {
    /// A connection with one message on each line.
    pub fn lines(io: impl Io) -> Self {
        let (sink, lines) = Framed::new(io, LineCodec::new(MAX_MESSAGE_BYTES)).split();
        let stream = lines.scan((), |(), line| match line {
            Ok(Line::Whole(line)) => future::ready(Some(line.into())),
            _ => future::ready(None),
        });
        Self { sink: Box::pin(sink), stream: stream.boxed(), own_address: None }
    }

    /// A connection with one message in each text frame.
    pub async fn websocket(io: impl Io, url: String) -> Result<Self, WebSocketError> {
        let config = WebSocketConfig::default()
            .read_buffer_size(4096)
            .max_message_size(Some(MAX_MESSAGE_BYTES));
        let (socket, _response) = client_async_with_config(url, io, Some(config)).await?;
        let (sink, frames) = socket.split();

        let sink =
            sink.sink_map_err(io::Error::other).with(|text: String| future::ok(Frame::text(text)));
        let stream = frames
            .scan((), |(), frame| future::ready(frame.ok()))
            .filter(|frame| future::ready(frame.is_text()))
            .map(|frame| frame.into_data().into());
        Ok(Self { sink: Box::pin(sink), stream: stream.boxed(), own_address: None })
    }
}
