//! Tournaments in the store: a row for each, and one for each of its entrants.

use nimatron_protocol::Tournaments;

use super::connection::Connection;
use super::error::RawError;
use super::value::{Row, params};
use super::{join, players};
use crate::model::{Absence, Codes, Entrant, RoomId, Tournament, TournamentChange, TournamentHead};

const LISTED: usize = 20;

/// Each entrant is read to find the winners, so a page ends once it has had this many.
const ENTRANTS_A_PAGE: usize = 1000;

pub(super) fn save(db: &Connection, change: &TournamentChange, at_ms: u64) -> Result<(), RawError> {
    let head = &change.head;
    let ended_at_ms = head.is_over().then_some(at_ms);
    db.execute(
        "INSERT INTO tournaments (id, ended_at_ms, class, state) VALUES (?1, ?2, ?3, ?4)
         ON CONFLICT (id) DO UPDATE SET ended_at_ms = ?2, state = ?4",
        params![head.id, ended_at_ms, head.terms.class, serde_json::to_string(head)?],
    );

    db.execute(
        "DELETE FROM entrants WHERE tournament = ?1 AND number >= ?2",
        params![head.id, change.entrant_count],
    );
    for (number, entrant) in &change.entrants {
        db.execute(
            "INSERT INTO entrants (tournament, number, state) VALUES (?1, ?2, ?3)
             ON CONFLICT (tournament, number) DO UPDATE SET state = excluded.state",
            params![head.id, *number, serde_json::to_string(entrant)?],
        );
    }
    Ok(())
}

pub(super) async fn unfinished(db: &Connection) -> Result<Vec<Tournament>, RawError> {
    let sql = "SELECT state FROM tournaments WHERE ended_at_ms IS NULL ORDER BY id";
    let rows = db.query(sql, params![]).rows().await;
    join::all(rows.iter().map(|row| read(db, row))).await
}

pub(super) async fn find(db: &Connection, id: RoomId) -> Result<Option<Tournament>, RawError> {
    let found = db.query("SELECT state FROM tournaments WHERE id = ?1", params![id]);
    let Some(row) = found.row().await else { return Ok(None) };
    read(db, &row).await.map(Some)
}

/// A page of the tournaments that are of no class, the latest to be made first.
pub(super) async fn list(
    db: &Connection,
    codes: &Codes,
    before: Option<RoomId>,
) -> Result<Tournaments, RawError> {
    let latest = db.query(
        "SELECT state, ended_at_ms FROM tournaments WHERE class IS NULL AND id < ?1
         ORDER BY id DESC LIMIT ?2",
        params![before.unwrap_or(RoomId(u64::MAX)), LISTED + 1],
    );
    let mut rows = latest.rows().await.into_iter();

    let mut listed = Vec::new();
    let mut entrants = 0;
    while listed.len() < LISTED
        && entrants < ENTRANTS_A_PAGE
        && let Some(row) = rows.next()
    {
        let mut listing = read(db, &row).await?.listing(codes);
        listing.ended_at_ms = row.get("ended_at_ms")?;
        entrants += listing.entrants;
        listed.push(listing);
    }
    let has_more = rows.next().is_some();
    let next = listed.last().filter(|_| has_more).map(|last| last.tournament.clone());
    Ok(Tournaments::builder().tournaments(listed).maybe_next(next).build())
}

/// The tournament whose own row this is, with its entrants.
async fn read(db: &Connection, row: &Row) -> Result<Tournament, RawError> {
    let head: TournamentHead = row.json("state")?;
    let sql = "SELECT state FROM entrants WHERE tournament = ?1 ORDER BY number";
    let mut entrants: Vec<Entrant> = Vec::new();
    for row in db.query(sql, params![head.id]).rows().await {
        entrants.push(row.json("state")?);
    }

    // The hub tells only the unfinished tournaments that the host has removed a player.
    if head.is_over() {
        join::all(entrants.iter_mut().map(|entrant| drop_if_removed(db, entrant))).await?;
    }
    let mut tournament = Tournament::from_store(head, entrants);
    players::update_names(db, tournament.players_mut()).await?;
    Ok(tournament)
}

async fn drop_if_removed(db: &Connection, entrant: &mut Entrant) -> Result<(), RawError> {
    if players::is_removed(db, entrant.player.id).await {
        entrant.absence = Some(Absence::Dropped);
    }
    Ok(())
}
