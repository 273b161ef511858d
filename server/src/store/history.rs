//! Each player's list of finished games.

use nimatron_protocol::{Listing, PastGame};
use rusqlite::{Connection, Row, params};

use super::error::RawError;
use crate::model::{Codes, Occupant, PlayerId, RoomId, Summary};

/// Marks a game as ended. If it was played, it goes into its players' histories, and they are no
/// longer guests who can be forgotten.
pub(super) fn add(
    db: &Connection,
    game: RoomId,
    summary: &Summary,
    at_ms: u64,
) -> Result<(), RawError> {
    db.prepare_cached("UPDATE games SET ended_at_ms = ?, summary = ? WHERE id = ?")?
        .execute(params![at_ms, serde_json::to_string(summary)?, game.0])?;
    if !summary.was_played() {
        return Ok(());
    }

    for player in summary.players() {
        db.prepare_cached("INSERT INTO histories (player, game) VALUES (?, ?)")?
            .execute([player.0, game.0])?;
        db.prepare_cached(
            "UPDATE players SET idle_since_ms = NULL WHERE id = ? AND idle_since_ms IS NOT NULL",
        )?
        .execute([player.0])?;
    }
    Ok(())
}

pub(super) fn list(
    db: &Connection,
    codes: &Codes,
    player: PlayerId,
    before: Option<RoomId>,
    most: usize,
) -> Result<Vec<PastGame>, RawError> {
    let mut select = db.prepare_cached(
        "SELECT id, ended_at_ms, summary FROM histories JOIN games ON id = game
         WHERE player = ? AND game < ? ORDER BY game DESC LIMIT ?",
    )?;
    let before = before.and_then(|id| i64::try_from(id.0).ok()).unwrap_or(i64::MAX);
    let mut rows = select.query(params![player.0, before, most])?;

    let mut games = Vec::new();
    while let Some(row) = rows.next()? {
        games.push(past_game(row, codes, player)?);
    }
    Ok(games)
}

fn past_game(row: &Row, codes: &Codes, player: PlayerId) -> Result<PastGame, RawError> {
    let summary: Summary = serde_json::from_str(&row.get::<_, String>("summary")?)?;
    let is_theirs = |seat: &Occupant| seat.player().is_some_and(|seated| seated.id == player);
    let Some(seat) = summary.seats.iter().position(is_theirs) else {
        return Err(RawError::Damaged("a history lists someone else's game".into()));
    };

    let listing = Listing::builder()
        .game(codes.code(RoomId(row.get("id")?)))
        .title(summary.title)
        .variant(summary.variant)
        .ending(summary.ending)
        .seats(summary.seats.iter().map(Occupant::seat).collect())
        .maybe_clock(summary.clock)
        .build();
    Ok(PastGame::builder()
        .listing(listing)
        .seat(seat)
        .ply(summary.ply)
        .result(summary.result)
        .ended_at_ms(row.get("ended_at_ms")?)
        .build())
}
