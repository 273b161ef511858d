//! Each player's tokens, one for a device, and the link codes that lead to more.
//!
//! A device may have been signed out while its request waited, so each statement that it asks for
//! checks that it still has its token.

use nimatron_protocol::{Account, Link};

use super::connection::Connection;
use super::error::RawError;
use super::value::params;
use crate::model::{Device, NewLink, PlayerId, SecretHash};

/// One more device takes the place of the one that has gone unused the longest.
const MOST_DEVICES: usize = 20;

/// One more link code takes the place of a player's oldest.
const MOST_LINKS: usize = 5;

/// A device's latest `hello` is noted only this often, so that most need no write.
const SEEN_EVERY_MS: u64 = 24 * 60 * 60 * 1000;

/// Selects the player whose token is `?1`, unless they have been removed.
const SIGNED_IN: &str =
    "SELECT id FROM devices JOIN players ON id = player WHERE token_hash = ?1 AND NOT removed";

pub(super) fn add(db: &Connection, device: Device, at_ms: u64) {
    db.execute(
        "INSERT INTO devices (token_hash, player, seen_at_ms) VALUES (?1, ?2, ?3)",
        params![device.token, device.player, at_ms],
    );
}

/// Notes that the device with this token, if there is one, is in use.
pub(super) fn mark_seen(db: &Connection, token: SecretHash, at_ms: u64) {
    db.execute(
        "UPDATE devices SET seen_at_ms = ?1 WHERE token_hash = ?2 AND seen_at_ms < ?3",
        params![at_ms, token, at_ms.saturating_sub(SEEN_EVERY_MS)],
    );
}

/// Saves a link code for a player who has not been removed. If a device has asked for it, then
/// that must still be signed in.
pub(super) async fn add_link(
    db: &Connection,
    player: PlayerId,
    asked_by: Option<SecretHash>,
    link: NewLink,
) -> Option<Link> {
    let added = db.query(
        "INSERT INTO links (id, code_hash, player, expires_at_ms)
         SELECT (SELECT coalesce(max(id), 0) + 1 FROM links), ?1, id, ?2 FROM players
         WHERE id = ?3 AND NOT removed
             AND (EXISTS (SELECT 1 FROM devices WHERE token_hash = ?4) OR ?4 IS NULL)
         ON CONFLICT (code_hash) DO UPDATE
             SET id = excluded.id, player = excluded.player, expires_at_ms = excluded.expires_at_ms
         RETURNING id",
        params![link.code.hash(), link.at_ms + link.valid_ms, player, asked_by],
    );
    db.execute(
        "DELETE FROM links WHERE player = ?1
             AND id NOT IN (SELECT id FROM links WHERE player = ?1 ORDER BY id DESC LIMIT ?2)",
        params![player, MOST_LINKS],
    );
    let saved = Link::builder().code(link.code.0).valid_ms(link.valid_ms).build();
    added.has_rows().await.then_some(saved)
}

/// Exchanges a link code, if it is good, for a token of the player whom it was made for.
pub(super) fn use_link(db: &Connection, code: SecretHash, token: SecretHash, at_ms: u64) {
    db.execute(
        "WITH link AS (SELECT player FROM links WHERE code_hash = ?1 AND expires_at_ms > ?2)
         DELETE FROM devices WHERE player = (SELECT player FROM link) AND token_hash NOT IN (
             SELECT token_hash FROM devices WHERE player = (SELECT player FROM link)
             ORDER BY seen_at_ms DESC LIMIT ?3
         )",
        params![code, at_ms, MOST_DEVICES - 1],
    );
    db.execute(
        "INSERT INTO devices (token_hash, player, seen_at_ms)
         SELECT ?3, player, ?2 FROM links WHERE code_hash = ?1 AND expires_at_ms > ?2",
        params![code, at_ms, token],
    );
    db.execute("DELETE FROM links WHERE code_hash = ?1", params![code]);
}

pub(super) fn revoke_links(db: &Connection, player: PlayerId) {
    db.execute("DELETE FROM links WHERE player = ?1", params![player]);
}

/// Revokes the link codes and the other tokens of a device's player, and gives those tokens. It
/// does nothing if the device is no longer signed in.
pub(super) async fn sign_out_others(
    db: &Connection,
    token: SecretHash,
) -> Result<Option<Vec<SecretHash>>, RawError> {
    db.execute(format!("DELETE FROM links WHERE player = ({SIGNED_IN})"), params![token]);
    let revoked = db.query(
        format!(
            "DELETE FROM devices WHERE player = ({SIGNED_IN}) AND token_hash != ?1
             RETURNING token_hash"
        ),
        params![token],
    );
    let is_signed_in = db.query(SIGNED_IN, params![token]).has_rows().await;
    Ok(is_signed_in.then_some(revoked.values().await?))
}

pub(super) async fn account(db: &Connection, player: PlayerId) -> Result<Account, RawError> {
    let found = db.query(
        "SELECT (SELECT count(*) FROM devices WHERE player = id) AS devices, takes_challenges
         FROM players WHERE id = ?1",
        params![player],
    );
    let row = found.row().await.ok_or_else(RawError::missing_row)?;
    let account =
        Account::builder().devices(row.get("devices")?).challenges(row.get("takes_challenges")?);
    Ok(account.build())
}
