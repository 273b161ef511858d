//! Takes an identity, connects with it to a server near or far, and leaves again.

use std::net::SocketAddr;
use std::sync::Arc;

use anyhow::Result;
use nimatron_client::{Address, Client, Options, Route, Slot, SlotQuery};
use nimatron_protocol::{Hello, Welcome};
use nimatron_server::{Config, Server};

use crate::flags::Connection;
use crate::lan::Announcement;
use crate::{addresses, home};

/// Where games are played.
#[derive(Clone)]
pub enum Venue {
    Network(Address),
    /// A server inside this process, on the slot's own store and with no port.
    BuiltIn,
    /// The same, open to the network: at an address, or on every interface.
    Hosted(Option<SocketAddr>),
}

impl Venue {
    /// The server at [`Connection::address`].
    pub async fn find(connection: &Connection) -> Result<Self> {
        connection.address().await.map(Self::Network)
    }

    /// Where to look for past games: the server that was named, or both kinds on this machine.
    pub fn all(connection: &Connection) -> Vec<Self> {
        let built_in = connection.server.is_none().then_some(Self::BuiltIn);
        built_in
            .into_iter()
            .chain([Self::Network(connection.server.clone().unwrap_or_default())])
            .collect()
    }
}

impl std::fmt::Display for Venue {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Network(address) => address.fmt(f),
            Self::BuiltIn | Self::Hosted(_) => f.write_str("the built-in server"),
        }
    }
}

/// Who comes to a venue.
pub struct Visitor<'a> {
    connection: &'a Connection,
    pub wish: SlotQuery,
    /// For a new player who was given no `--name`.
    usual_name: Option<String>,
    /// Leave a warning to the visit, instead of printing it.
    pub quiet: bool,
    /// The server's key.
    pub key: Option<String>,
}

/// A visitor who has been welcomed.
pub struct Visit<'a> {
    pub client: &'a mut Client,
    pub welcome: &'a Welcome,
    pub slot: &'a mut Slot,
    /// For a quiet visitor: something that they should be told.
    pub warning: Option<String>,
}

impl<'a> Visitor<'a> {
    pub fn person(connection: &'a Connection) -> Self {
        let mut wish = SlotQuery::default();
        wish.name.clone_from(&connection.name);
        Self {
            connection,
            wish,
            usual_name: login_name(),
            quiet: false,
            key: connection.key.clone(),
        }
    }

    pub fn bot(connection: &'a Connection, usual_name: String) -> Self {
        let mut visitor = Self { usual_name: Some(usual_name), ..Self::person(connection) };
        visitor.wish.bot = true;
        visitor
    }

    pub async fn visit<T>(
        &self,
        venue: &Venue,
        stay: impl AsyncFnOnce(Visit) -> Result<T>,
    ) -> Result<T> {
        let take = |identity: &str| {
            Ok::<_, anyhow::Error>(Slot::take(&home::folder()?, identity, &self.wish)?)
        };
        if let Venue::Network(address) = venue {
            return self.enter(address.clone().into(), &mut take(&address.identity())?, stay).await;
        }
        let mut slot = take("built-in")?;
        let config = Config::new(slot.folder().join("server"));
        let (server, _announcement) = match *venue {
            Venue::Hosted(address) => host(config, address)?,
            _ => (Server::open(config)?, None),
        };
        let connector = server.local_connector();
        let route = Route::Local(Arc::new(move || connector.connect()));
        let mut done = None;
        server.run(async { done = Some(self.enter(route, &mut slot, stay).await) }).await?;
        done.expect("a server that has not failed runs until it is told to stop")
    }

    async fn enter<T>(
        &self,
        route: Route,
        slot: &mut Slot,
        stay: impl AsyncFnOnce(Visit) -> Result<T>,
    ) -> Result<T> {
        let hello = Hello::builder().maybe_name(self.usual_name.clone());
        let mut options = Options::new(route, hello.maybe_key(self.key.clone()).build());
        options.ca.clone_from(&self.connection.ca);
        let mut warning = None;
        let (mut client, welcome) =
            slot.connect(options, |text| warning = Some(text.to_owned())).await?;
        warning.take_if(|_| !self.quiet).inspect(|text| eprintln!("{text}"));
        let done = stay(Visit { client: &mut client, welcome: &welcome, slot, warning }).await;
        client.close().await;
        done
    }
}

/// Another port will do where the usual one is taken, since the server is announced.
fn host(mut config: Config, address: Option<SocketAddr>) -> Result<(Server, Option<Announcement>)> {
    let listener = addresses::bind(address).or_else(|error| match address {
        Some(_) => Err(error),
        None => Ok(nimatron_server::bind_everywhere(0)?),
    })?;
    let listening = listener.local_addr()?;
    let reachable = addresses::reachable(listening);
    config.lan_address =
        Some(reachable.first().map_or_else(|| addresses::own(listening), SocketAddr::to_string));
    let mut server = Server::open(config)?;
    server.listen(listener);
    // The address is on the host's screen, so a server that cannot be announced is still of use.
    Ok((server, Announcement::start(&reachable, false).unwrap_or(None)))
}

/// The login name, if it is plain enough that no server would refuse it.
fn login_name() -> Option<String> {
    let name = std::env::var("USER").or_else(|_| std::env::var("USERNAME")).ok()?;
    let plain = name.chars().all(|c| c.is_alphanumeric() || "-_. ".contains(c));
    (plain && (1..=20).contains(&name.trim().len()) && !name.to_lowercase().starts_with("computer"))
        .then_some(name)
}
