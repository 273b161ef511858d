//! What players can do about their own names and devices.

use std::collections::BTreeSet;
use std::sync::Arc;

use nimatron_protocol::{Account, ErrorCode, Message, Name, Refusal};
use rand::rngs::StdRng;

use super::caller::{Caller, ReplyTo};
use super::connections::{Connection, Connections};
use super::context::Context;
use super::event::{Event, Handled};
use super::jobs::{NextStep, Pending};
use crate::config::{Limits, ms};
use crate::model::{
    Closing, ConnectionId, Limiter, LinkCode, NewLink, Owner, Player, PlayerId, SecretHash,
    StoreJob, check_name, signed_out,
};

pub(super) struct Accounts {
    /// For link codes alone, so that nothing else that a player sees comes from the same generator.
    rng: StdRng,
    renames: Limiter<PlayerId>,
}

impl Accounts {
    pub fn new(limits: &Limits, rng: StdRng) -> Self {
        Self { rng, renames: Limiter::per_minute(limits.renames) }
    }

    pub fn link(&mut self, context: &mut Context, caller: &Caller) -> Handled {
        let job = StoreJob::Link { device: caller.device(), link: self.new_link(context) };
        context.defer_to_store(caller, job, NextStep::Answer)
    }

    /// Makes a link code at the host's command.
    pub fn link_by_name(&mut self, context: &mut Context, reply_to: &ReplyTo, name: String) {
        let job = StoreJob::LinkByName { name, link: self.new_link(context) };
        context.start_store_job(Owner::SERVER, job, Pending::Link(reply_to.clone()));
    }

    fn new_link(&mut self, context: &Context) -> NewLink {
        NewLink {
            code: LinkCode::generate(&mut self.rng),
            at_ms: context.now.unix_ms,
            valid_ms: ms(context.config.limits.link),
        }
    }

    /// Has the store change a name, after which comes [`Accounts::renamed`].
    pub fn rename(&mut self, context: &mut Context, caller: &Caller, asked: &str) -> Handled {
        let name = check_name(asked, context.config.limits.name_chars)?;
        if !self.renames.allows(caller.player.id, context.now.mono_ms) {
            let why = "You have changed your name often enough for a minute.";
            return Err(Refusal::new(ErrorCode::LimitReached, why));
        }
        let job = StoreJob::Rename { player: caller.player.id, name };
        context.defer_to_store(caller, job, NextStep::Rename)
    }

    /// Ends a `rename` with the player under their new name, or with none if that is taken.
    pub fn renamed(
        &mut self,
        context: &mut Context,
        connections: &mut Connections,
        caller: &Caller,
        renamed: Option<Player>,
    ) -> Handled {
        let Some(player) = renamed else {
            self.renames.uncount(&caller.player.id);
            let why = "Someone else has that name, or one that looks like it. Choose another.";
            return Err(Refusal::new(ErrorCode::BadName, why));
        };

        context.players.rename(&player);
        let shared = Arc::new(player.clone());
        for id in context.players.connections(player.id) {
            if let Some(connection) = connections.get_mut(id) {
                connection.player = Some(shared.clone());
            }
        }

        let message = Message::Renamed(Name::new(&player.name));
        let audience = context.players.connections(player.id);
        context.output.broadcast(audience, &message, Some(&caller.reply_to));
        Ok(vec![Event::PlayerRenamed(player), Event::LobbyChanged])
    }
}

/// Ends a `sign_out_others`. A connection that is still signing in with a revoked token ends too.
pub(super) fn others_signed_out(
    context: &mut Context,
    connections: &Connections,
    caller: &Caller,
    revoked: &[SecretHash],
    account: Account,
) -> Handled {
    context.output.answer(&caller.reply_to, &Message::Account(account));

    // A device that has lost its place to newer ones may still be connected.
    let own_token = Some(caller.device().token);
    let is_another_device = |id| connections.get(id).is_some_and(|one| one.token != own_token);
    let mut others: BTreeSet<ConnectionId> =
        context.players.connections(caller.player.id).filter(|&id| is_another_device(id)).collect();
    if !revoked.is_empty() {
        let is_revoked = |one: &Connection| one.token.is_some_and(|token| revoked.contains(&token));
        others.extend(connections.matching(is_revoked));
    }
    context.output.send(others.iter().copied(), &Message::Error(signed_out()));

    let close = |id| Event::ConnectionClosed(id, Closing::Refused(ErrorCode::BadToken));
    Ok(others.into_iter().map(close).collect())
}
