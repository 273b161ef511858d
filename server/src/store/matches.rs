//! Each player's last few rated matches, with what they did to the player's rating.

use nimatron_protocol::PastMatch;

use super::connection::Connection;
use super::error::RawError;
use super::value::{Row, params};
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

pub(super) fn add(db: &Connection, played: &PlayedMatch) {
    db.execute(
        "DELETE FROM matches WHERE player = ?1 AND game NOT IN (
             SELECT game FROM matches WHERE player = ?1 ORDER BY ended_at_ms DESC, game DESC LIMIT ?2
         )",
        params![played.player, KEPT - 1],
    );
    db.execute(
        "INSERT INTO matches (player, ended_at_ms, game, opponent, won, rating_before, rating_after)
         VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7)",
        params![
            played.player,
            played.ended_at_ms,
            played.second_leg,
            played.opponent,
            played.won,
            played.rating_before,
            played.rating_after,
        ],
    );
}

/// The latest first.
pub(super) async fn of_player(
    db: &Connection,
    codes: &Codes,
    player: PlayerId,
) -> Result<Vec<PastMatch>, RawError> {
    let matches = db.query(
        "SELECT matches.*, name FROM matches JOIN players ON id = opponent
         WHERE player = ?1 ORDER BY ended_at_ms DESC, game DESC",
        params![player],
    );
    matches.rows().await.iter().map(|row| read(row, codes)).collect()
}

fn read(row: &Row, codes: &Codes) -> Result<PastMatch, RawError> {
    Ok(PastMatch::builder()
        .game(codes.code(row.get("game")?))
        .opponent(row.get::<String>("name")?)
        .won(row.get("won")?)
        .rating_before(row.get("rating_before")?)
        .rating_after(row.get("rating_after")?)
        .ended_at_ms(row.get("ended_at_ms")?)
        .build())
}
