//! From `hello` to `welcome`.

use std::collections::HashSet;
use std::net::IpAddr;
use std::sync::Arc;

use nimatron_protocol::{ErrorCode, Hello, InviteAddress, Message, Refusal, Welcome};
use rand::rngs::StdRng;

use super::caller::ReplyTo;
use super::connections::{Connection, Connections};
use super::context::Context;
use super::event::{Event, Handled};
use super::jobs::{Pending, PendingSignIn};
use super::players::Role;
use super::rooms::Rooms;
use super::timers::Timer;
use crate::config::{Limits, ms};
use crate::model::{
    Claim, Closing, ConnectionId, KeyCheck, Limiter, Owner, Player, PlayerId, Signal, StoreJob,
    Token, check_name, no_hello_within,
};

/// Room for the suffix of a name that was taken, as in `ann-2`.
const SUFFIX_CHARS: usize = 12;

pub(super) struct SignIn {
    /// For tokens alone, so that nothing a player sees comes from the same generator.
    rng: StdRng,
    wrong_keys: Limiter<IpAddr>,
    /// Whom the host has removed since the start. The store may have found them just before.
    removed: HashSet<PlayerId>,
}

impl SignIn {
    pub fn new(limits: &Limits, rng: StdRng) -> Self {
        Self {
            rng,
            wrong_keys: Limiter::per_minute(limits.address_guesses()),
            removed: HashSet::new(),
        }
    }

    pub fn player_removed(&mut self, player: PlayerId) {
        self.removed.insert(player);
    }

    /// The player whom the store has found, unless the host has removed them since.
    pub fn unless_removed(&self, found: Option<Player>) -> Option<Player> {
        found.filter(|player| !self.removed.contains(&player.id))
    }

    /// Has the store find the player or make one, after which comes [`welcome`].
    pub fn hello(
        &mut self,
        context: &mut Context,
        reply_to: &ReplyTo,
        address: IpAddr,
        hello: Hello,
    ) -> Handled {
        if hello.heartbeat {
            context.output.signal(reply_to.connection, Signal::ExpectHeartbeats);
        }
        if hello.watchers {
            context.subscriptions.tell_of_watchers(reply_to.connection);
        }
        self.check_key(context, address, hello.key.as_deref())?;

        let most_chars = context.config.limits.name_chars;
        let reply_to = reply_to.clone();
        let claim;
        let pending;
        if let Some(token) = hello.token.map(Token) {
            // A returning player may repeat the name that they were given, suffix and all.
            let checked = hello.name.map(|name| check_name(&name, most_chars + SUFFIX_CHARS));
            claim = Claim::Returning { token: token.hash() };
            pending = PendingSignIn { reply_to, token, bad_name: checked.and_then(Result::err) };
        } else {
            let name = match hello.name {
                Some(name) => check_name(&name, most_chars)?,
                None if hello.bot => "bot".into(),
                None => "guest".into(),
            };
            let token = Token::generate(&mut self.rng);
            claim = Claim::New { token: token.hash(), name, bot: hello.bot };
            pending = PendingSignIn { reply_to, token, bad_name: None };
        }

        let job = StoreJob::SignIn { claim, at_ms: context.now.unix_ms };
        context.start_store_job(Owner { address, player: None }, job, Pending::SignIn(pending));
        Ok(Vec::new())
    }

    /// Checks a `hello`'s key against the server's, if it has one.
    fn check_key(
        &mut self,
        context: &Context,
        address: IpAddr,
        given: Option<&str>,
    ) -> Result<(), Refusal> {
        let Some(key) = &context.config.key else { return Ok(()) };
        match self.wrong_keys.judge(address, given, key, context.now.mono_ms) {
            KeyCheck::Right => Ok(()),
            KeyCheck::Wrong if given.is_some() => {
                Err(Refusal::new(ErrorCode::BadKey, "That is not this server's key."))
            }
            KeyCheck::Wrong => Err(Refusal::new(
                ErrorCode::BadKey,
                "This server needs a key; ask its host for it.",
            )),
            KeyCheck::TooMany => {
                let why = "Too many wrong keys; wait a minute, then try again.";
                Err(Refusal::new(ErrorCode::LimitReached, why))
            }
        }
    }
}

/// Gives a new connection its time to say `hello`.
pub(super) fn expect_hello(context: &mut Context, connection: ConnectionId, accepted_at_ms: u64) {
    let due_ms = accepted_at_ms + ms(context.config.limits.hello);
    context.timers.set(Timer::Hello(connection), due_ms);
}

pub(super) fn hello_overdue(context: &mut Context, connection: ConnectionId) -> Vec<Event> {
    let refusal = no_hello_within(context.config.limits.hello);
    context.output.send([connection], &Message::Error(refusal));
    vec![Event::ConnectionClosed(connection, Closing::Refused(ErrorCode::LimitReached))]
}

/// Ends a `hello` with the player whom the store found, if it found one.
pub(super) fn welcome(
    context: &mut Context,
    rooms: &mut Rooms,
    connection: &mut Connection,
    pending: PendingSignIn,
    found: Option<Player>,
) -> Handled {
    let Some(player) = found.map(Arc::new) else {
        let why = "This server knows no such token; say hello without one to start afresh.";
        return Err(Refusal::new(ErrorCode::BadToken, why));
    };
    if let Some(refusal) = pending.bad_name {
        return Err(refusal);
    }

    let id = pending.reply_to.connection;
    let was_away = !context.players.is_connected(player.id);
    connection.player = Some(player.clone());
    context.players.connect(&player, id, connection.address, context.now.mono_ms);
    context.timers.cancel(Timer::Hello(id));
    tracing::debug!(conn = id.0, name = player.name, "hello");

    let welcome = welcome_message(context, rooms, &player, pending.token, connection.address);
    context.output.answer(&pending.reply_to, &welcome);
    send_states(context, rooms, player.id, id);
    if was_away {
        rooms.games.presence_changed(context, player.id);
    }
    for room in rooms.tournaments.entered_by(player.id) {
        let standings = room.standings(context);
        context.output.send([id], &standings);
    }
    Ok(vec![Event::LobbyChanged])
}

/// Tells the players on the server's own machine of its new address, unless the host has named one.
pub(super) fn change_lan_address(
    context: &mut Context,
    connections: &Connections,
    address: Option<String>,
) {
    let old = std::mem::replace(&mut context.config.lan_address, address.clone());
    if old == address || context.config.public_url.is_some() {
        return;
    }
    let is_local_player = |one: &Connection| one.address.is_loopback() && one.player.is_some();
    let audience = connections
        .ids()
        .into_iter()
        .filter(|&id| connections.get(id).is_some_and(is_local_player));
    let message = Message::Address(InviteAddress::builder().maybe_address(address).build());
    context.output.send(audience, &message);
}

fn welcome_message(
    context: &Context,
    rooms: &Rooms,
    player: &Player,
    token: Token,
    address: IpAddr,
) -> Message {
    let config = &context.config;
    let games = context.players.games_as(player.id, Role::Seated);
    let tournaments = rooms.tournaments.entered_by(player.id).map(|room| room.tournament().id);

    // A player on the server's own machine knows it only as `localhost`, which is no use to a friend.
    let lan_address = config.lan_address.as_ref().filter(|_| address.is_loopback());

    let mut disabled = Vec::new();
    if !config.chat {
        disabled.push("chat".into());
    }
    if !config.hints {
        disabled.push("hints".into());
    }

    let welcome = Welcome::builder()
        .name(&player.name)
        .token(token.0)
        .games(games.map(|id| context.codes.code(id)).collect())
        .tournaments(tournaments.map(|id| context.codes.code(id)).collect())
        .maybe_address(config.public_url.as_ref().or(lan_address))
        .disabled(disabled)
        .build();
    Message::Welcome(welcome)
}

/// Shows a player's games on a new connection of theirs.
fn send_states(context: &mut Context, rooms: &Rooms, player: PlayerId, connection: ConnectionId) {
    for id in context.players.games_as(player, Role::Seated) {
        if let Some(game) = rooms.games.get(id) {
            let state = game.state_for(context, player);
            context.output.send([connection], &state);
        }
    }
}
