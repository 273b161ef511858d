//! Finished games in the store: filing them, listing them, and sweeping them out.

use std::collections::HashSet;

use nimatron_protocol::{Clock, Ending, Listing, Outcome, PastGame};
use rusqlite::{Connection, params};
use serde::{Deserialize, Serialize};

use super::Fault;
use crate::codes::{Codes, GameId};
use crate::identity::PlayerId;
use crate::table::{Occupant, Table};

/// How many games and guests one commit sweeps out, so that no move waits long behind it.
const SWEPT_AT_ONCE: usize = 200;

/// Enough of a game to list it without replaying it. This is a stored format.
#[serde_with::skip_serializing_none]
#[derive(Serialize, Deserialize)]
struct Summary {
    title: String,
    variant: String,
    ending: Ending,
    seats: Vec<Occupant>,
    clock: Option<Clock>,
    ply: u64,
    result: Outcome,
}

impl Summary {
    fn players(&self) -> impl Iterator<Item = PlayerId> {
        self.seats.iter().filter_map(Occupant::player).map(|player| player.id)
    }
}

/// What has expired. Times are Unix times.
pub(crate) struct Sweep {
    pub now_ms: u64,
    pub guests_before_ms: u64,
    pub games_before_ms: Option<u64>,
    /// Players who are connected or in a game, however long ago they said hello.
    pub present: HashSet<PlayerId>,
}

pub(super) fn file(db: &Connection, table: &Table, at_ms: u64) -> Result<(), Fault> {
    let summary = Summary {
        title: table.title.clone(),
        variant: table.setup.position.board.variant().into(),
        ending: table.setup.position.ending,
        seats: table.places.iter().map(|place| place.occupant.clone()).collect(),
        clock: table.setup.clock,
        ply: table.ply,
        result: table.result.clone().expect("only a finished game is filed"),
    };
    db.prepare_cached("UPDATE games SET ended_at_ms = ?, summary = ? WHERE id = ?")?
        .execute(params![at_ms, serde_json::to_string(&summary)?, table.id.0])?;
    let never_played = summary.ply == 0 && summary.result.winners.is_empty();
    for player in summary.players().filter(|_| !never_played) {
        db.prepare_cached("INSERT INTO histories (player, game) VALUES (?, ?)")?
            .execute([player.0, table.id.0])?;
        db.prepare_cached(
            "UPDATE players SET idle_since_ms = NULL WHERE id = ? AND idle_since_ms IS NOT NULL",
        )?
        .execute([player.0])?;
    }
    Ok(())
}

pub(super) fn list(
    db: &Connection,
    codes: &Codes,
    player: PlayerId,
    before: Option<GameId>,
    most: usize,
) -> Result<Vec<PastGame>, Fault> {
    let mut select = db.prepare_cached(
        "SELECT id, ended_at_ms, summary FROM histories JOIN games ON id = game
         WHERE player = ? AND game < ? ORDER BY game DESC LIMIT ?",
    )?;
    let before = before.and_then(|id| i64::try_from(id.0).ok()).unwrap_or(i64::MAX);
    let mut rows = select.query(params![player.0, before, most])?;
    let mut games = Vec::new();
    while let Some(row) = rows.next()? {
        let summary: Summary = serde_json::from_str(&row.get::<_, String>(2)?)?;
        let is_theirs = |seat: &Occupant| seat.player().is_some_and(|seated| seated.id == player);
        let seat = summary.seats.iter().position(is_theirs);
        let listing = Listing::builder()
            .game(codes.code(GameId(row.get(0)?)))
            .title(summary.title)
            .variant(summary.variant)
            .ending(summary.ending)
            .seats(summary.seats.iter().map(Occupant::seat).collect())
            .maybe_clock(summary.clock);
        let game = PastGame::builder()
            .listing(listing.build())
            .seat(seat.ok_or_else(|| Fault::Damaged("a history lists someone else's game".into()))?)
            .ply(summary.ply)
            .result(summary.result);
        games.push(game.ended_at_ms(row.get(1)?).build());
    }
    Ok(games)
}

/// Deletes a slice of what has expired, and says whether there may be more.
pub(super) fn sweep(db: &Connection, sweep: &Sweep) -> Result<bool, Fault> {
    let games: Vec<(u64, String)> = db
        .prepare_cached("SELECT id, summary FROM games WHERE ended_at_ms < ? LIMIT ?")?
        .query_map(params![sweep.games_before_ms, SWEPT_AT_ONCE], |row| {
            Ok((row.get(0)?, row.get(1)?))
        })?
        .collect::<Result<_, _>>()?;
    for (id, summary) in &games {
        db.prepare_cached("DELETE FROM games WHERE id = ?")?.execute([id])?;
        db.prepare_cached("DELETE FROM runs WHERE game = ?")?.execute([id])?;
        for player in serde_json::from_str::<Summary>(summary)?.players() {
            db.prepare_cached("DELETE FROM histories WHERE player = ? AND game = ?")?
                .execute([player.0, *id])?;
            // With no game or rating to their name, they are a guest again.
            db.prepare_cached(
                "UPDATE players SET idle_since_ms = ?2
                 WHERE id = ?1 AND NOT EXISTS (SELECT 1 FROM histories WHERE player = ?1)
                     AND NOT EXISTS (SELECT 1 FROM ratings WHERE player = ?1)",
            )?
            .execute([player.0, sweep.now_ms])?;
        }
    }
    db.prepare_cached("DELETE FROM tournaments WHERE ended_at_ms < ?")?
        .execute([sweep.games_before_ms])?;
    let guests: Vec<PlayerId> = db
        .prepare_cached("SELECT id FROM players WHERE idle_since_ms < ? LIMIT ?")?
        .query_map(params![sweep.guests_before_ms, SWEPT_AT_ONCE], |row| row.get(0).map(PlayerId))?
        .collect::<Result<_, _>>()?;
    for &guest in &guests {
        if sweep.present.contains(&guest) {
            super::players::seen(db, guest, sweep.now_ms)?;
        } else {
            db.prepare_cached("DELETE FROM players WHERE id = ?")?.execute([guest.0])?;
        }
    }
    Ok(games.len().max(guests.len()) == SWEPT_AT_ONCE)
}
