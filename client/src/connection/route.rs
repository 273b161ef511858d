//! Opens one connection to a server, on whichever transport.

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use nimatron_protocol::{Incoming, Message};
use rustls::pki_types::ServerName;
use tokio::io::DuplexStream;
use tokio::net::TcpStream;
use tokio_tungstenite::tungstenite::Error as WebSocketError;

use super::transport::{Connection, Io};
use super::{tcp, tls};
use crate::{Address, Error};

/// The way to a server.
#[derive(Clone)]
#[non_exhaustive]
pub enum Route {
    /// Over the network.
    Network(Address),
    /// To a server in this process: each call gives a new connection that carries JSON lines.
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

impl Route {
    /// Opens a connection. `ca` is a file of the certificates to trust over TLS.
    pub(super) async fn connect(&self, ca: Option<&Path>) -> Result<Connection, Error> {
        let address = match self {
            Self::Network(address) => address,
            Self::Local(connect) => return Ok(Connection::lines(connect())),
        };

        let stream = tcp::connect(address)
            .await
            .map_err(|why| Error::Unreachable { server: self.to_string(), why })?;
        let port = stream.peer_addr().map_or(0, |peer| peer.port());
        let io: Box<dyn Io> = if address.tls {
            Box::new(self.start_tls(stream, address, ca).await?)
        } else {
            Box::new(stream)
        };

        let Some(path) = &address.path else { return Ok(Connection::lines(io)) };
        let url = format!("ws://{}{path}", address.authority(Some(port)));
        Connection::websocket(io, url).await.map_err(|error| self.websocket_error(error))
    }

    async fn start_tls(
        &self,
        stream: TcpStream,
        address: &Address,
        ca: Option<&Path>,
    ) -> Result<impl Io + use<>, Error> {
        let name =
            ServerName::try_from(address.host.clone()).map_err(|why| self.not_a_server(why))?;
        let connector = tls::connector(ca).map_err(Error::Setup)?;
        connector.connect(name, stream).await.map_err(|error| self.tls_error(&error))
    }

    fn tls_error(&self, error: &std::io::Error) -> Error {
        match error.get_ref().and_then(|cause| cause.downcast_ref()) {
            Some(rustls::Error::InvalidCertificate(why)) => {
                Error::Untrusted { server: self.to_string(), why: tls::describe(why) }
            }
            Some(rustls::Error::InvalidMessage(_)) => self.not_a_server("it does not use TLS"),
            _ => self.not_a_server(error),
        }
    }

    fn websocket_error(&self, error: WebSocketError) -> Error {
        let WebSocketError::Http(response) = error else { return self.not_a_server(error) };
        match response.body().as_deref().map(Incoming::decode) {
            Some(Ok(Incoming { message: Message::Error(refusal), .. })) => refusal.into(),
            _ => self.not_a_server(format!("it says HTTP {}", response.status())),
        }
    }

    /// The error for something that answers on this route, but not as a Nimatron server does.
    pub(super) fn not_a_server(&self, why: impl fmt::Display) -> Error {
        Error::Stranger { server: self.to_string(), why: why.to_string() }
    }
}
