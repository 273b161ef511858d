//! Tournaments in the store: each is one row, replaced at each change.

use rusqlite::{Connection, OptionalExtension, params};

use super::error::RawError;
use super::players;
use crate::model::{RoomId, Tournament};

pub(super) fn save(db: &Connection, tournament: &Tournament, at_ms: u64) -> Result<(), RawError> {
    let ended_at_ms = tournament.is_over().then_some(at_ms);
    db.prepare_cached(
        "INSERT OR REPLACE INTO tournaments (id, ended_at_ms, class, state) VALUES (?, ?, ?, ?)",
    )?
    .execute(params![
        tournament.id.0,
        ended_at_ms,
        tournament.terms.class.map(|class| class.0),
        serde_json::to_string(tournament)?
    ])?;
    Ok(())
}

pub(super) fn unfinished(db: &Connection) -> Result<Vec<Tournament>, RawError> {
    let mut select =
        db.prepare("SELECT state FROM tournaments WHERE ended_at_ms IS NULL ORDER BY id")?;
    let states = select.query_map([], |row| row.get::<_, String>(0))?;
    states.map(|state| read(db, &state?)).collect()
}

pub(super) fn find(db: &Connection, id: RoomId) -> Result<Option<Tournament>, RawError> {
    let mut select = db.prepare_cached("SELECT state FROM tournaments WHERE id = ?")?;
    let state: Option<String> = select.query_row([id.0], |row| row.get(0)).optional()?;
    state.map(|state| read(db, &state)).transpose()
}

fn read(db: &Connection, state: &str) -> Result<Tournament, RawError> {
    let mut tournament: Tournament = serde_json::from_str(state)?;
    players::update_names(db, tournament.players_mut())?;
    Ok(tournament)
}
