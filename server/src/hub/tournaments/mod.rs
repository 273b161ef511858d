//! The unfinished tournaments: opening them, finding a player's, and dropping those that have ended.

mod news;
mod organise;
mod room;

use std::collections::BTreeMap;

use nimatron_protocol::{CauseKind, ErrorCode, Refusal, Status};

pub(super) use organise::checked_terms;
pub(super) use room::TournamentRoom;

use self::news::News;
use super::caller::Caller;
use super::context::Context;
use super::event::{Event, Handled};
use super::holdings::{Holding, Holdings};
use super::timers::Timer;
use crate::config::{Limits, ms};
use crate::model::{ConnectionId, Owner, Player, PlayerId, RoomId, Table, Terms, Tournament};

/// A welcome brings the standings and the games of each, and all that must fit in an outbox.
const MOST_ENTERED: usize = 32;

/// Entrants who come back within this time of each other are paired in one step.
const GATHER_ARRIVALS_MS: u64 = 100;

pub(super) struct Tournaments {
    live: BTreeMap<RoomId, TournamentRoom>,
    /// How many tournaments each maker has.
    holdings: Holdings,
}

impl Tournaments {
    pub fn new(limits: &Limits) -> Self {
        Self { live: BTreeMap::new(), holdings: Holdings::new(limits.tournaments, 1, limits) }
    }

    #[cfg(test)]
    pub fn holdings_len(&self) -> usize {
        self.holdings.len()
    }

    pub fn get_mut(&mut self, id: RoomId) -> Option<&mut TournamentRoom> {
        self.live.get_mut(&id)
    }

    pub fn is_live(&self, id: RoomId) -> bool {
        self.live.contains_key(&id)
    }

    /// Whom a tournament and its games are charged to.
    pub fn owner(&self, id: RoomId) -> Option<Owner> {
        self.live.get(&id).map(|room| room.owner)
    }

    /// The live tournaments, the oldest first.
    pub fn all(&self) -> impl DoubleEndedIterator<Item = &Tournament> {
        self.live.values().map(TournamentRoom::tournament)
    }

    /// The tournaments that a player has entered, and not withdrawn from.
    pub fn entered_by(&self, player: PlayerId) -> impl Iterator<Item = &TournamentRoom> {
        self.live.values().filter(move |room| room.tournament().is_entered(player))
    }

    /// Shows a player their tournaments on a connection that is new to them. Of one from which they
    /// have been dropped, they are told only that.
    pub fn show_entered(&mut self, context: &mut Context, player: PlayerId, to: ConnectionId) {
        for room in self.live.values_mut() {
            if room.tournament().is_entered(player) || room.tournament().is_dropped(player) {
                room.show_on_arrival(context, player, to);
            }
        }
    }

    /// An entrant has come back or gone away. The standings show it, and a timed tournament can pair
    /// one who is back.
    pub fn presence_changed(&self, context: &mut Context, player: PlayerId) {
        for tournament in self.entered_by(player).map(TournamentRoom::tournament) {
            News::schedule(context, tournament);
            if tournament.time_left_ms().is_some() && context.players.can_play(player) {
                let due_ms = context.now.mono_ms + GATHER_ARRIVALS_MS;
                context.timers.set_no_later(Timer::Pairings(tournament.id), due_ms);
            }
        }
    }

    /// Makes the tournament that a player has asked for, with its first entrants.
    pub fn create(
        &mut self,
        context: &mut Context,
        caller: &Caller,
        mut terms: Terms,
        entrants: &[Player],
    ) -> Handled {
        context.players.update_names([&mut terms.maker].into_iter());
        let most = context.config.limits.tournaments_per_player;
        if self.all().filter(|tournament| tournament.is_made_by(caller.player.id)).count() >= most {
            let why =
                format!("You have {most} unfinished tournaments; finish one, or call one off.");
            return Err(Refusal::new(ErrorCode::LimitReached, why));
        }
        let Some(dropped) = self.holdings.rooms_to_drop(caller.owner(), 1) else {
            let why = "The server is full of tournaments. Call off any that you do not need, or \
                       tell the host.";
            return Err(Refusal::new(ErrorCode::LimitReached, why));
        };

        let id = context.new_room_id();
        let retry = Event::for_retry_key(terms.retry_key(), id);
        let for_class =
            terms.class.map(|class| Event::ClassTournamentMade { class, tournament: id });
        let mut tournament = Tournament::new(id, terms);
        entrants.iter().try_for_each(|player| tournament.enter(player))?;

        let room = self.insert(context, tournament, caller.owner());
        let mut events = room.answer_and_advance(context, caller);
        events.extend(retry);
        events.extend(for_class);
        events.extend(dropped.into_iter().map(Event::DropRoom));
        Ok(events)
    }

    /// If a room is a live tournament, checks that a player may be in one more.
    pub fn check_entry(&self, player: PlayerId, id: RoomId) -> Result<(), Refusal> {
        let is_new = self.live.get(&id).is_some_and(|room| !room.tournament().is_entered(player));
        if is_new && self.entered_by(player).count() >= MOST_ENTERED {
            let why = format!("You are in {MOST_ENTERED} tournaments; withdraw from one first.");
            return Err(Refusal::new(ErrorCode::LimitReached, why));
        }
        Ok(())
    }

    /// A tournament can be dropped to make room unless someone other than its maker has entered it.
    pub fn update_droppable(&mut self, id: RoomId) {
        if let Some(tournament) = self.live.get(&id).map(TournamentRoom::tournament) {
            let is_makers_alone = tournament.players().all(|one| tournament.is_made_by(one.id));
            self.holdings.set_droppable(id, is_makers_alone);
        }
    }

    /// Takes on a tournament that was unfinished when the server stopped. Its retry key is saved
    /// anew, since a store that began in format 1 may lack it.
    pub fn recover(&mut self, context: &mut Context, tournament: Tournament) -> Option<Event> {
        let id = tournament.id;
        let retry = Event::for_retry_key(tournament.terms.retry_key(), id);
        let owner = context.players.owner(tournament.terms.maker.id);
        self.insert(context, tournament, owner);
        self.update_droppable(id);
        retry
    }

    /// Drops a tournament that has ended. Any games that it still has are called off.
    pub fn remove(&mut self, id: RoomId) -> Vec<Event> {
        let Some(room) = self.live.remove(&id) else { return Vec::new() };
        self.holdings.remove(Holding::Room(id));
        room.games().map(|game| Event::AbortRoom(game, CauseKind::Tournament)).collect()
    }

    /// Lists a game with its tournament, if it has one.
    pub fn game_opened(&mut self, table: &Table) {
        if let Some(room) = self.of_game(table) {
            room.add_game(table);
        }
    }

    pub fn game_ended(&mut self, context: &mut Context, table: &Table) {
        if let Some(room) = self.of_game(table) {
            room.remove_game(table.id);
        }
        if table.setup.rated.is_some() {
            for player in table.players() {
                self.player_freed(context, player.id, table.setup.tournament());
            }
        }
    }

    /// A player is no longer in a match, which may have kept any tournament but its `own` waiting.
    pub fn player_freed(&self, context: &mut Context, player: PlayerId, own: Option<RoomId>) {
        let identities = context.players.memberships().identities(player);
        let entered = identities.flat_map(|player| self.entered_by(player));
        for tournament in entered.map(TournamentRoom::tournament) {
            if Some(tournament.id) != own && tournament.status() == Status::Playing {
                context.timers.set_no_later(Timer::Pairings(tournament.id), context.now.mono_ms);
            }
        }
    }

    /// Drops a removed player from every tournament, and calls off those that only they could
    /// have started. Each has an event of its own, so that it sees the matches that the last has begun.
    pub fn player_removed(&self, player: PlayerId) -> Vec<Event> {
        let mut events = Vec::new();
        for tournament in self.all() {
            if tournament.status() == Status::Waiting && tournament.is_made_by(player) {
                events.push(Event::AbortRoom(tournament.id, CauseKind::Removed));
            } else if tournament.is_in_standings(player) {
                events.push(Event::EntrantRemoved { tournament: tournament.id, player });
            }
        }
        events
    }

    pub fn player_renamed(&mut self, context: &mut Context, renamed: &Player) {
        for room in self.live.values_mut() {
            room.player_renamed(context, renamed);
        }
    }

    fn of_game(&mut self, table: &Table) -> Option<&mut TournamentRoom> {
        self.get_mut(table.setup.tournament()?)
    }

    fn insert(
        &mut self,
        context: &mut Context,
        tournament: Tournament,
        owner: Owner,
    ) -> &mut TournamentRoom {
        if tournament.status() == Status::Waiting {
            let start_by_ms = context.now.mono_ms + ms(context.config.limits.deserted);
            context.timers.set(Timer::Start(tournament.id), start_by_ms);
        } else {
            context.timers.set(Timer::Pairings(tournament.id), context.now.mono_ms);
        }
        self.holdings.add(Holding::Room(tournament.id), owner, 1);
        let room = TournamentRoom::new(tournament, owner, context.now.mono_ms);
        self.live.entry(room.tournament().id).or_insert(room)
    }
}
