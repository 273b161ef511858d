//! A game's players, goal and result in words.

use nimatron_protocol::{CauseKind, Ending, Outcome, Played, Reason, Seat, State, Status, span};

use super::boards::{did, last_move};
use super::causes::{cause, with_cause};

/// What the last move of a game means, in a few words.
pub fn goal(state: &State) -> String {
    if state.goal.is_empty() { ending(state.position.ending).into() } else { state.goal.clone() }
}

/// An ending as a clause that suits every variant: `the last move wins`.
pub(crate) fn ending(ending: Ending) -> &'static str {
    if ending == Ending::Normal { "the last move wins" } else { "the last move loses" }
}

/// The name of whoever is in a seat.
pub fn name(state: &State, seat: usize) -> String {
    let named = state.seats.get(seat).and_then(|seat| seat.name.clone());
    named.unwrap_or_else(|| format!("Seat {}", seat.saturating_add(1)))
}

/// The seat that is called "you". Two people at one keyboard both go by their names.
pub(crate) fn reader(state: &State) -> Option<usize> {
    state.you.filter(|_| !state.hot_seat)
}

/// A seat as the subject of a sentence: `You`, or a name.
pub fn who(state: &State, seat: usize) -> String {
    if reader(state) == Some(seat) { "You".into() } else { name(state, seat) }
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

/// The same for a seat, if it is out. A forfeit is no choice of the player's.
pub(crate) fn how_out(seat: &Seat) -> Option<&'static str> {
    let reason = seat.out?;
    Some(if seat.forfeit.is_some() { "forfeited" } else { left_by(reason) })
}

/// Who won. For a player it is `You win` or `You lose`, unless nobody did.
pub fn verdict(state: &State, result: &Outcome) -> String {
    match (reader(state), &result.winners[..]) {
        (_, []) => "No result".into(),
        (Some(you), winners) if winners.contains(&you) => "You win".into(),
        (Some(_), _) => "You lose".into(),
        (None, [_]) => format!("{} wins", winners(state, result)),
        (None, _) => format!("{} win", winners(state, result)),
    }
}

fn winners(state: &State, result: &Outcome) -> String {
    let names: Vec<String> = result.winners.iter().map(|&seat| name(state, seat)).collect();
    names.join(", ")
}

/// What ended a game, as a clause in which the seat `reader` is "you".
pub fn why(state: &State, reader: Option<usize>, result: &Outcome) -> String {
    let reader = reader.filter(|_| !state.hot_seat);
    let subject = |seat| you_or_name(state, reader, seat);
    if result.reason == Reason::Aborted {
        return with_cause("the game was called off", state.cause, subject);
    }
    if state.seats.len() > 2
        && let Some(how) = reader.and_then(|seat| how_out(state.seats.get(seat)?))
    {
        return format!("you {how}, and {} won", winners(state, result));
    }

    if result.reason == Reason::NoMoves {
        return match &state.last {
            Some(last) => format!("{} {}", subject(last.seat), last_move(&state.position)),
            None => "no move is left".into(),
        };
    }

    let losers: Vec<usize> =
        (0..state.seats.len()).filter(|seat| !result.winners.contains(seat)).collect();
    match losers[..] {
        [loser] if state.cause.is_some() => {
            with_cause(&format!("{} forfeited", subject(loser)), state.cause, subject)
        }
        [loser] => format!("{} {}", subject(loser), left_by(result.reason)),
        _ => "only one player is left".into(),
    }
}

/// Why a game was called off or forfeited, as a clause, if the server has said.
pub(crate) fn cause_of(state: &State) -> Option<String> {
    cause(state.cause?, |seat| you_or_name(state, reader(state), seat))
}

fn you_or_name(state: &State, reader: Option<usize>, seat: usize) -> String {
    if reader == Some(seat) { "you".into() } else { name(state, seat) }
}

/// How a finished game went, as a clause: `you lose, since bob took the last stone`.
pub(crate) fn outcome(state: &State) -> Option<String> {
    let result = state.result.as_ref()?;
    let why = why(state, state.you, result);
    Some(match verdict(state, result).as_str() {
        _ if result.winners.is_empty() => why,
        "You win" => format!("you win, since {why}"),
        "You lose" => format!("you lose, since {why}"),
        others => format!("{others}, since {why}"),
    })
}

/// How a game went for a seat: `won`, `lost` or `aborted`.
pub fn fate(result: &Outcome, seat: usize) -> &'static str {
    match &result.winners[..] {
        [] => "aborted",
        winners if winners.contains(&seat) => "won",
        _ => "lost",
    }
}

/// Why no clock runs and nobody can lose by being away, if that is so.
pub(crate) fn on_hold(state: &State) -> Option<String> {
    let names = away_names(state)?;
    let waits = if state.clock.is_some() { "The clocks wait" } else { "The game waits" };
    state.on_hold.then(|| format!("{waits} until {names} can be here too."))
}

/// Who has missed a line of chat, since that is not kept for them.
pub(crate) fn who_cannot_hear(state: &State) -> Option<String> {
    let names = away_names(state).filter(|_| state.status == Status::Playing)?;
    Some(format!("That did not reach {names}: chat is not kept for those who are away."))
}

fn away_names(state: &State) -> Option<String> {
    let away = state.seats.iter().filter(|seat| !seat.connected && seat.out.is_none());
    let names: Vec<&str> = away.filter_map(|seat| seat.name.as_deref()).collect();
    (!names.is_empty()).then(|| names.join(" and "))
}

/// How many of a match's games a player has won, once its second leg has a winner.
pub(crate) fn games_won(state: &State) -> Option<u64> {
    let you = state.you?;
    let result = state.result.as_ref()?;
    if state.rated.is_none() || result.winners.is_empty() {
        return None;
    }
    let earlier_wins = state.score.as_ref()?.get(you)?;
    Some(earlier_wins + u64::from(result.winners.contains(&you)))
}

/// The same as a sentence.
pub(crate) fn match_result(state: &State) -> Option<&'static str> {
    Some(match games_won(state)? {
        0 => "The match is lost, 0-2.",
        1 => "The match is drawn, 1-1.",
        _ => "The match is won, 2-0.",
    })
}

/// Why a match that has just ended is not rated, if its last game shows that.
pub(crate) fn why_unrated(state: &State) -> Option<&'static str> {
    if state.you.is_none() || state.rated.is_none() {
        return None;
    }
    if state.class.is_some() {
        return games_won(state).is_some().then_some("A class's matches are not rated.");
    }
    if state.cause.is_some_and(|cause| cause.kind == CauseKind::Dropped) {
        return games_won(state)
            .is_some()
            .then_some("A player was dropped, so the match is not rated.");
    }
    let is_called_off = state.result.as_ref()?.winners.is_empty();
    is_called_off.then_some("The match was called off, so it is not rated.")
}

/// A reminder for a player who has yet to move, where a first move has a time of its own.
pub(crate) fn first_move_limit(state: &State) -> Option<String> {
    let limit_ms = state.rated.as_ref()?.first_move_ms?;
    let has_yet_to_move = state.status == Status::Playing && state.ply <= state.you? as u64;
    (has_yet_to_move && limit_ms < state.clock?.initial_ms)
        .then(|| format!("You have {} for your first move.", span(limit_ms)))
}
