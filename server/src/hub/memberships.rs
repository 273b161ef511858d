//! Who teaches each class, and who holds each pupil's name, whether or not they are connected.

use std::collections::hash_map::Entry;

use foldhash::HashMap;

use crate::model::{Membership, Player, PlayerId, RoomId};

/// Wherever a player is asked about, a pupil stands for whoever holds their name.
#[derive(Default)]
pub(super) struct Memberships {
    by_player: HashMap<PlayerId, Vec<Membership>>,
    /// From each pupil who has a holder to that player.
    holders: HashMap<PlayerId, PlayerId>,
}

impl Memberships {
    /// The player whose connections act for a pupil. Anyone else acts for themselves.
    pub fn holder(&self, id: PlayerId) -> PlayerId {
        if id.is_pupil() { self.holders.get(&id).copied().unwrap_or(id) } else { id }
    }

    pub fn of(&self, player: PlayerId) -> &[Membership] {
        self.by_player.get(&self.holder(player)).map_or(&[], Vec::as_slice)
    }

    pub fn in_class(&self, player: PlayerId, class: RoomId) -> Option<&Membership> {
        self.of(player).iter().find(|membership| membership.class == class)
    }

    /// The pupils whose names a player holds, each with their class.
    pub fn pupils(&self, player: PlayerId) -> impl Iterator<Item = (RoomId, &Player)> {
        self.of(player).iter().filter_map(|one| Some((one.class, one.pupil.as_ref()?)))
    }

    pub fn holds_a_name(&self, player: PlayerId) -> bool {
        self.pupils(player).next().is_some()
    }

    /// Whether a player teaches or attends a class in which the `holder` has a name.
    pub fn is_in_a_class_of(&self, player: PlayerId, holder: PlayerId) -> bool {
        self.pupils(holder).any(|(class, _)| self.in_class(player, class).is_some())
    }

    /// A player and their pupils: all who may have a seat that the player acts for.
    pub fn identities(&self, player: PlayerId) -> impl Iterator<Item = PlayerId> {
        [self.holder(player)].into_iter().chain(self.pupils(player).map(|(_, pupil)| pupil.id))
    }

    /// Every teacher and holder, in no order.
    pub fn players(&self) -> impl Iterator<Item = PlayerId> {
        self.by_player.keys().copied()
    }

    pub fn add(&mut self, player: PlayerId, membership: Membership) {
        if let Some(pupil) = &membership.pupil {
            self.holders.insert(pupil.id, player);
        }
        self.by_player.entry(player).or_default().push(membership);
    }

    pub fn remove(&mut self, player: PlayerId, class: RoomId) -> Option<Membership> {
        let Entry::Occupied(mut own) = self.by_player.entry(player) else { return None };
        let index = own.get().iter().position(|membership| membership.class == class)?;
        let removed = own.get_mut().remove(index);
        if own.get().is_empty() {
            own.remove();
        }
        if let Some(pupil) = &removed.pupil {
            self.holders.remove(&pupil.id);
        }
        Some(removed)
    }

    pub fn rename(&mut self, renamed: &Player) {
        let holder = self.holder(renamed.id);
        let Some(own) = self.by_player.get_mut(&holder) else { return };
        for membership in own {
            if let Some(pupil) = &mut membership.pupil
                && pupil.id == renamed.id
            {
                pupil.name.clone_from(&renamed.name);
            }
        }
    }

    #[cfg(test)]
    pub fn len(&self) -> usize {
        self.by_player.len() + self.holders.len()
    }
}
