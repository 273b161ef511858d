//! The lists of finished games: each player's, each tournament's, and those that a player missed.

use nimatron_protocol::{Listing, PastGame};
use rusqlite::{Connection, OptionalExtension, Row, Rows, params};

use super::error::RawError;
use super::players;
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
    let series = summary.previous.map(|previous| series_of(db, previous)).transpose()?;
    let tournament = summary.tournament.filter(|_| !unplayed).map(|id| id.0);
    db.prepare_cached(
        "UPDATE games SET ended_at_ms = ?, summary = ?, series = ?, tournament = ?, unplayed = ?
         WHERE id = ?",
    )?
    .execute(params![
        at_ms,
        serde_json::to_string(summary)?,
        series,
        tournament,
        unplayed,
        game.0
    ])?;
    // Only a class's pupils have its games in their histories, by which those games are erased.
    if summary.class.is_some() {
        let mut pupils = summary.players().filter(|player| player.is_pupil());
        return pupils.try_for_each(|pupil| add_entry(db, pupil, game, at_ms));
    }
    if unplayed {
        return Ok(());
    }

    for player in summary.players() {
        add_entry(db, player, game, at_ms)?;
        players::keep(db, player)?;
    }
    if let Some((winner, loser)) = summary.winner_and_loser() {
        db.prepare_cached(
            "INSERT INTO wins (winner, loser, games) VALUES (?, ?, 1)
             ON CONFLICT DO UPDATE SET games = games + 1",
        )?
        .execute([winner.0, loser.0])?;
    }
    Ok(())
}

fn add_entry(db: &Connection, player: PlayerId, game: RoomId, at_ms: u64) -> Result<(), RawError> {
    db.prepare_cached("INSERT INTO histories (player, ended_at_ms, game) VALUES (?, ?, ?)")?
        .execute([player.0, at_ms, game.0])?;
    Ok(())
}

/// The number of the game that began a game's run of rematches, which may be its own.
fn series_of(db: &Connection, game: RoomId) -> Result<u64, RawError> {
    let mut select = db.prepare_cached("SELECT series FROM games WHERE id = ?")?;
    let series: Option<Option<u64>> = select.query_row([game.0], |row| row.get(0)).optional()?;
    Ok(series.flatten().unwrap_or(game.0))
}

/// The last that was played in a game's run of rematches. With no rematch, that is the game itself.
pub(super) fn latest_rematch(db: &Connection, game: RoomId) -> Result<RoomId, RawError> {
    let series = series_of(db, game)?;
    let mut select =
        db.prepare_cached("SELECT max(id) FROM games WHERE series = ? AND NOT unplayed")?;
    let latest: Option<u64> = select.query_row([series], |row| row.get(0))?;
    Ok(RoomId(latest.unwrap_or(series)))
}

/// A page of a player's games, the latest to end first.
pub(super) fn of_player(
    db: &Connection,
    codes: &Codes,
    player: PlayerId,
    before: Option<RoomId>,
    most: usize,
) -> Result<Vec<PastGame>, RawError> {
    let mut select = db.prepare_cached(
        "SELECT id, games.ended_at_ms, summary FROM histories JOIN games ON id = game
         WHERE player = ? AND (histories.ended_at_ms, game) < (?, ?)
         ORDER BY histories.ended_at_ms DESC, game DESC LIMIT ?",
    )?;
    let (before_ms, before) = page_start(db, before)?;
    past_games(db, codes, select.query(params![player.0, before_ms, before, most])?, Some(player))
}

/// A page of a tournament's games, in the same order.
pub(super) fn of_tournament(
    db: &Connection,
    codes: &Codes,
    tournament: RoomId,
    before: Option<RoomId>,
    most: usize,
) -> Result<Vec<PastGame>, RawError> {
    let mut select = db.prepare_cached(
        "SELECT id, ended_at_ms, summary FROM games
         WHERE tournament = ? AND (ended_at_ms, id) < (?, ?)
         ORDER BY ended_at_ms DESC, id DESC LIMIT ?",
    )?;
    let (before_ms, before) = page_start(db, before)?;
    past_games(db, codes, select.query(params![tournament.0, before_ms, before, most])?, None)
}

/// The end and the number of the game that a page follows. If that game has expired, then so have
/// all before it.
fn page_start(db: &Connection, before: Option<RoomId>) -> Result<(i64, u64), RawError> {
    let Some(game) = before else { return Ok((i64::MAX, 0)) };
    let mut select = db.prepare_cached("SELECT ended_at_ms FROM games WHERE id = ?")?;
    let ended_at_ms: Option<Option<i64>> =
        select.query_row([game.0], |row| row.get(0)).optional()?;
    Ok((ended_at_ms.flatten().unwrap_or(0), game.0))
}

pub(super) fn add_missed(db: &Connection, player: PlayerId, game: RoomId) -> Result<(), RawError> {
    db.prepare_cached(
        "DELETE FROM missed WHERE player = ?1 AND game IN
             (SELECT game FROM missed WHERE player = ?1 ORDER BY game DESC LIMIT -1 OFFSET ?2)",
    )?
    .execute(params![player.0, MOST_MISSED - 1])?;
    db.prepare_cached("INSERT INTO missed (player, game) VALUES (?, ?)")?
        .execute([player.0, game.0])?;
    Ok(())
}

/// Lists the games that a player has missed, and forgets that they did.
pub(super) fn take_missed(
    db: &Connection,
    codes: &Codes,
    player: PlayerId,
) -> Result<Vec<PastGame>, RawError> {
    let mut select = db.prepare_cached(
        "SELECT id, ended_at_ms, summary FROM missed JOIN games ON id = game
         WHERE player = ? ORDER BY ended_at_ms DESC, id DESC",
    )?;
    let games = past_games(db, codes, select.query([player.0])?, Some(player))?;
    db.prepare_cached("DELETE FROM missed WHERE player = ?")?.execute([player.0])?;
    Ok(games)
}

fn past_games(
    db: &Connection,
    codes: &Codes,
    mut rows: Rows,
    player: Option<PlayerId>,
) -> Result<Vec<PastGame>, RawError> {
    let mut games = Vec::new();
    while let Some(row) = rows.next()? {
        games.push(past_game(db, codes, row, player)?);
    }
    Ok(games)
}

fn past_game(
    db: &Connection,
    codes: &Codes,
    row: &Row,
    player: Option<PlayerId>,
) -> Result<PastGame, RawError> {
    let mut summary: Summary = serde_json::from_str(&row.get::<_, String>("summary")?)?;
    players::update_names(db, summary.seats.iter_mut().filter_map(Occupant::named_mut))?;

    let is_theirs = |seat: &Occupant| player.is_none() || seat.player().map(|one| one.id) == player;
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
        .maybe_cause(summary.cause)
        .ended_at_ms(row.get("ended_at_ms")?)
        .build())
}
