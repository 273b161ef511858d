//! What concerns rooms of every kind. Each kind has a table of its own, and they share one series
//! of numbers.

use super::connection::Connection;
use super::database::Database;
use super::error::RawError;
use super::value::params;
use super::{games, tournaments};
use crate::model::{FinishedRoom, RoomId};

/// The number of the next room.
pub(super) async fn next_id(db: &Connection) -> Result<RoomId, RawError> {
    let highest = db.query(db.backend.dialect().rooms.get, params![]).value::<u64>().await?;
    Ok(RoomId(highest.map_or(0, |highest| highest + 1)))
}

/// Loads a room that the hub does not have, and that must therefore have ended.
pub(super) async fn finished(
    database: &Database,
    id: RoomId,
) -> Result<Option<FinishedRoom>, RawError> {
    let db = &database.db;
    let room = match games::find(database, id).await? {
        Some(table) => Some(FinishedRoom::Game(Box::new(table))),
        None => {
            let tournament = db.at_one_moment(tournaments::find(db, id)).await?;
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
