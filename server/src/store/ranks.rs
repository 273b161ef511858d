//! Finds a rating's rank without counting the players above it one by one.
//!
//! The store counts the players who have each whole number of points, and each exact rating. A rank
//! adds up the higher points, and the higher ratings that have the same points.

use rusqlite::{Connection, params};

use super::error::RawError;
use crate::model::PlayerId;

/// One more than the number of bots, or of people, who have a higher rating.
pub(super) fn of(db: &Connection, bot: bool, rating: f64) -> Result<u64, RawError> {
    let mut select = db.prepare_cached(
        "SELECT 1
             + (SELECT ifnull(sum(players), 0) FROM point_counts WHERE bot = ?1 AND points > ?2)
             + (SELECT ifnull(sum(players), 0) FROM rating_counts
                WHERE bot = ?1 AND points = ?2 AND rating > ?3)",
    )?;
    Ok(select.query_row(params![bot, points(rating), rating], |row| row.get(0))?)
}

/// Counts a player at the rating that they have now.
pub(super) fn enter(db: &Connection, player: PlayerId) -> Result<(), RawError> {
    count(db, player, 1)
}

/// Takes a player out of the counts. Call it before their rating changes, or they are removed.
pub(super) fn leave(db: &Connection, player: PlayerId) -> Result<(), RawError> {
    count(db, player, -1)
}

/// A player who has no rating, or has been removed, is not counted.
fn count(db: &Connection, player: PlayerId, change: i64) -> Result<(), RawError> {
    let mut select = db.prepare_cached(
        "SELECT ratings.bot, rating FROM ratings JOIN players ON id = player
         WHERE player = ? AND NOT removed",
    )?;
    let mut rows = select.query([player.0])?;
    let Some(row) = rows.next()? else { return Ok(()) };
    let bot: bool = row.get(0)?;
    let rating: f64 = row.get(1)?;

    db.prepare_cached(
        "INSERT INTO point_counts (bot, points, players) VALUES (?1, ?2, ?3)
         ON CONFLICT DO UPDATE SET players = players + ?3",
    )?
    .execute(params![bot, points(rating), change])?;
    db.prepare_cached(
        "INSERT INTO rating_counts (bot, points, rating, players) VALUES (?1, ?2, ?3, ?4)
         ON CONFLICT DO UPDATE SET players = players + ?4",
    )?
    .execute(params![bot, points(rating), rating, change])?;
    db.prepare_cached(
        "DELETE FROM rating_counts WHERE bot = ? AND points = ? AND rating = ? AND players = 0",
    )?
    .execute(params![bot, points(rating), rating])?;
    Ok(())
}

fn points(rating: f64) -> i64 {
    rating as i64
}
