//! Boards, moves and results in words. Rows and seats count from 1 here.

mod boards;
mod coach;

use nimatron_protocol::{
    Clock, Ending, Listing, Lobby, Outcome, PastGame, Played, Position, Reason, SeatKind, State,
};

pub use boards::{board, did};
pub(crate) use boards::{last_move, legal, part_name};
pub use coach::{accuracies, explanation, mark};
pub(crate) use coach::{figure, review};

/// `1 stone`, `3 stones`.
pub fn counted(count: u64, thing: &str) -> String {
    format!("{count} {thing}{}", if count == 1 { "" } else { "s" })
}

/// What the last move means, in a few words.
pub fn goal(state: &State) -> String {
    if state.goal.is_empty() { ending(&state.position).into() } else { state.goal.clone() }
}

/// The same for a position on its own.
pub(crate) fn ending(position: &Position) -> &'static str {
    if position.ending == Ending::Normal { "the last move wins" } else { "the last move loses" }
}

/// The name of whoever is in a seat.
pub fn name(state: &State, seat: usize) -> String {
    let named = state.seats.get(seat).and_then(|seat| seat.name.clone());
    named.unwrap_or_else(|| format!("Seat {}", seat.saturating_add(1)))
}

/// A seat as the subject of a sentence: `You`, or a name.
pub fn who(state: &State, seat: usize) -> String {
    if state.you == Some(seat) { "You".into() } else { name(state, seat) }
}

/// A move as a sentence.
pub fn moved(state: &State, last: &Played) -> String {
    format!("{} {}.", who(state, last.seat), did(&last.played))
}

/// What a seat did to be out of the game: `resigned`.
pub fn left_by(reason: Reason) -> &'static str {
    match reason {
        Reason::Resigned => "resigned",
        Reason::Timeout => "ran out of time",
        Reason::Abandoned => "stayed away too long",
        _ => "left the game",
    }
}

/// Who won. For a player it is `You win` or `You lose`, unless nobody did.
pub fn verdict(state: &State, result: &Outcome) -> String {
    let names: Vec<String> = result.winners.iter().map(|&seat| name(state, seat)).collect();
    match (state.you, &names[..]) {
        (_, []) => "No result".into(),
        (Some(you), _) if result.winners.contains(&you) => "You win".into(),
        (Some(_), _) => "You lose".into(),
        (None, [one]) => format!("{one} wins"),
        (None, several) => format!("{} win", several.join(", ")),
    }
}

/// What ended a game, as a clause in which the seat `reader` is "you".
pub fn why(state: &State, reader: Option<usize>, result: &Outcome) -> String {
    let subject = |seat| if reader == Some(seat) { "you".into() } else { name(state, seat) };
    let losers: Vec<usize> =
        (0..state.seats.len()).filter(|seat| !result.winners.contains(seat)).collect();
    let out = reader.and_then(|seat| state.seats.get(seat)?.out).filter(|_| state.seats.len() > 2);
    match (result.reason, &state.last, &losers[..]) {
        (Reason::Aborted, ..) => "the game was called off".into(),
        _ if let Some(reason) = out => {
            let winners: Vec<String> =
                result.winners.iter().map(|&seat| name(state, seat)).collect();
            format!("you {}, and {} won", left_by(reason), winners.join(", "))
        }
        (Reason::NoMoves, Some(last), _) => {
            format!("{} {}", subject(last.seat), last_move(&state.position))
        }
        (Reason::NoMoves, ..) => "no move is left".into(),
        (reason, _, &[loser]) => format!("{} {}", subject(loser), left_by(reason)),
        _ => "only one player is left".into(),
    }
}

/// A time as on a clock's face: `4:07`, `1:00:00`, and tenths under ten seconds.
pub fn time(ms: u64) -> String {
    let (hours, minutes, seconds) = (ms / 3_600_000, ms / 60_000 % 60, ms / 1000 % 60);
    match ms {
        0..10_000 => format!("0:{seconds:02}.{}", ms / 100 % 10),
        10_000..3_600_000 => format!("{minutes}:{seconds:02}"),
        _ => format!("{hours}:{minutes:02}:{seconds:02}"),
    }
}

/// A span of time in its largest whole unit: `5 minutes`.
pub fn span(ms: u64) -> String {
    match ms {
        0..120_000 => counted(ms.div_ceil(1000), "second"),
        120_000..7_200_000 => counted(ms / 60_000, "minute"),
        _ => counted(ms / 3_600_000, "hour"),
    }
}

/// A time control: `5:00 each, plus 3 s a move`.
pub fn clock(clock: Clock) -> String {
    match clock.increment_ms {
        0 => format!("{} each", time(clock.initial_ms)),
        gain => format!("{} each, plus {} s a move", time(clock.initial_ms), gain as f64 / 1000.0),
    }
}

/// A game in a history: `won against bob in 7 moves (Nim 3-5-7)`.
pub fn past_game(game: &PastGame) -> String {
    let seats = game.listing.seats.iter().enumerate().filter(|&(seat, _)| seat != game.seat);
    let others: Vec<&str> = seats.filter_map(|(_, seat)| seat.name.as_deref()).collect();
    let against = if others.is_empty() { "nobody".into() } else { others.join(", ") };
    let how = match game.result.reason {
        Reason::Resigned => ", by resignation",
        Reason::Timeout => ", on time",
        Reason::Abandoned => ", by absence",
        _ => "",
    };
    let (fate, moves) = (fate(&game.result, game.seat), counted(game.ply, "move"));
    format!("{fate} against {against} in {moves}{how} ({})", game.listing.title)
}

/// `won`, `lost` or `aborted`.
pub fn fate(result: &Outcome, seat: usize) -> &'static str {
    match &result.winners[..] {
        [] => "aborted",
        winners if winners.contains(&seat) => "won",
        _ => "lost",
    }
}

/// A game in the lobby: `Nim 3-5-7, last loses: ann, open seat`.
pub(crate) fn listing(listing: &Listing) -> String {
    let seats = listing.seats.iter().map(|seat| seat.name.as_deref().unwrap_or("open seat"));
    let ending = if listing.ending == Ending::Normal { "last wins" } else { "last loses" };
    let clock =
        listing.clock.map(|clock| format!(", {}", time(clock.initial_ms))).unwrap_or_default();
    format!("{}, {ending}{clock}: {}", listing.title, seats.collect::<Vec<_>>().join(", "))
}

/// Who is in the lobby, one to an item.
pub(crate) fn presences(lobby: &Lobby) -> Vec<String> {
    let each = lobby.players.iter().map(|player| {
        let notes = [
            (player.kind == SeatKind::Bot, "bot"),
            (player.seeking, "looking"),
            (player.seated, "playing"),
        ];
        let notes: Vec<&str> =
            notes.into_iter().filter_map(|(holds, note)| holds.then_some(note)).collect();
        if notes.is_empty() {
            player.name.clone()
        } else {
            format!("{} ({})", player.name, notes.join(", "))
        }
    });
    let unlisted = lobby.player_count.saturating_sub(lobby.players.len());
    each.chain((unlisted > 0).then(|| format!("{unlisted} more"))).collect()
}

/// How a rated match went for a player, once its second game has a winner.
pub(crate) fn match_result(state: &State) -> Option<String> {
    let (you, result) =
        (state.you?, state.result.as_ref().filter(|result| !result.winners.is_empty())?);
    let before = state.score.as_ref().filter(|_| state.rated.is_some())?.get(you)?;
    Some(
        match before + u64::from(result.winners.contains(&you)) {
            0 => "The match is lost, 0-2.",
            1 => "The match is drawn, 1-1.",
            _ => "The match is won, 2-0.",
        }
        .into(),
    )
}
