//! The entries of the lobby and of a player's history in words.

use nimatron_protocol::{
    Ending, Listing, Lobby, PastGame, Presence, Reason, SeatKind, State, counted,
};

use super::causes::with_cause;
use super::game::{ending, fate};
use super::times::{clock, time};
use crate::Offer;

/// A game in a history: `won against bob in 7 moves (Nim 3-5-7)`.
pub fn past_game(game: &PastGame) -> String {
    let fate = fate(&game.result, game.seat);
    let moves = counted(game.ply, "move");
    let how = match game.result.reason {
        Reason::Resigned if game.cause.is_some() => ", by forfeit",
        Reason::Resigned => ", by resignation",
        Reason::Timeout => ", on time",
        Reason::Abandoned => ", by absence",
        _ => "",
    };
    let summary = format!("{fate} against {} in {moves}{how}", opponents(&game.listing, game.seat));
    let cause = game.cause.filter(|_| game.result.reason == Reason::Aborted);
    let summary = with_cause(&summary, cause, |seat| seat_name(&game.listing, seat));
    format!("{summary} ({})", game.listing.title)
}

/// A game in a tournament's history: `ann beat bob in 7 moves (Nim 3-5-7)`.
pub fn tournament_game(game: &PastGame) -> String {
    let listing = &game.listing;
    let (seat, verb) = match game.result.winners.first() {
        Some(&winner) => (winner, "beat"),
        None => (0, "had no result against"),
    };
    let name = seat_name(listing, seat);
    let moves = counted(game.ply, "move");
    format!("{name} {verb} {} in {moves} ({})", opponents(listing, seat), listing.title)
}

/// A sentence on a game that ended while the player was away.
pub(crate) fn missed_game(game: &PastGame) -> String {
    let code = &game.listing.game;
    if game.result.reason != Reason::Aborted {
        return format!("While you were away, you {}: game {code}.", past_game(game));
    }
    let subject =
        |seat| if seat == game.seat { "you".into() } else { seat_name(&game.listing, seat) };
    let what = format!("While you were away, your game {code} was called off");
    format!("{}.", with_cause(&what, game.cause, subject))
}

fn seat_name(listing: &Listing, seat: usize) -> String {
    listing.seats.get(seat).and_then(|seat| seat.name.clone()).unwrap_or_default()
}

fn opponents(listing: &Listing, own_seat: usize) -> String {
    let other_seats = listing.seats.iter().enumerate().filter(|&(seat, _)| seat != own_seat);
    let others: Vec<&str> = other_seats.filter_map(|(_, seat)| seat.name.as_deref()).collect();
    if others.is_empty() { "nobody".into() } else { others.join(", ") }
}

/// One of the player's own unfinished games: `YOUR TURN against bob (Nim 3-5-7)`.
pub(crate) fn own_game(state: &State) -> String {
    let others = state.seats.iter().enumerate().filter(|&(seat, _)| Some(seat) != state.you);
    let names: Vec<&str> =
        others.map(|(_, seat)| seat.name.as_deref().unwrap_or("an open seat")).collect();
    let stage = match state.turn {
        None => "waiting to play",
        Some(_) if state.hot_seat => return format!("two at one keyboard ({})", state.title),
        turn if turn == state.you => "YOUR TURN against",
        _ => "playing",
    };
    let against =
        if names.len() > 3 { counted(names.len() as u64, "other") } else { names.join(", ") };
    format!("{stage} {against} ({})", state.title)
}

/// An offer as a sentence, with the game and the clock of a challenge.
pub(crate) fn offer(offer: &Offer) -> String {
    let Offer::Challenge(challenge) = offer else {
        return format!("{} would like a rematch.", offer.name());
    };
    let game = &challenge.listing;
    let clock = game.clock.map_or("no clock".into(), clock);
    let first = seat_name(game, 0);
    format!(
        "{} challenges you to {}: {}, {clock}, and {first} starts.",
        challenge.name,
        game.title,
        ending(game.ending)
    )
}

/// A game in the lobby: `Nim 3-5-7, last loses: ann, open seat`.
pub(crate) fn listing(listing: &Listing) -> String {
    let ending = if listing.ending == Ending::Normal { "last wins" } else { "last loses" };
    let clock = match listing.clock {
        Some(clock) => format!(", {}", time(clock.initial_ms)),
        None => String::new(),
    };
    let seats: Vec<&str> =
        listing.seats.iter().map(|seat| seat.name.as_deref().unwrap_or("open seat")).collect();
    format!("{}, {ending}{clock}: {}", listing.title, seats.join(", "))
}

/// Who is in the lobby, one player to an item, and then how many more there are.
pub(crate) fn presences(lobby: &Lobby) -> Vec<String> {
    let mut items: Vec<String> = lobby.players.iter().map(presence).collect();
    let unlisted = lobby.player_count.saturating_sub(lobby.players.len());
    if unlisted > 0 {
        items.push(format!("{unlisted} more"));
    }
    items
}

fn presence(player: &Presence) -> String {
    let mut notes = Vec::new();
    if player.kind == SeatKind::Bot {
        notes.push("bot");
    }
    if player.seeking {
        notes.push("looking");
    }
    if player.seated {
        notes.push("playing");
    }

    if notes.is_empty() {
        player.name.clone()
    } else {
        format!("{} ({})", player.name, notes.join(", "))
    }
}
