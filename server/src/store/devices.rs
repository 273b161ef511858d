//! Each player's tokens, one for a device, and the link codes that lead to more.

use nimatron_protocol::{Account, Link};
use rusqlite::{Connection, OptionalExtension, params};

use super::error::RawError;
use crate::model::{Device, NewLink, PlayerId, SecretHash};

/// One more device takes the place of the one that has gone unused the longest.
const MOST_DEVICES: usize = 20;

/// One more link code takes the place of a player's oldest.
const MOST_LINKS: usize = 5;

/// A device's latest `hello` is noted only this often, so that most need no write.
const SEEN_EVERY_MS: u64 = 24 * 60 * 60 * 1000;

pub(super) fn add(db: &Connection, device: Device, at_ms: u64) -> Result<(), RawError> {
    db.prepare_cached("INSERT INTO devices (token_hash, player, seen_at_ms) VALUES (?, ?, ?)")?
        .execute(params![device.token.0, device.player.0, at_ms])?;
    Ok(())
}

/// Whose token it is, if it is anyone's. Its device is noted as in use.
pub(super) fn use_token(
    db: &Connection,
    token: SecretHash,
    at_ms: u64,
) -> Result<Option<PlayerId>, RawError> {
    db.prepare_cached("UPDATE devices SET seen_at_ms = ? WHERE token_hash = ? AND seen_at_ms < ?")?
        .execute(params![at_ms, token.0, at_ms.saturating_sub(SEEN_EVERY_MS)])?;
    owner(db, token)
}

/// Whether a device still has its token. It may have been signed out while its request waited.
pub(super) fn is_signed_in(db: &Connection, device: Device) -> Result<bool, RawError> {
    Ok(owner(db, device.token)?.is_some())
}

fn owner(db: &Connection, token: SecretHash) -> Result<Option<PlayerId>, RawError> {
    let mut select = db.prepare_cached("SELECT player FROM devices WHERE token_hash = ?")?;
    Ok(select.query_row([token.0], |row| row.get(0)).optional()?.map(PlayerId))
}

pub(super) fn add_link(db: &Connection, player: PlayerId, link: NewLink) -> Result<Link, RawError> {
    db.prepare_cached(
        "INSERT OR REPLACE INTO links (code_hash, player, expires_at_ms) VALUES (?, ?, ?)",
    )?
    .execute(params![link.code.hash().0, player.0, link.at_ms + link.valid_ms])?;
    db.prepare_cached(
        "DELETE FROM links WHERE id IN
             (SELECT id FROM links WHERE player = ? ORDER BY id DESC LIMIT -1 OFFSET ?)",
    )?
    .execute(params![player.0, MOST_LINKS])?;
    Ok(Link::builder().code(link.code.0).valid_ms(link.valid_ms).build())
}

/// Exchanges a link code, if it is good, for a token of the player whom it was made for.
pub(super) fn use_link(
    db: &Connection,
    code: SecretHash,
    token: SecretHash,
    at_ms: u64,
) -> Result<Option<PlayerId>, RawError> {
    let mut delete = db.prepare_cached(
        "DELETE FROM links WHERE code_hash = ? AND expires_at_ms > ? RETURNING player",
    )?;
    let found = delete.query_row(params![code.0, at_ms], |row| row.get(0)).optional()?;
    let Some(player) = found.map(PlayerId) else { return Ok(None) };

    db.prepare_cached(
        "DELETE FROM devices WHERE token_hash IN (
             SELECT token_hash FROM devices WHERE player = ?
             ORDER BY seen_at_ms DESC LIMIT -1 OFFSET ?
         )",
    )?
    .execute(params![player.0, MOST_DEVICES - 1])?;
    add(db, Device { player, token }, at_ms)?;
    Ok(Some(player))
}

pub(super) fn revoke_links(db: &Connection, player: PlayerId) -> Result<(), RawError> {
    db.prepare_cached("DELETE FROM links WHERE player = ?")?.execute([player.0])?;
    Ok(())
}

/// Revokes a player's link codes, and their tokens but for one that is kept. Gives those tokens.
pub(super) fn revoke(
    db: &Connection,
    player: PlayerId,
    kept: Option<SecretHash>,
) -> Result<Vec<SecretHash>, RawError> {
    revoke_links(db, player)?;

    let mut delete = db.prepare_cached(
        "DELETE FROM devices WHERE player = ? AND token_hash IS NOT ? RETURNING token_hash",
    )?;
    let kept = kept.map(|token| token.0);
    let revoked = delete.query_map(params![player.0, kept], |row| row.get(0).map(SecretHash))?;
    Ok(revoked.collect::<Result<_, _>>()?)
}

pub(super) fn account(db: &Connection, player: PlayerId) -> Result<Account, RawError> {
    let mut select = db.prepare_cached(
        "SELECT (SELECT count(*) FROM devices WHERE player = id), takes_challenges
         FROM players WHERE id = ?",
    )?;
    Ok(select.query_row([player.0], |row| {
        Ok(Account::builder().devices(row.get(0)?).challenges(row.get(1)?).build())
    })?)
}
