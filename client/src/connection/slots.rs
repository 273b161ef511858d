//! One server's numbered slots, and choosing among them.

use std::fs::{File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

use nimatron_files::{create_private_file, create_private_folder};

use super::identity::{Identity, Reached};

/// Which slot a client would like.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct SlotQuery {
    /// Only a slot of this name, or a new one.
    pub name: Option<String>,
    /// A bot's slot, not a person's.
    pub bot: bool,
    /// Best of all, the slot that is in this game, or teaches the class with this code.
    pub game: Option<String>,
    /// A new slot, for the player whom this link code was made for.
    pub link: Option<String>,
    /// A role, such as `organiser`, whose identities are saved apart from those that play.
    pub role: Option<String>,
    /// The user vouches for the address, so a token may go there that otherwise would not.
    pub trusts_address: bool,
}

/// A slot that no other client can take until this is dropped.
pub(super) struct Held {
    pub folder: PathBuf,
    pub identity: Identity,
    _lock: File,
}

/// The slot that suits a query best.
pub(super) struct Chosen {
    pub slot: Held,
    /// The name of a player who was passed over, since their token may not go this way.
    pub withheld: Option<String>,
}

/// How well a saved player suits a query. Each field counts for more than all those after it.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Fit {
    is_in_the_wanted_room: bool,
    /// The user has vouched for the address, which only this player needed.
    is_vouched_for: bool,
    linked_at_ms: Option<u64>,
    is_in_a_game: bool,
    has_the_very_name: bool,
}

/// A server's slots. One client has them at a time, or each might find the other looking at a slot.
pub(super) struct Slots {
    folder: PathBuf,
    _lock: File,
}

impl Slots {
    /// The name of the folder for a server, given any text that tells servers apart.
    pub fn folder_name(server: &str) -> String {
        server.replace(|c: char| !c.is_alphanumeric() && !"-.".contains(c), "_")
    }

    pub fn open(folder: PathBuf) -> io::Result<Self> {
        create_private_folder(&folder)?;
        let lock = create_private_file(&folder.join("lock"))?;
        lock.lock()?;
        Ok(Self { folder, _lock: lock })
    }

    /// The folder of each slot that there is.
    pub fn folders(&self) -> impl Iterator<Item = PathBuf> {
        self.numbered().take_while(|folder| folder.exists())
    }

    fn numbered(&self) -> impl Iterator<Item = PathBuf> {
        (1..).map(|number: u64| self.folder.join(number.to_string()))
    }

    /// Takes the free slot that suits a query best, and an unused one only if no other will do.
    pub fn choose(&self, query: &SlotQuery, reached: Option<Reached>) -> io::Result<Chosen> {
        let mut best: Option<(Fit, Held)> = None;
        let mut withheld = None;
        for folder in self.folders() {
            let Some(slot) = hold(&folder)?.filter(|slot| is_wanted(&slot.identity, query)) else {
                continue;
            };
            let may_go = reached.is_none_or(|reached| slot.identity.may_go(reached));
            if !may_go && !query.trusts_address {
                // The user is warned only of the first player whom they might expect to be.
                if withheld.is_none() && best.is_none() {
                    withheld = slot.identity.name;
                }
                continue;
            }

            let fit = fit(&slot.identity, query, !may_go);
            if best.as_ref().is_none_or(|(best_fit, _)| fit > *best_fit) {
                best = Some((fit, slot));
            }
        }

        let Some((_, slot)) = best else {
            return Ok(Chosen { slot: self.take_unused()?, withheld });
        };
        // Whoever has used a link code has chosen this player, and misses no other.
        let is_linked = slot.identity.linked_at_ms.is_some();
        Ok(Chosen { slot, withheld: withheld.filter(|_| !is_linked) })
    }

    /// Takes the first free slot that has no token, which may be a new one.
    pub fn take_unused(&self) -> io::Result<Held> {
        for folder in self.numbered() {
            if let Some(slot) = hold(&folder)?.filter(|slot| slot.identity.token.is_none()) {
                return Ok(slot);
            }
        }
        unreachable!("the numbers do not end")
    }
}

/// Takes a slot, unless another client holds it or its file cannot be understood.
pub(super) fn hold(folder: &Path) -> io::Result<Option<Held>> {
    create_private_folder(folder)?;
    let lock = create_private_file(&folder.join("lock"))?;
    match lock.try_lock() {
        Ok(()) => {}
        Err(TryLockError::WouldBlock) => return Ok(None),
        Err(TryLockError::Error(error)) => return Err(error),
    }

    let identity = Identity::load(folder)?;
    Ok(identity.map(|identity| Held { folder: folder.into(), identity, _lock: lock }))
}

fn is_wanted(identity: &Identity, query: &SlotQuery) -> bool {
    let is_called = |wanted| is_same(&identity.asked, wanted) || is_same(&identity.name, wanted);
    identity.token.is_some()
        && identity.bot == query.bot
        && query.link.is_none()
        && query.name.as_deref().is_none_or(is_called)
}

fn fit(identity: &Identity, query: &SlotQuery, is_vouched_for: bool) -> Fit {
    let is_asked_for = |saved, wanted: &Option<String>| {
        wanted.as_deref().is_some_and(|wanted| is_same(saved, wanted))
    };
    let teaches_it = identity.classes.iter().any(|class| is_same(&query.game, class));
    Fit {
        is_in_the_wanted_room: teaches_it || is_asked_for(&identity.game, &query.game),
        is_vouched_for,
        has_the_very_name: is_asked_for(&identity.name, &query.name),
        linked_at_ms: identity.linked_at_ms,
        is_in_a_game: identity.game.is_some(),
    }
}

/// Whether a saved name or code is the one that was typed, in any letter case.
fn is_same(saved: &Option<String>, typed: &str) -> bool {
    saved.as_ref().is_some_and(|saved| saved.to_lowercase() == typed.trim().to_lowercase())
}
