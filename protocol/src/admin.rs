//! What a server's host can ask of it.

use std::fmt;

use bon::Builder;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;

use crate::SeatKind;

/// A host's command. It needs the admin key, and no `hello`.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema, Builder)]
#[builder(on(String, into))]
#[non_exhaustive]
pub struct Admin {
    /// What is in `admin.key`, in the server's data folder.
    pub key: String,
    /// What to do.
    pub command: AdminCommand,
}

impl fmt::Debug for Admin {
    /// Leaves out the secret.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Admin").field("command", &self.command).finish_non_exhaustive()
    }
}

/// What a host can do.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[non_exhaustive]
pub enum AdminCommand {
    /// List those who are connected or in a game. Answered with `players`.
    Players {
        /// The `next` of the page before.
        #[serde(default)]
        from: u64,
    },
    /// Revoke a player's token, resign their games and disconnect them. Answered with `done`.
    Remove {
        /// Their name.
        name: String,
    },
    /// End a game with no winner. Answered with `done`.
    Abort {
        /// Its code.
        game: String,
    },
    /// Make a link code for a player who has lost their token. Answered with `link`.
    Link {
        /// Their name.
        name: String,
    },
}

/// A page of the players who are connected or in a game.
#[skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, Builder)]
#[non_exhaustive]
pub struct Players {
    /// The players, the longest known first.
    pub players: Vec<PlayerInfo>,
    /// If there are more: what to send as `from`.
    pub next: Option<u64>,
}

/// A player as the host sees them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, Builder)]
#[builder(on(String, into))]
#[non_exhaustive]
pub struct PlayerInfo {
    /// Their name.
    pub name: String,
    /// `human` or `bot`.
    pub kind: SeatKind,
    /// Up to ten of the addresses that they are connected from; none if they are away.
    pub addresses: Vec<String>,
    /// The codes of their unfinished games.
    pub games: Vec<String>,
}
