//! Opens one connection to a server, on whichever transport.

use std::fmt;
use std::io;
use std::path::Path;
use std::sync::Arc;

use nimatron_protocol::{Incoming, Message};
use rustls::pki_types::ServerName;
use tokio::io::DuplexStream;
use tokio::net::TcpStream;
use tokio_tungstenite::tungstenite::Error as WebSocketError;

use super::transport::{Connection, Io};
use super::{certificate, tcp, tls};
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
        let own_address = stream.local_addr().ok().map(|own| own.ip());
        let io: Box<dyn Io> = if address.tls {
            Box::new(self.start_tls(stream, address, ca).await?)
        } else {
            Box::new(stream)
        };

        let connection = match &address.path {
            Some(path) => {
                let url = format!("ws://{}{path}", address.authority(Some(port)));
                Connection::websocket(io, url).await.map_err(|error| self.websocket_error(error))?
            }
            None => Connection::lines(io),
        };
        Ok(Connection { own_address, ..connection })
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
        connector.connect(name, stream).await.map_err(|error| self.tls_error(&error, address, ca))
    }

    fn tls_error(&self, error: &io::Error, address: &Address, ca: Option<&Path>) -> Error {
        let server = self.to_string();
        let why = match tls::cause(error) {
            None => return self.not_a_server(error),
            Some(rustls::Error::InvalidCertificate(fault)) => {
                return Error::Untrusted { server, why: certificate::explain(fault, ca) };
            }
            Some(rustls::Error::InvalidMessage(_)) => {
                let plain = address.with_tls(false);
                format!("it does not use TLS; check the port, or connect unencrypted to {plain}")
            }
            Some(other) => format!(
                "the TLS handshake has failed ({other}); check the server's name, or ask its host \
                 to allow TLS 1.2 or 1.3"
            ),
        };
        Error::Tls { server, why }
    }

    /// The error for a route without TLS that leads to a port with it, if this is one.
    ///
    /// Our own server says so itself, but a proxy in front of it may just hang up.
    pub(super) async fn missing_tls(&self) -> Option<Error> {
        let Self::Network(address @ Address { tls: false, .. }) = self else { return None };
        let name = ServerName::try_from(address.host.clone()).ok()?;
        let stream = tcp::connect(address).await.ok()?;

        tls::is_spoken_on(stream, name).await.then(|| Error::Tls {
            server: self.to_string(),
            why: format!("it needs TLS; connect to {}", address.with_tls(true)),
        })
    }

    fn websocket_error(&self, error: WebSocketError) -> Error {
        let WebSocketError::Http(response) = error else { return self.not_a_server(error) };
        if let Some(Ok(Incoming { message: Message::Error(refusal), .. })) =
            response.body().as_deref().map(Incoming::decode)
        {
            return refusal.into();
        }

        let why = format!("it says HTTP {}", response.status());
        if response.status().is_server_error() {
            // This is how a proxy says that the server behind it is down.
            Error::Unreachable { server: self.to_string(), why }
        } else {
            self.not_a_server(why)
        }
    }

    /// The error for something that answers on this route, but not as a Nimatron server does.
    pub(super) fn not_a_server(&self, why: impl fmt::Display) -> Error {
        Error::Stranger { server: self.to_string(), why: why.to_string() }
    }
}
