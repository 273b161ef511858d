//! Saved identities.
//!
//! Each server has numbered slots, and a running client holds one by a file lock. So two terminals
//! are two players, and a terminal that is started again is the same player.

use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use nimatron_protocol::{ClassRole, ErrorCode, Welcome, printable};

use super::identity::{Identity, Reached};
use super::slots::{Chosen, Held, Slots};
use super::{carry_over, handshake};
use crate::{Client, Error, Options, Route, Session, SlotQuery};

/// The token, and the latest of the old ones.
const TOKENS_TRIED: usize = 6;

/// One identity on one server, held until this is dropped.
pub struct Slot {
    held: Held,
    /// The folder of every server's slots.
    players: PathBuf,
    /// A link code that has yet to be used.
    link: Option<String>,
    /// The name of a player who was passed over, since their token may not go to this address.
    withheld: Option<String>,
}

impl Slot {
    /// Asks the server which one it is, and takes a slot of that server's, at whichever address it
    /// was made. From then on, these `options` lead to no other server.
    pub async fn find(
        home: &Path,
        options: &mut Options,
        query: &SlotQuery,
    ) -> Result<Self, Error> {
        options.server = handshake::identify(options).await?;
        if query.link.is_some() && options.server.is_none() {
            return Err(Error::too_old("link codes"));
        }

        let reached = reached(options);
        let by_address = reached.map(|reached| folder_name(&reached.address.identity(), query));
        let by_id = options.server.as_ref().map(|server| folder_name(&server.id, query));

        let name = by_id.as_ref().or(by_address.as_ref()).map_or("local", String::as_str);
        Self::take_from(home, name, query, |players, slots| {
            if let (Some(reached), Some(by_address), Some(_)) = (reached, &by_address, &by_id) {
                carry_over::copy(players, by_address, slots, reached)?;
            }
            slots.choose(query, reached)
        })
    }

    /// Takes a free slot, first one with an unfinished game, or makes a new one.
    ///
    /// `server` is any text that tells servers apart, and the caller answers for where the token
    /// goes. For a server on a network, use [`Slot::find`].
    pub fn take(home: &Path, server: &str, query: &SlotQuery) -> Result<Self, Error> {
        Self::take_from(home, &folder_name(server, query), query, |_, slots| {
            slots.choose(query, None)
        })
    }

    fn take_from(
        home: &Path,
        folder_name: &str,
        query: &SlotQuery,
        choose: impl FnOnce(&Path, &Slots) -> io::Result<Chosen>,
    ) -> Result<Self, Error> {
        let players = home.join("players");
        let path = players.join(folder_name);
        let chosen = Slots::open(path.clone()).and_then(|slots| choose(&players, &slots));
        let Chosen { slot: mut held, withheld } =
            chosen.map_err(|source| Error::Slot { path, source })?;

        if held.identity.token.is_none() {
            held.identity.asked = query.name.clone();
            held.identity.bot = query.bot;
        }
        Ok(Self { held, players, link: query.link.clone(), withheld })
    }

    /// The slot's own folder, where a built-in server may keep its store.
    pub fn folder(&self) -> &Path {
        &self.held.folder
    }

    /// Connects as this slot's player, who is made if need be under the name in `options`.
    ///
    /// If that is another player than the user may expect, `warn` is told why.
    pub async fn connect(
        &mut self,
        mut options: Options,
        warn: impl FnOnce(&str),
    ) -> Result<(Client, Welcome), Error> {
        options.hello.name = self.held.identity.asked.clone().or(options.hello.name);
        options.hello.bot = self.held.identity.bot;

        let (client, welcome) = match self.connect_by_token(options.clone()).await? {
            Some(connected) => connected,
            None => {
                options.hello.token = None;
                options.hello.link = self.link.clone();
                Client::connect(options.clone()).await?
            }
        };
        if let Some(warning) = self.why_another_player(&welcome) {
            warn(&warning);
        }
        self.note_welcome(&welcome, reached(&options))?;
        Ok((client, welcome))
    }

    /// Tries the saved token, and then the latest old ones: a host may have gone back to a backup,
    /// and an address may serve different stores in turn, so an old token may be good again.
    async fn connect_by_token(
        &self,
        mut options: Options,
    ) -> Result<Option<(Client, Welcome)>, Error> {
        for token in self.held.identity.tokens().take(TOKENS_TRIED) {
            options.hello.token = Some(token.clone());
            match Client::connect(options.clone()).await {
                Err(Error::Refused(refusal))
                    if refusal.code == ErrorCode::BadToken && !refusal.removed => {}
                connected => return connected.map(Some),
            }
        }
        Ok(None)
    }

    fn why_another_player(&self, welcome: &Welcome) -> Option<String> {
        let identity = &self.held.identity;
        if identity.token.is_some() && identity.tokens().all(|token| *token != welcome.token) {
            let why =
                "The server no longer knows your saved identity, so you start as a new player.";
            return Some(why.into());
        }

        let withheld = printable(self.withheld.as_ref()?);
        Some(format!(
            "You are another player here, since it may not be safe to say at this address that you \
             are {withheld}. If you trust it, start again with --trust-address."
        ))
    }

    fn note_welcome(&mut self, welcome: &Welcome, reached: Option<Reached>) -> Result<(), Error> {
        let identity = &mut self.held.identity;
        let is_new = identity.tokens().all(|token| *token != welcome.token);
        match reached {
            Some(reached) if is_new => identity.note_first_route(reached),
            Some(reached) => identity.allow(reached),
            None => {}
        }
        if self.link.take().is_some() {
            let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
            identity.linked_at_ms = u64::try_from(now.as_millis()).ok();
        }

        identity.old_tokens.extend(identity.token.replace(welcome.token.clone()));
        identity.old_tokens.retain(|old| *old != welcome.token);
        identity.name = Some(welcome.name.clone());
        identity.game = welcome.games.last().cloned();
        let taught = welcome.classes.iter().filter(|listing| listing.role == ClassRole::Teacher);
        identity.classes = taught.map(|listing| listing.class.clone()).collect();
        self.save()?;
        self.mark_original(&welcome.token)
    }

    /// If the identity is a copy, notes in the original which token has proved good.
    fn mark_original(&mut self, token: &str) -> Result<(), Error> {
        let Some(original) = &self.held.identity.copied_from else { return Ok(()) };
        let path = self.players.join(original);
        if carry_over::mark_carried(&path, token).map_err(|source| Error::Slot { path, source })? {
            self.held.identity.copied_from = None;
            self.save()?;
        }
        Ok(())
    }

    /// Notes the game in progress, or that there is none, for the next client to find.
    pub fn set_game(&mut self, game: Option<&str>) -> Result<(), Error> {
        if self.held.identity.game.as_deref() == game {
            return Ok(());
        }
        self.held.identity.game = game.map(str::to_owned);
        self.save()
    }

    /// Notes a class that the player has opened, so that its code finds this slot.
    pub fn add_class(&mut self, code: &str) -> Result<(), Error> {
        self.held.identity.classes.push(code.into());
        self.save()
    }

    /// Notes what the next client needs to know of a session: its game, and its player's name.
    pub fn keep_up_with(&mut self, session: &Session) -> Result<(), Error> {
        if self.held.identity.name.as_deref() != Some(session.name()) {
            self.held.identity.name = Some(session.name().into());
            self.save()?;
        }
        self.set_game(session.game_to_resume())
    }

    fn save(&self) -> Result<(), Error> {
        let Held { folder, identity, .. } = &self.held;
        identity.save(folder).map_err(|source| Error::Slot { path: Identity::path(folder), source })
    }
}

fn folder_name(server: &str, query: &SlotQuery) -> String {
    match &query.role {
        Some(role) => Slots::folder_name(&format!("{server}-{role}")),
        None => Slots::folder_name(server),
    }
}

/// A server with no id has slots only for its present address, so there is no doubt about that.
fn reached(options: &Options) -> Option<Reached<'_>> {
    let Route::Network(address) = &options.route else { return None };
    let is_doubtful = options.server.as_ref().is_some_and(|server| !server.is_direct);
    Some(Reached { address, is_doubtful })
}
