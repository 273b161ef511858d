//! What concerns rooms of every kind. Each kind has a table of its own, and they share one series
//! of numbers.

use rusqlite::Connection;

use super::database::Database;
use super::error::RawError;
use super::{games, tournaments};
use crate::model::{FinishedRoom, RoomId};

/// The number of the next room. A table that is left out here would have its codes used again.
pub(super) fn next_id(db: &Connection) -> Result<RoomId, RawError> {
    let sql = "SELECT ifnull(max(seq) + 1, 0) FROM sqlite_sequence
               WHERE name IN ('games', 'tournaments', 'classes')";
    Ok(RoomId(db.query_row(sql, [], |row| row.get(0))?))
}

/// Loads a room that the hub does not have, and that must therefore have ended.
pub(super) fn finished(database: &Database, id: RoomId) -> Result<Option<FinishedRoom>, RawError> {
    let room = match games::find(database, id)? {
        Some(table) => Some(FinishedRoom::Game(Box::new(table))),
        None => {
            let tournament = database.read(|db| tournaments::find(db, id))?;
            tournament.map(Box::new).map(FinishedRoom::Tournament)
        }
    };
    let has_ended = match &room {
        Some(FinishedRoom::Game(table)) => table.result.is_some(),
        Some(FinishedRoom::Tournament(tournament)) => tournament.is_over(),
        None => return Ok(None),
    };
    if !has_ended {
        let code = database.codes.code(id);
        return Err(RawError::Damaged(format!("the end of {code} is missing")));
    }
    Ok(room)
}
