//! Glicko-2 ratings. They are read and written inside the commit that holds a match's result.

use std::collections::HashMap;

use nimatron_engine::Accuracy;
use nimatron_protocol::{Leaderboard, Rating};
use skillratings::glicko2::Glicko2Rating;

use super::connection::Connection;
use super::error::RawError;
use super::matches::{self, PlayedMatch};
use super::ranks;
use super::value::{Row, params};
use crate::model::{Player, PlayerId, RoomId, Score, rating};

const LISTED: usize = 100;

/// A rating as its player's latest match left it.
#[derive(Clone, Copy)]
pub(super) struct SavedRating {
    rating: Glicko2Rating,
    at_ms: u64,
}

pub(super) async fn saved(
    db: &Connection,
    player: PlayerId,
) -> Result<Option<SavedRating>, RawError> {
    let found = db.query("SELECT * FROM ratings WHERE player = ?1", params![player]);
    let Some(row) = found.row().await else { return Ok(None) };
    let rating = Glicko2Rating {
        rating: row.get("rating")?,
        deviation: row.get("deviation")?,
        volatility: row.get("volatility")?,
    };
    Ok(Some(SavedRating { rating, at_ms: row.get("at_ms")? }))
}

/// Changes both players' ratings, in the store and among the `loaded` ones.
pub(super) fn rate(
    db: &Connection,
    loaded: &mut HashMap<PlayerId, SavedRating>,
    second_leg: RoomId,
    players: &[Player; 2],
    scores: [Score; 2],
    at_ms: u64,
) {
    let before = players.each_ref().map(|player| current(loaded.get(&player.id), at_ms));
    let after = rating::after_match(before, scores.map(|score| score.wins));

    for (own, other) in [(0, 1), (1, 0)] {
        let new = SavedRating { rating: after[own], at_ms };
        loaded.insert(players[own].id, new);
        save(db, &players[own], new, scores[own].accuracy);

        let played = PlayedMatch {
            player: players[own].id,
            opponent: players[other].id,
            second_leg,
            won: scores[own].wins,
            rating_before: before[own].rating.round() as u64,
            rating_after: after[own].rating.round() as u64,
            ended_at_ms: at_ms,
        };
        matches::add(db, &played);
    }
}

/// A player's rating now, made less certain by the time since their last match.
fn current(saved: Option<&SavedRating>, now_ms: u64) -> Glicko2Rating {
    let Some(saved) = saved else { return Glicko2Rating::default() };
    rating::after_idling(saved.rating, now_ms.saturating_sub(saved.at_ms))
}

/// Saves a new rating, and adds one match and its accuracy to the player's totals.
fn save(db: &Connection, player: &Player, new: SavedRating, accuracy: Accuracy) {
    let Glicko2Rating { rating, deviation, volatility } = new.rating;
    let Accuracy { kept, chances } = accuracy;
    ranks::leave(db, player.id);
    db.execute(
        "INSERT INTO ratings (player, bot, rating, deviation, volatility, at_ms, matches, kept, chances)
         VALUES (?1, ?2, ?3, ?4, ?5, ?6, 1, ?7, ?8)
         ON CONFLICT (player) DO UPDATE SET rating = ?3, deviation = ?4, volatility = ?5, at_ms = ?6,
             matches = ratings.matches + 1, kept = ratings.kept + ?7, chances = ratings.chances + ?8",
        params![player.id, player.bot, rating, deviation, volatility, new.at_ms, kept, chances],
    );
    ranks::enter(db, player.id);
}

/// Removed players are not ranked.
pub(super) async fn leaderboard(
    db: &Connection,
    caller: PlayerId,
) -> Result<Leaderboard, RawError> {
    Ok(Leaderboard::builder()
        .people(best(db, false).await?)
        .bots(best(db, true).await?)
        .maybe_you(of_player(db, caller).await?)
        .build())
}

/// The best of the bots, or of the people. Equal ratings share a rank.
async fn best(db: &Connection, bot: bool) -> Result<Vec<Rating>, RawError> {
    let best = db.query(
        "SELECT ratings.*, name FROM ratings JOIN players ON id = player
         WHERE ratings.bot = ?1 AND NOT removed ORDER BY rating DESC, player LIMIT ?2",
        params![bot, LISTED],
    );

    let mut listed = Vec::new();
    let mut rank = 0;
    let mut previous = f64::INFINITY;
    for row in best.rows().await {
        let rating = row.get("rating")?;
        if rating < previous {
            rank = listed.len() as u64 + 1;
        }
        previous = rating;
        listed.push(read(&row, rank)?);
    }
    Ok(listed)
}

pub(super) async fn of_player(
    db: &Connection,
    player: PlayerId,
) -> Result<Option<Rating>, RawError> {
    let found = db.query(
        "SELECT ratings.*, name FROM ratings JOIN players ON id = player
         WHERE player = ?1 AND NOT removed",
        params![player],
    );
    let Some(row) = found.row().await else { return Ok(None) };
    let rank = ranks::of(db, row.get("bot")?, row.get("rating")?).await?;
    Ok(Some(read(&row, rank)?))
}

fn read(row: &Row, rank: u64) -> Result<Rating, RawError> {
    let rating: f64 = row.get("rating")?;
    let deviation: f64 = row.get("deviation")?;
    let accuracy = Accuracy { kept: row.get("kept")?, chances: row.get("chances")? };

    Ok(Rating::builder()
        .rank(rank)
        .name(row.get::<String>("name")?)
        .rating(rating.round() as u64)
        .deviation(deviation.round() as u64)
        .provisional(rating::is_provisional(deviation))
        .matches(row.get("matches")?)
        .accuracy(accuracy)
        .build())
}
