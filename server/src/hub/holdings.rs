//! Who holds how much of something that the server has only so much of, and who must give way.

use std::cmp::Reverse;
use std::collections::{BTreeSet, HashMap};
use std::net::IpAddr;

use crate::config::Limits;
use crate::model::{ConnectionId, Owner, PlayerId, RoomId};

/// An address may take more while it holds less than this many times what is still free. So one
/// address stops at three quarters, and a few together still leave some for the rest.
const ADDRESS_FACTOR: usize = 3;

/// What is made while less than this part of the whole is in use is never dropped, so a crowd that
/// comes later cannot push it out.
const EARLY_DIVISOR: usize = 4;

/// How many of the heaviest players are searched for a room to drop.
const SEARCHED_PLAYERS: usize = 8;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Holding {
    Room(RoomId),
    Seek(ConnectionId),
    /// The games that a tournament is about to begin.
    ComingGames(RoomId),
}

pub(super) struct Holdings {
    most: usize,
    /// No room is taken from a player who holds this much or less.
    modest: usize,
    has_address_limit: bool,
    total: usize,
    entries: HashMap<Holding, Entry>,
    addresses: HashMap<IpAddr, AddressAccount>,
}

#[derive(Clone, Copy)]
struct Entry {
    owner: Owner,
    size: usize,
    is_early: bool,
}

#[derive(Default)]
struct AddressAccount {
    total: usize,
    players: HashMap<Option<PlayerId>, PlayerAccount>,
    /// The total of each player who has a room that can be dropped, and the player.
    ranking: BTreeSet<(usize, Option<PlayerId>)>,
}

#[derive(Default)]
struct PlayerAccount {
    total: usize,
    /// Their rooms that can be called off without spoiling a game.
    droppable: BTreeSet<RoomId>,
}

impl AddressAccount {
    /// Those who have a room to drop and hold more than this, the heaviest first.
    fn players_over(&self, safe_total: usize) -> impl Iterator<Item = &PlayerAccount> {
        let heavy = self.ranking.iter().rev().take_while(move |(total, _)| *total > safe_total);
        heavy.map(|(_, player)| &self.players[player])
    }
}

impl Holdings {
    pub fn new(most: usize, modest: usize, limits: &Limits) -> Self {
        Self {
            most,
            modest,
            has_address_limit: limits.has_address_limits(),
            total: 0,
            entries: HashMap::new(),
            addresses: HashMap::new(),
        }
    }

    /// Counts something, whether or not it fits.
    pub fn add(&mut self, holding: Holding, owner: Owner, size: usize) {
        let is_early = self.total < self.most / EARLY_DIVISOR;
        self.insert(holding, Entry { owner, size, is_early });
    }

    fn insert(&mut self, holding: Holding, entry: Entry) {
        let Entry { owner, size, .. } = entry;
        self.entries.insert(holding, entry);
        self.total += size;
        self.change_account(owner, |player| player.total += size);
    }

    pub fn remove(&mut self, holding: Holding) {
        if let Holding::Room(room) = holding {
            self.set_droppable(room, false);
        }
        if let Some(Entry { owner, size, .. }) = self.entries.remove(&holding) {
            self.total -= size;
            self.change_account(owner, |player| player.total -= size);
        }
    }

    /// Whom a room is charged to.
    pub fn owner(&self, room: RoomId) -> Option<Owner> {
        self.entries.get(&Holding::Room(room)).map(|entry| entry.owner)
    }

    /// If a room is this player's from before a restart, it is charged to their address again.
    pub fn reclaim(&mut self, room: RoomId, owner: Owner) {
        let holding = Holding::Room(room);
        if let Some(&entry) = self.entries.get(&holding)
            && entry.owner == (Owner { address: Owner::NO_ADDRESS, ..owner })
        {
            self.remove(holding);
            self.insert(holding, Entry { owner, ..entry });
        }
    }

    /// Says whether a room may be dropped to make way for someone lighter.
    pub fn set_droppable(&mut self, room: RoomId, is_droppable: bool) {
        let Some(&Entry { owner, is_early, .. }) = self.entries.get(&Holding::Room(room)) else {
            return;
        };
        let is_droppable = is_droppable && !is_early;
        self.change_account(owner, |player| {
            if is_droppable {
                player.droppable.insert(room);
            } else {
                player.droppable.remove(&room);
            }
        });
    }

    /// The rooms that must be dropped for an owner to have `size` more, or `None` if they are to be
    /// refused. The rooms are the newest of the heaviest players at the heaviest addresses. None is
    /// taken from a lighter address than the owner's, or a player who holds no more than they would.
    pub fn rooms_to_drop(&self, owner: Owner, size: usize) -> Option<Vec<RoomId>> {
        let own_address = self.addresses.get(&owner.address);
        let address_total = own_address.map_or(0, |address| address.total);
        if self.fits(address_total, size) {
            return Some(Vec::new());
        }
        let own = own_address.and_then(|address| address.players.get(&owner.player));
        let safe_total = self.modest.max(own.map_or(0, |player| player.total) + size);

        let mut dropped = Vec::new();
        let mut freed = 0;
        for player in self.heaviest_players(address_total, safe_total).take(SEARCHED_PLAYERS) {
            let mut total = player.total;
            for &room in player.droppable.iter().rev() {
                if total <= safe_total {
                    break;
                }
                let room_size = self.entries[&Holding::Room(room)].size;
                total -= room_size;
                freed += room_size;
                dropped.push(room);
                if freed >= size {
                    return Some(dropped);
                }
            }
        }
        None
    }

    /// The players who have a room to drop and more than `safe_total`, at the addresses that hold
    /// `address_total` or more. The heaviest address comes first, and within it the heaviest player.
    fn heaviest_players(
        &self,
        address_total: usize,
        safe_total: usize,
    ) -> impl Iterator<Item = &PlayerAccount> {
        let is_heavy = |(_, address): &(_, &AddressAccount)| {
            address.total >= address_total && address.players_over(safe_total).next().is_some()
        };
        let mut addresses = Vec::from_iter(self.addresses.iter().filter(is_heavy));
        addresses.sort_unstable_by_key(|&(ip, address)| Reverse((address.total, ip)));
        addresses.into_iter().flat_map(move |(_, address)| address.players_over(safe_total))
    }

    #[cfg(test)]
    pub fn total(&self) -> usize {
        self.total
    }

    #[cfg(test)]
    pub fn len(&self) -> usize {
        self.entries.len() + self.addresses.len()
    }

    fn fits(&self, held_by_address: usize, size: usize) -> bool {
        let free = self.most.saturating_sub(self.total);
        size <= free && (!self.has_address_limit || held_by_address / ADDRESS_FACTOR < free)
    }

    /// Changes a player's account, and keeps their address's in step. Empty ones are dropped.
    fn change_account(&mut self, owner: Owner, change: impl FnOnce(&mut PlayerAccount)) {
        let address = self.addresses.entry(owner.address).or_default();
        let player = address.players.entry(owner.player).or_default();
        address.ranking.remove(&(player.total, owner.player));
        address.total -= player.total;
        change(player);
        address.total += player.total;
        if !player.droppable.is_empty() {
            address.ranking.insert((player.total, owner.player));
        }

        if address.total == 0 {
            self.addresses.remove(&owner.address);
        } else if player.total == 0 {
            address.players.remove(&owner.player);
        }
    }
}
