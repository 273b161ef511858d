//! Connects to a server as one of this machine's saved identities.

use std::path::PathBuf;

use anyhow::Result;
use nimatron_client::{Client, Options, Route, Slot, SlotQuery};
use nimatron_protocol::{Hello, Welcome};
use nimatron_server::Config;

use super::{Target, built_in};
use crate::{flags, home};

/// Who to be on a server, and what is needed to get in.
pub struct Login {
    /// Which of the saved identities to use.
    pub identity: SlotQuery,
    /// The server's key.
    pub key: Option<String>,
    /// Whether a warning is printed at once. If not, it is left in [`Connected::warning`].
    pub prints_warning: bool,
    /// The name of a new player, unless `identity` asks for one.
    default_name: Option<String>,
    /// A role, such as `organiser`, whose identities are saved apart from those that play.
    role: Option<&'static str>,
    /// The certificates to trust over TLS.
    ca: Option<PathBuf>,
}

/// A connection that the server has welcomed.
pub struct Connected<'a> {
    pub client: &'a mut Client,
    pub welcome: &'a Welcome,
    /// The saved identity that is in use.
    pub slot: &'a mut Slot,
    /// A warning about that identity which the user has not yet seen.
    pub warning: Option<String>,
}

impl Login {
    /// Logs in as the person at this keyboard.
    pub fn person(flags: &flags::Connection) -> Self {
        let mut identity = SlotQuery::default();
        identity.name = flags.name.clone();
        Self {
            identity,
            key: flags.key.clone(),
            prints_warning: true,
            default_name: system_user_name(),
            role: None,
            ca: flags.ca.clone(),
        }
    }

    /// Logs in as a bot. Each name is an identity of its own, and so has a rating of its own.
    pub fn bot(flags: &flags::Connection, default_name: String) -> Self {
        let mut login = Self::person(flags);
        login.identity.bot = true;
        login.identity.name.get_or_insert(default_name.clone());
        login.default_name = Some(default_name);
        login
    }

    /// Logs in under an identity that is kept for a role, which leaves the user's own free to play.
    pub fn role(flags: &flags::Connection, role: &'static str) -> Self {
        Self {
            identity: SlotQuery::default(),
            default_name: Some(flags.name.as_deref().unwrap_or(role).into()),
            role: Some(role),
            ..Self::person(flags)
        }
    }

    /// Connects, does the work and disconnects. A built-in server runs for just that time.
    pub async fn run<T>(
        &self,
        target: &Target,
        work: impl AsyncFnOnce(Connected) -> Result<T>,
    ) -> Result<T> {
        let mut slot = self.take_slot(target)?;
        let config = Config::new(slot.folder().join("server"));
        let connect = async |route| self.connect(route, &mut slot, work).await;

        match target {
            Target::Remote(address) => connect(address.clone().into()).await,
            Target::BuiltIn => built_in::serve(config, connect).await,
            Target::Hosted(address) => built_in::host(config, *address, connect).await,
        }
    }

    fn take_slot(&self, target: &Target) -> Result<Slot> {
        let mut server = match target {
            Target::Remote(address) => address.identity(),
            Target::BuiltIn | Target::Hosted(_) => "built-in".into(),
        };
        if let Some(role) = self.role {
            server = format!("{server}-{role}");
        }
        Ok(Slot::take(&home::folder()?, &server, &self.identity)?)
    }

    async fn connect<T>(
        &self,
        route: Route,
        slot: &mut Slot,
        work: impl AsyncFnOnce(Connected) -> Result<T>,
    ) -> Result<T> {
        let hello = Hello::builder()
            .maybe_name(self.default_name.clone())
            .maybe_key(self.key.clone())
            .build();
        let mut options = Options::new(route, hello);
        options.ca = self.ca.clone();

        let mut warning = None;
        let (mut client, welcome) =
            slot.connect(options, |text| warning = Some(text.to_owned())).await?;
        if self.prints_warning
            && let Some(text) = warning.take()
        {
            eprintln!("{text}");
        }

        let result =
            work(Connected { client: &mut client, welcome: &welcome, slot, warning }).await;
        client.close().await;
        result
    }
}

/// The user's name on this machine, if it is plain enough that no server would refuse it.
fn system_user_name() -> Option<String> {
    let name = std::env::var("USER").or_else(|_| std::env::var("USERNAME")).ok()?;
    let is_plain = name.chars().all(|c| c.is_alphanumeric() || "-_. ".contains(c));
    let fits = (1..=20).contains(&name.trim().len());
    let is_reserved = name.to_lowercase().starts_with("computer");
    (is_plain && fits && !is_reserved).then_some(name)
}
