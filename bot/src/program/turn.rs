//! The line that a program is sent for each turn, and the line that it answers with.

use nimatron_engine::{Game, Move, MoveRange, Position};
use serde::Serialize;
use serde_json::Value;

use super::Fault;

/// What a program is sent about a turn, beside the position and its legal moves.
#[derive(Serialize)]
pub(crate) struct Turn {
    pub players: usize,
    pub time_left_ms: u64,
    pub game: String,
    pub ply: u64,
    pub seat: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub clocks_ms: Option<Vec<u64>>,
}

impl Turn {
    pub(super) fn line(&self, game: &Game) -> String {
        #[derive(Serialize)]
        struct Line<'a> {
            position: &'a Position,
            #[serde(flatten)]
            turn: &'a Turn,
            legal: Vec<MoveRange>,
        }

        let line = Line { position: game.position(), turn: self, legal: game.legal() };
        serde_json::to_string(&line).expect("a turn is plain data") + "\n"
    }
}

/// Reads a program's answer as a legal move in the game.
pub(super) fn read_move(answer: String, game: &Game) -> Result<Move, Fault> {
    let value: Value = serde_json::from_str(&answer).map_err(|_| Fault::Nonsense(answer))?;
    let played = Move::read(&value).map_err(|why| Fault::Illegal(value.clone(), why))?;
    game.check(&played).map_err(|why| Fault::Illegal(value, why))?;
    Ok(played)
}
