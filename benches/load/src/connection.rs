//! The driver's end of a connection, on either transport.

use std::net::{Ipv4Addr, SocketAddr};

use anyhow::{Result, bail, ensure};
use bytes::Bytes;
use futures::{SinkExt, StreamExt, stream};
use nimatron_protocol::{Incoming, Line, LineCodec, Message};
use serde_json::{Value, json};
use tokio::net::{TcpSocket, TcpStream};
use tokio_tungstenite::tungstenite::Message as Frame;
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;
use tokio_tungstenite::{WebSocketStream, client_async_with_config};
use tokio_util::codec::Framed;

const BUFFER_BYTES: usize = 1024;
const LONGEST_LINE: usize = 1 << 20;

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Transport {
    #[value(name = "WebSocket")]
    WebSocket,
    #[value(name = "TCP")]
    Tcp,
}

impl Transport {
    pub const BOTH: [Self; 2] = [Self::WebSocket, Self::Tcp];

    pub fn name(self) -> &'static str {
        match self {
            Self::WebSocket => "WebSocket",
            Self::Tcp => "TCP",
        }
    }
}

/// A connection to a server or a relay.
pub enum Connection {
    WebSocket(Box<WebSocketStream<TcpStream>>),
    Tcp(Framed<TcpStream, LineCodec>),
}

impl Connection {
    pub async fn open(from: Ipv4Addr, to: SocketAddr, transport: Transport) -> Result<Self> {
        let socket = TcpSocket::new_v4()?;
        socket.bind((from, 0).into())?;
        let stream = socket.connect(to).await?;
        stream.set_nodelay(true)?;

        Ok(match transport {
            Transport::WebSocket => {
                let config = WebSocketConfig::default().read_buffer_size(BUFFER_BYTES);
                let url = format!("ws://{to}/ws");
                let (socket, _) = client_async_with_config(url, stream, Some(config)).await?;
                Self::WebSocket(Box::new(socket))
            }
            Transport::Tcp => {
                Self::Tcp(Framed::with_capacity(stream, LineCodec::new(LONGEST_LINE), BUFFER_BYTES))
            }
        })
    }

    /// Has a server welcome a new player.
    pub async fn say_hello(&mut self, name: &str) -> Result<()> {
        let answer = self.ask(&json!({"type": "hello", "version": 1, "name": name})).await?;
        ensure!(matches!(answer, Message::Welcome(_)), "no welcome, but {answer:?}");
        Ok(())
    }

    pub async fn send(&mut self, text: String) -> Result<()> {
        match self {
            Self::WebSocket(socket) => socket.send(Frame::text(text)).await?,
            Self::Tcp(lines) => lines.send(text).await?,
        }
        Ok(())
    }

    /// Sends many requests in one write.
    pub async fn send_all(&mut self, texts: impl Iterator<Item = String>) -> Result<()> {
        match self {
            Self::WebSocket(socket) => {
                socket.send_all(&mut stream::iter(texts.map(Frame::text).map(Ok))).await?;
            }
            Self::Tcp(lines) => lines.send_all(&mut stream::iter(texts.map(Ok))).await?,
        }
        Ok(())
    }

    /// The next message that is not a heartbeat. Pings are answered meanwhile.
    pub async fn receive(&mut self) -> Result<Bytes> {
        loop {
            match self {
                Self::WebSocket(socket) => match socket.next().await.transpose()? {
                    Some(Frame::Text(text)) => return Ok(text.into()),
                    Some(Frame::Ping(_)) => {}
                    other => bail!("the connection ended with {other:?}"),
                },
                Self::Tcp(lines) => match lines.next().await.transpose()? {
                    Some(Line::Whole(line)) if line == r#"{"type":"heartbeat"}"# => {}
                    Some(Line::Whole(line)) => return Ok(line),
                    other => bail!("the connection ended with {other:?}"),
                },
            }
        }
    }

    /// The next message, decoded.
    pub async fn receive_message(&mut self) -> Result<Message> {
        Ok(Incoming::decode(&self.receive().await?)?.message)
    }

    /// Sends a request, and takes the next message for its answer.
    pub async fn ask(&mut self, request: &Value) -> Result<Message> {
        self.send(request.to_string()).await?;
        self.receive_message().await
    }
}
