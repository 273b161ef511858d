//! The live rooms of every kind, and finding one by its code.
//!
//! A room is anything that has a code. Only unfinished rooms are in memory; a finished one is
//! loaded from the store for the one request that names it.

mod action;
mod room;

use std::net::IpAddr;

use nimatron_protocol::{ErrorCode, Refusal};

pub(super) use action::{Action, Entry, NamedSeat, NewGame, NewRoom, NewRound, NewSet};
pub(super) use room::{LoadedRoom, Room};

use super::caller::Caller;
use super::classes::{self, ClassRoom, Classes};
use super::context::Context;
use super::event::Event;
use super::games::Games;
use super::tournaments::Tournaments;
use crate::config::Limits;
use crate::model::{
    Format, Limiter, Owner, Player, PlayerId, RecentCodes, RoomId, no_such_class, no_such_game,
};

pub(super) struct Rooms {
    pub games: Games,
    pub tournaments: Tournaments,
    pub classes: Classes,
    recent_codes: RecentCodes,
    wrong_codes_by_player: Limiter<PlayerId>,
    wrong_codes_by_address: Limiter<IpAddr>,
}

impl Rooms {
    pub fn new(limits: &Limits) -> Self {
        Self {
            games: Games::new(limits),
            tournaments: Tournaments::new(limits),
            classes: Classes::default(),
            recent_codes: RecentCodes::default(),
            wrong_codes_by_player: Limiter::per_minute(limits.guesses_per_player),
            wrong_codes_by_address: Limiter::per_minute(limits.address_guesses()),
        }
    }

    /// The live room with this number.
    pub fn get(&mut self, id: RoomId) -> Option<Room<'_>> {
        let game = self.games.get_mut(id).map(Room::Game);
        game.or_else(|| self.tournaments.get_mut(id).map(Room::Tournament))
            .or_else(|| self.classes.get_mut(id).map(Room::Class))
    }

    /// Whom a live room is charged to.
    pub fn owner(&self, context: &Context, id: RoomId) -> Option<Owner> {
        let of_game = context.memory.owner(id);
        of_game.or_else(|| self.tournaments.owner(id)).or_else(|| context.class_memory.owner(id))
    }

    /// The number of the room that a player names, live or finished. A wrong code counts against
    /// the player and their address.
    ///
    /// Past the limit, a live room's code is refused like a wrong one, or guessing would still pay.
    /// A player's own rooms stay open to them, and so do finished ones, which have no seat to steal.
    pub fn find(
        &mut self,
        context: &Context,
        caller: &Caller,
        code: &str,
    ) -> Result<RoomId, Refusal> {
        let player = caller.player.id;
        let now_ms = context.now.mono_ms;
        let found = self.recent_codes.id(code.trim(), |code| context.room_id(code));

        if self.has_guessed_too_often(context, caller) {
            return found
                .filter(|&id| self.get(id).is_none_or(|room| room.includes(context, player)))
                .ok_or_else(too_many_guesses);
        }

        if found.is_none() {
            self.wrong_codes_by_player.count(player, now_ms);
            self.wrong_codes_by_address.count(caller.address, now_ms);
        }
        found.ok_or_else(|| no_such_game(code))
    }

    /// The class that a player names, whether or not they are in it.
    pub fn find_class(
        &mut self,
        context: &Context,
        caller: &Caller,
        code: &str,
    ) -> Result<&mut ClassRoom, Refusal> {
        match self.find(context, caller, code) {
            Ok(id) => self.classes.require(id),
            Err(refusal) if refusal.code == ErrorCode::NoSuchGame => Err(no_such_class()),
            Err(refusal) => Err(refusal),
        }
    }

    /// The same, for a request that only its teacher may make.
    pub fn find_taught(
        &mut self,
        context: &Context,
        caller: &Caller,
        code: &str,
    ) -> Result<&mut ClassRoom, Refusal> {
        let room = self.find_class(context, caller, code)?;
        if !room.is_taught_by(caller) {
            let why = "Only the class's teacher can do that.";
            return Err(Refusal::new(ErrorCode::NotAllowed, why));
        }
        Ok(room)
    }

    /// The pupils whom a class's new tournament begins with. A class has one at a time.
    pub fn class_entrants(
        &mut self,
        context: &Context,
        class: RoomId,
        format: Format,
    ) -> Result<Vec<Player>, Refusal> {
        let room = self.classes.require(class)?;
        if room.class().details.tournament.is_some_and(|id| self.tournaments.is_live(id)) {
            let why = "The class has a tournament that is not over. End its games first.";
            return Err(Refusal::new(ErrorCode::NotOver, why));
        }
        let pupils = classes::entrants(context, room)?;
        format.check_entrant_count(pupils.len())?;
        Ok(pupils)
    }

    /// A player has come back or gone away, and with them any pupils whose names they hold.
    pub fn presence_changed(&mut self, context: &mut Context, player: PlayerId) {
        for id in Vec::from_iter(context.players.memberships().identities(player)) {
            self.games.presence_changed(context, id);
            self.tournaments.presence_changed(context, id);
        }
        self.classes.presence_changed(context, player);
    }

    /// The room that the `before` of a `history` or a `tournaments` names. It is a guess like any
    /// other code, and past the limit none is let through.
    pub fn find_cursor(
        &mut self,
        context: &Context,
        caller: &Caller,
        code: &str,
    ) -> Result<RoomId, Refusal> {
        if self.has_guessed_too_often(context, caller) {
            return Err(too_many_guesses());
        }
        self.find(context, caller, code).map_err(|refusal| match refusal.code {
            ErrorCode::NoSuchGame => {
                let why = "\"before\" takes the \"next\" of an earlier page.";
                Refusal::new(ErrorCode::BadMessage, why)
            }
            _ => refusal,
        })
    }

    /// Drops a room that has ended, with its watchers.
    pub fn remove(&mut self, context: &mut Context, id: RoomId) -> Vec<Event> {
        context.subscriptions.remove_room(id);

        let mut events = vec![Event::RoomChanged(id)];
        events.extend(self.games.remove(context, id));
        events.extend(self.tournaments.remove(id));
        events.extend(self.classes.remove(context, id));
        events
    }

    fn has_guessed_too_often(&self, context: &Context, caller: &Caller) -> bool {
        let now_ms = context.now.mono_ms;
        self.wrong_codes_by_player.is_exhausted(&caller.player.id, now_ms)
            || self.wrong_codes_by_address.is_exhausted(&caller.address, now_ms)
    }
}

fn too_many_guesses() -> Refusal {
    Refusal::new(
        ErrorCode::LimitReached,
        "Too many wrong game codes; wait a minute, then try again.",
    )
}
