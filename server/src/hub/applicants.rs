//! Who waits for a teacher to let them into a class. Like a seek, that ends when they go away.

use std::collections::BTreeMap;

use foldhash::HashMap;

use crate::model::{PlayerId, PupilName, RoomId};

/// A player waits for one class at a time.
#[derive(Default)]
pub(super) struct Applicants {
    names: BTreeMap<(RoomId, PlayerId), PupilName>,
    classes: HashMap<PlayerId, RoomId>,
}

impl Applicants {
    /// Those who wait for a class, each with the name that they ask for.
    pub fn of(&self, class: RoomId) -> impl Iterator<Item = (PlayerId, &PupilName)> {
        let own = self.names.range((class, PlayerId(0))..=(class, PlayerId(u64::MAX)));
        own.map(|(&(_, player), name)| (player, name))
    }

    pub fn named(&self, class: RoomId, name: &PupilName) -> Option<PlayerId> {
        self.of(class).find(|(_, asked)| *asked == name).map(|(player, _)| player)
    }

    pub fn name_of(&self, class: RoomId, player: PlayerId) -> Option<&PupilName> {
        self.names.get(&(class, player))
    }

    /// The player must not be waiting already.
    pub fn add(&mut self, class: RoomId, player: PlayerId, name: PupilName) {
        self.classes.insert(player, class);
        self.names.insert((class, player), name);
    }

    /// Ends a player's wait, and gives the class that it was for, if any.
    pub fn remove(&mut self, player: PlayerId) -> Option<RoomId> {
        let class = self.classes.remove(&player)?;
        self.names.remove(&(class, player));
        Some(class)
    }

    #[cfg(test)]
    pub fn len(&self) -> usize {
        self.names.len() + self.classes.len()
    }
}
