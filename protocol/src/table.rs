//! A game as clients see it.

use bon::Builder;
use nimatron_engine::{Level, Move, Position};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_with::{DefaultOnError, serde_as, skip_serializing_none};

use crate::{Cause, CauseKind, Rated, is_false};

/// Everything about a game now.
#[skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, Builder)]
#[builder(on(String, into))]
#[non_exhaustive]
pub struct State {
    /// The game's code.
    pub game: String,
    /// How far it has come.
    pub status: Status,
    /// Your seat; null for a spectator.
    #[serialize_always]
    pub you: Option<usize>,
    /// How many moves have been made.
    pub ply: u64,
    /// The seat to move; null unless someone is.
    #[serialize_always]
    pub turn: Option<usize>,
    /// The seats in order of play.
    pub seats: Vec<Seat>,
    /// The position now.
    pub position: Position,
    /// The position that the game started from.
    pub start: Option<Position>,
    /// A short name for the game, such as `Nim 3-5-7`.
    #[serde(default)]
    pub title: String,
    /// The rules in a sentence or two, the ending included.
    #[serde(default)]
    pub rules: String,
    /// The ending in a few words, such as `taking the last stone loses`.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    #[builder(default)]
    pub goal: String,
    /// Where the game came from. A server of the first release does not say.
    pub origin: Option<Origin>,
    /// The code of the class that it belongs to. Only its players and the teacher can see it.
    pub class: Option<String>,
    /// The number of that class's task, if the game is a try at one.
    pub task: Option<u64>,
    /// The lobby does not list the game, so only those who have its code can watch it.
    #[serde(default, skip_serializing_if = "is_false")]
    #[builder(default)]
    pub unlisted: bool,
    /// Two people share one device, which moves for both. Its `you` is then the seat to move.
    #[serde(default, skip_serializing_if = "is_false")]
    #[builder(default)]
    pub hot_seat: bool,
    /// The game began while a player was away. No clock runs until all are here at once. A class's
    /// game is also on hold while the class is paused.
    #[serde(default, skip_serializing_if = "is_false")]
    #[builder(default)]
    pub on_hold: bool,
    /// For a seated player: who watches the game, if anyone does.
    pub watchers: Option<Watchers>,
    /// In a rated match: which of its games this is.
    pub rated: Option<Rated>,
    /// The latest move.
    pub last: Option<Played>,
    /// The time control of a timed game.
    pub clock: Option<Clock>,
    /// The time left for each seat, as this was sent.
    pub clocks_ms: Option<Vec<u64>>,
    /// The code of the game that this is a rematch of.
    pub rematch_of: Option<String>,
    /// In a rematch: each seat's wins in the games before this one.
    pub score: Option<Vec<u64>>,
    /// How it ended, once it is over.
    pub result: Option<Outcome>,
    /// Why it was called off or forfeited.
    pub cause: Option<Cause>,
}

impl State {
    /// How many seats are not out of the game.
    pub fn seats_in_play(&self) -> usize {
        self.seats.iter().filter(|seat| seat.out.is_none()).count()
    }

    /// Whether the game came about in this way.
    pub fn came_from(&self, kind: OriginKind) -> bool {
        self.origin.as_ref().is_some_and(|origin| origin.kind == kind)
    }
}

/// The players who watch a game without a seat in it. They hear its chat too.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, Builder)]
#[non_exhaustive]
pub struct Watchers {
    /// How many there are.
    pub count: usize,
    /// The names of up to ten of them.
    pub names: Vec<String>,
}

/// Who watches a game now. It goes to the seated players whose `hello` had `watchers`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, Builder)]
#[builder(on(String, into))]
#[non_exhaustive]
pub struct Watched {
    /// The game's code.
    pub game: String,
    /// Its watchers, whose `count` may be 0.
    pub watchers: Watchers,
}

/// Where a game came from.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, Builder)]
#[non_exhaustive]
pub struct Origin {
    /// What made it.
    pub kind: OriginKind,
}

/// What makes a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum OriginKind {
    /// Two seeks met, and both have ended. The first leg of a rated match can begin this way.
    Seek,
    /// A `create` that keeps a seat for a player by name.
    Challenge,
    /// Any other `create`, whoever has the other seats.
    Invite,
    /// A `rematch`.
    Rematch,
    /// The server began it unasked: a tournament's game, or the second leg of a rated match.
    Match,
    /// A teacher's `pair`, or a pupil's `play_task`.
    Class,
    /// A kind from a newer server.
    #[serde(other)]
    #[schemars(skip)]
    Unknown,
}

/// How far a game has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Status {
    /// A seat is open.
    Waiting,
    /// Someone is to move.
    Playing,
    /// It has a result.
    Over,
    /// A status from a newer server.
    #[serde(other)]
    #[schemars(skip)]
    Unknown,
}

/// One seat at a table, and who has it.
#[serde_as]
#[skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, Builder)]
#[builder(on(String, into))]
#[non_exhaustive]
pub struct Seat {
    /// Who sits there.
    pub kind: SeatKind,
    /// Their name. An open seat has one only if it is kept for someone.
    pub name: Option<String>,
    /// Whether they have a connection now.
    #[serde(default)]
    #[builder(default)]
    pub connected: bool,
    /// An AI seat's level.
    #[serde_as(deserialize_as = "DefaultOnError")]
    #[serde(default)]
    #[schemars(with = "Option<Level>")]
    pub level: Option<Level>,
    /// How long they have been without a connection, as this was sent.
    pub away_ms: Option<u64>,
    /// While they are away: how long the table waits for them on their turn.
    pub grace_ms: Option<u64>,
    /// Why they are out of a game that others play on.
    pub out: Option<Reason>,
    /// If they are out by a forfeit: what caused it.
    pub forfeit: Option<CauseKind>,
    /// On how many of their turns they have had the coach's help, if on any.
    pub hints: Option<u64>,
    /// A `hard` seat in a game too large to solve, which may therefore err.
    #[serde(default, skip_serializing_if = "is_false")]
    #[builder(default)]
    pub imperfect: bool,
}

/// What sits in a seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum SeatKind {
    /// A person.
    Human,
    /// A program with a connection of its own.
    Bot,
    /// The server's own player.
    Ai,
    /// Nobody yet.
    Open,
    /// A kind from a newer server.
    #[serde(other)]
    #[schemars(skip)]
    Unknown,
}

/// A time control.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
pub struct Clock {
    /// Each seat's time at the start.
    pub initial_ms: u64,
    /// What a seat gains after each of its moves.
    #[serde(default)]
    pub increment_ms: u64,
}

/// A move and who made it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, Builder)]
#[non_exhaustive]
pub struct Played {
    /// Who moved.
    pub seat: usize,
    /// The move.
    #[serde(rename = "move")]
    pub played: Move,
}

/// A move and what it leaves.
#[skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, Builder)]
#[builder(on(String, into))]
#[non_exhaustive]
pub struct Moved {
    /// The game's code.
    pub game: String,
    /// How many moves have been made, this one included.
    pub ply: u64,
    /// Who moved.
    pub seat: usize,
    /// The move.
    #[serde(rename = "move")]
    pub played: Move,
    /// The seat to move next; null if this move ends the game.
    #[serialize_always]
    pub turn: Option<usize>,
    /// The position after the move.
    pub position: Position,
    /// In a timed game, the time left for each seat.
    pub clocks_ms: Option<Vec<u64>>,
}

/// The end of a game.
#[skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, Builder)]
#[builder(on(String, into))]
#[non_exhaustive]
pub struct Ended {
    /// The game's code.
    pub game: String,
    /// How many moves were made.
    pub ply: u64,
    /// Who won, and why.
    pub result: Outcome,
    /// Why it was called off or forfeited.
    pub cause: Option<Cause>,
    /// In a timed game, the time left for each seat.
    pub clocks_ms: Option<Vec<u64>>,
}

/// Who won, and why.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, Builder)]
#[non_exhaustive]
pub struct Outcome {
    /// The winning seats; none if the game was aborted.
    pub winners: Vec<usize>,
    /// What ended it.
    pub reason: Reason,
}

impl Outcome {
    /// Whether a seat has lost. In an aborted game, none has.
    pub fn is_loss_for(&self, seat: usize) -> bool {
        !self.winners.is_empty() && !self.winners.contains(&seat)
    }
}

/// What ends a game, or one seat's part in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Reason {
    /// It was played to the end.
    NoMoves,
    /// A player gave up.
    Resigned,
    /// A clock ran out.
    Timeout,
    /// A player stayed away for the grace period on their turn.
    Abandoned,
    /// It was called off, with no winners.
    Aborted,
    /// A reason from a newer server.
    #[serde(other)]
    #[schemars(skip)]
    Unknown,
}
