//! Routes events and timers.

use std::collections::VecDeque;

use nimatron_protocol::CauseKind;

use super::Hub;
use crate::hub::event::{Event, Forfeit};
use crate::hub::timers::Timer;
use crate::hub::{classes, matches, sign_in, sweep};
use crate::model::{ClassRecord, Closing, ConnectionId, Owner, Record, Signal};

impl Hub {
    /// Hands on events, and those that they lead to, until none is left.
    ///
    /// What an event leads to goes to the front of the queue. So each event finds everything before
    /// it settled: a game that has ended, for one, is no longer among the rooms.
    pub(super) fn hand_on(&mut self, events: Vec<Event>) {
        let mut queue = VecDeque::from(events);
        while let Some(event) = queue.pop_front() {
            for consequence in self.route_event(event).into_iter().rev() {
                queue.push_front(consequence);
            }
        }
    }

    fn route_event(&mut self, event: Event) -> Vec<Event> {
        let context = &mut self.context;
        let rooms = &mut self.rooms;
        match event {
            Event::ConnectionClosed(connection, closing) => {
                self.connection_closed(connection, closing)
            }
            Event::PlayerLeft(player) => {
                rooms.presence_changed(context, player);
                Vec::new()
            }
            Event::PlayerRenamed(player) => {
                rooms.games.player_renamed(context, player.id);
                rooms.tournaments.player_renamed(context, &player);
                Vec::new()
            }
            Event::PlayerRemoved(player) => {
                let mut events = rooms.classes.player_removed(context, player);
                events.extend(rooms.tournaments.player_removed(player));
                events.push(Event::ForfeitGames { player, why: Forfeit::Removed });
                events.push(Event::AbortAiGames { maker: player });
                events
            }
            Event::PupilMoved { pupil, earlier_holder } => {
                for connection in Vec::from_iter(context.players.connections(pupil)) {
                    sign_in::send_rooms(context, rooms, pupil, connection);
                }
                rooms.games.presence_changed(context, pupil);
                rooms.tournaments.presence_changed(context, pupil);

                let mut events = vec![Event::LobbyChanged];
                if let Some(player) = earlier_holder {
                    rooms.tournaments.player_freed(context, player, None);
                    events.push(Event::ReleaseSeeks(player));
                }
                events
            }
            Event::ErasePupil { class, pupil } => {
                let record = ClassRecord::PupilErased(pupil);
                context.output.save(Record::Class { class, record });
                sweep::schedule_soon(context);
                Vec::new()
            }
            Event::PupilSaid { class, game, pupil, said } => {
                if let Some(room) = rooms.classes.get_mut(class) {
                    classes::note_said(context, room, game, pupil, *said);
                }
                Vec::new()
            }
            Event::PauseGame { game, is_paused } => {
                if let Some(game) = rooms.games.get_mut(game) {
                    game.set_paused(context, is_paused);
                }
                Vec::new()
            }
            Event::ClassTournamentMade { class, tournament } => {
                if let Some(room) = rooms.classes.get_mut(class) {
                    room.set_tournament(context, tournament);
                }
                Vec::new()
            }
            Event::ForfeitGames { player, why } => rooms.games.forfeit(context, player, why),
            Event::AbortAiGames { maker } => {
                let games = rooms.games.left_to_the_ai(context, maker);
                games.map(|id| Event::AbortRoom(id, CauseKind::Removed)).collect()
            }
            Event::BeginGame { setup, deserter } => {
                let owner =
                    setup.tournament().or(setup.class).and_then(|id| rooms.owner(context, id));
                rooms.games.begin(context, *setup, deserter, owner)
            }
            Event::GameOpened(id) => {
                let mut events = vec![Event::RoomChanged(id)];
                if let Some(game) = rooms.games.get(id) {
                    rooms.tournaments.game_opened(game.table());
                    events.extend(rooms.classes.game_opened(context, game.table()));
                }
                events
            }
            Event::HoldSeeks(player) => {
                self.seeks.hold(context, player);
                Vec::new()
            }
            Event::ReleaseSeeks(player) => self.seeks.release(context, player),
            Event::EntrantRemoved { tournament, player } => {
                let room = rooms.tournaments.get_mut(tournament);
                room.map_or_else(Vec::new, |room| room.player_removed(context, player))
            }
            Event::PlayerOut(player) => {
                rooms.games.release_ai_moves(context, player);
                Vec::new()
            }
            Event::GameEnded(table) => {
                rooms.tournaments.game_ended(context, &table);
                rooms.classes.game_ended(context, &table);
                for player in table.players() {
                    rooms.games.release_ai_moves(context, player.id);
                }
                let mut events = Vec::from_iter(matches::game_ended(context, &table));
                if table.setup.tournament().is_some() {
                    events.extend(table.players().map(|player| Event::ReleaseSeeks(player.id)));
                }
                events
            }
            Event::MatchEnded { tournament, result } => {
                let room = rooms.tournaments.get_mut(tournament);
                room.map_or_else(Vec::new, |room| room.match_ended(context, result))
            }
            Event::RetryKeyUsed { key, room } => {
                self.retries.save(context, key, room);
                Vec::new()
            }
            Event::RoomChanged(id) => {
                rooms.tournaments.update_droppable(id);
                self.lobby.room_changed(context, &rooms.games, id);
                Vec::new()
            }
            Event::AbortRoom(id, cause) => {
                rooms.get(id).map_or_else(Vec::new, |room| room.abort(context, cause))
            }
            Event::DropRoom(id) => {
                if let Some(Owner { address, .. }) = rooms.owner(context, id)
                    && self.warned_of.allows(address, context.now.mono_ms)
                {
                    tracing::warn!(%address, "the server is full, and calls off rooms made here");
                }
                rooms.get(id).map_or_else(Vec::new, |room| room.make_way(context))
            }
            Event::WatchersChanged(id) => {
                if let Some(game) = rooms.games.get_mut(id) {
                    game.watchers_changed(context);
                }
                Vec::new()
            }
            Event::RoomEnded(id) => rooms.remove(context, id),
            Event::LobbyChanged => {
                self.lobby.changed(context);
                Vec::new()
            }
        }
    }

    pub(super) fn act_on_timer(&mut self, timer: Timer) {
        let events = self.route_timer(timer);
        self.hand_on(events);
    }

    fn route_timer(&mut self, timer: Timer) -> Vec<Event> {
        let context = &mut self.context;
        match timer {
            Timer::Game(id) => match self.rooms.games.get_mut(id) {
                Some(game) => game.expire_if_due(context),
                None => Vec::new(),
            },
            Timer::Presence(id, player) => match self.rooms.games.get_mut(id) {
                Some(game) => game.show_presence(context, player),
                None => Vec::new(),
            },
            Timer::Names(id) => {
                if let Some(game) = self.rooms.games.get(id) {
                    game.broadcast_state(context, None);
                }
                Vec::new()
            }
            Timer::Pairings(id) => match self.rooms.tournaments.get_mut(id) {
                Some(room) => room.advance(context),
                None => Vec::new(),
            },
            Timer::Start(id) => vec![Event::AbortRoom(id, CauseKind::Unanswered)],
            Timer::Hello(connection) => sign_in::hello_overdue(context, connection),
            Timer::Standings(id) => {
                if let Some(room) = self.rooms.tournaments.get_mut(id) {
                    room.send_news(context);
                }
                Vec::new()
            }
            Timer::Class(id) => {
                if let Some(room) = self.rooms.classes.get_mut(id) {
                    room.send_to_teacher(context);
                }
                Vec::new()
            }
            Timer::Tasks(id) => {
                if let Some(room) = self.rooms.classes.get_mut(id) {
                    classes::announce(context, room);
                }
                Vec::new()
            }
            Timer::Watchers(id) => {
                if let Some(game) = self.rooms.games.get_mut(id) {
                    game.send_watchers(context);
                }
                Vec::new()
            }
            Timer::Lobby => {
                self.lobby.send_to_followers(context, &self.rooms, &self.seeks);
                Vec::new()
            }
            Timer::Sweep => {
                sweep::start(context);
                Vec::new()
            }
        }
    }

    fn connection_closed(&mut self, id: ConnectionId, closing: Closing) -> Vec<Event> {
        let Some(connection) = self.connections.remove(id) else { return Vec::new() };
        let context = &mut self.context;
        context.output.signal(id, Signal::Close(closing));
        context.jobs.cancel_for(id);
        context.timers.cancel(Timer::Hello(id));
        self.lobby.unfollow(id);
        let watched = context.subscriptions.remove_connection(id);
        let mut events: Vec<Event> = watched.into_iter().map(Event::WatchersChanged).collect();
        events.extend(self.seeks.remove(context, id));

        if let Some(player) = connection.player {
            context.players.disconnect(player.id, id, context.now.mono_ms);
            if !context.players.can_play(player.id) {
                events.extend([Event::LobbyChanged, Event::PlayerLeft(player.id)]);
            }
        }
        events
    }
}
