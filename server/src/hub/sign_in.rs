//! From `hello` to `welcome`.

use std::collections::HashSet;
use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use nimatron_protocol::{ErrorCode, Hello, InviteAddress, Message, Prove, Refusal, Welcome};
use rand::rngs::StdRng;

use super::caller::ReplyTo;
use super::connections::{Connection, Connections};
use super::context::Context;
use super::event::{Event, Handled};
use super::jobs::{Pending, PendingSignIn, WayIn};
use super::players::Role;
use super::rooms::Rooms;
use super::timers::Timer;
use crate::config::{Config, ms};
use crate::model::{
    Claim, Closing, ConnectionId, KeyCheck, Limiter, LinkCode, Owner, Player, PlayerId, SecretHash,
    Signal, SigningKey, StoreJob, Token, check_name, no_hello_within, token_of_removed,
};

/// Room for the suffix of a name that was taken, as in `ann-2`.
const SUFFIX_CHARS: usize = 12;

pub(super) struct SignIn {
    /// For tokens alone, so that nothing a player sees comes from the same generator.
    rng: StdRng,
    signing_key: SigningKey,
    /// What invites have in place of the server's key, if it has one.
    pass: Option<String>,
    wrong_keys: Limiter<IpAddr>,
    /// Each try counts as wrong until the store has said otherwise.
    wrong_links: Limiter<IpAddr>,
    /// Whom the host has removed since the start. The store may have found them just before.
    removed: HashSet<PlayerId>,
}

impl SignIn {
    pub fn new(config: &Config, signing_key: SigningKey, rng: StdRng) -> Self {
        let limits = &config.limits;
        Self {
            rng,
            pass: config.key.as_ref().map(|key| signing_key.pass_for(key)),
            signing_key,
            wrong_links: Limiter::per_minute(limits.link_guesses),
            wrong_keys: Limiter::per_minute(limits.key_guesses()),
            removed: HashSet::new(),
        }
    }

    pub fn player_removed(&mut self, player: PlayerId) {
        self.removed.insert(player);
    }

    pub fn prove(
        &self,
        context: &mut Context,
        reply_to: &ReplyTo,
        connection: &Connection,
        asked: &Prove,
    ) -> Handled {
        let proof = self.signing_key.prove(asked, connection.exact_address);
        context.output.charge_for_signing();
        context.output.answer(reply_to, &Message::Proof(proof));
        Ok(Vec::new())
    }

    /// Has the store find the player or make one, after which comes [`SignIn::welcome`].
    pub fn hello(
        &mut self,
        context: &mut Context,
        reply_to: &ReplyTo,
        connection: &mut Connection,
        hello: Hello,
    ) -> Handled {
        if hello.heartbeat {
            context.output.signal(reply_to.connection, Signal::ExpectHeartbeats);
        }
        let is_errand = hello.errand;
        if hello.watchers {
            context.subscriptions.tell_of_watchers(reply_to.connection);
        }
        if hello.placings {
            context.subscriptions.tell_of_placings(reply_to.connection);
        }
        let address = connection.address;
        self.check_key(context, address, hello.key.as_deref())?;

        let token = match &hello.token {
            Some(given) if hello.link.is_none() => Token(given.clone()),
            _ => Token::generate(&mut self.rng),
        };
        let hash = token.hash();
        let (claim, way) = self.claim(context, address, hello, hash)?;
        connection.token = Some(hash);

        let job = StoreJob::SignIn { claim, at_ms: context.now.unix_ms };
        let pending = PendingSignIn { is_errand, reply_to: reply_to.clone(), token, way };
        context.start_store_job(Owner { address, player: None }, job, Pending::SignIn(pending));
        Ok(Vec::new())
    }

    /// Who a `hello` says that it is. `token` is its own, or else the one that it is to be given.
    fn claim(
        &mut self,
        context: &Context,
        address: IpAddr,
        hello: Hello,
        token: SecretHash,
    ) -> Result<(Claim, WayIn), Refusal> {
        if let Some(typed) = hello.link {
            if !self.wrong_links.allows(address, context.now.mono_ms) {
                let why = "Too many wrong link codes; wait a minute, then try again.";
                return Err(Refusal::new(ErrorCode::LimitReached, why));
            }
            return Ok((Claim::Linked { code: LinkCode::read(&typed).hash(), token }, WayIn::Link));
        }

        let most_chars = context.config.limits.name_chars;
        if hello.token.is_some() {
            // A returning player may repeat the name that they were given, suffix and all.
            let checked = hello.name.map(|name| check_name(&name, most_chars + SUFFIX_CHARS));
            let bad_name = checked.and_then(Result::err);
            return Ok((Claim::Returning { token }, WayIn::Token { bad_name }));
        }

        let asked = hello.name.map(|name| check_name(&name, most_chars)).transpose()?;
        let name = asked.as_deref().unwrap_or(if hello.bot { "bot" } else { "guest" }).into();
        Ok((Claim::New { token, name, bot: hello.bot }, WayIn::New { asked }))
    }

    /// Ends a `hello` with the player whom the store found, if it found one.
    pub fn welcome(
        &mut self,
        context: &mut Context,
        rooms: &mut Rooms,
        connection: &mut Connection,
        pending: PendingSignIn,
        found: Option<Player>,
    ) -> Handled {
        let mut player = found.ok_or_else(|| unknown(&pending.way))?;
        if self.removed.contains(&player.id) {
            return Err(token_of_removed());
        }
        let mut taken = None;
        match pending.way {
            WayIn::New { asked } => taken = asked.filter(|asked| *asked != player.name),
            WayIn::Token { bad_name: Some(refusal) } => return Err(refusal),
            WayIn::Token { bad_name: None } => {}
            WayIn::Link => self.wrong_links.uncount(&connection.address),
        }
        context.players.update_names([&mut player].into_iter());

        let id = pending.reply_to.connection;
        let was_away = !context.players.can_play(player.id);
        if pending.is_errand {
            context.players.note_errand(id);
        }
        context.players.connect(&player, id, connection.address, context.now.mono_ms);
        context.timers.cancel(Timer::Hello(id));
        tracing::debug!(conn = id.number, name = player.name, "hello");

        let mut welcome =
            welcome_message(context, rooms, &player, pending.token, connection.address);
        welcome.server = Some(self.signing_key.server_id());
        welcome.pass.clone_from(&self.pass);
        welcome.taken = taken;
        context.output.answer(&pending.reply_to, &Message::Welcome(welcome));
        for identity in Vec::from_iter(context.players.memberships().identities(player.id)) {
            send_rooms(context, rooms, identity, id);
        }
        if was_away {
            rooms.presence_changed(context, player.id);
        }
        connection.player = Some(Arc::new(player));
        Ok(vec![Event::LobbyChanged])
    }

    /// If the server has a key, checks that a `hello` has it or its pass. Spaces around do not count.
    fn check_key(
        &mut self,
        context: &Context,
        address: IpAddr,
        given: Option<&str>,
    ) -> Result<(), Refusal> {
        let Some((key, pass)) = context.config.key.as_ref().zip(self.pass.as_ref()) else {
            return Ok(());
        };
        let given = given.map(str::trim);
        match self.wrong_keys.judge(address, given, &[key.trim(), pass], context.now.mono_ms) {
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

/// Gives a new connection what is left of its time to say `hello`.
pub(super) fn expect_hello(context: &mut Context, connection: ConnectionId, age: Duration) {
    let due_ms = context.now.mono_ms + ms(context.config.limits.hello.saturating_sub(age));
    context.timers.set(Timer::Hello(connection), due_ms);
}

pub(super) fn hello_overdue(context: &mut Context, connection: ConnectionId) -> Vec<Event> {
    let refusal = no_hello_within(context.config.limits.hello);
    context.output.send([connection], &Message::Error(refusal));
    vec![Event::ConnectionClosed(connection, Closing::Refused(ErrorCode::LimitReached))]
}

/// The refusal of a `hello` for which the store has no player.
fn unknown(way: &WayIn) -> Refusal {
    let why = match way {
        WayIn::Link => "That link code is wrong, used or too old. Check it, or get a new one.",
        _ => "This server does not know your player any more. Use a link code, or start afresh.",
    };
    Refusal::new(ErrorCode::BadToken, why)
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
    let audience = connections.matching(is_local_player);
    let message = Message::Address(InviteAddress::builder().maybe_address(address).build());
    context.output.send(audience, &message);
}

fn welcome_message(
    context: &Context,
    rooms: &Rooms,
    player: &Player,
    token: Token,
    address: IpAddr,
) -> Welcome {
    let config = &context.config;
    let identities = || context.players.memberships().identities(player.id);
    let games = identities().flat_map(|id| context.players.games_as(id, Role::Seated));
    let entered = identities().flat_map(|id| rooms.tournaments.entered_by(id));
    let tournaments = entered.map(|room| room.tournament().id);

    // A player on the server's own machine knows it only as `localhost`, which is no use to a friend.
    let lan_address = config.lan_address.as_ref().filter(|_| address.is_loopback());

    let mut disabled = Vec::new();
    if !config.chat {
        disabled.push("chat".into());
    }
    if !config.hints {
        disabled.push("hints".into());
    }

    Welcome::builder()
        .name(&player.name)
        .token(token.0)
        .games(games.map(|id| context.codes.code(id)).collect())
        .tournaments(tournaments.map(|id| context.codes.code(id)).collect())
        .classes(rooms.classes.listings(context, player.id))
        .maybe_address(config.public_url.as_ref().or(lan_address))
        .disabled(disabled)
        .build()
}

/// Shows a player's games, offers and tournaments on a connection that is new to them.
pub(super) fn send_rooms(
    context: &mut Context,
    rooms: &mut Rooms,
    player: PlayerId,
    connection: ConnectionId,
) {
    for id in context.players.games_as(player, Role::Seated) {
        if let Some(game) = rooms.games.get(id) {
            let state = game.state_for(context, player);
            context.output.send([connection], &state);
        }
    }
    rooms.tournaments.show_entered(context, player, connection);
    for id in context.players.games_as(player, Role::Invited) {
        if let Some(offer) = rooms.games.get(id).and_then(|game| game.offer(context)) {
            context.output.send([connection], &offer);
        }
    }
}
