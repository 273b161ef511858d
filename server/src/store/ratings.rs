//! Glicko-2 ratings. They are read and written inside the commit that holds a match's result.

use nimatron_engine::Accuracy;
use nimatron_protocol::{Leaderboard, Rating};
use rusqlite::{Connection, OptionalExtension, Row, params};
use skillratings::Outcomes;
use skillratings::glicko2::{Glicko2Config, Glicko2Rating, decay_deviation, glicko2};

use super::Fault;
use crate::identity::{Player, PlayerId};
use crate::table::Score;

const LISTED: usize = 100;
const PROVISIONAL_DEVIATION: f64 = 110.0;

/// A rating grows less certain with each idle period of this length.
const PERIOD_MS: u64 = 7 * 24 * 60 * 60 * 1000;
const MOST_IDLE_PERIODS: u64 = 1000;

/// A match is one result: a win, a draw or a loss.
pub(super) fn rate(
    db: &Connection,
    players: &[Player; 2],
    scores: [Score; 2],
    at_ms: u64,
) -> Result<(), Fault> {
    let outcome = match scores[0].wins.cmp(&scores[1].wins) {
        std::cmp::Ordering::Greater => Outcomes::WIN,
        std::cmp::Ordering::Equal => Outcomes::DRAW,
        std::cmp::Ordering::Less => Outcomes::LOSS,
    };
    let before = (current(db, players[0].id, at_ms)?, current(db, players[1].id, at_ms)?);
    let after: [Glicko2Rating; 2] =
        glicko2(&before.0, &before.1, &outcome, &Glicko2Config::new()).into();
    let mut save = db.prepare_cached(
        "INSERT INTO ratings (player, bot, rating, deviation, volatility, at_ms, matches, kept, chances)
         VALUES (?1, ?2, ?3, ?4, ?5, ?6, 1, ?7, ?8)
         ON CONFLICT DO UPDATE SET rating = ?3, deviation = ?4, volatility = ?5, at_ms = ?6,
             matches = matches + 1, kept = kept + ?7, chances = chances + ?8",
    )?;
    for ((player, new), Score { accuracy, .. }) in players.iter().zip(after).zip(scores) {
        let Glicko2Rating { rating, deviation, volatility } = new;
        save.execute(params![
            player.id.0,
            player.bot,
            rating,
            deviation,
            volatility,
            at_ms,
            accuracy.kept,
            accuracy.chances
        ])?;
    }
    Ok(())
}

fn current(db: &Connection, player: PlayerId, now_ms: u64) -> Result<Glicko2Rating, Fault> {
    let read = |row: &Row| {
        let saved =
            Glicko2Rating { rating: row.get(0)?, deviation: row.get(1)?, volatility: row.get(2)? };
        let idle = (now_ms.saturating_sub(row.get(3)?) / PERIOD_MS).min(MOST_IDLE_PERIODS);
        Ok((0..idle).fold(saved, |rating, _| decay_deviation(&rating)))
    };
    let mut select = db.prepare_cached(
        "SELECT rating, deviation, volatility, at_ms FROM ratings WHERE player = ?",
    )?;
    Ok(select.query_row([player.0], read).optional()?.unwrap_or_default())
}

pub(super) fn leaderboard(db: &Connection, asker: PlayerId) -> Result<Leaderboard, Fault> {
    // A removed player's token is no longer a hash, and their name is to be seen no more.
    let list = |filter: &str, value: u64| -> Result<Vec<Rating>, Fault> {
        let mut select = db.prepare_cached(&format!(
            "WITH listed AS NOT MATERIALIZED (
                 SELECT ratings.*, name FROM ratings JOIN players ON id = player
                 WHERE length(token_hash) = 32)
             SELECT name, rating, deviation, matches, kept, chances,
                 (SELECT count(*) FROM listed WHERE bot = own.bot AND rating > own.rating)
             FROM listed AS own WHERE {filter} = ? ORDER BY rating DESC, player LIMIT {LISTED}"
        ))?;
        Ok(select.query_map([value], read)?.collect::<Result<_, _>>()?)
    };
    let board = Leaderboard::builder().people(list("own.bot", 0)?).bots(list("own.bot", 1)?);
    Ok(board.maybe_you(list("player", asker.0)?.pop()).build())
}

fn read(row: &Row) -> rusqlite::Result<Rating> {
    let (rating, deviation): (f64, f64) = (row.get(1)?, row.get(2)?);
    let mut accuracy = Accuracy::default();
    (accuracy.kept, accuracy.chances) = (row.get(4)?, row.get(5)?);
    Ok(Rating::builder()
        .rank(row.get::<_, u64>(6)? + 1)
        .name(row.get::<_, String>(0)?)
        .rating(rating.round() as u64)
        .deviation(deviation.round() as u64)
        .provisional(deviation > PROVISIONAL_DEVIATION)
        .matches(row.get(3)?)
        .accuracy(accuracy)
        .build())
}
