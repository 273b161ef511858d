//! Copies a whole store from SQLite to PostgreSQL, or back.

use std::collections::HashMap;
use std::path::Path;

use tokio_util::sync::CancellationToken;

use super::Store;
use super::backend::Backend;
use super::connection::Connection;
use super::error::{RawError, StoreError};
use super::postgres::{self, Postgres, Role};
use super::sqlite;
use super::value::{Row, Value, params, placeholders};
use super::version::{NewSecrets, STORE_VERSION};
use crate::config::DatabaseUrl;

const ROWS_A_PAGE: usize = 500;

/// Every table, with the columns that put its rows in order.
pub(super) const TABLES: [(&str, &str); 29] = [
    ("server", "code_key"),
    ("players", "id"),
    ("devices", "token_hash"),
    ("links", "id"),
    ("games", "id"),
    ("journal", "id"),
    ("runs", "game, until"),
    ("snapshots", "game, ply, until"),
    ("reviews", "game"),
    ("marks", "game, part"),
    ("histories", "player, ended_at_ms, game"),
    ("missed", "player, game"),
    ("wins", "winner, loser"),
    ("ratings", "player"),
    ("rating_counts", "bot, points, rating"),
    ("point_counts", "bot, points"),
    ("matches", "player, ended_at_ms, game"),
    ("tournaments", "id"),
    ("entrants", "tournament, number"),
    ("retry_keys", "key"),
    ("progress", "player"),
    ("classes", "id"),
    ("pupils", "id"),
    ("tasks", "class, number"),
    ("answers", "pupil, task"),
    ("class_chat", "class, number"),
    ("saved_sets", "player, title"),
    ("erased_pupils", "first, last"),
    ("deleted_rooms", "id"),
];

/// How much a store holds.
#[derive(Debug)]
#[non_exhaustive]
pub struct Copied {
    /// Its players, guests included.
    pub players: u64,
    /// Its games, finished or not.
    pub games: u64,
}

/// Copies the store of a stopped server into an empty database. The folder's store stays as it was,
/// and after a failure so does the database. Do not call it on a tokio task, since it blocks.
pub fn migrate(data: &Path, to: &DatabaseUrl) -> Result<Copied, StoreError> {
    if !Store::is_in(data) {
        return Err(StoreError::Missing(data.to_owned()));
    }
    // An older format is brought up to date in a transaction that is never committed.
    let source = sqlite::open::begin_in_folder(data, CancellationToken::new())?;
    source.db().run(source.read_unfinished())?;

    let target = begin_in_empty(to).map_err(|error| error.in_database(to))?;
    copy(source.db(), &target)
}

/// Writes the store in a database, as it is at one moment, to a new SQLite file. Games go on
/// meanwhile. Do not call it on a tokio task, since it blocks.
pub fn backup_database(from: &DatabaseUrl, to: &Path) -> Result<(), StoreError> {
    let source = begin_reading(from).map_err(|error| error.in_database(from))?;
    sqlite::write_whole(to, |draft| {
        let target = sqlite::open::begin_in_file(draft).map_err(|error| error.at(to))?;
        copy(&source, target.db())?;
        target.close()
    })
}

/// Begins a transaction on a store that has never had a player, and keeps nodes from leading.
fn begin_in_empty(url: &DatabaseUrl) -> Result<Connection, RawError> {
    let db = Postgres::connect(url, Role::Candidate)?;
    if !postgres::try_lock(&db)? {
        return Err(RawError::Unfit("a node is running on it; stop every node first".into()));
    }
    db.run_script("SET idle_in_transaction_session_timeout = 0; BEGIN")?;
    postgres::schema::migrate(&db, &NewSecrets::random())?;
    if db.value("SELECT EXISTS (SELECT 1 FROM players) OR EXISTS (SELECT 1 FROM games)")? {
        let why = "it has players or games already; give an empty database. Nothing was changed";
        return Err(RawError::Unfit(why.into()));
    }
    Ok(Connection::new(Box::new(db)))
}

fn begin_reading(url: &DatabaseUrl) -> Result<Connection, RawError> {
    let db = Postgres::connect(url, Role::Reader)?;
    db.run_script(db.dialect().begin_reading)?;
    match postgres::schema::version(&db)? {
        STORE_VERSION => Ok(Connection::new(Box::new(db))),
        0 => Err(RawError::Unfit("it has no store of Nimatron's".into())),
        _ => Err(RawError::Unfit("an older Nimatron leads it; back it up with that one".into())),
    }
}

/// Fills a new store, and commits. Both connections must be in transactions.
fn copy(source: &Connection, target: &Connection) -> Result<Copied, StoreError> {
    let from = source.backend.dialect();
    let to = target.backend.dialect();
    for (get, set) in [(from.rooms.get, to.rooms.set), (from.players.get, to.players.set)] {
        if let Some(highest) = source.run(source.query(get, params![]).value::<u64>())? {
            target.execute(set, params![highest]);
        }
    }
    let mut counts = HashMap::new();
    for (table, order) in TABLES {
        counts.insert(table, copy_table(source, target, table, order)?);
    }

    target.commit();
    target.flush()?;
    Ok(Copied { players: counts["players"], games: counts["games"] })
}

/// Gives the number of rows.
fn copy_table(
    source: &Connection,
    target: &Connection,
    table: &str,
    order: &str,
) -> Result<u64, StoreError> {
    target.execute(format!("DELETE FROM {table}"), params![]);
    let mut count = 0;
    let mut last_row = None;
    loop {
        let rows = source.run(page(source, table, order, last_row.as_ref()))?;
        let Some(first) = rows.first() else { return Ok(count) };

        let columns = first.columns.join(", ");
        let values = placeholders(first.columns.len());
        let insert = format!("INSERT INTO {table} ({columns}) VALUES ({values})");
        for row in &rows {
            target.execute(insert.clone(), row.values.clone());
        }
        target.flush()?;
        count += rows.len() as u64;
        last_row = rows.into_iter().last();
    }
}

/// The rows of a table that follow one, or else its first.
async fn page(
    db: &Connection,
    table: &str,
    order: &str,
    after: Option<&Row>,
) -> Result<Vec<Row>, RawError> {
    let mut condition = String::new();
    let mut key: Vec<Value> = Vec::new();
    if let Some(row) = after {
        key = order.split(", ").map(|column| row.get(column)).collect::<Result<_, _>>()?;
        condition = format!("WHERE ({order}) > ({})", placeholders(key.len()));
    }
    let sql = format!("SELECT * FROM {table} {condition} ORDER BY {order} LIMIT {ROWS_A_PAGE}");
    Ok(db.query(sql, key).rows().await)
}
