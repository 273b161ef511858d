//! The analysis board: a line of moves from any position, with each next move judged.

use bon::Builder;
use nimatron_engine::{Move, Options, Position};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;

use crate::Strict;

/// A line to look at, given by a `position` and `moves`, or by a `link`. It counts as a hint.
#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema, Builder)]
#[builder(on(String, into))]
#[non_exhaustive]
pub struct Explore {
    /// Where the line starts; by default, the default game.
    #[builder(into)]
    pub position: Option<Strict<Position>>,
    /// Its moves, by each side in turn.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[builder(default)]
    pub moves: Vec<Strict<Move>>,
    /// After how many of them to look; by default, all.
    pub ply: Option<usize>,
    /// In place of those three: the `link` of an earlier answer, alone or at the end of an address.
    pub link: Option<String>,
}

impl Explore {
    /// The most moves in a line.
    pub const MAX_MOVES: usize = 500;

    /// This line, after `ply` of its moves.
    pub fn line(start: Position, moves: impl IntoIterator<Item = Move>, ply: usize) -> Self {
        let moves = moves.into_iter().map(Strict::from).collect();
        Self::builder().position(start).moves(moves).ply(ply).build()
    }
}

/// One position of a line, in a game of two.
#[skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, Builder)]
#[builder(on(String, into))]
#[non_exhaustive]
pub struct Explored {
    /// Names the line and the ply on any server. The page shows them at `#analysis/LINK`.
    pub link: String,
    /// Where the line starts.
    pub start: Position,
    /// The start's short name, such as `Nim 3-5-7`.
    pub title: String,
    /// The start's rules in a sentence or two, the ending included.
    pub rules: String,
    /// All of the line's moves.
    pub moves: Vec<Move>,
    /// How many of them have been played.
    pub ply: usize,
    /// The position that those leave.
    pub position: Position,
    /// Whose turn it is there and who wins, as a sentence.
    pub verdict: String,
    /// Its moves, each judged, unless it is too hard to solve.
    pub judged: Option<Options>,
}

/// A table of every small position under some rules. It counts as a hint.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, Builder)]
#[non_exhaustive]
pub struct Tabulate {
    /// A position that has the rules and the ending.
    #[builder(into)]
    pub position: Strict<Position>,
    /// How many heaps each position has: 1 or 2.
    pub rows: usize,
    /// The largest size of heap: up to 1,000 for one row, and 100 for two.
    pub largest: u64,
}

impl Tabulate {
    /// The most that `largest` may be for one row.
    pub const MAX_ONE_ROW: u64 = 1000;

    /// The most that it may be for two.
    pub const MAX_TWO_ROWS: u64 = 100;
}
