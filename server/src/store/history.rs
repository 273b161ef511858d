//! The lists of finished games: each player's, each tournament's, and those that a player missed.

use nimatron_protocol::{Listing, PastGame};

use super::connection::{Connection, Query};
use super::error::RawError;
use super::value::{Row, params};
use super::{games, join, players};
use crate::model::{Codes, Occupant, PlayerId, RoomId, Summary};

/// How many of the games that a player has missed are kept.
const MOST_MISSED: usize = 10;

/// Marks a game as ended. If it was played, it goes into its players' histories, and they are no
/// longer guests who can be forgotten.
pub(super) fn add(
    db: &Connection,
    game: RoomId,
    summary: &Summary,
    at_ms: u64,
) -> Result<(), RawError> {
    let unplayed = !summary.was_played();
    let tournament = summary.tournament.filter(|_| !unplayed);
    let json = serde_json::to_string(summary)?;
    db.execute(
        "UPDATE games SET ended_at_ms = ?2, summary = ?3, tournament = ?4, unplayed = ?5,
             series = coalesce((SELECT series FROM games WHERE id = ?6), ?6)
         WHERE id = ?1",
        params![game, at_ms, json, tournament, unplayed, summary.previous],
    );
    // Only a class's pupils have its games in their histories, by which those games are erased.
    if summary.class.is_some() {
        for pupil in summary.players().filter(|player| player.is_pupil()) {
            add_entry(db, pupil, game, at_ms);
        }
        return Ok(());
    }
    if unplayed {
        return Ok(());
    }

    for player in summary.players() {
        add_entry(db, player, game, at_ms);
        players::keep(db, player);
    }
    if let Some((winner, loser)) = summary.winner_and_loser() {
        db.execute(
            "INSERT INTO wins (winner, loser, games) VALUES (?1, ?2, 1)
             ON CONFLICT (winner, loser) DO UPDATE SET games = wins.games + 1",
            params![winner, loser],
        );
    }
    Ok(())
}

fn add_entry(db: &Connection, player: PlayerId, game: RoomId, at_ms: u64) {
    db.execute(
        "INSERT INTO histories (player, ended_at_ms, game) VALUES (?1, ?2, ?3)",
        params![player, at_ms, game],
    );
}

/// The last that was played in a game's run of rematches. With no rematch, that is the game itself.
pub(super) async fn latest_rematch(db: &Connection, game: RoomId) -> Result<RoomId, RawError> {
    let series = db.query("SELECT series FROM games WHERE id = ?1", params![game]);
    let first = series.value().await?.unwrap_or(game);
    let sql = "SELECT max(id) FROM games WHERE series = ?1 AND NOT unplayed";
    Ok(db.query(sql, params![first]).value().await?.unwrap_or(first))
}

/// A page of a player's games, the latest to end first.
pub(super) async fn of_player(
    db: &Connection,
    codes: &Codes,
    player: PlayerId,
    before: Option<RoomId>,
    most: usize,
) -> Result<Vec<PastGame>, RawError> {
    let (before_ms, before) = page_start(db, before).await?;
    let page = db.query(
        "SELECT id, games.ended_at_ms, summary FROM histories JOIN games ON id = game
         WHERE player = ?1 AND (histories.ended_at_ms, game) < (?2, ?3)
         ORDER BY histories.ended_at_ms DESC, game DESC LIMIT ?4",
        params![player, before_ms, before, most],
    );
    past_games(db, codes, page, Some(player)).await
}

/// A page of a tournament's games, in the same order.
pub(super) async fn of_tournament(
    db: &Connection,
    codes: &Codes,
    tournament: RoomId,
    before: Option<RoomId>,
    most: usize,
) -> Result<Vec<PastGame>, RawError> {
    let (before_ms, before) = page_start(db, before).await?;
    let page = db.query(
        "SELECT id, ended_at_ms, summary FROM games
         WHERE tournament = ?1 AND (ended_at_ms, id) < (?2, ?3)
         ORDER BY ended_at_ms DESC, id DESC LIMIT ?4",
        params![tournament, before_ms, before, most],
    );
    past_games(db, codes, page, None).await
}

/// The end and the number of the game that a page follows. If that game has expired, then so have
/// all before it.
async fn page_start(db: &Connection, before: Option<RoomId>) -> Result<(u64, RoomId), RawError> {
    let Some(game) = before else { return Ok((u64::MAX, RoomId(0))) };
    Ok((games::ended_at_ms(db, game).await?.unwrap_or(0), game))
}

pub(super) fn add_missed(db: &Connection, player: PlayerId, game: RoomId) {
    db.execute(
        "DELETE FROM missed WHERE player = ?1 AND game NOT IN
             (SELECT game FROM missed WHERE player = ?1 ORDER BY game DESC LIMIT ?2)",
        params![player, MOST_MISSED - 1],
    );
    db.execute("INSERT INTO missed (player, game) VALUES (?1, ?2)", params![player, game]);
}

/// Lists the games that a player has missed, and forgets that they did.
pub(super) async fn take_missed(
    db: &Connection,
    codes: &Codes,
    player: PlayerId,
) -> Result<Vec<PastGame>, RawError> {
    let missed = db.query(
        "SELECT id, ended_at_ms, summary FROM missed JOIN games ON id = game
         WHERE player = ?1 ORDER BY ended_at_ms DESC, id DESC",
        params![player],
    );
    db.execute("DELETE FROM missed WHERE player = ?1", params![player]);
    past_games(db, codes, missed, Some(player)).await
}

async fn past_games(
    db: &Connection,
    codes: &Codes,
    games: Query,
    player: Option<PlayerId>,
) -> Result<Vec<PastGame>, RawError> {
    let rows = games.rows().await;
    join::all(rows.iter().map(|row| past_game(db, codes, row, player))).await
}

async fn past_game(
    db: &Connection,
    codes: &Codes,
    row: &Row,
    player: Option<PlayerId>,
) -> Result<PastGame, RawError> {
    let mut summary: Summary = row.json("summary")?;
    players::update_names(db, summary.seats.iter_mut().filter_map(Occupant::named_mut)).await?;

    let is_theirs = |seat: &Occupant| player.is_none() || seat.player().map(|one| one.id) == player;
    let Some(seat) = summary.seats.iter().position(is_theirs) else {
        return Err(RawError::Damaged("a history lists someone else's game".into()));
    };

    let listing = Listing::builder()
        .game(codes.code(row.get("id")?))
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
        .maybe_cause(summary.cause)
        .ended_at_ms(row.get("ended_at_ms")?)
        .build())
}
