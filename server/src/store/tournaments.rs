//! Tournaments in the store: a row for each, and one for each of its entrants.

use nimatron_protocol::Tournaments;
use rusqlite::{Connection, OptionalExtension, params};

use super::error::RawError;
use super::players;
use crate::model::{Absence, Codes, Entrant, RoomId, Tournament, TournamentChange, TournamentHead};

const LISTED: usize = 20;

/// Each entrant is read to find the winners, so a page ends once it has had this many.
const ENTRANTS_A_PAGE: usize = 1000;

pub(super) fn save(db: &Connection, change: &TournamentChange, at_ms: u64) -> Result<(), RawError> {
    let id = change.head.id.0;
    db.prepare_cached(
        "INSERT OR REPLACE INTO tournaments (id, ended_at_ms, class, state) VALUES (?, ?, ?, ?)",
    )?
    .execute(params![
        id,
        change.head.is_over().then_some(at_ms),
        change.head.terms.class.map(|class| class.0),
        serde_json::to_string(&change.head)?
    ])?;

    db.prepare_cached("DELETE FROM entrants WHERE tournament = ? AND number >= ?")?
        .execute(params![id, change.entrant_count])?;
    for (number, entrant) in &change.entrants {
        db.prepare_cached(
            "INSERT OR REPLACE INTO entrants (tournament, number, state) VALUES (?, ?, ?)",
        )?
        .execute(params![id, number, serde_json::to_string(entrant)?])?;
    }
    Ok(())
}

pub(super) fn unfinished(db: &Connection) -> Result<Vec<Tournament>, RawError> {
    let mut select =
        db.prepare("SELECT state FROM tournaments WHERE ended_at_ms IS NULL ORDER BY id")?;
    let heads = select.query_map([], |row| row.get::<_, String>(0))?;
    heads.map(|head| read(db, &head?)).collect()
}

pub(super) fn find(db: &Connection, id: RoomId) -> Result<Option<Tournament>, RawError> {
    let _one_moment = db.unchecked_transaction()?;
    let mut select = db.prepare_cached("SELECT state FROM tournaments WHERE id = ?")?;
    let head: Option<String> = select.query_row([id.0], |row| row.get(0)).optional()?;
    head.map(|head| read(db, &head)).transpose()
}

/// A page of the tournaments that are of no class, the latest to be made first.
pub(super) fn list(
    db: &Connection,
    codes: &Codes,
    before: Option<RoomId>,
) -> Result<Tournaments, RawError> {
    let _one_moment = db.unchecked_transaction()?;
    let mut select = db.prepare_cached(
        "SELECT state, ended_at_ms FROM tournaments WHERE class IS NULL AND id < ? ORDER BY id DESC",
    )?;
    let mut rows = select.query([before.map_or(i64::MAX as u64, |id| id.0)])?;

    let mut listed = Vec::new();
    let mut entrants = 0;
    while listed.len() < LISTED
        && entrants < ENTRANTS_A_PAGE
        && let Some(row) = rows.next()?
    {
        let mut listing = read(db, &row.get::<_, String>("state")?)?.listing(codes);
        listing.ended_at_ms = row.get("ended_at_ms")?;
        entrants += listing.entrants;
        listed.push(listing);
    }
    let has_more = rows.next()?.is_some();
    let next = listed.last().filter(|_| has_more).map(|last| last.tournament.clone());
    Ok(Tournaments::builder().tournaments(listed).maybe_next(next).build())
}

fn read(db: &Connection, head: &str) -> Result<Tournament, RawError> {
    let head: TournamentHead = serde_json::from_str(head)?;
    let mut select =
        db.prepare_cached("SELECT state FROM entrants WHERE tournament = ? ORDER BY number")?;
    let mut entrants: Vec<Entrant> = Vec::new();
    for state in select.query_map([head.id.0], |row| row.get::<_, String>(0))? {
        entrants.push(serde_json::from_str(&state?)?);
    }

    // The hub tells only the unfinished tournaments that the host has removed a player.
    if head.is_over() {
        for entrant in &mut entrants {
            if players::is_removed(db, entrant.player.id)? {
                entrant.absence = Some(Absence::Dropped);
            }
        }
    }
    let mut tournament = Tournament::from_store(head, entrants);
    players::update_names(db, tournament.players_mut())?;
    Ok(tournament)
}
