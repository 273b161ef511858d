//! The two transports, JSON lines and WebSocket. Each reads its stream, and writes to an outbox.

use std::io;
use std::pin::Pin;
use std::task::{Context, Poll, Waker};

use futures::StreamExt;
use nimatron_protocol::{ErrorCode, Line, LineCodec, MAX_REQUEST_BYTES, Refusal};
use tokio::io::{AsyncRead, ReadBuf};
use tokio_tungstenite::tungstenite::error::ProtocolError;
use tokio_tungstenite::tungstenite::protocol::frame::FrameHeader;
use tokio_tungstenite::tungstenite::protocol::frame::coding::{CloseCode, Control, Data, OpCode};
use tokio_tungstenite::tungstenite::protocol::{
    CloseFrame, Role, WebSocketConfig, WebSocketContext,
};
use tokio_tungstenite::tungstenite::{Error as WsError, Message as Frame, Utf8Bytes};
use tokio_util::codec::FramedRead;

use super::outbox::{Outbox, Payload};
use super::unsent::Unsent;
use crate::model::{Closing, RawRequest, RequestBytes};
use crate::net::stream::Stream;

/// The buffer that every connection keeps. It holds a few moves, and grows for a longer request.
const READ_BYTES: usize = 256;

/// Pongs are held back from an outbox that has this much, and only so many bytes of them are kept.
/// Otherwise one would be queued for every ping of a client that never reads. It holds back a
/// close frame too, so it is well above what a closing connection has left to write.
const PONG_BYTES: usize = 32 * 1024;

pub(in crate::net) enum Transport {
    Lines(FramedRead<Stream, LineCodec>),
    WebSocket(Stream, WebSocketContext),
}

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

/// What a WebSocket's state reads from and writes to. Where it would have to wait, it is told
/// `WouldBlock`.
struct Wire<'a, 'b> {
    stream: &'a mut Stream,
    cx: &'a mut Context<'b>,
    outbox: &'a mut Outbox,
}

impl Transport {
    pub fn lines(stream: Stream) -> Self {
        let mut codec = LineCodec::new(MAX_REQUEST_BYTES);
        codec.set_lenient(true);
        Self::Lines(FramedRead::with_capacity(stream, codec, READ_BYTES))
    }

    /// Takes over a stream whose handshake is done.
    pub fn websocket(stream: Stream) -> Self {
        // The default buffers are 128 KiB each, and messages may be 64 MiB.
        let config = WebSocketConfig::default()
            .read_buffer_size(READ_BYTES)
            .max_message_size(Some(MAX_REQUEST_BYTES))
            .max_frame_size(Some(MAX_REQUEST_BYTES))
            .write_buffer_size(0)
            .max_write_buffer_size(PONG_BYTES);
        Self::WebSocket(stream, WebSocketContext::new(Role::Server, Some(config)))
    }

    pub(super) fn stream(&mut self) -> &mut Stream {
        match self {
            Self::Lines(lines) => lines.get_mut(),
            Self::WebSocket(stream, _) => stream,
        }
    }

    /// Whether it has a ping, which every client answers by itself.
    pub(super) fn has_pings(&self) -> bool {
        matches!(self, Self::WebSocket(..))
    }

    /// Reads the next thing. The answer to a ping goes into the outbox.
    pub(super) fn poll_next(&mut self, cx: &mut Context, outbox: &mut Outbox) -> Poll<Inbound> {
        match self {
            Self::Lines(lines) => lines.poll_next_unpin(cx).map(from_line),
            Self::WebSocket(stream, state) => match state.read(&mut Wire { stream, cx, outbox }) {
                Err(WsError::Io(error)) if error.kind() == io::ErrorKind::WouldBlock => {
                    Poll::Pending
                }
                frame => Poll::Ready(from_frame(frame)),
            },
        }
    }

    /// Puts a message in the outbox, between whatever goes before and after it.
    pub(super) fn send(&self, message: Payload, outbox: &mut Outbox, unsent: &Unsent) {
        match self {
            Self::Lines(_) => {
                outbox.push(message, unsent);
                outbox.copy(b"\n");
            }
            Self::WebSocket(..) => {
                write_header(OpCode::Data(Data::Text), message.len(), outbox);
                outbox.push(message, unsent);
            }
        }
    }

    pub(super) fn ping(&self, outbox: &mut Outbox) {
        if self.has_pings() {
            write_header(OpCode::Control(Control::Ping), 0, outbox);
        }
    }

    /// Says that the connection ends on purpose, and why, if the transport has a way to.
    pub(super) fn close(&mut self, closing: Closing, outbox: &mut Outbox) {
        if let Self::WebSocket(stream, state) = self {
            let frame = CloseFrame { code: close_code(closing), reason: Utf8Bytes::default() };
            let cx = &mut Context::from_waker(Waker::noop());
            // It fails if the connection is over already, or the client has long stopped reading.
            let _ = state.close(&mut Wire { stream, cx, outbox }, Some(frame));
        }
    }
}

fn from_line(line: Option<io::Result<Line>>) -> Inbound {
    match line {
        Some(Ok(Line::Whole(line))) => Inbound::Request(Ok(RequestBytes::from_slice(&line))),
        Some(Ok(Line::TooLong)) => too_large(),
        // Some TLS clients end their side without saying so.
        Some(Err(error)) if error.kind() == io::ErrorKind::UnexpectedEof => Inbound::End,
        Some(Err(_)) => Inbound::Gone,
        None => Inbound::End,
    }
}

fn from_frame(frame: Result<Frame, WsError>) -> Inbound {
    match frame {
        Ok(Frame::Text(text)) => Inbound::Request(Ok(RequestBytes::from_slice(text.as_bytes()))),
        Ok(Frame::Binary(_)) => {
            Inbound::Request(Err(bad_json("Send JSON in text frames, not binary ones.").into()))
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

fn write_header(opcode: OpCode, length: usize, outbox: &mut Outbox) {
    let header = FrameHeader { opcode, ..FrameHeader::default() };
    header.format(length as u64, outbox).expect("an outbox takes any bytes");
}

fn close_code(closing: Closing) -> CloseCode {
    match closing {
        Closing::Finished => CloseCode::Normal,
        Closing::Stopping => CloseCode::Away,
        Closing::BadFrame => CloseCode::Protocol,
        Closing::NotText => CloseCode::Invalid,
        Closing::Refused(ErrorCode::TooLarge) => CloseCode::Size,
        Closing::Refused(_) => CloseCode::Policy,
        Closing::Failed => CloseCode::Error,
        Closing::Overloaded => CloseCode::Again,
    }
}

impl io::Read for Wire<'_, '_> {
    fn read(&mut self, space: &mut [u8]) -> io::Result<usize> {
        let mut buffer = ReadBuf::new(space);
        match Pin::new(&mut *self.stream).poll_read(self.cx, &mut buffer) {
            Poll::Ready(read) => read.map(|()| buffer.filled().len()),
            Poll::Pending => Err(io::ErrorKind::WouldBlock.into()),
        }
    }
}

impl io::Write for Wire<'_, '_> {
    fn write(&mut self, frames: &[u8]) -> io::Result<usize> {
        if self.outbox.unsent_bytes() >= PONG_BYTES {
            return Err(io::ErrorKind::WouldBlock.into());
        }
        self.outbox.write(frames)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
