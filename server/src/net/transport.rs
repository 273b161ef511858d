//! The two transports, JSON lines and WebSocket, behind one trait.

use futures::{Sink, Stream};
use nimatron_protocol::{
    ErrorCode, Line, LineCodec, MAX_MESSAGE_BYTES, MAX_REQUEST_BYTES, Received, Refusal,
};
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::protocol::frame::coding::CloseCode;
use tokio_tungstenite::tungstenite::protocol::{CloseFrame, Role, WebSocketConfig};
use tokio_tungstenite::tungstenite::{Error as WsError, Message as Frame};
use tokio_util::codec::Framed;

use super::stream::Io;
use crate::model::Text;

/// The buffer that every connection keeps. It holds a few moves, and grows for a longer request.
const READ_BYTES: usize = 512;

/// The most that is gathered for one write.
const WRITE_BYTES: usize = 16 * 1024;

/// What came from the client.
pub(super) enum Inbound {
    Request(Received),
    /// A request after which nothing more can be read.
    LastRequest(Received),
    /// A ping or a pong.
    SignOfLife,
    End,
}

pub(super) trait Transport: Stream + Sink<Self::Frame> + Unpin + Send {
    type Frame: Send;

    fn decode(item: Self::Item) -> Inbound;
    fn text_frame(text: Text) -> Self::Frame;
    /// A frame that every client of this transport answers by itself, if there is one.
    fn ping_frame() -> Option<Self::Frame>;
    /// A frame that says that the connection ends on purpose, if there is one.
    fn close_frame() -> Option<Self::Frame>;
    fn io(&mut self) -> &mut impl Io;
}

fn too_large() -> Inbound {
    let why = format!("A request is at most {MAX_REQUEST_BYTES} bytes.");
    Inbound::LastRequest(Refusal::new(ErrorCode::TooLarge, why).into())
}

pub(super) fn lines<S: Io>(io: S) -> Framed<S, LineCodec> {
    let mut lines = Framed::with_capacity(io, LineCodec::new(MAX_REQUEST_BYTES), READ_BYTES);
    lines.set_backpressure_boundary(WRITE_BYTES);
    lines
}

impl<S: Io> Transport for Framed<S, LineCodec> {
    type Frame = Text;

    fn decode(item: Self::Item) -> Inbound {
        match item {
            Ok(Line::Whole(line)) => Inbound::Request(Received::decode(&line)),
            Ok(Line::TooLong) => too_large(),
            Err(_) => Inbound::End,
        }
    }

    fn text_frame(text: Text) -> Text {
        text
    }

    fn ping_frame() -> Option<Text> {
        None
    }

    fn close_frame() -> Option<Text> {
        None
    }

    fn io(&mut self) -> &mut impl Io {
        self.get_mut()
    }
}

/// Takes over a stream whose handshake is done.
pub(super) async fn websocket<S: Io>(io: S) -> WebSocketStream<S> {
    // The default buffers are 128 KiB each, and messages may be 64 MiB.
    let config = WebSocketConfig::default()
        .read_buffer_size(READ_BYTES)
        .write_buffer_size(WRITE_BYTES)
        .max_message_size(Some(MAX_REQUEST_BYTES))
        .max_frame_size(Some(MAX_REQUEST_BYTES))
        // Without this, a pong is queued for every ping of a client that never reads.
        .max_write_buffer_size(2 * MAX_MESSAGE_BYTES);
    WebSocketStream::from_raw_socket(io, Role::Server, Some(config)).await
}

impl<S: Io> Transport for WebSocketStream<S> {
    type Frame = Frame;

    fn decode(item: Self::Item) -> Inbound {
        match item {
            Ok(Frame::Text(text)) => Inbound::Request(Received::decode(text.as_bytes())),
            Ok(Frame::Binary(_)) => {
                let why = "Send JSON in text frames, not binary ones.";
                Inbound::Request(Refusal::new(ErrorCode::BadJson, why).into())
            }
            Err(WsError::Capacity(_)) => too_large(),
            Err(WsError::Utf8(_)) => Inbound::LastRequest(
                Refusal::new(ErrorCode::BadJson, "A text frame must be UTF-8.").into(),
            ),
            Ok(Frame::Close(_)) | Err(_) => Inbound::End,
            Ok(_) => Inbound::SignOfLife,
        }
    }

    fn text_frame(text: Text) -> Frame {
        Frame::Text(text)
    }

    fn ping_frame() -> Option<Frame> {
        Some(Frame::Ping(Default::default()))
    }

    fn close_frame() -> Option<Frame> {
        Some(Frame::Close(Some(CloseFrame { code: CloseCode::Normal, reason: Text::default() })))
    }

    fn io(&mut self) -> &mut impl Io {
        self.get_mut()
    }
}
