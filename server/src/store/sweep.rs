//! Deletes what has expired: old rooms, and guests who have stayed away.

use rusqlite::{Connection, params};

use super::error::RawError;
use super::{players, retry_keys};
use crate::model::{PlayerId, RoomId, Summary, Sweep};

/// How many games, and how many guests, one commit deletes. So no move waits long behind it.
const SLICE: usize = 200;

/// Deletes a slice of what has expired, and says whether there may be more.
pub(super) fn slice(db: &Connection, sweep: &Sweep) -> Result<bool, RawError> {
    let games =
        expired(db, "SELECT id FROM games WHERE ended_at_ms < ? LIMIT ?", sweep.games_before_ms)?;
    for &game in &games {
        delete_game(db, RoomId(game), sweep.now_ms)?;
    }

    let tournaments = expired(
        db,
        "SELECT id FROM tournaments WHERE ended_at_ms < ? LIMIT ?",
        sweep.games_before_ms,
    )?;
    for &tournament in &tournaments {
        db.prepare_cached("DELETE FROM tournaments WHERE id = ?")?.execute([tournament])?;
        retry_keys::delete(db, RoomId(tournament))?;
    }

    let guests = expired(
        db,
        "SELECT id FROM players WHERE idle_since_ms < ? LIMIT ?",
        Some(sweep.guests_before_ms),
    )?;
    for &guest in &guests {
        if sweep.present.contains(&PlayerId(guest)) {
            players::mark_seen(db, PlayerId(guest), sweep.now_ms)?;
        } else {
            db.prepare_cached("DELETE FROM players WHERE id = ?")?.execute([guest])?;
        }
    }

    Ok([games, tournaments, guests].iter().any(|ids| ids.len() == SLICE))
}

/// Up to a slice of the numbers that a query selects before a time. With no time there are none.
fn expired(db: &Connection, sql: &str, before_ms: Option<u64>) -> Result<Vec<u64>, RawError> {
    let mut select = db.prepare_cached(sql)?;
    let ids = select.query_map(params![before_ms, SLICE], |row| row.get(0))?;
    Ok(ids.collect::<Result<_, _>>()?)
}

fn delete_game(db: &Connection, game: RoomId, now_ms: u64) -> Result<(), RawError> {
    let summary: String = db
        .prepare_cached("DELETE FROM games WHERE id = ? RETURNING summary")?
        .query_row([game.0], |row| row.get(0))?;
    db.prepare_cached("DELETE FROM runs WHERE game = ?")?.execute([game.0])?;
    retry_keys::delete(db, game)?;

    for player in serde_json::from_str::<Summary>(&summary)?.players() {
        db.prepare_cached("DELETE FROM histories WHERE player = ? AND game = ?")?
            .execute([player.0, game.0])?;
        // With no game or rating to their name, they are a guest again.
        db.prepare_cached(
            "UPDATE players SET idle_since_ms = ?2
             WHERE id = ?1 AND NOT EXISTS (SELECT 1 FROM histories WHERE player = ?1)
                 AND NOT EXISTS (SELECT 1 FROM ratings WHERE player = ?1)",
        )?
        .execute([player.0, now_ms])?;
    }
    Ok(())
}
