//! Finds a rating's rank without counting the players above it one by one.
//!
//! The store counts the players who have each whole number of points, and each exact rating. A rank
//! adds up the higher points, and the higher ratings that have the same points.

use super::connection::Connection;
use super::error::RawError;
use super::value::params;
use crate::model::PlayerId;

/// One more than the number of bots, or of people, who have a higher rating.
pub(super) async fn of(db: &Connection, bot: bool, rating: f64) -> Result<u64, RawError> {
    let sql = "SELECT CAST(1
        + (SELECT coalesce(sum(players), 0) FROM point_counts WHERE bot = ?1 AND points > ?2)
        + (SELECT coalesce(sum(players), 0) FROM rating_counts
           WHERE bot = ?1 AND points = ?2 AND rating > ?3) AS BIGINT)";
    db.query(sql, params![bot, rating as i64, rating]).required().await
}

/// Counts a player at the rating that they have now.
pub(super) fn enter(db: &Connection, player: PlayerId) {
    count(db, player, 1);
}

/// Takes a player out of the counts. Call it before their rating changes, or they are removed.
pub(super) fn leave(db: &Connection, player: PlayerId) {
    count(db, player, -1);
    db.execute(
        "DELETE FROM rating_counts WHERE players = 0 AND (bot, points, rating) =
             (SELECT bot, CAST(trunc(rating) AS BIGINT), rating FROM ratings WHERE player = ?1)",
        params![player],
    );
}

/// A player who has no rating, or has been removed, is not counted.
fn count(db: &Connection, player: PlayerId, change: i64) {
    db.execute(
        "INSERT INTO point_counts (bot, points, players)
         SELECT ratings.bot, CAST(trunc(rating) AS BIGINT), ?2
         FROM ratings JOIN players ON id = player WHERE player = ?1 AND NOT removed
         ON CONFLICT (bot, points) DO UPDATE SET players = point_counts.players + excluded.players",
        params![player, change],
    );
    db.execute(
        "INSERT INTO rating_counts (bot, points, rating, players)
         SELECT ratings.bot, CAST(trunc(rating) AS BIGINT), rating, ?2
         FROM ratings JOIN players ON id = player WHERE player = ?1 AND NOT removed
         ON CONFLICT (bot, points, rating)
             DO UPDATE SET players = rating_counts.players + excluded.players",
        params![player, change],
    );
}
