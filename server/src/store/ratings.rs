//! Glicko-2 ratings. They are read and written inside the commit that holds a match's result.

use nimatron_engine::Accuracy;
use nimatron_protocol::{Leaderboard, Rating};
use rusqlite::{Connection, Row, params};
use skillratings::glicko2::Glicko2Rating;

use super::error::RawError;
use super::matches::{self, PlayedMatch};
use super::ranks;
use crate::model::{Player, PlayerId, RoomId, Score, rating};

const LISTED: usize = 100;

pub(super) fn rate(
    db: &Connection,
    second_leg: RoomId,
    players: &[Player; 2],
    scores: [Score; 2],
    at_ms: u64,
) -> Result<(), RawError> {
    let before = [current(db, players[0].id, at_ms)?, current(db, players[1].id, at_ms)?];
    let after = rating::after_match(before, scores.map(|score| score.wins));

    for (own, other) in [(0, 1), (1, 0)] {
        save(db, &players[own], after[own], scores[own].accuracy, at_ms)?;
        let played = PlayedMatch {
            player: players[own].id,
            opponent: players[other].id,
            second_leg,
            won: scores[own].wins,
            rating_before: before[own].rating.round() as u64,
            rating_after: after[own].rating.round() as u64,
            ended_at_ms: at_ms,
        };
        matches::add(db, &played)?;
    }
    Ok(())
}

/// A player's rating now, made less certain by the time since their last match.
fn current(db: &Connection, player: PlayerId, now_ms: u64) -> Result<Glicko2Rating, RawError> {
    let mut select = db.prepare_cached(
        "SELECT rating, deviation, volatility, at_ms FROM ratings WHERE player = ?",
    )?;
    let mut rows = select.query([player.0])?;
    let Some(row) = rows.next()? else { return Ok(Glicko2Rating::default()) };

    let saved = Glicko2Rating {
        rating: row.get("rating")?,
        deviation: row.get("deviation")?,
        volatility: row.get("volatility")?,
    };
    Ok(rating::after_idling(saved, now_ms.saturating_sub(row.get("at_ms")?)))
}

/// Saves a new rating, and adds one match and its accuracy to the player's totals.
fn save(
    db: &Connection,
    player: &Player,
    new: Glicko2Rating,
    accuracy: Accuracy,
    at_ms: u64,
) -> Result<(), RawError> {
    ranks::leave(db, player.id)?;
    db.prepare_cached(
        "INSERT INTO ratings (player, bot, rating, deviation, volatility, at_ms, matches, kept, chances)
         VALUES (?1, ?2, ?3, ?4, ?5, ?6, 1, ?7, ?8)
         ON CONFLICT DO UPDATE SET rating = ?3, deviation = ?4, volatility = ?5, at_ms = ?6,
             matches = matches + 1, kept = kept + ?7, chances = chances + ?8",
    )?
    .execute(params![
        player.id.0,
        player.bot,
        new.rating,
        new.deviation,
        new.volatility,
        at_ms,
        accuracy.kept,
        accuracy.chances
    ])?;
    ranks::enter(db, player.id)
}

/// Removed players are not ranked.
pub(super) fn leaderboard(db: &Connection, caller: PlayerId) -> Result<Leaderboard, RawError> {
    let _one_moment = db.unchecked_transaction()?;
    Ok(Leaderboard::builder()
        .people(best(db, false)?)
        .bots(best(db, true)?)
        .maybe_you(of_player(db, caller)?)
        .build())
}

/// The best of the bots, or of the people. Equal ratings share a rank.
fn best(db: &Connection, bot: bool) -> Result<Vec<Rating>, RawError> {
    let mut select = db.prepare_cached(
        "SELECT ratings.*, name FROM ratings JOIN players ON id = player
         WHERE ratings.bot = ? AND NOT removed ORDER BY rating DESC, player LIMIT ?",
    )?;
    let mut rows = select.query(params![bot, LISTED])?;

    let mut listed = Vec::new();
    let mut rank = 0;
    let mut previous = f64::INFINITY;
    while let Some(row) = rows.next()? {
        let rating = row.get("rating")?;
        if rating < previous {
            rank = listed.len() as u64 + 1;
        }
        previous = rating;
        listed.push(read(row, rank)?);
    }
    Ok(listed)
}

pub(super) fn of_player(db: &Connection, player: PlayerId) -> Result<Option<Rating>, RawError> {
    let mut select = db.prepare_cached(
        "SELECT ratings.*, name FROM ratings JOIN players ON id = player
         WHERE player = ? AND NOT removed",
    )?;
    let mut rows = select.query([player.0])?;
    let Some(row) = rows.next()? else { return Ok(None) };
    let rank = ranks::of(db, row.get("bot")?, row.get("rating")?)?;
    Ok(Some(read(row, rank)?))
}

fn read(row: &Row, rank: u64) -> rusqlite::Result<Rating> {
    let rating: f64 = row.get("rating")?;
    let deviation: f64 = row.get("deviation")?;
    let accuracy = Accuracy { kept: row.get("kept")?, chances: row.get("chances")? };

    Ok(Rating::builder()
        .rank(rank)
        .name(row.get::<_, String>("name")?)
        .rating(rating.round() as u64)
        .deviation(deviation.round() as u64)
        .provisional(rating::is_provisional(deviation))
        .matches(row.get("matches")?)
        .accuracy(accuracy)
        .build())
}
