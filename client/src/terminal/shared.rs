//! Small decisions that line mode and the full screen must make alike.

use nimatron_protocol::{
    Hint, Level, Listing, Lobby, OriginKind, Position, Request, Seat, SeatKind, State,
};

use crate::session::origin;
use crate::{GameSetup, Session, Start};

/// The code of the game that this one is a rematch of. A match's second leg is not a rematch.
pub(super) fn rematch_of(state: &State) -> Option<&str> {
    state.rematch_of.as_deref().filter(|_| origin::may_be(state, OriginKind::Rematch))
}

/// The seats that nobody has taken yet.
pub(super) fn open_seats(state: &State) -> impl Iterator<Item = &Seat> {
    state.seats.iter().filter(|seat| seat.kind == SeatKind::Open)
}

/// The names of those who have still to accept a rematch, as a list in a sentence.
pub(super) fn invited_names(state: &State) -> String {
    let names: Vec<&str> = open_seats(state).filter_map(|seat| seat.name.as_deref()).collect();
    names.join(", ")
}

/// Whether we have a seat in a game, and have not dropped out of it.
pub(super) fn is_in_play(state: &State) -> bool {
    let own_seat = state.you.and_then(|you| state.seats.get(you));
    state.result.is_none() && own_seat.is_some_and(|seat| seat.out.is_none())
}

/// Whether more than one seat is for a person or a bot.
pub(super) fn has_several_players(state: &State) -> bool {
    state.seats.iter().filter(|seat| seat.kind != SeatKind::Ai).count() > 1
}

/// The step of help to ask for, given the last one on this turn.
pub(super) fn next_hint_step(last: Option<&Hint>) -> u8 {
    last.map_or(1, |hint| Hint::LAST_STEP.min(hint.step + 1))
}

/// The request for a game from one of a finished game's positions on, in which the player moves
/// first against `hard`.
pub(super) fn retry_request(position: Position, finished: &State) -> Request {
    let setup = GameSetup {
        players: finished.seats.len(),
        unlisted: finished.unlisted,
        ..GameSetup::new(Start::Ai(Level::Hard))
    };
    setup.request(Some(position))
}

/// The oldest listed game, other than ours, whose players are all there but for one open seat.
pub(super) fn game_with_last_seat<'a>(lobby: &'a Lobby, session: &Session) -> Option<&'a str> {
    let missing = |listing: &Listing| listing.seats.iter().filter(|seat| !seat.connected).count();
    let listing = lobby
        .open
        .iter()
        .rfind(|listing| missing(listing) == 1 && !session.has_seat(&listing.game))?;
    Some(&listing.game)
}

/// What a player reads while the client reconnects.
pub(super) fn connection_lost(why: &str) -> String {
    format!("Connection lost: {why}. Your game is saved; trying again.")
}
