//! Glicko-2 ratings. They are read and written inside the commit that holds a match's result.

use std::cmp::Ordering;

use nimatron_engine::Accuracy;
use nimatron_protocol::{Leaderboard, Rating};
use rusqlite::{Connection, Row, params};
use skillratings::Outcomes;
use skillratings::glicko2::{Glicko2Config, Glicko2Rating, decay_deviation, glicko2};

use super::error::RawError;
use crate::model::{Player, PlayerId, Score};

const LISTED: usize = 100;
const PROVISIONAL_DEVIATION: f64 = 110.0;

/// A rating grows less certain with each idle period of this length.
const PERIOD_MS: u64 = 7 * 24 * 60 * 60 * 1000;
const MOST_IDLE_PERIODS: u64 = 1000;

/// A match is one result: a win, a draw or a loss.
pub(super) fn rate(
    db: &Connection,
    [one, other]: &[Player; 2],
    scores: [Score; 2],
    at_ms: u64,
) -> Result<(), RawError> {
    let outcome = match scores[0].wins.cmp(&scores[1].wins) {
        Ordering::Greater => Outcomes::WIN,
        Ordering::Equal => Outcomes::DRAW,
        Ordering::Less => Outcomes::LOSS,
    };
    let one_before = current(db, one.id, at_ms)?;
    let other_before = current(db, other.id, at_ms)?;
    let (one_after, other_after) =
        glicko2(&one_before, &other_before, &outcome, &Glicko2Config::new());

    save(db, one, one_after, scores[0].accuracy, at_ms)?;
    save(db, other, other_after, scores[1].accuracy, at_ms)
}

/// A player's rating now, made less certain by the time since their last match.
fn current(db: &Connection, player: PlayerId, now_ms: u64) -> Result<Glicko2Rating, RawError> {
    let mut select = db.prepare_cached(
        "SELECT rating, deviation, volatility, at_ms FROM ratings WHERE player = ?",
    )?;
    let mut rows = select.query([player.0])?;
    let Some(row) = rows.next()? else { return Ok(Glicko2Rating::default()) };

    let mut rating = Glicko2Rating {
        rating: row.get("rating")?,
        deviation: row.get("deviation")?,
        volatility: row.get("volatility")?,
    };
    let idle_periods = now_ms.saturating_sub(row.get("at_ms")?) / PERIOD_MS;
    for _ in 0..idle_periods.min(MOST_IDLE_PERIODS) {
        rating = decay_deviation(&rating);
    }
    Ok(rating)
}

/// Saves a new rating, and adds one match and its accuracy to the player's totals.
fn save(
    db: &Connection,
    player: &Player,
    new: Glicko2Rating,
    accuracy: Accuracy,
    at_ms: u64,
) -> Result<(), RawError> {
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
    Ok(())
}

pub(super) fn leaderboard(db: &Connection, caller: PlayerId) -> Result<Leaderboard, RawError> {
    Ok(Leaderboard::builder()
        .people(best(db, "own.bot", 0)?)
        .bots(best(db, "own.bot", 1)?)
        .maybe_you(best(db, "own.player", caller.0)?.pop())
        .build())
}

/// The best of the ratings that have this value in this column. Removed players are not ranked.
fn best(db: &Connection, column: &'static str, value: u64) -> Result<Vec<Rating>, RawError> {
    let mut select = db.prepare_cached(&format!(
        "WITH listed AS NOT MATERIALIZED (
             SELECT ratings.*, name FROM ratings JOIN players ON id = player WHERE NOT removed)
         SELECT name, rating, deviation, matches, kept, chances,
             (SELECT count(*) + 1 FROM listed WHERE bot = own.bot AND rating > own.rating) AS rank
         FROM listed AS own WHERE {column} = ? ORDER BY rating DESC, player LIMIT {LISTED}"
    ))?;
    Ok(select.query_map([value], read)?.collect::<Result<_, _>>()?)
}

fn read(row: &Row) -> rusqlite::Result<Rating> {
    let rating: f64 = row.get("rating")?;
    let deviation: f64 = row.get("deviation")?;
    let accuracy = Accuracy { kept: row.get("kept")?, chances: row.get("chances")? };

    Ok(Rating::builder()
        .rank(row.get("rank")?)
        .name(row.get::<_, String>("name")?)
        .rating(rating.round() as u64)
        .deviation(deviation.round() as u64)
        .provisional(deviation > PROVISIONAL_DEVIATION)
        .matches(row.get("matches")?)
        .accuracy(accuracy)
        .build())
}
