//! What a tournament must know of its entrants' doings outside it.

use crate::model::PlayerId;

pub(crate) trait Whereabouts {
    /// Whether a player has a connection on which to play.
    fn can_play(&self, player: PlayerId) -> bool;

    /// Whether they are in a match, of this tournament or not.
    fn is_in_a_match(&self, player: PlayerId) -> bool;
}
