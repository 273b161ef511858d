//! The sets of tasks that teachers keep for another day.

use nimatron_protocol::{ErrorCode, Refusal, SavedSet, SavedSets};

use super::connection::Connection;
use super::error::RawError;
use super::players;
use super::value::params;
use crate::model::PlayerId;

const MOST_SETS: usize = 100;

/// Keeps a set, unless the player has too many others. They are then no longer a guest.
pub(super) async fn save(
    db: &Connection,
    player: PlayerId,
    set: &SavedSet,
) -> Result<Result<SavedSets, Refusal>, RawError> {
    db.execute(
        "INSERT INTO saved_sets (player, title, tasks) SELECT ?1, ?2, ?3
         WHERE (SELECT count(*) FROM saved_sets WHERE player = ?1 AND title != ?2) < ?4
         ON CONFLICT (player, title) DO UPDATE SET tasks = excluded.tasks",
        params![player, &set.title, serde_json::to_string(&set.tasks)?, MOST_SETS],
    );
    players::keep(db, player);

    let kept = titles(db, player).await?;
    if !kept.titles.contains(&set.title) {
        let why = format!("You have {MOST_SETS} saved sets. Delete one first.");
        return Ok(Err(Refusal::new(ErrorCode::LimitReached, why)));
    }
    Ok(Ok(kept))
}

pub(super) async fn delete(
    db: &Connection,
    player: PlayerId,
    title: &str,
) -> Result<SavedSets, RawError> {
    db.execute("DELETE FROM saved_sets WHERE player = ?1 AND title = ?2", params![player, title]);
    titles(db, player).await
}

pub(super) async fn titles(db: &Connection, player: PlayerId) -> Result<SavedSets, RawError> {
    let sql = "SELECT title FROM saved_sets WHERE player = ?1 ORDER BY title";
    Ok(SavedSets::builder().titles(db.query(sql, params![player]).values().await?).build())
}

pub(super) async fn find(
    db: &Connection,
    player: PlayerId,
    title: &str,
) -> Result<Option<SavedSet>, RawError> {
    let sql = "SELECT tasks FROM saved_sets WHERE player = ?1 AND title = ?2";
    let tasks = db.query(sql, params![player, title]).json().await?;
    Ok(tasks.map(|tasks| SavedSet::builder().title(title).tasks(tasks).build()))
}
