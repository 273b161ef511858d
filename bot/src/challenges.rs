//! Which challenges a bot can play.

use nimatron_client::{Offer, Session};
use nimatron_engine::Game;
use nimatron_protocol::{Challenge, Opponent, Position, Seat, SeatKind, Seek};

/// Whether a challenge is to a game that this seek of the bot's might have found.
pub(crate) fn suits(challenge: &Challenge, seek: &Seek) -> bool {
    let game = &challenge.listing;
    let is_known = Game::new(challenge.position.clone()).is_ok();
    let is_wanted_position = |wanted: &Position| {
        *wanted == challenge.position
            || (seek.dealt && wanted.deal_rules() == challenge.position.deal_rules())
    };

    // The bot would have to wait at a table that others have still to fill.
    let is_last_seat = game.seats.iter().filter(|seat| seat.kind == SeatKind::Open).count() == 1;

    is_known
        && is_last_seat
        && is_wanted_opponent(challenge, seek.opponent.unwrap_or_default())
        && seek.clock.is_none_or(|clock| game.clock == Some(clock))
        && seek.variants.as_ref().is_none_or(|variants| variants.contains(&game.variant))
        && seek.position.as_ref().is_none_or(|wanted| wanted.get().is_ok_and(is_wanted_position))
}

/// Whether a challenge's game would begin at once, as far as the session has followed it.
pub(crate) fn is_ready(offer: &Offer, session: &Session) -> bool {
    let is_there = |seat: &Seat| seat.connected || seat.kind == SeatKind::Open;
    let table = session.table(offer.game());
    matches!(offer, Offer::Challenge(_))
        && table.is_some_and(|table| table.state().seats.iter().all(is_there))
}

fn is_wanted_opponent(challenge: &Challenge, wanted: Opponent) -> bool {
    let is_from = |kind| challenge.listing.seats.iter().any(|seat| seat.kind == kind);
    match wanted {
        Opponent::Human => is_from(SeatKind::Human),
        Opponent::Bot => is_from(SeatKind::Bot),
        _ => true,
    }
}
