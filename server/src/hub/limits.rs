//! The host's limits that apply to more than one kind of request.

use std::net::IpAddr;

use nimatron_protocol::{Clock, ErrorCode, Message, Refusal};

use super::connections::Connections;
use super::context::Context;
use super::event::{Event, Handled};
use crate::config::ms;
use crate::model::{Closing, ConnectionId, Owner, PlayerId, too_many_connections};

const HOUR_MS: u64 = 60 * 60 * 1000;

/// Closes a new connection if its address has too many. Each node counts only its own, so it takes
/// the hub to see that.
pub(super) fn refuse_if_crowded(
    context: &mut Context,
    connections: &Connections,
    id: ConnectionId,
    address: IpAddr,
) -> Vec<Event> {
    let limits = &context.config.limits;
    let most = limits.connections_per_address;
    let applies = context.config.node.is_some() && limits.has_address_limits();
    if !applies || connections.count_from(address) <= most {
        return Vec::new();
    }
    context.output.send([id], &Message::Error(too_many_connections(most)));
    vec![Event::ConnectionClosed(id, Closing::Refused(ErrorCode::LimitReached))]
}

/// Checks that a player may have one more game or seek.
pub(super) fn check_game_count(context: &Context, player: PlayerId) -> Result<(), Refusal> {
    let most = context.config.limits.games_per_player;
    if context.players.games_and_seeks(player) < most {
        return Ok(());
    }
    let why = format!(
        "You have as many unfinished games as are allowed ({most}, or fewer large \
         ones); finish or resign one first."
    );
    Err(Refusal::new(ErrorCode::LimitReached, why))
}

/// Finds the memory for more games, if need be by having a heavier player's dropped.
pub(super) fn find_memory(context: &Context, owner: Owner, bytes: usize) -> Handled {
    let Some(dropped) = context.memory.rooms_to_drop(owner, bytes) else {
        let why = "The server is full of games. Finish any that you have, or tell the host.";
        return Err(Refusal::new(ErrorCode::LimitReached, why));
    };
    Ok(dropped.into_iter().map(Event::DropRoom).collect())
}

/// Checks that a time control, if there is one, is within the limit.
pub(super) fn check_clock(context: &Context, clock: Option<Clock>) -> Result<(), Refusal> {
    let most = ms(context.config.limits.clock);
    let fits = |clock: Clock| (1..=most).contains(&clock.initial_ms) && clock.increment_ms <= most;
    if clock.is_none_or(fits) {
        return Ok(());
    }
    let why = format!(
        "A clock must start with some time on it, and with no more than {} hours. Nor can it gain \
         more than that with a move.",
        most / HOUR_MS
    );
    Err(Refusal::new(ErrorCode::BadMessage, why))
}
