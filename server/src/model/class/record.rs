//! What the store is told of a class.

use super::state::Details;
use super::{AssignedTask, Pupil};
use crate::model::{PlayerId, RoomId};

/// A change to one class.
pub(crate) enum ClassRecord {
    Details(Details),
    /// These pupils are new, or have a new name or holder.
    Pupils(Vec<Pupil>),
    Assigned(Vec<AssignedTask>),
    Closed(Vec<u64>),
    Said {
        game: RoomId,
        pupil: PlayerId,
        text: String,
        at_ms: u64,
    },
    /// Nothing is to be left of a pupil, whose games have all ended.
    PupilErased(PlayerId),
    /// The same for the whole class.
    Erased,
}
