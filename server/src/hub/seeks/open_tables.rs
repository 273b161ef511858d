//! Whether the last seat of a public game will do for a seek.

use nimatron_protocol::Opponent;

use super::pool::{Seeker, Wanted};
use crate::hub::players::Players;
use crate::model::{Occupant, Table};

/// Whether a game would start as soon as the seeker sat down, and is one that they have asked for.
pub(super) fn fits(seeker: &Seeker, table: &Table, players: &Players) -> bool {
    let has_last_seat = table.last_free_seat() == Some(&Occupant::Open);
    let is_ready = table.players().all(|player| players.is_connected(player.id));
    let is_own = table.seat_of(seeker.player.id).is_some();

    !seeker.rated
        && has_last_seat
        && is_ready
        && !is_own
        && has_wanted_opponents(seeker, table)
        && seeker.clock.is_none_or(|clock| table.setup.clock == Some(clock))
        && has_wanted_game(seeker, table)
}

fn has_wanted_opponents(seeker: &Seeker, table: &Table) -> bool {
    let are_all = |bot| table.players().count() > 0 && table.players().all(|one| one.bot == bot);
    match seeker.opponent {
        Opponent::Human => are_all(false),
        Opponent::Bot => are_all(true),
        _ => true,
    }
}

fn has_wanted_game(seeker: &Seeker, table: &Table) -> bool {
    let start = &table.setup.position;
    match &seeker.game {
        Wanted::Exactly(position) => position == start,
        Wanted::Dealt(position) => position.deal_rules() == start.deal_rules(),
        Wanted::AnyOf(variants) => variants.contains(&start.board.variant()),
    }
}
