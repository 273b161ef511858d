//! Gathers a player's profile.

use nimatron_protocol::{HeadToHead, Profile};

use super::connection::Connection;
use super::error::RawError;
use super::value::params;
use super::{history, matches, players, ratings};
use crate::model::{Codes, NamedPlayer, PlayerId};

const RECENT_GAMES: usize = 10;

/// The profile of the player with this name, as the `caller` is to see it.
pub(super) async fn find(
    db: &Connection,
    codes: &Codes,
    name: &str,
    caller: PlayerId,
) -> Result<Option<Profile>, RawError> {
    let Some(found) = players::named(db, name).await? else { return Ok(None) };
    let NamedPlayer { player, takes_challenges } = found.into();
    let against_you = HeadToHead::builder()
        .won(wins(db, player.id, caller).await?)
        .lost(wins(db, caller, player.id).await?)
        .build();

    let profile = Profile::builder()
        .name(&player.name)
        .kind(player.kind())
        .challenges(takes_challenges)
        .maybe_rating(ratings::of_player(db, player.id).await?)
        .matches(matches::of_player(db, codes, player.id).await?)
        .maybe_against_you((player.id != caller).then_some(against_you))
        .games(history::of_player(db, codes, player.id, None, RECENT_GAMES).await?)
        .build();
    Ok(Some(profile))
}

async fn wins(db: &Connection, winner: PlayerId, loser: PlayerId) -> Result<u64, RawError> {
    let sql = "SELECT games FROM wins WHERE winner = ?1 AND loser = ?2";
    Ok(db.query(sql, params![winner, loser]).value().await?.unwrap_or(0))
}
