//! The host's commands. They need the admin key, and no `hello`.

use std::collections::BTreeSet;
use std::net::IpAddr;

use nimatron_protocol::{
    AdminCommand, CauseKind, ErrorCode, Message, PlayerInfo, Players, Refusal,
};

use super::accounts::Accounts;
use super::caller::ReplyTo;
use super::connections::Connections;
use super::context::Context;
use super::event::{Event, Handled};
use super::jobs::Pending;
use super::rooms::Rooms;
use crate::model::{
    Closing, ConnectionId, Owner, Player, REMOVED, StoreJob, is_same_secret, no_such_game,
};

const PLAYERS_A_PAGE: usize = 100;
const ADDRESSES_A_PLAYER: usize = 10;

pub(super) struct Admin {
    key: String,
}

impl Admin {
    pub fn new(key: String) -> Self {
        Self { key }
    }

    pub fn command(
        &self,
        context: &mut Context,
        connections: &Connections,
        accounts: &mut Accounts,
        rooms: &mut Rooms,
        reply_to: &ReplyTo,
        request: nimatron_protocol::Admin,
    ) -> Handled {
        if !is_same_secret(&request.key, &self.key) {
            return Err(Refusal::new(ErrorCode::BadKey, "That is not this server's admin key."));
        }
        match request.command {
            AdminCommand::Players { from } => {
                let page = players_from(context, connections, from);
                context.output.answer(reply_to, &Message::Players(page));
                Ok(Vec::new())
            }
            AdminCommand::Remove { name } => {
                let job = StoreJob::RemovePlayer { name: name.clone() };
                let pending = Pending::Removal { reply_to: reply_to.clone(), name };
                context.start_store_job(Owner::SERVER, job, pending);
                Ok(Vec::new())
            }
            AdminCommand::Abort { game } => abort(context, rooms, reply_to, &game),
            AdminCommand::Link { name } => {
                tracing::info!(name, "the host asked for a link code");
                accounts.link_by_name(context, reply_to, name);
                Ok(Vec::new())
            }
            _ => Err(Refusal::new(ErrorCode::BadMessage, "There is no such command.")),
        }
    }
}

/// Ends the command to remove a player, whose token the store now refuses.
pub(super) fn player_removed(
    context: &mut Context,
    reply_to: &ReplyTo,
    player: &Player,
) -> Vec<Event> {
    tracing::info!(name = player.name, "the host removed a player");
    context.output.answer(reply_to, &Message::Done);

    let connections: Vec<ConnectionId> = context.players.connections(player.id).collect();
    let notice = Refusal::new(ErrorCode::Removed, REMOVED);
    context.output.send(connections.iter().copied(), &Message::Error(notice));

    let close = |id| Event::ConnectionClosed(id, Closing::Refused(ErrorCode::Removed));
    let mut events: Vec<Event> = connections.into_iter().map(close).collect();
    events.push(Event::PlayerRemoved(player.id));
    events
}

fn abort(context: &mut Context, rooms: &mut Rooms, reply_to: &ReplyTo, code: &str) -> Handled {
    let id = context.room_id(code).ok_or_else(|| no_such_game(code))?;
    let Some(room) = rooms.get(id) else {
        return Err(Refusal::new(ErrorCode::GameOver, "That game is already over."));
    };
    let events = room.abort(context, CauseKind::Host);
    tracing::info!(game = context.codes.code(id), "the host aborted a game");
    context.output.answer(reply_to, &Message::Done);
    Ok(events)
}

/// A page of the players in memory, from this number on.
fn players_from(context: &Context, connections: &Connections, from: u64) -> Players {
    let mut players: Vec<&Player> =
        context.players.all().filter(|player| player.id.0 >= from).collect();
    players.sort_unstable_by_key(|player| player.id);

    let page = players.iter().take(PLAYERS_A_PAGE);
    Players::builder()
        .players(page.map(|player| describe(context, connections, player)).collect())
        .maybe_next(players.get(PLAYERS_A_PAGE).map(|player| player.id.0))
        .build()
}

fn describe(context: &Context, connections: &Connections, player: &Player) -> PlayerInfo {
    let own = context.players.connections(player.id).filter_map(|id| connections.get(id));
    let addresses: BTreeSet<IpAddr> = own.map(|connection| connection.address).collect();
    let games = context.players.own_games(player.id);
    PlayerInfo::builder()
        .name(&player.name)
        .kind(player.kind())
        .addresses(addresses.iter().take(ADDRESSES_A_PLAYER).map(address_text).collect())
        .games(games.map(|id| context.codes.code(id)).collect())
        .build()
}

/// An IPv6 client is known by its /64, which is the address with the rest left as zeros.
fn address_text(address: &IpAddr) -> String {
    match address {
        IpAddr::V6(v6) if v6.to_bits().trailing_zeros() >= 64 => format!("{v6}/64"),
        _ => address.to_string(),
    }
}
