//! Deletes what has expired: old rooms, erased pupils' games, and guests who have stayed away.
//!
//! One commit deletes only a slice, so that no move waits long behind it. A room is gone at once
//! for those who look for it, but its other rows may take many slices.

use rusqlite::{Connection, OptionalExtension, Params, params};

use super::error::RawError;
use super::{players, progress};
use crate::model::{PlayerId, RoomId, Summary, Sweep};

/// How many games, tournaments and guests one slice takes up.
const SLICE: usize = 200;

/// How much of the rooms' other rows it deletes.
const SLICE_BYTES: u64 = 1 << 20;

/// What a row counts as, beyond its text.
const ROW_BYTES: u64 = 512;

/// For each table in which a room has rows, a statement that deletes one and gives its size.
const DELETE_ONE_ROW: [&str; 6] = [
    "DELETE FROM entrants WHERE tournament = ?1
         AND number = (SELECT max(number) FROM entrants WHERE tournament = ?1)
     RETURNING octet_length(state)",
    "DELETE FROM retry_keys WHERE key = (SELECT key FROM retry_keys WHERE room = ?) RETURNING 0",
    "DELETE FROM reviews WHERE game = ? RETURNING 0",
    "DELETE FROM marks WHERE rowid = (SELECT rowid FROM marks WHERE game = ?)
     RETURNING octet_length(judgements)",
    "DELETE FROM snapshots WHERE rowid = (SELECT rowid FROM snapshots WHERE game = ?)
     RETURNING octet_length(state)",
    "DELETE FROM runs WHERE rowid = (SELECT rowid FROM runs WHERE game = ?)
     RETURNING octet_length(events)",
];

/// Deletes a slice of what has expired, and says whether there may be more.
pub(super) fn slice(db: &Connection, sweep: &Sweep) -> Result<bool, RawError> {
    // Erased pupils' games go first, and old games only once none of those is left.
    let mut games = games_of_erased_pupils(db)?;
    let has_erased_games = !games.is_empty();
    if !has_erased_games {
        db.prepare_cached("DELETE FROM erased_pupils WHERE true")?.execute([])?;
        games = expired(
            db,
            "SELECT id FROM games WHERE ended_at_ms < ? LIMIT ?",
            sweep.games_before_ms,
        )?;
    }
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
    }

    for &room in games.iter().chain(&tournaments) {
        db.prepare_cached("INSERT INTO deleted_rooms (id) VALUES (?)")?.execute([room])?;
    }
    let has_more_rows = delete_rows(db)?;

    let guests = expired(
        db,
        "SELECT id FROM players WHERE idle_since_ms < ? LIMIT ?",
        Some(sweep.guests_before_ms),
    )?;
    for guest in guests.iter().copied().map(PlayerId) {
        if sweep.present.contains(&guest) {
            players::mark_seen(db, guest, sweep.now_ms)?;
        } else {
            players::forget(db, guest)?;
        }
    }

    let is_full = [games, tournaments, guests].iter().any(|ids| ids.len() == SLICE);
    Ok(has_erased_games || has_more_rows || is_full)
}

/// Up to a slice of them.
fn games_of_erased_pupils(db: &Connection) -> Result<Vec<u64>, RawError> {
    let mut select = db.prepare_cached(
        "SELECT DISTINCT game FROM erased_pupils
         CROSS JOIN histories ON player BETWEEN first AND last LIMIT ?",
    )?;
    let ids = select.query_map([SLICE], |row| row.get(0))?;
    Ok(ids.collect::<Result<_, _>>()?)
}

/// Up to a slice of the numbers that a query selects before a time. With no time there are none.
fn expired(db: &Connection, sql: &str, before_ms: Option<u64>) -> Result<Vec<u64>, RawError> {
    let mut select = db.prepare_cached(sql)?;
    let ids = select.query_map(params![before_ms, SLICE], |row| row.get(0))?;
    Ok(ids.collect::<Result<_, _>>()?)
}

fn delete_game(db: &Connection, game: RoomId, now_ms: u64) -> Result<(), RawError> {
    let (ended_at_ms, summary): (u64, String) = db
        .prepare_cached("DELETE FROM games WHERE id = ? RETURNING ended_at_ms, summary")?
        .query_row([game.0], |row| row.try_into())?;

    for player in serde_json::from_str::<Summary>(&summary)?.players() {
        db.prepare_cached(
            "DELETE FROM histories WHERE player = ? AND ended_at_ms = ? AND game = ?",
        )?
        .execute([player.0, ended_at_ms, game.0])?;
        if progress::find(db, player)?.is_worth_keeping() {
            continue;
        }
        // With no game, rating, set or progress to their name, they are a guest again.
        db.prepare_cached(
            "UPDATE players SET idle_since_ms = ?2
             WHERE id = ?1 AND NOT EXISTS (SELECT 1 FROM histories WHERE player = ?1)
                 AND NOT EXISTS (SELECT 1 FROM ratings WHERE player = ?1)
                 AND NOT EXISTS (SELECT 1 FROM saved_sets WHERE player = ?1)",
        )?
        .execute([player.0, now_ms])?;
    }
    Ok(())
}

/// Deletes a slice of the rows that deleted rooms have left, and says whether there may be more.
fn delete_rows(db: &Connection) -> Result<bool, RawError> {
    let mut bytes = 0;
    while let Some(room) = first_number(db, "SELECT id FROM deleted_rooms", [])? {
        for sql in DELETE_ONE_ROW {
            while let Some(size) = first_number(db, sql, [room])? {
                bytes += ROW_BYTES + size;
                if bytes >= SLICE_BYTES {
                    return Ok(true);
                }
            }
        }
        db.prepare_cached("DELETE FROM deleted_rooms WHERE id = ?")?.execute([room])?;
    }
    Ok(false)
}

/// The number in a statement's first row, if it has one.
fn first_number(db: &Connection, sql: &str, params: impl Params) -> Result<Option<u64>, RawError> {
    Ok(db.prepare_cached(sql)?.query_row(params, |row| row.get(0)).optional()?)
}
