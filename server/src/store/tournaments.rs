//! Tournaments in the store: each is one row, replaced at each change.

use nimatron_protocol::Status;
use rusqlite::{Connection, OptionalExtension, params};

use super::Fault;
use crate::codes::GameId;
use crate::tournament::Tournament;

pub(super) fn save(db: &Connection, tournament: &Tournament, at_ms: u64) -> Result<(), Fault> {
    let ended_at_ms = (tournament.status() == Status::Over).then_some(at_ms);
    db.prepare_cached(
        "INSERT OR REPLACE INTO tournaments (id, ended_at_ms, state) VALUES (?, ?, ?)",
    )?
    .execute(params![tournament.id.0, ended_at_ms, serde_json::to_string(tournament)?])?;
    Ok(())
}

pub(super) fn unfinished(db: &Connection) -> Result<Vec<Tournament>, Fault> {
    let mut select =
        db.prepare("SELECT state FROM tournaments WHERE ended_at_ms IS NULL ORDER BY id")?;
    let states = select.query_map([], |row| row.get::<_, String>(0))?;
    states.map(|state| Ok(serde_json::from_str(&state?)?)).collect()
}

pub(super) fn find(db: &Connection, id: GameId) -> Result<Option<Tournament>, Fault> {
    let mut select = db.prepare_cached("SELECT state FROM tournaments WHERE id = ?")?;
    let state: Option<String> = select.query_row([id.0], |row| row.get(0)).optional()?;
    Ok(state.map(|state| serde_json::from_str(&state)).transpose()?)
}
