//! Turns the changes in a game into lines. It does no IO.

use std::time::Instant;

use nimatron_protocol::{Seat, SeatKind, State, Status};

use crate::terminal::shared;
use crate::{Invite, Table, words};

/// What has changed between two states of a game; with no `before`, everything.
///
/// `invite` is how friends can reach it. `watcher_news` is a line to put ahead of the board.
pub(super) fn changes(
    before: Option<&State>,
    table: &Table,
    invite: Option<Invite>,
    watcher_news: Option<String>,
) -> Vec<String> {
    let state = table.state();
    if state.status == Status::Waiting {
        let is_same =
            before.is_some_and(|before| open_seat_count(before) == open_seat_count(state));
        let mut lines = if is_same { Vec::new() } else { waiting(state, invite) };
        lines.extend(watcher_news);
        return lines;
    }

    let mut lines = Vec::new();
    let before = before.filter(|before| before.status != Status::Waiting);
    if before.is_none() && open_seat_count(state) == 0 {
        lines.extend(introduction(state));
    }

    let has_moved = before.is_none_or(|before| before.ply != state.ply);
    if has_moved && let Some(last) = &state.last {
        lines.push(words::moved(state, last));
    }

    if state.status == Status::Playing {
        for seat in 0..state.seats.len() {
            let was = before.and_then(|before| before.seats.get(seat));
            lines.extend(seat_change(state, seat, was));
        }
    }
    if before.is_none_or(|before| before.on_hold != state.on_hold) {
        lines.extend(words::on_hold(state));
    }
    lines.extend(watcher_news);

    let is_new_turn = has_moved || before.is_some_and(|before| before.turn != state.turn);
    if is_new_turn && state.turn.is_some() {
        lines.extend(board(table));
        lines.push(turn(state));
    }
    lines
}

/// What replaces a game's invite when the server's address has changed; nothing if it has no invite.
pub(super) fn new_invite(state: &State, invite: Option<Invite>) -> Vec<String> {
    if state.status != Status::Waiting || shared::who_must_accept(state).is_some() {
        return Vec::new();
    }
    if invite.is_none() {
        return vec!["This machine is on no network, so nobody else can join for now.".into()];
    }

    let mut lines = vec!["The server's address has changed.".into()];
    lines.extend(waiting(state, invite));
    lines
}

fn open_seat_count(state: &State) -> u64 {
    shared::open_seats(state).count() as u64
}

fn waiting(state: &State, invite: Option<Invite>) -> Vec<String> {
    if let Some(awaited) = shared::who_must_accept(state) {
        return vec![awaited];
    }

    let mut lines = vec![format!("Invite code: {}", state.game)];
    if let Some(invite) = invite {
        lines.push(format!("To join, run: {}", invite.command));
        lines.push(format!("Or open: {}", invite.link));
    }
    lines.push(words::who_may_watch(state).into());
    lines.push(format!("Waiting for {}.", words::counted(open_seat_count(state), "more player")));
    lines
}

fn introduction(state: &State) -> Vec<String> {
    let players: Vec<String> = (0..state.seats.len()).map(|seat| player(state, seat)).collect();
    let mut lines = vec![format!("Game {}: {}.", state.game, players.join(" against "))];

    if let Some(rated) = &state.rated {
        let kind = if state.class.is_some() { "match" } else { "rated match" };
        let of = rated.tournament_name.as_ref().map(|name| format!(" of {name}"));
        lines.push(format!("Game {} of 2 in a {kind}{}.", rated.leg, of.unwrap_or_default()));
    }
    if state.unlisted && state.status == Status::Playing {
        lines.push(words::who_may_watch(state).into());
    }
    lines.push(rules(state));
    if let Some(clock) = state.clock {
        lines.push(format!("Clock: {}.", words::clock(clock)));
    }
    lines.extend(words::first_move_limit(state));

    if let Some(score) = &state.score {
        let entry = |(seat, wins)| format!("{} {wins}", words::name(state, seat));
        let entries: Vec<String> = score.iter().enumerate().map(entry).collect();
        lines.push(format!("Score so far: {}.", entries.join(", ")));
    } else if state.you.is_some() && state.status == Status::Playing {
        lines.push(format!("{} Type help for more.", words::move_help(&state.position.board)));
    }
    lines
}

fn player(state: &State, seat: usize) -> String {
    let note = if words::reader(state) == Some(seat) {
        " (you)"
    } else if state.seats[seat].kind == SeatKind::Bot {
        " (a bot)"
    } else if state.seats[seat].imperfect {
        " (not perfect: this game is too large to solve)"
    } else {
        ""
    };
    format!("{}{note}", words::name(state, seat))
}

/// The game's name and rules.
pub(super) fn rules(state: &State) -> String {
    if state.rules.is_empty() {
        format!("In this game {}.", words::ending(state.position.ending))
    } else {
        format!("{}. {}", state.title, state.rules)
    }
}

/// A line for a seat whose player has dropped out, had a hint, gone away or come back.
fn seat_change(state: &State, seat: usize, was: Option<&Seat>) -> Option<String> {
    let now = &state.seats[seat];
    let who = words::who(state, seat);

    if let Some(how) = words::how_out(now) {
        let is_new = was.is_none_or(|was| was.out.is_none());
        return is_new.then(|| format!("{who} {how}; the others play on."));
    }
    if state.you == Some(seat) || state.hot_seat {
        return None;
    }
    if was.is_some_and(|was| was.hints != now.hints) {
        return Some(format!("{who} had a hint."));
    }

    let was_connected = was.is_none_or(|was| was.connected);
    match (was_connected, now.connected) {
        (false, true) => Some(format!("{who} is back.")),
        (true, false) => Some(absence(&who, now)),
        _ => None,
    }
}

fn absence(who: &str, seat: &Seat) -> String {
    let away = match seat.away_ms {
        Some(ms @ 1000..) => format!("{who} has been away for {}", words::span(ms)),
        _ => format!("{who} is away"),
    };
    match seat.grace_ms {
        Some(ms) => format!("{away}; the game waits up to {} on their turn.", words::span(ms)),
        None => format!("{away}."),
    }
}

/// The board, and in a timed game the clocks.
pub(super) fn board(table: &Table) -> Vec<String> {
    let mut lines = words::board(&table.state().position);
    lines.extend(clocks(table));
    lines
}

fn clocks(table: &Table) -> Option<String> {
    let state = table.state();
    let now = Instant::now();

    let mut clocks = Vec::new();
    for seat in 0..state.seats.len() {
        let left = words::time(table.clock_ms(seat, now)?);
        clocks.push(format!("{} {left}", words::name(state, seat)));
    }
    Some(format!("Clocks: {}.", clocks.join(", ")))
}

/// Whose turn it is.
pub(super) fn turn(state: &State) -> String {
    match state.turn {
        Some(seat) if state.hot_seat && state.you.is_some() => {
            format!("Your turn, {} ({}).", words::name(state, seat), words::goal(state))
        }
        Some(seat) if state.you == Some(seat) => format!("Your turn ({}).", words::goal(state)),
        Some(seat) => format!("Waiting for {} to move.", words::name(state, seat)),
        None => "Nobody is to move.".into(),
    }
}
