//! The lobby's lists, and keeping their followers current.

use std::collections::BTreeSet;

use nimatron_protocol::{Lobby, Message, Presence, Status};

use super::{Asker, ConnId, Due, Hub};
use crate::codes::GameId;
use crate::identity::PlayerId;

const LISTED: usize = 100;

/// Changes are gathered for this long, or for a millisecond a follower if that is longer. So the
/// work a second stays level however many players there are.
const GATHER_MS: u64 = 100;

#[derive(Default)]
pub(super) struct Lists {
    pub present: BTreeSet<PlayerId>,
    pub followers: BTreeSet<ConnId>,
    open: BTreeSet<GameId>,
    playing: BTreeSet<GameId>,
    refresh_due: bool,
}

impl Hub {
    pub(super) fn show_lobby(&mut self, asker: &Asker, follow: bool) {
        if follow {
            self.lobby.followers.insert(asker.conn);
        } else {
            self.lobby.followers.remove(&asker.conn);
        }
        let lobby = self.lobby_message();
        self.out.answer(asker, &lobby);
    }

    /// Puts a table in the list that its status calls for.
    pub(super) fn relist(&mut self, id: GameId) {
        let table = &self.tables[&id].table;
        self.lobby.open.remove(&id);
        self.lobby.playing.remove(&id);
        match table.status() {
            Status::Waiting if table.setup.public => self.lobby.open.insert(id),
            Status::Playing => self.lobby.playing.insert(id),
            _ => false,
        };
        self.lobby_changed();
    }

    pub(super) fn lobby_changed(&mut self) {
        if !self.lobby.refresh_due && !self.lobby.followers.is_empty() {
            self.lobby.refresh_due = true;
            let wait_ms = GATHER_MS.max(self.lobby.followers.len() as u64);
            self.deadlines.insert((self.now.mono_ms + wait_ms, Due::Lobby));
        }
    }

    pub(super) fn refresh_lobby(&mut self) {
        self.lobby.refresh_due = false;
        let lobby = self.lobby_message();
        self.out.tell(self.lobby.followers.iter().copied(), &lobby, None);
    }

    fn lobby_message(&self) -> Message {
        let listings = |ids: &BTreeSet<GameId>| {
            let tables = ids.iter().rev().take(LISTED).map(|id| &self.tables[id].table);
            tables.map(|table| table.listing(self.seats(table))).collect()
        };
        let presence = |id: &PlayerId| {
            let member = &self.members[id];
            Presence::builder()
                .name(&member.player.name)
                .kind(member.player.kind())
                .seeking(member.conns.iter().any(|&conn| self.seeks.has(conn)))
                .seated(
                    member.games.iter().any(|game| self.tables[game].table.seat_of(*id).is_some()),
                )
                .build()
        };
        let lobby = Lobby::builder()
            .player_count(self.lobby.present.len())
            .seek_count(self.seeks.len())
            .open_count(self.lobby.open.len())
            .playing_count(self.lobby.playing.len())
            .players(self.lobby.present.iter().rev().take(LISTED).map(presence).collect())
            .tournaments(
                self.tournaments
                    .values()
                    .rev()
                    .take(LISTED)
                    .map(|running| running.tournament.listing(&self.codes))
                    .collect(),
            )
            .open(listings(&self.lobby.open))
            .playing(listings(&self.lobby.playing));
        Message::Lobby(lobby.build())
    }
}
