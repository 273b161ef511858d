//! Saved identities.
//!
//! Each server has numbered slots, and a running client holds one by a file lock. So two terminals
//! are two players, and a terminal that is started again is the same player.

use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use nimatron_files::{create_private_file, create_private_folder};
use nimatron_protocol::{ErrorCode, Welcome};
use serde::{Deserialize, Serialize};

use crate::{Client, Error, Options};

const IDENTITY_FILE: &str = "identity.json";
const OLD_TOKENS_TRIED: usize = 5;

/// The stored format. Later versions may only add fields.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Identity {
    /// The name that was asked for, and the one that the server gave.
    asked: Option<String>,
    name: Option<String>,
    bot: bool,
    token: Option<String>,
    /// Tokens that the server once refused. They may belong to its earlier data folder.
    old_tokens: Vec<String>,
    /// The unfinished game, as far as this client last knew.
    game: Option<String>,
}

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
    pub fn take(home: &Path, server: &str, wish: &SlotQuery) -> Result<Self, Error> {
        let safe = |c: char| c.is_alphanumeric() || "-.".contains(c);
        let shelf = home.join("players").join(server.replace(|c| !safe(c), "_"));
        Self::take_from(&shelf, wish).map_err(|source| Error::Slot { path: shelf, source })
    }

    fn take_from(shelf: &Path, wish: &SlotQuery) -> io::Result<Self> {
        create_private_folder(shelf)?;
        // One client chooses at a time, or each might find the other looking at its slot.
        let choosing = create_private_file(&shelf.join("lock"))?;
        choosing.lock()?;
        let mut best: Option<(u8, Self)> = None;
        for number in 1.. {
            let folder = shelf.join(number.to_string());
            if !folder.exists() && best.is_some() {
                break;
            }
            let Some(slot) = Self::open(folder)? else { continue };
            if let Some(fit) =
                slot.fit(wish).filter(|&fit| best.as_ref().is_none_or(|(other, _)| fit > *other))
            {
                best = Some((fit, slot));
            }
        }
        let (_, mut slot) = best.ok_or(io::ErrorKind::NotFound)?;
        if slot.identity.token.is_none() {
            slot.identity = Identity { asked: wish.name.clone(), bot: wish.bot, ..slot.identity };
        }
        Ok(slot)
    }

    /// `None` if another client holds it, or its file cannot be understood and is best left alone.
    fn open(folder: PathBuf) -> io::Result<Option<Self>> {
        create_private_folder(&folder)?;
        let lock = create_private_file(&folder.join("lock"))?;
        match lock.try_lock() {
            Ok(()) => {}
            Err(TryLockError::WouldBlock) => return Ok(None),
            Err(TryLockError::Error(error)) => return Err(error),
        }
        let identity = match fs::read(folder.join(IDENTITY_FILE)) {
            Ok(bytes) => serde_json::from_slice(&bytes).ok(),
            Err(error) if error.kind() == io::ErrorKind::NotFound => Some(Identity::default()),
            Err(error) => return Err(error),
        };
        Ok(identity.map(|identity| Self { folder, identity, _lock: lock }))
    }

    /// How well this slot suits a wish; `None` if not at all.
    fn fit(&self, wish: &SlotQuery) -> Option<u8> {
        let Identity { asked, name, bot, token, game, .. } = &self.identity;
        let same = |ours: &Option<String>, theirs: &String| {
            ours.as_ref().is_some_and(|ours| ours.to_lowercase() == theirs.trim().to_lowercase())
        };
        if token.is_none() {
            return Some(0);
        }
        let named =
            wish.name.as_ref().is_none_or(|wanted| same(asked, wanted) || same(name, wanted));
        let in_wanted_game = wish.game.as_ref().is_some_and(|wanted| same(game, wanted));
        (named && *bot == wish.bot).then(|| 1 + u8::from(game.is_some()) + u8::from(in_wanted_game))
    }

    /// The slot's own folder, where a built-in server may keep its store.
    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// Connects as this slot's player, who is made if need be under the name in `options`.
    ///
    /// If the server no longer knows the token, `warn` is told and the slot starts afresh.
    pub async fn connect(
        &mut self,
        mut options: Options,
        warn: impl FnOnce(&str),
    ) -> Result<(Client, Welcome), Error> {
        options.hello.name = self.identity.asked.clone().or(options.hello.name);
        options.hello.bot = self.identity.bot;
        options.hello.token = self.identity.token.clone();
        let (client, welcome) = match connect_if_known(&options).await? {
            Some(connected) => connected,
            None => {
                self.identity.old_tokens.extend(options.hello.token.take());
                match self.connect_as_before(options.clone()).await? {
                    Some(connected) => connected,
                    None => {
                        warn(
                            "The server no longer knows your saved identity, so you start as a new player.",
                        );
                        Client::connect(options).await?
                    }
                }
            }
        };
        self.identity.name = Some(welcome.name.clone());
        self.identity.token = Some(welcome.token.clone());
        self.identity.game = welcome.games.last().cloned();
        self.save()?;
        Ok((client, welcome))
    }

    /// One address may serve different data folders in turn, so an old token may be good again.
    async fn connect_as_before(
        &mut self,
        mut options: Options,
    ) -> Result<Option<(Client, Welcome)>, Error> {
        let tokens = &mut self.identity.old_tokens;
        for at in (0..tokens.len()).rev().skip(1).take(OLD_TOKENS_TRIED) {
            options.hello.token = Some(tokens[at].clone());
            if let Some(connected) = connect_if_known(&options).await? {
                tokens.remove(at);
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

    /// Replaces the file whole, so that a crash leaves the old one or the new.
    fn save(&self) -> Result<(), Error> {
        let (path, draft) = (self.folder.join(IDENTITY_FILE), self.folder.join("identity.new"));
        let write = || {
            let mut file = create_private_file(&draft)?;
            file.write_all(&serde_json::to_vec_pretty(&self.identity)?)?;
            file.sync_all()?;
            fs::rename(&draft, &path)
        };
        write().map_err(|source| Error::Slot { path, source })
    }
}

/// `None` if the server does not know the token.
async fn connect_if_known(options: &Options) -> Result<Option<(Client, Welcome)>, Error> {
    match Client::connect(options.clone()).await {
        Err(Error::Refused(refusal)) if refusal.code == ErrorCode::BadToken => Ok(None),
        connected => connected.map(Some),
    }
}
