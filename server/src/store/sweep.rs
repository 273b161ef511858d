//! Deletes what has expired: old rooms, erased pupils' games, and guests who have stayed away.
//!
//! One commit deletes only a slice, so that no move waits long behind it. A room is gone at once
//! for those who look for it, but its other rows may take many slices.

use std::collections::BTreeSet;

use super::connection::Connection;
use super::error::RawError;
use super::value::{Row, Value, params, placeholders};
use super::{join, players, progress};
use crate::model::{PlayerId, RoomId, Summary, Sweep};

/// How many games, tournaments and guests one slice takes up.
const SLICE: usize = 200;

/// How many ranges of erased pupils it looks at.
const SLICE_RANGES: usize = 20;

/// How much of the rooms' other rows it deletes.
const SLICE_BYTES: u64 = 1 << 20;

/// What a row counts as, beyond its text.
const ROW_BYTES: u64 = 512;

/// A table in which a room has rows, and three of its columns.
struct RoomRows {
    table: &'static str,
    room: &'static str,
    /// Tells one room's rows apart.
    key: &'static str,
    text: &'static str,
}

const ROOM_ROWS: [RoomRows; 6] = [
    RoomRows { table: "entrants", room: "tournament", key: "number", text: "state" },
    RoomRows { table: "retry_keys", room: "room", key: "key", text: "key" },
    RoomRows { table: "reviews", room: "game", key: "game", text: "verdict" },
    RoomRows { table: "marks", room: "game", key: "part", text: "judgements" },
    RoomRows { table: "snapshots", room: "game", key: "until", text: "state" },
    RoomRows { table: "runs", room: "game", key: "until", text: "events" },
];

/// Deletes a slice of what has expired, and says whether there may be more.
pub(super) async fn slice(db: &Connection, sweep: &Sweep) -> Result<bool, RawError> {
    // What follows this wait sees all the batch's other records.
    db.query("SELECT 1", params![]).rows().await;

    let has_more_games = delete_games(db, sweep).await?;
    let has_more_tournaments = delete_tournaments(db, sweep).await?;
    let has_more_rows = delete_rows(db).await?;
    let has_more_guests = forget_guests(db, sweep).await?;
    Ok(has_more_games || has_more_tournaments || has_more_rows || has_more_guests)
}

/// Deletes a slice of games, and says whether there may be more. Erased pupils' games go first, and
/// old games only once none of those is left.
async fn delete_games(db: &Connection, sweep: &Sweep) -> Result<bool, RawError> {
    let sql = "SELECT first, last FROM erased_pupils LIMIT ?1";
    let erased = db.query(sql, params![SLICE_RANGES]).rows().await;
    let found = join::all(erased.iter().map(|pupils| games_of_erased(db, pupils))).await?;
    let distinct = BTreeSet::from_iter(found.into_iter().flatten());
    let mut games = Vec::from_iter(distinct.into_iter().take(SLICE));

    let has_erased_games = !games.is_empty() || erased.len() == SLICE_RANGES;
    if !has_erased_games {
        let sql = "SELECT id FROM games WHERE ended_at_ms < ?1 LIMIT ?2";
        games = db.query(sql, params![sweep.games_before_ms, SLICE]).values().await?;
    }

    join::all(games.iter().map(|&game| delete_game(db, game, sweep.now_ms))).await?;
    mark_deleted(db, &games);
    Ok(has_erased_games || games.len() == SLICE)
}

/// Deletes a slice of the old tournaments, and says whether there may be more.
async fn delete_tournaments(db: &Connection, sweep: &Sweep) -> Result<bool, RawError> {
    let sql = "DELETE FROM tournaments
        WHERE id IN (SELECT id FROM tournaments WHERE ended_at_ms < ?1 LIMIT ?2) RETURNING id";
    let tournaments = db.query(sql, params![sweep.games_before_ms, SLICE]).values().await?;
    mark_deleted(db, &tournaments);
    Ok(tournaments.len() == SLICE)
}

/// Leaves these rooms' other rows for [`delete_rows`].
fn mark_deleted(db: &Connection, rooms: &[RoomId]) {
    for &room in rooms {
        db.execute("INSERT INTO deleted_rooms (id) VALUES (?1)", params![room]);
    }
}

/// Forgets a slice of the guests who have stayed away, and says whether there may be more.
async fn forget_guests(db: &Connection, sweep: &Sweep) -> Result<bool, RawError> {
    let sql = "SELECT id FROM players WHERE idle_since_ms < ?1 LIMIT ?2";
    let guests: Vec<PlayerId> =
        db.query(sql, params![sweep.guests_before_ms, SLICE]).values().await?;
    for &guest in &guests {
        if sweep.present.contains(&guest) {
            players::mark_seen(db, guest, sweep.now_ms);
        } else {
            players::forget(db, guest);
        }
    }
    Ok(guests.len() == SLICE)
}

/// Up to a slice of the games of a range of pupils. Once there are none, the range is forgotten.
async fn games_of_erased(db: &Connection, pupils: &Row) -> Result<Vec<RoomId>, RawError> {
    let first: PlayerId = pupils.get("first")?;
    let last: PlayerId = pupils.get("last")?;
    let sql = "SELECT game FROM histories WHERE player BETWEEN ?1 AND ?2 LIMIT ?3";
    let games = db.query(sql, params![first, last, SLICE]).values().await?;
    if games.is_empty() {
        db.execute(
            "DELETE FROM erased_pupils WHERE first = ?1 AND last = ?2",
            params![first, last],
        );
    }
    Ok(games)
}

async fn delete_game(db: &Connection, game: RoomId, now_ms: u64) -> Result<(), RawError> {
    let sql = "DELETE FROM games WHERE id = ?1 RETURNING ended_at_ms, summary";
    let row = db.query(sql, params![game]).row().await.ok_or_else(RawError::missing_row)?;
    let ended_at_ms: u64 = row.get("ended_at_ms")?;
    let summary: Summary = row.json("summary")?;

    for player in summary.players() {
        db.execute(
            "DELETE FROM histories WHERE player = ?1 AND ended_at_ms = ?2 AND game = ?3",
            params![player, ended_at_ms, game],
        );
    }
    let demotions =
        summary.players().map(|player| make_guest_if_nothing_is_left(db, player, now_ms));
    join::all(demotions).await.map(drop)
}

/// With no game, rating, set or progress to their name, a player is a guest again.
async fn make_guest_if_nothing_is_left(
    db: &Connection,
    player: PlayerId,
    now_ms: u64,
) -> Result<(), RawError> {
    let progress = progress::find(db, player).await?;
    if !progress.is_some_and(|progress| progress.is_worth_keeping()) {
        db.execute(
            "UPDATE players SET idle_since_ms = ?2
             WHERE id = ?1 AND NOT EXISTS (SELECT 1 FROM histories WHERE player = ?1)
                 AND NOT EXISTS (SELECT 1 FROM ratings WHERE player = ?1)
                 AND NOT EXISTS (SELECT 1 FROM saved_sets WHERE player = ?1)",
            params![player, now_ms],
        );
    }
    Ok(())
}

/// Deletes a slice of the rows that deleted rooms have left, and says whether there may be more.
async fn delete_rows(db: &Connection) -> Result<bool, RawError> {
    let sql = "SELECT id FROM deleted_rooms ORDER BY id LIMIT ?1";
    let rooms: Vec<RoomId> = db.query(sql, params![SLICE]).values().await?;
    let Some(&last_room) = rooms.last() else { return Ok(false) };

    let mut bytes = 0;
    for table in &ROOM_ROWS {
        for row in table.first_rows(db, &rooms).await {
            bytes += ROW_BYTES + row.get::<u64>("bytes")?;
            if bytes >= SLICE_BYTES {
                let room = row.get("room")?;
                table.delete_all(db, &rooms[..rooms.partition_point(|&other| other < room)]);
                table.delete_as_far_as(db, room, row.get("key")?);
                return Ok(true);
            }
        }
        table.delete_all(db, &rooms);
    }
    db.execute("DELETE FROM deleted_rooms WHERE id <= ?1", params![last_room]);
    Ok(rooms.len() == SLICE)
}

impl RoomRows {
    /// The sizes of these rooms' rows, in order: all of them, or enough to fill a slice.
    async fn first_rows(&self, db: &Connection, rooms: &[RoomId]) -> Vec<Row> {
        let Self { table, room, key, text } = self;
        let sql = format!(
            "SELECT {room} AS room, {key} AS key, octet_length({text}) AS bytes FROM {table}
             WHERE {room} IN ({}) ORDER BY 1, 2 LIMIT {}",
            placeholders(SLICE),
            SLICE_BYTES / ROW_BYTES
        );
        db.query(sql, full_slice(rooms)).rows().await
    }

    fn delete_all(&self, db: &Connection, rooms: &[RoomId]) {
        let Self { table, room, .. } = self;
        let sql = format!("DELETE FROM {table} WHERE {room} IN ({})", placeholders(SLICE));
        db.execute(sql, full_slice(rooms));
    }

    fn delete_as_far_as(&self, db: &Connection, of: RoomId, last_key: Value) {
        let Self { table, room, key, .. } = self;
        let sql = format!("DELETE FROM {table} WHERE {room} = ?1 AND {key} <= ?2");
        db.execute(sql, params![of, last_key]);
    }
}

/// These rooms as parameters, filled up with nulls so that one statement serves for any number. With
/// a join in place of the list, PostgreSQL may choose to read a whole table.
fn full_slice(rooms: &[RoomId]) -> Vec<Value> {
    (0..SLICE).map(|index| rooms.get(index).copied().into()).collect()
}
