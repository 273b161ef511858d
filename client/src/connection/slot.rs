//! Saved identities.
//!
//! Each server has numbered slots, and a running client holds one by a file lock. So two terminals
//! are two players, and a terminal that is started again is the same player.

use std::fs::{File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

use nimatron_files::{create_private_file, create_private_folder};
use nimatron_protocol::{ErrorCode, Welcome};

use super::identity::Identity;
use crate::{Client, Error, Options};

const OLD_TOKENS_TRIED: usize = 5;

/// Which slot a client would like.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct SlotQuery {
    /// Only a slot of this name, or a new one.
    pub name: Option<String>,
    /// A bot's slot, not a person's.
    pub bot: bool,
    /// Best of all, the slot that is in this game.
    pub game: Option<String>,
}

/// How well a slot suits a query, from worst to best.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    OtherPlayer,
    Unused,
    Idle,
    InAGame,
    InTheWantedGame,
}

/// One identity on one server, held until this is dropped.
pub struct Slot {
    folder: PathBuf,
    identity: Identity,
    _lock: File,
}

impl Slot {
    /// Takes a free slot, first one with an unfinished game, or makes a new one.
    ///
    /// `server` is any text that tells servers apart, such as [`Address::identity`](crate::Address::identity).
    pub fn take(home: &Path, server: &str, query: &SlotQuery) -> Result<Self, Error> {
        let is_safe = |c: char| c.is_alphanumeric() || "-.".contains(c);
        let server_folder = home.join("players").join(server.replace(|c| !is_safe(c), "_"));
        let mut slot = Self::best_in(&server_folder, query)
            .map_err(|source| Error::Slot { path: server_folder, source })?;

        if slot.identity.token.is_none() {
            slot.identity.asked = query.name.clone();
            slot.identity.bot = query.bot;
        }
        Ok(slot)
    }

    /// Looks at each of a server's slots, and makes a new one only if none of them will do.
    fn best_in(server_folder: &Path, query: &SlotQuery) -> io::Result<Self> {
        create_private_folder(server_folder)?;
        // One client chooses at a time, or each might find the other looking at its slot.
        let choosing = create_private_file(&server_folder.join("lock"))?;
        choosing.lock()?;

        let mut best = None;
        let mut best_fit = Fit::OtherPlayer;
        for number in 1.. {
            let folder = server_folder.join(number.to_string());
            if best.is_some() && !folder.exists() {
                break;
            }
            let Some(slot) = Self::lock_if_usable(folder)? else { continue };
            let fit = slot.fit(query);
            if fit > best_fit {
                best_fit = fit;
                best = Some(slot);
            }
        }
        Ok(best.ok_or(io::ErrorKind::NotFound)?)
    }

    /// Takes a slot, unless another client holds it or its file cannot be understood.
    fn lock_if_usable(folder: PathBuf) -> io::Result<Option<Self>> {
        create_private_folder(&folder)?;
        let lock = create_private_file(&folder.join("lock"))?;
        match lock.try_lock() {
            Ok(()) => {}
            Err(TryLockError::WouldBlock) => return Ok(None),
            Err(TryLockError::Error(error)) => return Err(error),
        }

        let identity = Identity::load(&folder)?;
        Ok(identity.map(|identity| Self { folder, identity, _lock: lock }))
    }

    fn fit(&self, query: &SlotQuery) -> Fit {
        let Identity { asked, name, bot, token, game, .. } = &self.identity;
        if token.is_none() {
            return Fit::Unused;
        }

        let has_name = query
            .name
            .as_ref()
            .is_none_or(|wanted| is_same(asked, wanted) || is_same(name, wanted));
        if !has_name || *bot != query.bot {
            Fit::OtherPlayer
        } else if query.game.as_ref().is_some_and(|wanted| is_same(game, wanted)) {
            Fit::InTheWantedGame
        } else if game.is_some() {
            Fit::InAGame
        } else {
            Fit::Idle
        }
    }

    /// The slot's own folder, where a built-in server may keep its store.
    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// Connects as this slot's player, who is made if need be under the name in `options`.
    ///
    /// If the server no longer knows the token, `warn` is called and the slot starts afresh.
    pub async fn connect(
        &mut self,
        mut options: Options,
        warn: impl FnOnce(&str),
    ) -> Result<(Client, Welcome), Error> {
        options.hello.name = self.identity.asked.clone().or(options.hello.name);
        options.hello.bot = self.identity.bot;

        let (client, welcome) = match self.connect_by_token(options.clone()).await? {
            Some(connected) => connected,
            None => {
                warn(
                    "The server no longer knows your saved identity, so you start as a new player.",
                );
                options.hello.token = None;
                Client::connect(options).await?
            }
        };

        self.identity.name = Some(welcome.name.clone());
        self.identity.token = Some(welcome.token.clone());
        self.identity.game = welcome.games.last().cloned();
        self.save()?;
        Ok((client, welcome))
    }

    /// Tries the saved token, and then the latest old ones: one address may serve different data
    /// folders in turn, so an old token may be good again.
    async fn connect_by_token(
        &mut self,
        mut options: Options,
    ) -> Result<Option<(Client, Welcome)>, Error> {
        options.hello.token = self.identity.token.clone();
        if let Some(connected) = connect_if_known(&options).await? {
            return Ok(Some(connected));
        }

        let old_tokens = &mut self.identity.old_tokens;
        let old_count = old_tokens.len();
        old_tokens.extend(options.hello.token.take());
        for index in (0..old_count).rev().take(OLD_TOKENS_TRIED) {
            options.hello.token = Some(old_tokens[index].clone());
            if let Some(connected) = connect_if_known(&options).await? {
                old_tokens.remove(index);
                return Ok(Some(connected));
            }
        }
        Ok(None)
    }

    /// Notes the game in progress, or that there is none, for the next client to find.
    pub fn set_game(&mut self, game: Option<&str>) -> Result<(), Error> {
        if self.identity.game.as_deref() == game {
            return Ok(());
        }
        self.identity.game = game.map(str::to_owned);
        self.save()
    }

    fn save(&self) -> Result<(), Error> {
        self.identity
            .save(&self.folder)
            .map_err(|source| Error::Slot { path: Identity::path(&self.folder), source })
    }
}

/// Whether a saved name or code is the one that was typed, in any letter case.
fn is_same(saved: &Option<String>, typed: &str) -> bool {
    saved.as_ref().is_some_and(|saved| saved.to_lowercase() == typed.trim().to_lowercase())
}

/// Connects, unless the server does not know the token.
async fn connect_if_known(options: &Options) -> Result<Option<(Client, Welcome)>, Error> {
    match Client::connect(options.clone()).await {
        Ok(connected) => Ok(Some(connected)),
        Err(Error::Refused(refusal)) if refusal.code == ErrorCode::BadToken => Ok(None),
        Err(error) => Err(error),
    }
}
