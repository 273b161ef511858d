//! The file in which a player's token is saved.

use std::path::{Path, PathBuf};
use std::{fs, io};

use nimatron_files::replace_private_file;
use serde::{Deserialize, Serialize};

use crate::Address;

/// A player on one server. This is the stored format, so later versions may only add fields.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Identity {
    /// The name that was asked for.
    pub asked: Option<String>,
    /// The name that the server gave.
    pub name: Option<String>,
    pub bot: bool,
    pub token: Option<String>,
    /// Tokens that the server once refused. They may belong to its earlier data folder.
    pub old_tokens: Vec<String>,
    /// The unfinished game, as far as this client last knew.
    pub game: Option<String>,
    /// The codes of the classes that the player teaches, as far as this client last knew.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub classes: Vec<String>,
    /// If the token was made over TLS: the host names that it may go to, and only over TLS.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub tls_hosts: Vec<String>,
    /// The addresses at which the token may go to its server even with something in between.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub addresses: Vec<String>,
    /// When a link code brought it here, in Unix time. The latest to come is the usual player.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub linked_at_ms: Option<u64>,
    /// The slot that it was copied from, under `players`, until its server has accepted a token.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub copied_from: Option<PathBuf>,
    /// In the slot that was copied from: the tokens that are known to belong to a server with an id.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub carried_tokens: Vec<String>,
}

/// How a server has been reached.
#[derive(Clone, Copy)]
pub(super) struct Reached<'a> {
    pub address: &'a Address,
    /// Something may stand in between, and this may not be where the token was saved for.
    pub is_doubtful: bool,
}

impl Identity {
    /// Whether the token may go to its server in this way, with no word from the user.
    pub fn may_go(&self, Reached { address, is_doubtful }: Reached) -> bool {
        // Whoever lists several addresses vouches that they are one server's.
        let is_known = |one: &Address| {
            if self.tls_hosts.is_empty() {
                !is_doubtful || self.addresses.contains(&one.identity())
            } else {
                one.tls && self.tls_hosts.contains(&one.host)
            }
        };
        self.carried_tokens.is_empty() && address.each().iter().any(is_known)
    }

    /// Notes the way by which a new token has come.
    pub fn note_first_route(&mut self, reached: Reached) {
        self.addresses.clear();
        self.tls_hosts = Vec::from_iter(reached.address.tls.then(|| reached.address.host.clone()));
        self.allow(reached);
    }

    /// Lets the token go this way from now on.
    pub fn allow(&mut self, reached: Reached) {
        self.carried_tokens.clear();
        if !reached.address.tls {
            self.tls_hosts.clear();
        }
        for address in reached.address.each() {
            if self.may_go(Reached { address: &address, ..reached }) {
                continue;
            }
            if self.tls_hosts.is_empty() {
                self.addresses.push(address.identity());
            } else {
                self.tls_hosts.push(address.host);
            }
        }
    }

    /// Leaves only the tokens whose server is still unknown.
    pub fn drop_carried_tokens(&mut self) {
        let carried = std::mem::take(&mut self.carried_tokens);
        self.old_tokens.extend(self.token.take());
        self.old_tokens.retain(|token| !carried.contains(token));
        self.token = self.old_tokens.pop();
    }

    /// The token, and then the old ones from the latest back.
    pub fn tokens(&self) -> impl Iterator<Item = &String> {
        self.token.iter().chain(self.old_tokens.iter().rev())
    }

    /// The file that holds the identity in a slot's folder.
    pub fn path(folder: &Path) -> PathBuf {
        folder.join("identity.json")
    }

    /// Reads a slot's identity, which is blank if the slot is new. There is none if its file cannot
    /// be understood.
    pub fn load(folder: &Path) -> io::Result<Option<Self>> {
        match fs::read(Self::path(folder)) {
            Ok(bytes) => Ok(serde_json::from_slice(&bytes).ok()),
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(Some(Self::default())),
            Err(error) => Err(error),
        }
    }

    /// Replaces the file whole, so that a crash leaves the old one or the new.
    pub fn save(&self, folder: &Path) -> io::Result<()> {
        replace_private_file(&Self::path(folder), &serde_json::to_vec_pretty(self)?)
    }
}
