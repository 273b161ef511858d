//! Players in the store.

use super::classes::pupils;
use super::connection::Connection;
use super::error::RawError;
use super::value::{Row, params};
use super::{devices, ranks};
use crate::model::{Claim, FORMER_PUPIL, NamedPlayer, Player, PlayerId, likeness};

/// A player as they are stored.
pub(super) struct StoredPlayer {
    pub player: Player,
    pub is_removed: bool,
    takes_challenges: bool,
}

impl From<StoredPlayer> for NamedPlayer {
    fn from(StoredPlayer { player, is_removed, takes_challenges }: StoredPlayer) -> Self {
        Self { player, takes_challenges: takes_challenges && !is_removed }
    }
}

/// Finds a player, if their token or their link code is good. A new one has been made already.
pub(super) async fn sign_in(
    db: &Connection,
    claim: Claim,
    at_ms: u64,
) -> Result<Option<StoredPlayer>, RawError> {
    let (Claim::New { token, .. } | Claim::Returning { token } | Claim::Linked { token, .. }) =
        claim;
    if let Claim::Linked { code, .. } = claim {
        devices::use_link(db, code, token, at_ms);
    }
    if !matches!(claim, Claim::New { .. }) {
        devices::mark_seen(db, token, at_ms);
        db.execute(
            "UPDATE players SET idle_since_ms = ?1
             WHERE id = (SELECT player FROM devices WHERE token_hash = ?2)
                 AND idle_since_ms IS NOT NULL",
            params![at_ms, token],
        );
    }
    let sql = "SELECT players.* FROM devices JOIN players ON id = player WHERE token_hash = ?1";
    db.query(sql, params![token]).row().await.map(read).transpose()
}

/// The player with this name, or with one that looks like it.
pub(super) async fn named(db: &Connection, name: &str) -> Result<Option<StoredPlayer>, RawError> {
    let found = db.query("SELECT * FROM players WHERE likeness = ?1", params![likeness(name)]);
    found.row().await.map(read).transpose()
}

pub(super) async fn is_removed(db: &Connection, id: PlayerId) -> bool {
    db.query("SELECT 1 FROM players WHERE id = ?1 AND removed", params![id]).has_rows().await
}

pub(super) async fn all_removed(db: &Connection) -> Result<Vec<PlayerId>, RawError> {
    db.query("SELECT id FROM players WHERE removed ORDER BY id", params![]).values().await
}

/// Gives each of these players the name that they have now. Rooms are stored with the names that
/// their players had then.
pub(super) async fn update_names<'a>(
    db: &Connection,
    players: impl Iterator<Item = &'a mut Player>,
) -> Result<(), RawError> {
    let ask_name = |id: PlayerId| {
        if id.is_pupil() {
            pupils::name(db, id)
        } else {
            db.query("SELECT name FROM players WHERE id = ?1", params![id])
        }
    };
    // Every query is queued before the first wait, so that they share a round trip.
    let asked = Vec::from_iter(players.map(|player| (ask_name(player.id), player)));
    for (name, player) in asked {
        match name.value().await? {
            Some(name) => player.name = name,
            None if player.id.is_pupil() => player.name = FORMER_PUPIL.into(),
            None => {}
        }
    }
    Ok(())
}

/// Gives a player another name, unless that is someone else's.
pub(super) async fn rename(
    db: &Connection,
    id: PlayerId,
    name: &str,
) -> Result<Option<Player>, RawError> {
    let renamed = db.query(
        "UPDATE players SET name = ?1, likeness = ?2, stem = ?2, suffix = 1
         WHERE id = ?3 AND NOT EXISTS (SELECT 1 FROM players WHERE likeness = ?2 AND id != ?3)
         RETURNING *",
        params![name, likeness(name), id],
    );
    let Some(row) = renamed.row().await else { return Ok(None) };
    Ok(Some(read(row)?.player))
}

pub(super) fn set_challenges(db: &Connection, id: PlayerId, takes: bool) {
    db.execute("UPDATE players SET takes_challenges = ?1 WHERE id = ?2", params![takes, id]);
}

/// Removes the player of this name, if there is one. They keep their name and their history, and
/// their tokens are kept so that they can be told.
pub(super) async fn remove(db: &Connection, name: &str) -> Result<Option<Player>, RawError> {
    let Some(StoredPlayer { player, .. }) = named(db, name).await? else { return Ok(None) };
    ranks::leave(db, player.id);
    devices::revoke_links(db, player.id);
    db.execute("UPDATE players SET removed = TRUE WHERE id = ?1", params![player.id]);
    Ok(Some(player))
}

/// Notes that a player is no longer a guest, and so is not to be forgotten when idle.
pub(super) fn keep(db: &Connection, id: PlayerId) {
    db.execute(
        "UPDATE players SET idle_since_ms = NULL WHERE id = ?1 AND idle_since_ms IS NOT NULL",
        params![id],
    );
}

/// Deletes all that is kept of a guest.
pub(super) fn forget(db: &Connection, id: PlayerId) {
    ranks::leave(db, id);
    devices::revoke_links(db, id);
    for sql in [
        "DELETE FROM devices WHERE player = ?1",
        "DELETE FROM missed WHERE player = ?1",
        "DELETE FROM progress WHERE player = ?1",
        "DELETE FROM wins WHERE winner = ?1",
        "DELETE FROM players WHERE id = ?1",
    ] {
        db.execute(sql, params![id]);
    }
}

/// Puts off the day on which a guest is forgotten.
pub(super) fn mark_seen(db: &Connection, id: PlayerId, at_ms: u64) {
    db.execute(
        "UPDATE players SET idle_since_ms = ?1 WHERE id = ?2 AND idle_since_ms IS NOT NULL",
        params![at_ms, id],
    );
}

fn read(row: Row) -> Result<StoredPlayer, RawError> {
    Ok(StoredPlayer {
        player: Player { id: row.get("id")?, name: row.get("name")?, bot: row.get("bot")? },
        is_removed: row.get("removed")?,
        takes_challenges: row.get("takes_challenges")?,
    })
}
