//! A tournament's entrants, and which of them have changed since they were saved.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Deref;

use foldhash::HashMap;

use super::entrant::Entrant;
use crate::model::{Player, PlayerId};

/// The entrants, which read as a slice in the order of entry.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Entrants {
    list: Vec<Entrant>,
    indexes: HashMap<PlayerId, usize>,
    unsaved: BTreeSet<usize>,
}

impl Entrants {
    pub fn saved(list: Vec<Entrant>) -> Self {
        let indexes = list.iter().enumerate().map(|(index, one)| (one.player.id, index)).collect();
        Self { list, indexes, unsaved: BTreeSet::new() }
    }

    pub fn index_of(&self, player: PlayerId) -> Option<usize> {
        self.indexes.get(&player).copied()
    }

    /// The indexes of the entrants who pass a test.
    pub fn filter(&self, test: impl Fn(&Entrant) -> bool) -> Vec<usize> {
        (0..self.list.len()).filter(|&index| test(&self.list[index])).collect()
    }

    pub fn change(&mut self, index: usize) -> &mut Entrant {
        self.unsaved.insert(index);
        &mut self.list[index]
    }

    /// The store keeps names apart from tournaments, so a new one is no change to be saved.
    pub fn players_mut(&mut self) -> impl Iterator<Item = &mut Player> {
        self.list.iter_mut().map(|entrant| &mut entrant.player)
    }

    pub fn push(&mut self, entrant: Entrant) {
        self.indexes.insert(entrant.player.id, self.list.len());
        self.unsaved.insert(self.list.len());
        self.list.push(entrant);
    }

    /// Call it only before the start, since it changes the indexes of the later entrants.
    pub fn remove(&mut self, index: usize) {
        let removed = self.list.remove(index);
        self.indexes.remove(&removed.player.id);
        self.unsaved.remove(&self.list.len());
        for later in index..self.list.len() {
            self.indexes.insert(self.list[later].player.id, later);
            self.unsaved.insert(later);
        }
    }

    /// The entrants who have changed since the last call, by their indexes.
    pub fn take_unsaved(&mut self) -> BTreeMap<usize, Entrant> {
        let unsaved = std::mem::take(&mut self.unsaved);
        unsaved.into_iter().map(|index| (index, self.list[index].clone())).collect()
    }
}

impl Deref for Entrants {
    type Target = [Entrant];

    fn deref(&self) -> &[Entrant] {
        &self.list
    }
}
