//! Who hears of a game, and how its seats look to them.

use nimatron_protocol::{Level, Message, OriginKind, RematchOffer, Seat, State, Watched, Watchers};

use super::expiry::grace_ms;
use crate::hub::caller::Caller;
use crate::hub::context::Context;
use crate::hub::players::Players;
use crate::hub::subscriptions::Subscriptions;
use crate::model::{ConnectionId, PlayerId, Table};

const NAMED_WATCHERS: usize = 10;

/// Sends one message to the seated players and the spectators. The caller's copy is their answer.
pub(super) fn message(
    context: &mut Context,
    table: &Table,
    message: &Message,
    caller: Option<&Caller>,
) {
    let audience = audience(&context.players, &context.subscriptions, table, caller);
    context.output.broadcast(audience, message, caller.map(|caller| &caller.reply_to));
}

/// The same, for the latest move.
pub(super) fn moved(context: &mut Context, table: &Table, caller: Option<&Caller>) {
    let audience = audience(&context.players, &context.subscriptions, table, caller);
    let reply_to = caller.map(|caller| &caller.reply_to);
    context.output.broadcast_written(audience, |json| table.write_moved(json), reply_to);
}

fn audience(
    players: &Players,
    subscriptions: &Subscriptions,
    table: &Table,
    caller: Option<&Caller>,
) -> impl Iterator<Item = ConnectionId> {
    let seated = table.players().flat_map(|player| players.connections(player.id));
    seated.chain(spectators(subscriptions, table, caller))
}

/// Sends a message to those for whom seats are still kept, except for the caller's connection.
pub(super) fn to_invited(
    context: &mut Context,
    table: &Table,
    message: &Message,
    caller: Option<&Caller>,
) {
    let invited = table.invited().flat_map(|player| context.players.connections(player.id));
    let asked_on = caller.map(Caller::connection);
    context.output.send(invited.filter(|&id| Some(id) != asked_on), message);
}

/// Sends a line of chat. Those who are offered a rematch hear it too, since they were at the table.
pub(super) fn chat(context: &mut Context, table: &Table, said: &Message, caller: &Caller) {
    message(context, table, said, Some(caller));
    if table.setup.origin() == OriginKind::Rematch {
        let invited = table.invited().flat_map(|player| context.players.connections(player.id));
        let not_watching = invited.filter(|&id| !context.subscriptions.contains(id, table.id));
        context.output.send(not_watching, said);
    }
}

/// The message that offers a game's kept seats, if a player has asked for the game.
pub(super) fn offer(context: &Context, table: &Table) -> Option<Message> {
    let maker = table.setup.maker.as_ref()?;
    let Some(previous) = table.setup.previous() else {
        return Some(Message::Challenge(Box::new(table.challenge(seats(context, table), maker))));
    };
    let offer = RematchOffer::builder()
        .game(&table.code)
        .rematch_of(context.codes.code(previous))
        .name(&maker.name)
        .build();
    Some(Message::RematchOffer(offer))
}

/// Sends a state, in which each seated player is told their own seat. One may be left out.
pub(super) fn state(
    context: &mut Context,
    table: &Table,
    state: State,
    caller: Option<&Caller>,
    left_out: Option<PlayerId>,
) {
    let reply_to = caller.map(|caller| &caller.reply_to);
    for player in told_players(&context.players, table, left_out) {
        let own_state = as_seen_from(table.acting_seat_of(player), state.clone());
        context.output.broadcast(context.players.connections(player), &own_state, reply_to);
    }
    let audience = spectators(&context.subscriptions, table, caller);
    context.output.broadcast(audience, &as_seen_from(None, state), reply_to);
}

pub(super) fn has_audience(context: &Context, table: &Table, left_out: Option<PlayerId>) -> bool {
    told_players(&context.players, table, left_out).next().is_some()
        || context.subscriptions.watchers(table.id).next().is_some()
}

fn told_players(
    players: &Players,
    table: &Table,
    left_out: Option<PlayerId>,
) -> impl Iterator<Item = PlayerId> {
    let seated = table.players().map(|player| player.id);
    seated.filter(move |&id| Some(id) != left_out && players.is_connected(id))
}

/// The `state` message for whoever has this seat, or has none.
pub(super) fn as_seen_from(seat: Option<usize>, mut state: State) -> Message {
    state.you = seat;
    // Only the seated players are told who watches, and only if anyone does.
    state.watchers = state.watchers.filter(|watchers| seat.is_some() && watchers.count > 0);
    Message::State(Box::new(state))
}

/// Tells the seated players who watches.
pub(super) fn watched(context: &mut Context, table: &Table) {
    let watched = Watched::builder().game(&table.code).watchers(watchers(context, table)).build();
    let seated = table.players().flat_map(|player| context.players.connections(player.id));
    let audience = seated.filter(|&id| context.subscriptions.is_told_of_watchers(id));
    context.output.send(audience, &Message::Watched(watched));
}

pub(super) fn watchers(context: &Context, table: &Table) -> Watchers {
    let ids = context.subscriptions.players(table.id);
    let count = ids.len();
    let named = ids.take(NAMED_WATCHERS).filter_map(|id| context.players.get(id));
    Watchers::builder()
        .count(count)
        .names(named.map(|player| player.name.clone()).collect())
        .build()
}

/// The seats, each with whether its player is here.
pub(super) fn seats(context: &Context, table: &Table) -> Vec<Seat> {
    (0..table.seats.len()).map(|index| seat(context, table, index)).collect()
}

fn seat(context: &Context, table: &Table, index: usize) -> Seat {
    let state = &table.seats[index];
    let mut seat = state.occupant.seat();
    seat.out = state.out;
    seat.forfeit = state.forfeit;
    seat.hints = (state.hints > 0).then_some(state.hints);
    seat.imperfect = table.setup.unsolved && seat.level == Some(Level::Hard);

    let Some(player) = table.player_for(index) else { return seat };
    seat.connected = context.players.is_connected(player.id);
    let is_awaited = table.result.is_none() && state.out.is_none();
    if is_awaited && let Some(since_ms) = context.players.away_since_ms(player.id) {
        seat.away_ms = Some(context.now.mono_ms - since_ms);
        let first_move_ms = table.setup.rated.as_ref().and_then(|leg| leg.first_move_ms);
        let waits_ms = [
            grace_ms(&context.config.limits, table),
            first_move_ms.filter(|_| state.score.moves == 0),
        ];
        seat.grace_ms = waits_ms.into_iter().flatten().min();
    }
    seat
}

/// The game's watchers. A caller who neither sits nor watches is added, to get their answer.
fn spectators(
    subscriptions: &Subscriptions,
    table: &Table,
    caller: Option<&Caller>,
) -> impl Iterator<Item = ConnectionId> {
    let outsider = caller
        .filter(|caller| table.seat_of(caller.player.id).is_none())
        .map(Caller::connection)
        .filter(|&connection| !subscriptions.contains(connection, table.id));
    subscriptions.watchers(table.id).chain(outsider)
}
