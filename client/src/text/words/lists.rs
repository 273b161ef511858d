//! The entries of the lobby and of a player's history in words.

use nimatron_protocol::{Ending, Listing, Lobby, PastGame, Presence, Reason, SeatKind, counted};

use super::game::fate;
use super::times::time;

/// A game in a history: `won against bob in 7 moves (Nim 3-5-7)`.
pub fn past_game(game: &PastGame) -> String {
    let other_seats = game.listing.seats.iter().enumerate().filter(|&(seat, _)| seat != game.seat);
    let others: Vec<&str> = other_seats.filter_map(|(_, seat)| seat.name.as_deref()).collect();
    let against = if others.is_empty() { "nobody".into() } else { others.join(", ") };

    let fate = fate(&game.result, game.seat);
    let moves = counted(game.ply, "move");
    let how = match game.result.reason {
        Reason::Resigned => ", by resignation",
        Reason::Timeout => ", on time",
        Reason::Abandoned => ", by absence",
        _ => "",
    };
    format!("{fate} against {against} in {moves}{how} ({})", game.listing.title)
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
