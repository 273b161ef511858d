//! The two transports, JSON lines and WebSocket, behind one trait.

use std::io;

use bytes::{Buf, Bytes};
use futures::{Sink, Stream};
use nimatron_protocol::{ErrorCode, Line, LineCodec, MAX_REQUEST_BYTES, Refusal};
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::error::ProtocolError;
use tokio_tungstenite::tungstenite::protocol::frame::FrameHeader;
use tokio_tungstenite::tungstenite::protocol::frame::coding::{CloseCode, Data, OpCode};
use tokio_tungstenite::tungstenite::protocol::{CloseFrame, Role, WebSocketConfig};
use tokio_tungstenite::tungstenite::{Error as WsError, Message as Frame};
use tokio_util::codec::Framed;

use super::stream::Io;
use crate::model::{Closing, RawRequest, Text};

/// The buffer that every connection keeps. It holds a few moves, and grows for a longer request.
const READ_BYTES: usize = 512;

/// The most that is gathered for one write. A longer message goes past the buffer.
pub(super) const WRITE_BYTES: usize = 16 * 1024;

/// What came from the client.
pub(super) enum Inbound {
    Request(RawRequest),
    /// Something after which nothing more can be read.
    Unreadable(Refusal, Closing),
    /// A ping or a pong.
    SignOfLife,
    /// The client has sent all that it will, and may still be reading.
    End,
    /// The client has gone.
    Gone,
}

/// A message as it goes on the wire, between what its transport puts before and after it.
pub(super) type Wrapped = Box<dyn Buf + Send>;

pub(super) trait Transport: Stream + Sink<Self::Frame> + Unpin + Send {
    type Frame: Send;

    fn decode(item: Self::Item) -> Inbound;
    fn text_frame(text: Text) -> Self::Frame;
    /// The bytes of [`Transport::text_frame`], without a copy of the text.
    fn wrap(text: Text) -> Wrapped;
    /// A frame that every client of this transport answers by itself, if there is one.
    fn ping_frame() -> Option<Self::Frame>;
    /// A frame that says that the connection ends on purpose, and why, if there is one.
    fn close_frame(closing: Closing) -> Option<Self::Frame>;
    fn io(&mut self) -> &mut impl Io;
}

fn too_large() -> Inbound {
    let why = format!("A request is at most {MAX_REQUEST_BYTES} bytes.");
    Inbound::Unreadable(
        Refusal::new(ErrorCode::TooLarge, why),
        Closing::Refused(ErrorCode::TooLarge),
    )
}

fn bad_json(why: &str) -> Refusal {
    Refusal::new(ErrorCode::BadJson, why)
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
            Ok(Line::Whole(line)) => Inbound::Request(Ok(line)),
            Ok(Line::TooLong) => too_large(),
            // Some TLS clients end their side without saying so.
            Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => Inbound::End,
            Err(_) => Inbound::Gone,
        }
    }

    fn text_frame(text: Text) -> Text {
        text
    }

    fn wrap(text: Text) -> Wrapped {
        Box::new(Bytes::from(text).chain(&b"\n"[..]))
    }

    fn ping_frame() -> Option<Text> {
        None
    }

    fn close_frame(_: Closing) -> Option<Text> {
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
        .max_write_buffer_size(4 * WRITE_BYTES);
    WebSocketStream::from_raw_socket(io, Role::Server, Some(config)).await
}

impl<S: Io> Transport for WebSocketStream<S> {
    type Frame = Frame;

    fn decode(item: Self::Item) -> Inbound {
        match item {
            Ok(Frame::Text(text)) => Inbound::Request(Ok(text.into())),
            Ok(Frame::Binary(_)) => {
                Inbound::Request(Err(bad_json("Send JSON in text frames, not binary ones.")))
            }
            Err(WsError::Capacity(_)) => too_large(),
            Err(WsError::Utf8(_)) => {
                Inbound::Unreadable(bad_json("A text frame must be UTF-8."), Closing::NotText)
            }
            Err(WsError::Protocol(why)) if why != ProtocolError::ResetWithoutClosingHandshake => {
                let refusal = bad_json(&format!("That is not a sound WebSocket frame: {why}."));
                Inbound::Unreadable(refusal, Closing::BadFrame)
            }
            Ok(Frame::Close(_)) | Err(_) => Inbound::Gone,
            Ok(_) => Inbound::SignOfLife,
        }
    }

    fn text_frame(text: Text) -> Frame {
        Frame::Text(text)
    }

    fn wrap(text: Text) -> Wrapped {
        let header = FrameHeader { opcode: OpCode::Data(Data::Text), ..FrameHeader::default() };
        let mut head = Vec::new();
        header.format(text.len() as u64, &mut head).expect("writing to memory cannot fail");
        Box::new(Bytes::from(head).chain(Bytes::from(text)))
    }

    fn ping_frame() -> Option<Frame> {
        Some(Frame::Ping(Default::default()))
    }

    fn close_frame(closing: Closing) -> Option<Frame> {
        let code = match closing {
            Closing::Finished => CloseCode::Normal,
            Closing::Stopping => CloseCode::Away,
            Closing::BadFrame => CloseCode::Protocol,
            Closing::NotText => CloseCode::Invalid,
            Closing::Refused(ErrorCode::TooLarge) => CloseCode::Size,
            Closing::Refused(_) => CloseCode::Policy,
            Closing::Failed => CloseCode::Error,
            Closing::Overloaded => CloseCode::Again,
        };
        Some(Frame::Close(Some(CloseFrame { code, reason: Text::default() })))
    }

    fn io(&mut self) -> &mut impl Io {
        self.get_mut()
    }
}
