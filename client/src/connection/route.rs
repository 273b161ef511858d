//! Opens one link to a server, on whichever transport.

use std::fmt;
use std::io;
use std::net::SocketAddr;
use std::path::Path;
use std::pin::Pin;
use std::sync::Arc;
use std::time::Duration;

use futures::stream::{BoxStream, FuturesUnordered};
use futures::{Sink, SinkExt, StreamExt, future};
use nimatron_protocol::{Incoming, Line, LineCodec, MAX_MESSAGE_BYTES, Message};
use rustls::pki_types::ServerName;
use tokio::io::{AsyncRead, AsyncWrite, DuplexStream};
use tokio::net::{TcpStream, lookup_host};
use tokio::time::{sleep, timeout};
use tokio_tungstenite::client_async_with_config;
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;
use tokio_tungstenite::tungstenite::{Error as WsError, Message as Frame};
use tokio_util::codec::Framed;

use super::tls;
use crate::{Address, Error};

const CONNECT_WAIT: Duration = Duration::from_secs(5);

/// A name's next address is tried after this long, while the earlier ones may yet answer.
const HEAD_START: Duration = Duration::from_millis(100);

/// The way to a server.
#[derive(Clone)]
#[non_exhaustive]
pub enum Route {
    /// Over the network.
    Network(Address),
    /// To a server in this process: each call gives a new connection that speaks JSON lines.
    Local(Arc<dyn Fn() -> DuplexStream + Send + Sync>),
}

impl From<Address> for Route {
    fn from(address: Address) -> Self {
        Self::Network(address)
    }
}

impl fmt::Display for Route {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Network(address) => address.fmt(f),
            Self::Local(_) => f.write_str("the built-in server"),
        }
    }
}

/// An open link: the bytes of one message at a time, each way. The stream ends at any fault.
pub(crate) struct Link {
    pub sink: Pin<Box<dyn Sink<String, Error = io::Error> + Send>>,
    pub stream: BoxStream<'static, Vec<u8>>,
}

impl Route {
    pub(crate) async fn dial(&self, ca: Option<&Path>) -> Result<Link, Error> {
        let address = match self {
            Self::Network(address) => address,
            Self::Local(connect) => return Ok(lines(connect())),
        };
        let stream = timeout(CONNECT_WAIT, connect(address))
            .await
            .unwrap_or_else(|_| Err("no answer; a firewall may be in the way".into()))
            .map_err(|why| Error::Unreachable { server: self.to_string(), why })?;
        let port = stream.peer_addr().map_or(0, |peer| peer.port());
        let io: Box<dyn Io> = if address.tls {
            Box::new(self.secure(stream, address, ca).await?)
        } else {
            Box::new(stream)
        };
        match &address.path {
            Some(path) => {
                self.websocket(io, format!("ws://{}{path}", address.authority(port))).await
            }
            None => Ok(lines(io)),
        }
    }

    async fn secure(
        &self,
        stream: TcpStream,
        address: &Address,
        ca: Option<&Path>,
    ) -> Result<impl Io + use<>, Error> {
        let name = ServerName::try_from(address.host.clone()).map_err(|why| self.stranger(why))?;
        let connector = tls::connector(ca).map_err(Error::Setup)?;
        connector.connect(name, stream).await.map_err(|error| {
            match error.get_ref().and_then(|cause| cause.downcast_ref()) {
                Some(rustls::Error::InvalidCertificate(why)) => {
                    Error::Untrusted { server: self.to_string(), why: tls::flaw(why) }
                }
                Some(rustls::Error::InvalidMessage(_)) => self.stranger("it does not use TLS"),
                _ => self.stranger(error),
            }
        })
    }

    async fn websocket(&self, io: impl Io, url: String) -> Result<Link, Error> {
        let config = WebSocketConfig::default()
            .read_buffer_size(4096)
            .max_message_size(Some(MAX_MESSAGE_BYTES));
        let (socket, _) = match client_async_with_config(url, io, Some(config)).await {
            Ok(opened) => opened,
            Err(WsError::Http(response)) => {
                return Err(match response.body().as_deref().map(Incoming::decode) {
                    Some(Ok(Incoming { message: Message::Error(refusal), .. })) => refusal.into(),
                    _ => self.stranger(format!("it says HTTP {}", response.status())),
                });
            }
            Err(why) => return Err(self.stranger(why)),
        };
        let (sink, stream) = socket.split();
        let sink =
            sink.sink_map_err(io::Error::other).with(|text: String| future::ok(Frame::text(text)));
        let stream = stream.take_while(|frame| future::ready(frame.is_ok())).filter_map(|frame| {
            future::ready(frame.ok().filter(Frame::is_text).map(|frame| frame.into_data().into()))
        });
        Ok(Link { sink: Box::pin(sink), stream: stream.boxed() })
    }

    pub(crate) fn stranger(&self, why: impl fmt::Display) -> Error {
        Error::Stranger { server: self.to_string(), why: why.to_string() }
    }
}

trait Io: AsyncRead + AsyncWrite + Unpin + Send + 'static {}

impl<T: AsyncRead + AsyncWrite + Unpin + Send + 'static> Io for T {}

fn lines(io: impl Io) -> Link {
    let (sink, stream) = Framed::new(io, LineCodec::new(MAX_MESSAGE_BYTES)).split();
    let stream = stream.scan((), |(), line| {
        future::ready(if let Ok(Line::Whole(line)) = line { Some(line.into()) } else { None })
    });
    Link { sink: Box::pin(sink), stream: stream.boxed() }
}

/// Tries each address that the host has, and keeps the first that answers.
async fn connect(address: &Address) -> Result<TcpStream, String> {
    let found = lookup_host((address.host.as_str(), 0)).await;
    let found: Vec<SocketAddr> = found.map_err(|_| "that name cannot be found")?.collect();
    let with_port = |port| {
        found.iter().map(move |&(mut target)| {
            target.set_port(port);
            target
        })
    };
    let attempt = |(target, place): (SocketAddr, u32)| async move {
        sleep(HEAD_START * place).await;
        TcpStream::connect(target).await
    };
    let mut attempts: FuturesUnordered<_> =
        address.ports().into_iter().flat_map(with_port).zip(0..).map(attempt).collect();
    let mut why = None;
    while let Some(attempt) = attempts.next().await {
        match attempt.and_then(|stream| stream.set_nodelay(true).map(|()| stream)) {
            Ok(stream) => return Ok(stream),
            Err(error) if why.is_none() || error.kind() == io::ErrorKind::ConnectionRefused => {
                why = Some(error.kind().to_string());
            }
            Err(_) => {}
        }
    }
    Err(why.unwrap_or_else(|| "that name has no address".into()))
}
