//! The players who are connected or in an unfinished game. All others are only in the store.

use std::collections::BTreeSet;
use std::net::IpAddr;

use foldhash::HashSet;
use indexmap::map::Entry;
use smallvec::SmallVec;

use super::memberships::Memberships;
use crate::model::{
    ConnectionId, DenseMap, Membership, Owner, Player, PlayerId, RoomId, Table, Whereabouts,
};

#[derive(Default)]
pub(super) struct Players {
    members: DenseMap<PlayerId, Member>,
    memberships: Memberships,
    /// The players who have a connection that is more than an errand.
    connected: HashSet<PlayerId>,
    /// Those of them whom the lobby lists, in order. It lists nobody who holds a pupil's name.
    listed: BTreeSet<PlayerId>,
    /// The connections whose `hello` said `errand`: they only look something up.
    errands: BTreeSet<ConnectionId>,
    /// Each entrant whom a tournament awaits, with that tournament.
    awaited: BTreeSet<(PlayerId, RoomId)>,
}

/// A player, with what keeps them in memory.
struct Member {
    player: Player,
    connections: SmallVec<[ConnectionId; 2]>,
    /// Where their latest connection came from.
    address: IpAddr,
    games: SmallVec<[Part; 1]>,
    /// How many games their seeks count as. `Seeks` keeps this current.
    seek_weight: usize,
    /// When their last connection ended, or when they were loaded without one.
    left_at_ms: u64,
}

/// A player's part in an unfinished game.
struct Part {
    game: RoomId,
    role: Role,
    weight: usize,
    is_in_a_match: bool,
    is_in_a_tournament: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    Seated,
    /// They made the game, and have no seat in it.
    Maker,
    /// A seat is kept for them, and they have not answered the offer.
    Invited,
}

impl Players {
    /// How many players are in memory.
    pub fn len(&self) -> usize {
        self.members.len()
    }

    /// Every player in memory but the pupils, in no order.
    pub fn all(&self) -> impl Iterator<Item = &Player> {
        self.members.values().map(|member| &member.player).filter(|player| !player.id.is_pupil())
    }

    pub fn get(&self, id: PlayerId) -> Option<&Player> {
        self.members.get(&id).map(|member| &member.player)
    }

    /// Gives each of these players the name that they have now, if they are in memory. A request or
    /// a seek may have waited since before it changed.
    pub fn update_names<'a>(&self, players: impl Iterator<Item = &'a mut Player>) {
        for player in players {
            if let Some(current) = self.get(player.id) {
                player.name.clone_from(&current.name);
            }
        }
    }

    pub fn rename(&mut self, renamed: &Player) {
        self.change(renamed.id, |member| member.player = renamed.clone());
        self.memberships.rename(renamed);
    }

    pub fn memberships(&self) -> &Memberships {
        &self.memberships
    }

    pub fn add_membership(&mut self, id: PlayerId, membership: Membership) {
        self.memberships.add(id, membership);
        self.update_lists(id);
    }

    pub fn remove_membership(&mut self, id: PlayerId, class: RoomId, now_ms: u64) {
        let pupil = self.memberships.remove(id, class).and_then(|membership| membership.pupil);
        if let Some(pupil) = pupil.filter(|_| self.is_connected(id)) {
            self.change(pupil.id, |member| member.left_at_ms = now_ms);
        }
        self.update_lists(id);
    }

    fn update_lists(&mut self, id: PlayerId) {
        self.connected.remove(&id);
        self.listed.remove(&id);
        if self.can_play(id) {
            self.connected.insert(id);
            if !self.memberships.holds_a_name(id) {
                self.listed.insert(id);
            }
        }
    }

    pub fn connected_count(&self) -> usize {
        self.connected.len()
    }

    /// The connected players whom the lobby lists, the newest first.
    pub fn listed(&self) -> impl Iterator<Item = &Player> {
        let members = self.listed.iter().rev().filter_map(|id| self.members.get(id));
        members.map(|member| &member.player)
    }

    /// A player's connections. A pupil's are those of whoever holds their name.
    pub fn connections(&self, id: PlayerId) -> impl Iterator<Item = ConnectionId> {
        let member = self.members.get(&self.memberships.holder(id));
        member.map_or(&[][..], |member| &member.connections).iter().copied()
    }

    pub fn is_connected(&self, id: PlayerId) -> bool {
        self.connections(id).next().is_some()
    }

    /// Whether a player has a connection that is more than an errand.
    pub fn can_play(&self, id: PlayerId) -> bool {
        self.connections(id).any(|connection| !self.errands.contains(&connection))
    }

    /// Marks a connection as one that only looks something up. Call it before [`Players::connect`].
    pub fn note_errand(&mut self, connection: ConnectionId) {
        self.errands.insert(connection);
    }

    /// Since when a player in an unfinished game has had no connection, if they have none.
    pub fn away_since_ms(&self, id: PlayerId) -> Option<u64> {
        let member = self.members.get(&id)?;
        let is_away = member.connections.is_empty() && !self.is_connected(id);
        is_away.then_some(member.left_at_ms)
    }

    /// Whom to charge for what is done for a player.
    pub fn owner(&self, id: PlayerId) -> Owner {
        let id = self.memberships.holder(id);
        let address = self.members.get(&id).map_or(Owner::NO_ADDRESS, |member| member.address);
        Owner { address, player: Some(id) }
    }

    pub fn connect(
        &mut self,
        player: &Player,
        connection: ConnectionId,
        address: IpAddr,
        now_ms: u64,
    ) {
        let member = self.admit(player, now_ms);
        member.connections.push(connection);
        member.address = address;
        self.update_lists(player.id);
    }

    pub fn disconnect(&mut self, id: PlayerId, connection: ConnectionId, now_ms: u64) {
        self.errands.remove(&connection);
        for identity in Vec::from_iter(self.memberships.identities(id)) {
            self.change(identity, |member| {
                member.connections.retain(|other| *other != connection);
                member.left_at_ms = now_ms;
            });
        }
        self.update_lists(id);
    }

    /// The unfinished games in which a player has this role.
    pub fn games_as(&self, id: PlayerId, role: Role) -> impl Iterator<Item = RoomId> {
        self.parts(id).filter(move |part| part.role == role).map(|part| part.game)
    }

    /// The unfinished games in which a player has any role.
    pub fn all_games(&self, id: PlayerId) -> impl Iterator<Item = RoomId> {
        self.parts(id).map(|part| part.game)
    }

    /// The unfinished games that a player sits in or has made.
    pub fn own_games(&self, id: PlayerId) -> impl Iterator<Item = RoomId> {
        self.own_parts(id).map(|part| part.game)
    }

    /// Gives a player a role in a game, in place of any that they had there.
    pub fn add_game(&mut self, player: &Player, table: &Table, role: Role, now_ms: u64) {
        let games = &mut self.admit(player, now_ms).games;
        games.retain(|part| part.game != table.id);
        games.push(Part {
            game: table.id,
            role,
            weight: table.footprint.weight,
            is_in_a_match: table.setup.rated.is_some(),
            is_in_a_tournament: table.setup.tournament().is_some(),
        });
    }

    pub fn remove_game(&mut self, id: PlayerId, game: RoomId) {
        self.change(id, |member| member.games.retain(|part| part.game != game));
    }

    pub fn set_awaited(&mut self, id: PlayerId, tournament: RoomId, is_awaited: bool) {
        if is_awaited {
            self.awaited.insert((id, tournament));
        } else {
            self.awaited.remove(&(id, tournament));
        }
    }

    /// Whether a player is in a tournament's match, or a tournament awaits them for one.
    pub fn is_needed_by_a_tournament(&self, id: PlayerId) -> bool {
        let is_awaited =
            |id| self.awaited.range((id, RoomId(0))..=(id, RoomId(u64::MAX))).next().is_some();
        self.parts_with_pupils(id).any(|part| part.is_in_a_tournament)
            || self.memberships.identities(id).any(is_awaited)
    }

    #[cfg(test)]
    pub fn awaited_len(&self) -> usize {
        self.awaited.len()
    }

    pub fn is_seeking(&self, id: PlayerId) -> bool {
        self.seek_weight(id) > 0
    }

    pub fn add_seek(&mut self, id: PlayerId, weight: usize) {
        self.change(id, |member| member.seek_weight += weight);
    }

    pub fn remove_seek(&mut self, id: PlayerId, weight: usize) {
        self.change(id, |member| member.seek_weight -= weight);
    }

    /// What counts towards a player's limit: their seeks and their own games, by weight.
    pub fn games_and_seeks(&self, id: PlayerId) -> usize {
        let games: usize = self.own_parts(id).map(|part| part.weight).sum();
        games + self.seek_weight(id)
    }

    fn seek_weight(&self, id: PlayerId) -> usize {
        self.members.get(&id).map_or(0, |member| member.seek_weight)
    }

    fn parts(&self, id: PlayerId) -> impl Iterator<Item = &Part> {
        self.members.get(&id).into_iter().flat_map(|member| &member.games)
    }

    /// A player's parts in games, with those of any pupils whose names they hold.
    fn parts_with_pupils(&self, id: PlayerId) -> impl Iterator<Item = &Part> {
        self.memberships.identities(id).flat_map(|id| self.parts(id))
    }

    fn own_parts(&self, id: PlayerId) -> impl Iterator<Item = &Part> {
        self.parts(id).filter(|part| part.role != Role::Invited)
    }

    /// A player's entry, which is made if they are not in memory.
    fn admit(&mut self, player: &Player, now_ms: u64) -> &mut Member {
        self.members.entry(player.id).or_insert_with(|| Member {
            player: player.clone(),
            connections: SmallVec::new(),
            address: Owner::NO_ADDRESS,
            games: SmallVec::new(),
            seek_weight: 0,
            left_at_ms: now_ms,
        })
    }

    /// Changes a player's entry, and drops it if nothing then keeps them in memory.
    fn change(&mut self, id: PlayerId, change: impl FnOnce(&mut Member)) {
        let Entry::Occupied(mut entry) = self.members.entry(id) else { return };
        let member = entry.get_mut();
        change(member);
        if member.connections.is_empty() && member.games.is_empty() {
            entry.swap_remove();
        }
    }
}

impl Whereabouts for Players {
    fn can_play(&self, player: PlayerId) -> bool {
        Players::can_play(self, player)
    }

    fn is_in_a_match(&self, player: PlayerId) -> bool {
        self.parts_with_pupils(player).any(|part| part.is_in_a_match)
    }
}
