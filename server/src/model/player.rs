//! A player, as games and tournaments refer to one.

use nimatron_protocol::SeatKind;
use serde::{Deserialize, Serialize};

use super::RoomId;

/// A player's number in the store, or a pupil's.
///
/// A pupil takes seats in their class's games as a player of their own, so that those games stay
/// with the name, whoever holds it. Pupils' numbers lie above all others, in a range for each class.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(crate) struct PlayerId(pub u64);

impl PlayerId {
    /// The size of a class's range.
    pub const PUPILS_OF_A_CLASS: u64 = 1 << 20;
    const FIRST_PUPIL: u64 = 1 << 62;

    /// The pupil who has this number in a class.
    pub fn of_pupil(class: RoomId, number: u64) -> Self {
        Self(Self::FIRST_PUPIL + class.0 * Self::PUPILS_OF_A_CLASS + number)
    }

    pub fn is_pupil(self) -> bool {
        self.0 >= Self::FIRST_PUPIL
    }

    /// A pupil's number in their class.
    pub fn pupil_number(self) -> u64 {
        self.0 % Self::PUPILS_OF_A_CLASS
    }
}

/// A person or a program that has a token, or a pupil.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "StoredPlayer")]
pub(crate) struct Player {
    pub id: PlayerId,
    #[serde(default)]
    pub name: String,
    #[serde(default)]
    pub bot: bool,
}

/// A stored format. A pupil's name is saved only with their class, from which it can be erased.
#[serde_with::skip_serializing_none]
#[derive(Serialize)]
struct StoredPlayer {
    id: PlayerId,
    name: Option<String>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    bot: bool,
}

impl From<Player> for StoredPlayer {
    fn from(Player { id, name, bot }: Player) -> Self {
        Self { id, name: (!id.is_pupil()).then_some(name), bot }
    }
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
