//! The unfinished tournaments: opening them, finding a player's, and dropping those that have ended.

mod organise;
mod room;

use std::collections::BTreeMap;

use nimatron_protocol::{ErrorCode, Refusal, Status};

pub(super) use organise::checked_terms;
pub(super) use room::TournamentRoom;

use super::caller::Caller;
use super::context::Context;
use super::event::{Event, Handled};
use super::timers::Timer;
use crate::config::ms;
use crate::model::{PlayerId, RoomId, Table, Terms, Tournament};

#[derive(Default)]
pub(super) struct Tournaments {
    live: BTreeMap<RoomId, TournamentRoom>,
}

impl Tournaments {
    pub fn get_mut(&mut self, id: RoomId) -> Option<&mut TournamentRoom> {
        self.live.get_mut(&id)
    }

    /// The oldest first.
    pub fn all(&self) -> impl DoubleEndedIterator<Item = &Tournament> {
        self.live.values().map(TournamentRoom::tournament)
    }

    /// Those that a player has entered, and not withdrawn from.
    pub fn entered_by(&self, player: PlayerId) -> impl Iterator<Item = &TournamentRoom> {
        self.live.values().filter(move |room| room.tournament().has_entrant(player))
    }

    /// Makes the tournament that a player has asked for.
    pub fn create(&mut self, context: &mut Context, caller: &Caller, terms: Terms) -> Handled {
        let limits = &context.config.limits;
        let own = self.all().filter(|tournament| tournament.is_made_by(caller.player.id));
        if own.count() >= limits.tournaments_per_player || self.live.len() >= limits.tournaments {
            let why = "There are too many unfinished tournaments; finish one, or call one off.";
            return Err(Refusal::new(ErrorCode::LimitReached, why));
        }

        let id = context.new_room_id();
        let retry = Event::for_retry_key(terms.retry_key(), id);
        let room = self.insert(context, Tournament::new(id, terms));
        let mut events = room.answer_and_advance(context, caller);
        events.extend(retry);
        Ok(events)
    }

    /// Takes on a tournament that was unfinished when the server stopped. Its retry key is saved
    /// anew, since a store that began in format 1 may lack it.
    pub fn recover(&mut self, context: &mut Context, tournament: Tournament) -> Option<Event> {
        let retry = Event::for_retry_key(tournament.terms.retry_key(), tournament.id);
        self.insert(context, tournament);
        retry
    }

    /// Drops a tournament that has ended. Any games that it still has are called off.
    pub fn remove(&mut self, id: RoomId) -> Vec<Event> {
        let Some(room) = self.live.remove(&id) else { return Vec::new() };
        room.games().map(Event::AbortRoom).collect()
    }

    /// Lists a game with its tournament, if it has one.
    pub fn game_opened(&mut self, table: &Table) {
        if let Some(room) = self.of_game(table) {
            room.add_game(table.id);
        }
    }

    pub fn game_ended(&mut self, table: &Table) {
        if let Some(room) = self.of_game(table) {
            room.remove_game(table.id);
        }
    }

    /// Withdraws a removed player from every tournament, and calls off those that only they could
    /// have started.
    pub fn player_removed(&mut self, context: &mut Context, player: PlayerId) -> Vec<Event> {
        let mut events = Vec::new();
        for room in self.live.values_mut() {
            let tournament = room.tournament();
            if tournament.status() == Status::Waiting && tournament.is_made_by(player) {
                events.push(Event::AbortRoom(tournament.id));
            } else if tournament.has_entrant(player) {
                events.extend(room.withdraw(context, player));
            }
        }
        events
    }

    fn of_game(&mut self, table: &Table) -> Option<&mut TournamentRoom> {
        self.get_mut(table.setup.tournament()?)
    }

    fn insert(&mut self, context: &mut Context, tournament: Tournament) -> &mut TournamentRoom {
        if tournament.status() == Status::Waiting {
            let start_by_ms = context.now.mono_ms + ms(context.config.limits.deserted);
            context.timers.set(Timer::Room(tournament.id), start_by_ms);
        }
        self.live.entry(tournament.id).or_insert(TournamentRoom::new(tournament))
    }
}
