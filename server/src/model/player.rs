//! A player, as games and tournaments refer to one.

use nimatron_protocol::SeatKind;
use serde::{Deserialize, Serialize};

/// A player's number in the store.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(crate) struct PlayerId(pub u64);

/// A person or a program that has a token. This is a stored format.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Player {
    pub id: PlayerId,
    pub name: String,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub bot: bool,
}

impl Player {
    pub fn kind(&self) -> SeatKind {
        if self.bot { SeatKind::Bot } else { SeatKind::Human }
    }
}

/// A player whom the store has found by name.
#[derive(Clone)]
pub(crate) struct NamedPlayer {
    pub player: Player,
    /// They have not turned challenges off, and the host has not removed them.
    pub takes_challenges: bool,
}
