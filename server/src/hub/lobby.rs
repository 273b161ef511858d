//! The lobby's lists, and keeping their followers current.

use std::collections::BTreeSet;

use nimatron_protocol::{Listing, Message, Presence, Status};

use super::caller::Caller;
use super::context::Context;
use super::event::Handled;
use super::games::Games;
use super::players::Role;
use super::rooms::Rooms;
use super::seeks::Seeks;
use super::timers::Timer;
use crate::model::{ConnectionId, Player, RoomId};

/// The length of each list.
const LISTED: usize = 100;

/// Changes are gathered for this long, or for a millisecond a follower if that is longer. So the
/// work a second stays level however many players there are.
const GATHER_MS: u64 = 100;

#[derive(Default)]
pub(super) struct Lobby {
    followers: BTreeSet<ConnectionId>,
    /// The public games that wait for players.
    open: BTreeSet<RoomId>,
    playing: BTreeSet<RoomId>,
}

impl Lobby {
    pub fn follow(&mut self, connection: ConnectionId) {
        self.followers.insert(connection);
    }

    pub fn unfollow(&mut self, connection: ConnectionId) {
        self.followers.remove(&connection);
    }

    /// Answers with the lobby as it is now.
    pub fn show(
        &self,
        context: &mut Context,
        rooms: &Rooms,
        seeks: &Seeks,
        caller: &Caller,
    ) -> Handled {
        context.answer(caller, &self.message(context, rooms, seeks))
    }

    pub fn send_to_followers(&self, context: &mut Context, rooms: &Rooms, seeks: &Seeks) {
        let message = self.message(context, rooms, seeks);
        context.output.send(self.followers.iter().copied(), &message);
    }

    /// The public games that wait for players and are listed, the oldest first.
    pub fn open_games(&self) -> impl Iterator<Item = RoomId> {
        let listed: Vec<RoomId> = self.open.iter().rev().take(LISTED).copied().collect();
        listed.into_iter().rev()
    }

    /// Has the lobby sent to its followers soon.
    pub fn changed(&self, context: &mut Context) {
        if !self.followers.is_empty() {
            let wait_ms = GATHER_MS.max(self.followers.len() as u64);
            context.timers.set_if_idle(Timer::Lobby, context.now.mono_ms + wait_ms);
        }
    }

    /// If the room is a live game, puts it in the list that its status calls for.
    pub fn room_changed(&mut self, context: &mut Context, games: &Games, id: RoomId) {
        self.open.remove(&id);
        self.playing.remove(&id);
        if let Some(game) = games.get(id) {
            let table = game.table();
            if table.status() == Status::Playing && table.setup.is_listed() {
                self.playing.insert(id);
            } else if table.status() == Status::Waiting && table.setup.public {
                self.open.insert(id);
            }
        }
        self.changed(context);
    }

    #[cfg(test)]
    pub fn len(&self) -> usize {
        self.followers.len() + self.open.len() + self.playing.len()
    }

    fn message(&self, context: &Context, rooms: &Rooms, seeks: &Seeks) -> Message {
        let players = context.players.listed().take(LISTED);
        let public = rooms.tournaments.all().filter(|tournament| tournament.terms.class.is_none());
        let tournaments = public.rev().take(LISTED);
        let lobby = nimatron_protocol::Lobby::builder()
            .player_count(context.players.connected_count())
            .seek_count(seeks.len())
            .open_count(self.open.len())
            .playing_count(self.playing.len())
            .players(players.map(|player| presence(context, player)).collect())
            .open(listings(context, &rooms.games, &self.open))
            .playing(listings(context, &rooms.games, &self.playing))
            .tournaments(tournaments.map(|tournament| tournament.listing(&context.codes)).collect())
            .build();
        Message::Lobby(lobby)
    }
}

fn presence(context: &Context, player: &Player) -> Presence {
    Presence::builder()
        .name(&player.name)
        .kind(player.kind())
        .seeking(context.players.is_seeking(player.id))
        .seated(context.players.games_as(player.id, Role::Seated).next().is_some())
        .build()
}

/// The newest of these games.
fn listings(context: &Context, games: &Games, ids: &BTreeSet<RoomId>) -> Vec<Listing> {
    let newest = ids.iter().rev().take(LISTED).filter_map(|&id| games.get(id));
    newest.map(|game| game.listing(context)).collect()
}
