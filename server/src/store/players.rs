//! Players in the store.

use rusqlite::{Connection, OptionalExtension, Row, params};

use super::classes::pupils;
use super::error::RawError;
use super::{devices, ranks};
use crate::model::{Claim, Device, NamedPlayer, Player, PlayerId, likeness};

/// How many suffixes in a row are tried for a name, before the search takes longer steps.
const SUFFIXES_IN_A_ROW: u32 = 8;

/// Makes a new player, or finds a returning one if their token or their link code is good.
pub(super) fn sign_in(
    db: &Connection,
    claim: Claim,
    at_ms: u64,
) -> Result<Option<Player>, RawError> {
    let found = match claim {
        Claim::New { token, name, bot } => {
            let player = register(db, &name, bot, at_ms)?;
            devices::add(db, Device { player: player.id, token }, at_ms)?;
            return Ok(Some(player));
        }
        Claim::Returning { token } => devices::use_token(db, token, at_ms)?,
        Claim::Linked { code, token } => devices::use_link(db, code, token, at_ms)?,
    };
    let Some(id) = found else { return Ok(None) };
    mark_seen(db, id, at_ms)?;
    find(db, id)
}

fn find(db: &Connection, id: PlayerId) -> Result<Option<Player>, RawError> {
    let mut select = db.prepare_cached("SELECT id, name, bot FROM players WHERE id = ?")?;
    Ok(select.query_row([id.0], read).optional()?)
}

/// The player with this name, or with one that looks like it.
pub(super) fn named(db: &Connection, name: &str) -> Result<Option<NamedPlayer>, RawError> {
    let mut select = db.prepare_cached(
        "SELECT id, name, bot, takes_challenges AND NOT removed FROM players WHERE likeness = ?",
    )?;
    let read_named =
        |row: &Row| Ok(NamedPlayer { player: read(row)?, takes_challenges: row.get(3)? });
    Ok(select.query_row([likeness(name)], read_named).optional()?)
}

pub(super) fn is_removed(db: &Connection, id: PlayerId) -> Result<bool, RawError> {
    Ok(db.prepare_cached("SELECT 1 FROM players WHERE id = ? AND removed")?.exists([id.0])?)
}

pub(super) fn all_removed(db: &Connection) -> Result<Vec<PlayerId>, RawError> {
    let mut select = db.prepare("SELECT id FROM players WHERE removed")?;
    let ids = select.query_map([], |row| row.get(0).map(PlayerId))?;
    Ok(ids.collect::<Result<_, _>>()?)
}

/// Gives each of these players the name that they have now. Rooms are stored with the names that
/// their players had then.
pub(super) fn update_names<'a>(
    db: &Connection,
    players: impl Iterator<Item = &'a mut Player>,
) -> Result<(), RawError> {
    for player in players {
        if player.id.is_pupil() {
            player.name = pupils::name(db, player.id)?;
        } else if let Some(current) = find(db, player.id)? {
            player.name = current.name;
        }
    }
    Ok(())
}

/// Gives a player another name, unless that is someone else's.
pub(super) fn rename(
    db: &Connection,
    id: PlayerId,
    name: &str,
) -> Result<Option<Player>, RawError> {
    if named(db, name)?.is_some_and(|holder| holder.player.id != id) {
        return Ok(None);
    }
    db.prepare_cached(
        "UPDATE players SET name = ?1, likeness = ?2, stem = ?2, suffix = 1 WHERE id = ?3",
    )?
    .execute(params![name, likeness(name), id.0])?;
    find(db, id)
}

pub(super) fn set_challenges(db: &Connection, id: PlayerId, takes: bool) -> Result<(), RawError> {
    db.prepare_cached("UPDATE players SET takes_challenges = ? WHERE id = ?")?
        .execute(params![takes, id.0])?;
    Ok(())
}

/// Removes the player of this name, if there is one. They keep their name and their history, and
/// their tokens are kept so that they can be told.
pub(super) fn remove(db: &Connection, name: &str) -> Result<Option<Player>, RawError> {
    let Some(NamedPlayer { player, .. }) = named(db, name)? else { return Ok(None) };
    ranks::leave(db, player.id)?;
    devices::revoke_links(db, player.id)?;
    db.execute("UPDATE players SET removed = 1 WHERE id = ?", [player.id.0])?;
    Ok(Some(player))
}

/// Notes that a player is no longer a guest, and so is not to be forgotten when idle.
pub(super) fn keep(db: &Connection, id: PlayerId) -> Result<(), RawError> {
    db.prepare_cached(
        "UPDATE players SET idle_since_ms = NULL WHERE id = ? AND idle_since_ms IS NOT NULL",
    )?
    .execute([id.0])?;
    Ok(())
}

/// Deletes all that is kept of a guest.
pub(super) fn forget(db: &Connection, id: PlayerId) -> Result<(), RawError> {
    ranks::leave(db, id)?;
    devices::revoke(db, id, None)?;
    db.prepare_cached("DELETE FROM missed WHERE player = ?")?.execute([id.0])?;
    db.prepare_cached("DELETE FROM progress WHERE player = ?")?.execute([id.0])?;
    db.prepare_cached("DELETE FROM wins WHERE winner = ?")?.execute([id.0])?;
    db.prepare_cached("DELETE FROM players WHERE id = ?")?.execute([id.0])?;
    Ok(())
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
fn register(db: &Connection, asked: &str, bot: bool, at_ms: u64) -> Result<Player, RawError> {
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
        "INSERT INTO players (name, likeness, stem, suffix, bot, idle_since_ms)
         VALUES (?, ?, ?, ?, ?, ?)",
    )?
    .execute(params![name, likeness(&name), stem, suffix, bot, at_ms])?;
    Ok(Player { id: PlayerId(db.last_insert_rowid().cast_unsigned()), name, bot })
}

/// Others may have asked for `ann-2`, `ann-3` and so on by name. Random steps that double get past
/// any number of those in a few tries.
fn suffix_step(tries: u32) -> u64 {
    let doublings = tries.saturating_sub(SUFFIXES_IN_A_ROW).min(32);
    rand::random_range(1..=1 << doublings)
}
