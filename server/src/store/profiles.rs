//! Gathers a player's profile.

use nimatron_protocol::{HeadToHead, Profile};
use rusqlite::{Connection, OptionalExtension};

use super::error::RawError;
use super::{history, matches, players, ratings};
use crate::model::{Codes, NamedPlayer, PlayerId};

const RECENT_GAMES: usize = 10;

/// The profile of the player with this name, as the `caller` is to see it.
pub(super) fn find(
    db: &Connection,
    codes: &Codes,
    name: &str,
    caller: PlayerId,
) -> Result<Option<Profile>, RawError> {
    let _one_moment = db.unchecked_transaction()?;
    let Some(NamedPlayer { player, takes_challenges }) = players::named(db, name)? else {
        return Ok(None);
    };
    let against_you = HeadToHead::builder()
        .won(wins(db, player.id, caller)?)
        .lost(wins(db, caller, player.id)?)
        .build();

    let profile = Profile::builder()
        .name(&player.name)
        .kind(player.kind())
        .challenges(takes_challenges)
        .maybe_rating(ratings::of_player(db, player.id)?)
        .matches(matches::of_player(db, codes, player.id)?)
        .maybe_against_you((player.id != caller).then_some(against_you))
        .games(history::of_player(db, codes, player.id, None, RECENT_GAMES)?)
        .build();
    Ok(Some(profile))
}

fn wins(db: &Connection, winner: PlayerId, loser: PlayerId) -> Result<u64, RawError> {
    let mut select = db.prepare_cached("SELECT games FROM wins WHERE winner = ? AND loser = ?")?;
    Ok(select.query_row([winner.0, loser.0], |row| row.get(0)).optional()?.unwrap_or(0))
}
