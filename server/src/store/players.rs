//! Players in the store.

use rusqlite::{Connection, OptionalExtension, Row, params};

use super::error::RawError;
use super::ranks;
use crate::model::{Claim, Player, PlayerId, TokenHash, likeness};

/// How many suffixes in a row are tried for a name, before the search takes longer steps.
const SUFFIXES_IN_A_ROW: u32 = 8;

/// Makes a new player, or finds a returning one if their token is good.
pub(super) fn sign_in(
    db: &Connection,
    claim: Claim,
    at_ms: u64,
) -> Result<Option<Player>, RawError> {
    match claim {
        Claim::New { token, name, bot } => Ok(Some(register(db, &token, &name, bot, at_ms)?)),
        Claim::Returning { token } => {
            let mut select = db.prepare_cached(
                "SELECT id, name, bot FROM players WHERE token_hash = ? AND NOT removed",
            )?;
            let found = select.query_row([token.0], read).optional()?;
            if let Some(player) = &found {
                mark_seen(db, player.id, at_ms)?;
            }
            Ok(found)
        }
    }
}

pub(super) fn named(db: &Connection, name: &str) -> Result<Option<Player>, RawError> {
    let mut select = db.prepare_cached("SELECT id, name, bot FROM players WHERE likeness = ?")?;
    Ok(select.query_row([likeness(name)], read).optional()?)
}

/// Removes the player of this name, if there is one. They keep their name and their history.
pub(super) fn remove(db: &Connection, name: &str) -> Result<Option<Player>, RawError> {
    let found = named(db, name)?;
    if let Some(player) = &found {
        ranks::leave(db, player.id)?;
        db.execute("UPDATE players SET removed = 1 WHERE id = ?", [player.id.0])?;
    }
    Ok(found)
}

/// Puts off the day on which a guest is forgotten.
pub(super) fn mark_seen(db: &Connection, id: PlayerId, at_ms: u64) -> Result<(), RawError> {
    db.prepare_cached(
        "UPDATE players SET idle_since_ms = ? WHERE id = ? AND idle_since_ms IS NOT NULL",
    )?
    .execute([at_ms, id.0])?;
    Ok(())
}

fn read(row: &Row) -> rusqlite::Result<Player> {
    Ok(Player { id: PlayerId(row.get(0)?), name: row.get(1)?, bot: row.get(2)? })
}

/// Makes a player. If the name that they asked for is taken, they get it with a suffix.
fn register(
    db: &Connection,
    token: &TokenHash,
    asked: &str,
    bot: bool,
    at_ms: u64,
) -> Result<Player, RawError> {
    let stem = likeness(asked);
    let mut name = asked.to_owned();
    let mut suffix = 1_u64;
    let mut tries = 0;
    while named(db, &name)?.is_some() {
        // Starting from the highest suffix in use keeps the thousandth guest as cheap as the second.
        let highest: Option<u64> = db
            .prepare_cached("SELECT max(suffix) FROM players WHERE stem = ?")?
            .query_row([&stem], |row| row.get(0))?;
        suffix = suffix.max(highest.unwrap_or(1)) + suffix_step(tries);
        name = format!("{asked}-{suffix}");
        tries += 1;
    }

    db.prepare_cached(
        "INSERT INTO players (token_hash, name, likeness, stem, suffix, bot, idle_since_ms)
         VALUES (?, ?, ?, ?, ?, ?, ?)",
    )?
    .execute(params![token.0, name, likeness(&name), stem, suffix, bot, at_ms])?;
    Ok(Player { id: PlayerId(db.last_insert_rowid().cast_unsigned()), name, bot })
}

/// Others may have asked for `ann-2`, `ann-3` and so on by name. Random steps that double get past
/// any number of those in a few tries.
fn suffix_step(tries: u32) -> u64 {
    let doublings = tries.saturating_sub(SUFFIXES_IN_A_ROW).min(32);
    rand::random_range(1..=1 << doublings)
}
