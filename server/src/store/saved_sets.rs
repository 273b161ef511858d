//! The sets of tasks that teachers keep for another day.

use nimatron_protocol::{ErrorCode, Refusal, SavedSet, SavedSets};
use rusqlite::{Connection, OptionalExtension, params};

use super::error::RawError;
use super::players;
use crate::model::PlayerId;

const MOST_SETS: usize = 100;

/// Keeps a set, unless the player has too many others. They are then no longer a guest.
pub(super) fn save(
    db: &Connection,
    player: PlayerId,
    set: &SavedSet,
) -> Result<Result<SavedSets, Refusal>, RawError> {
    let kept = titles(db, player)?.titles;
    if kept.len() >= MOST_SETS && !kept.contains(&set.title) {
        let why = format!("You have {MOST_SETS} saved sets. Delete one first.");
        return Ok(Err(Refusal::new(ErrorCode::LimitReached, why)));
    }

    db.prepare_cached("REPLACE INTO saved_sets (player, title, tasks) VALUES (?, ?, ?)")?
        .execute(params![player.0, set.title, serde_json::to_string(&set.tasks)?])?;
    players::keep(db, player)?;
    titles(db, player).map(Ok)
}

pub(super) fn delete(
    db: &Connection,
    player: PlayerId,
    title: &str,
) -> Result<SavedSets, RawError> {
    db.prepare_cached("DELETE FROM saved_sets WHERE player = ? AND title = ?")?
        .execute(params![player.0, title])?;
    titles(db, player)
}

pub(super) fn titles(db: &Connection, player: PlayerId) -> Result<SavedSets, RawError> {
    let mut select =
        db.prepare_cached("SELECT title FROM saved_sets WHERE player = ? ORDER BY title")?;
    let titles = select.query_map([player.0], |row| row.get(0))?;
    Ok(SavedSets::builder().titles(titles.collect::<Result<_, _>>()?).build())
}

pub(super) fn find(
    db: &Connection,
    player: PlayerId,
    title: &str,
) -> Result<Option<SavedSet>, RawError> {
    let mut select =
        db.prepare_cached("SELECT tasks FROM saved_sets WHERE player = ? AND title = ?")?;
    let json: Option<String> =
        select.query_row(params![player.0, title], |row| row.get(0)).optional()?;
    let Some(json) = json else { return Ok(None) };
    Ok(Some(SavedSet::builder().title(title).tasks(serde_json::from_str(&json)?).build()))
}
