//! Connects to a server as one of this machine's saved identities.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;
use futures::FutureExt;
use nimatron_client::{Address, Call, Client, Options, Route, Slot, SlotQuery};
use nimatron_protocol::{Hello, Welcome};
use nimatron_server::Config;

use super::{Target, built_in, discovery};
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
    is_errand: bool,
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
        identity.link = flags.link.clone();
        identity.trusts_address = flags.trust_address;

        let pass = flags.server.as_ref().and_then(Address::pass);
        Self {
            identity,
            key: flags.key.as_deref().or(pass).map(String::from),
            prints_warning: true,
            default_name: system_user_name(),
            is_errand: false,
            ca: flags.ca.clone(),
        }
    }

    /// The same, only to look something up. It starts no clock that waits for the person's return.
    pub fn errand(flags: &flags::Connection) -> Self {
        Self { is_errand: true, ..Self::person(flags) }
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
        let mut login = Self::errand(flags);
        login.default_name = login.identity.name.take().or(Some(role.into()));
        login.identity.role = Some(role.into());
        login
    }

    /// Connects, does the work and disconnects. A built-in server runs for just that time.
    pub async fn run<T>(
        &self,
        target: &Target,
        work: impl AsyncFnOnce(Connected) -> Result<T>,
    ) -> Result<T> {
        let home = home::folder()?;
        if let Target::Remote(address) = target {
            let mut options = self.options(address.clone().into());
            if !address.is_local() {
                options.search = Some(Arc::new(|| discovery::addresses().boxed()));
            }
            let mut slot = Slot::find(&home, &mut options, &self.identity).await?;
            return self.connect(options, &mut slot, work).await;
        }

        let mut slot = Slot::take(&home, "built-in", &self.identity)?;
        let config = Config::new(slot.folder().join("server"));
        let connect = async |route| self.connect(self.options(route), &mut slot, work).await;
        match target {
            Target::Hosted(address) => built_in::host(config, *address, connect).await,
            _ => built_in::serve(config, connect).await,
        }
    }

    /// Connects just to make one call.
    pub async fn call<T>(&self, target: &Target, call: Call<T>) -> Result<T> {
        self.run(target, async |connected| Ok(connected.client.call(call).await?)).await
    }

    fn options(&self, route: Route) -> Options {
        let hello = Hello::builder()
            .maybe_name(self.default_name.clone())
            .maybe_key(self.key.clone())
            .errand(self.is_errand)
            .build();
        let mut options = Options::new(route, hello);
        options.ca = self.ca.clone();
        options
    }

    async fn connect<T>(
        &self,
        options: Options,
        slot: &mut Slot,
        work: impl AsyncFnOnce(Connected) -> Result<T>,
    ) -> Result<T> {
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
