//! Players in the store.

use nimatron_protocol::{ErrorCode, Refusal};
use rusqlite::{Connection, OptionalExtension, Row, params};

use super::Fault;
use crate::identity::{Player, PlayerId, Token, likeness, no_such_player};
use crate::questions::Found;

/// Who a `hello` says that it is.
pub(crate) enum Claim {
    New {
        token: Token,
        name: String,
        bot: bool,
    },
    /// `fault` is a refusal that the `hello` earns if its token is good.
    Returning {
        token: Token,
        fault: Option<Refusal>,
    },
}

pub(super) fn sign_in(
    db: &Connection,
    claim: Claim,
    at_ms: u64,
) -> Result<Result<Found, Refusal>, Fault> {
    match claim {
        Claim::New { token, name, bot } => {
            Ok(Ok(Found::Player(register(db, &token, &name, bot, at_ms)?, token)))
        }
        Claim::Returning { token, fault } => {
            let mut select =
                db.prepare_cached("SELECT id, name, bot FROM players WHERE token_hash = ?")?;
            let Some(player) = select.query_row([token.hash()], read).optional()? else {
                let why = "This server knows no such token; say hello without one to start afresh.";
                return Ok(Err(Refusal::new(ErrorCode::BadToken, why)));
            };
            seen(db, player.id, at_ms)?;
            Ok(fault.map_or(Ok(Found::Player(player, token)), Err))
        }
    }
}

pub(super) fn named(db: &Connection, name: &str) -> Result<Option<Player>, Fault> {
    let mut select = db.prepare_cached("SELECT id, name, bot FROM players WHERE likeness = ?")?;
    Ok(select.query_row([likeness(name)], read).optional()?)
}

/// The player keeps their name and history, but no token has their hash any more.
pub(super) fn revoke(db: &Connection, name: &str) -> Result<Result<Found, Refusal>, Fault> {
    let Some(player) = named(db, name)? else { return Ok(Err(no_such_player(name))) };
    db.execute("UPDATE players SET token_hash = CAST(id AS BLOB) WHERE id = ?", [player.id.0])?;
    Ok(Ok(Found::Revoked(player)))
}

fn read(row: &Row) -> rusqlite::Result<Player> {
    Ok(Player { id: PlayerId(row.get(0)?), name: row.get(1)?, bot: row.get(2)? })
}

pub(super) fn seen(db: &Connection, id: PlayerId, at_ms: u64) -> Result<(), Fault> {
    db.prepare_cached(
        "UPDATE players SET idle_since_ms = ? WHERE id = ? AND idle_since_ms IS NOT NULL",
    )?
    .execute([at_ms, id.0])?;
    Ok(())
}

fn register(
    db: &Connection,
    token: &Token,
    asked: &str,
    bot: bool,
    at_ms: u64,
) -> Result<Player, Fault> {
    let stem = likeness(asked);
    let mut taken = db.prepare_cached("SELECT 1 FROM players WHERE likeness = ?")?;
    let (mut name, mut suffix) = (asked.to_owned(), 1_u64);
    while taken.exists([likeness(&name)])? {
        // Starting from the highest suffix in use keeps the thousandth guest as cheap as the second.
        let highest: Option<u64> = db
            .prepare_cached("SELECT max(suffix) FROM players WHERE stem = ?")?
            .query_row([&stem], |row| row.get(0))?;
        suffix = suffix.max(highest.unwrap_or(1)) + 1;
        name = format!("{asked}-{suffix}");
    }
    db.prepare_cached(
        "INSERT INTO players (token_hash, name, likeness, stem, suffix, bot, idle_since_ms)
         VALUES (?, ?, ?, ?, ?, ?, ?)",
    )?
    .execute(params![token.hash(), name, likeness(&name), stem, suffix, bot, at_ms])?;
    Ok(Player { id: PlayerId(db.last_insert_rowid().cast_unsigned()), name, bot })
}
