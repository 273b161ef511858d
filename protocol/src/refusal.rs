//! The `error` message and its codes.

use std::fmt;

use nimatron_engine::{BadPosition, IllegalMove, TooHard};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::is_false;

/// Why a request was refused. Where several apply, the server gives the one listed first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ErrorCode {
    /// The request is over 64 KiB. The connection closes.
    TooLarge,
    /// It is not UTF-8 JSON, or is nested too deeply.
    BadJson,
    /// The server knows no such request.
    UnknownType,
    /// A field is missing or of the wrong kind, or this is a second `hello`.
    BadMessage,
    /// A connection begins with `hello`.
    HelloFirst,
    /// The server does not speak that version. The connection closes.
    UnsupportedVersion,
    /// The server's key, or the admin key, is missing or wrong.
    BadKey,
    /// No player has that token or that link code. It also comes unasked to a device that is signed
    /// out, and the connection then closes.
    BadToken,
    /// The name is empty, too long, reserved, taken, or has characters that cannot be shown.
    BadName,
    /// Something is wrong inside a position.
    BadPosition,
    /// No game has that code.
    NoSuchGame,
    /// No player has that name.
    NoSuchPlayer,
    /// The game has no seat for you.
    GameFull,
    /// One of the server's limits.
    LimitReached,
    /// The exact answer is past the search budget.
    TooHard,
    /// You have no seat in that game.
    NotSeated,
    /// The game is still waiting for players.
    NotStarted,
    /// The game has ended.
    GameOver,
    /// The game has not ended yet.
    NotOver,
    /// A rematch needs someone who is no longer here.
    OpponentLeft,
    /// The move answers another ply than the current one.
    StalePly,
    /// Another seat is to move.
    NotYourTurn,
    /// The move is malformed or against the rules.
    IllegalMove,
    /// The host or your teacher has turned this off.
    Disabled,
    /// The host has removed you. It comes unasked, and the connection closes.
    Removed,
    /// The server could not read what it had stored.
    StoreFailed,
    // Serde needs `Unknown` to be last, yet it must keep its released number. So the codes that
    // were added after it are numbered from 27.
    /// Only the teacher, the organiser or the host may do that, or the player takes no challenges.
    NotAllowed = 27,
    /// The class has no task of that number, or you have no set of that title.
    NoSuchTask = 28,
    /// A code from a newer server.
    #[serde(other)]
    #[schemars(skip)]
    Unknown = 26,
}

impl ErrorCode {
    /// Whether the server closes the connection after this error.
    pub fn closes(self) -> bool {
        matches!(self, Self::TooLarge | Self::UnsupportedVersion | Self::Removed)
    }
}

impl fmt::Display for ErrorCode {
    /// The code as it is on the wire.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

/// A refused request, which changed nothing.
#[serde_with::skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, thiserror::Error)]
#[error("{message}")]
#[non_exhaustive]
pub struct Refusal {
    /// For programs.
    pub code: ErrorCode,
    /// A sentence for a person.
    pub message: String,
    /// With `unsupported_version`: the versions that the server speaks.
    pub supported: Option<Vec<u64>>,
    /// With `disabled`: the code of your game that allows no help while it lasts.
    pub game: Option<String>,
    /// The code of a class that must be joined first, or under another name.
    pub class: Option<String>,
    /// With `bad_token`: the token is that of a player whom the host has removed.
    #[serde(default, skip_serializing_if = "is_false")]
    pub removed: bool,
}

impl Refusal {
    /// A refusal with its sentence.
    pub fn new(code: ErrorCode, message: impl fmt::Display) -> Self {
        Self {
            code,
            message: message.to_string(),
            supported: None,
            game: None,
            class: None,
            removed: false,
        }
    }
}

impl From<BadPosition> for Refusal {
    fn from(why: BadPosition) -> Self {
        Self::new(ErrorCode::BadPosition, why)
    }
}

impl From<IllegalMove> for Refusal {
    fn from(why: IllegalMove) -> Self {
        Self::new(ErrorCode::IllegalMove, why)
    }
}

impl From<TooHard> for Refusal {
    fn from(why: TooHard) -> Self {
        Self::new(ErrorCode::TooHard, why)
    }
}
