//! A player's part in a class.

use crate::model::{Player, RoomId, Table};

#[derive(Clone)]
pub(crate) struct Membership {
    pub class: RoomId,
    /// The pupil whose name the player holds. A teacher holds none.
    pub pupil: Option<Player>,
}

impl Membership {
    /// Whether it lets the player see a class's game: any as the teacher, and as a pupil their own.
    pub fn shows(&self, table: &Table) -> bool {
        let has_seat =
            |pupil: &Player| table.players().chain(table.invited()).any(|one| one.id == pupil.id);
        table.setup.class == Some(self.class) && self.pupil.as_ref().is_none_or(has_seat)
    }
}
