//! Each player's last few rated matches, with what they did to the player's rating.

use nimatron_protocol::PastMatch;
use rusqlite::{Connection, params};

use super::error::RawError;
use crate::model::{Codes, PlayerId, RoomId};

/// How many are kept for a player.
const KEPT: usize = 20;

/// A match as it went for one of its players.
pub(super) struct PlayedMatch {
    pub player: PlayerId,
    pub opponent: PlayerId,
    pub second_leg: RoomId,
    pub won: u64,
    pub rating_before: u64,
    pub rating_after: u64,
    pub ended_at_ms: u64,
}

pub(super) fn add(db: &Connection, played: &PlayedMatch) -> Result<(), RawError> {
    db.prepare_cached(
        "DELETE FROM matches WHERE player = ?1 AND (ended_at_ms, game) IN (
             SELECT ended_at_ms, game FROM matches WHERE player = ?1
             ORDER BY ended_at_ms DESC, game DESC LIMIT -1 OFFSET ?2
         )",
    )?
    .execute(params![played.player.0, KEPT - 1])?;
    db.prepare_cached(
        "INSERT INTO matches (player, ended_at_ms, game, opponent, won, rating_before, rating_after)
         VALUES (?, ?, ?, ?, ?, ?, ?)",
    )?
    .execute([
        played.player.0,
        played.ended_at_ms,
        played.second_leg.0,
        played.opponent.0,
        played.won,
        played.rating_before,
        played.rating_after,
    ])?;
    Ok(())
}

/// The latest first.
pub(super) fn of_player(
    db: &Connection,
    codes: &Codes,
    player: PlayerId,
) -> Result<Vec<PastMatch>, RawError> {
    let mut select = db.prepare_cached(
        "SELECT matches.*, name FROM matches JOIN players ON id = opponent
         WHERE player = ? ORDER BY ended_at_ms DESC, game DESC",
    )?;
    let matches = select.query_map([player.0], |row| {
        Ok(PastMatch::builder()
            .game(codes.code(RoomId(row.get("game")?)))
            .opponent(row.get::<_, String>("name")?)
            .won(row.get("won")?)
            .rating_before(row.get("rating_before")?)
            .rating_after(row.get("rating_after")?)
            .ended_at_ms(row.get("ended_at_ms")?)
            .build())
    })?;
    Ok(matches.collect::<Result<_, _>>()?)
}
