//! Turns changes at a table into lines. It does no IO.

use std::time::Instant;

use nimatron_protocol::{Seat, SeatKind, State, Status};

use crate::text::parse::move_help;
use crate::{Invite, Table, words};

/// What has changed between two views of a game; with no `before`, everything.
pub(super) fn changes(before: Option<&State>, table: &Table, server: Option<&str>) -> Vec<String> {
    let state = table.state();
    let mut lines = Vec::new();
    if state.status == Status::Waiting {
        if before.is_none_or(|before| open_seats(before) != open_seats(state)) {
            lines.extend(waiting(state, server));
        }
        return lines;
    }
    let before = before.filter(|before| before.status != Status::Waiting);
    if before.is_none() && open_seats(state) == 0 {
        lines.extend(introduction(state));
    }
    let has_moved = before.is_none_or(|before| before.ply != state.ply);
    lines.extend(state.last.as_ref().filter(|_| has_moved).map(|last| words::moved(state, last)));
    if state.status == Status::Playing {
        let was = |seat: usize| before.and_then(|before| before.seats.get(seat));
        lines.extend((0..state.seats.len()).filter_map(|seat| presence(state, seat, was(seat))));
    }
    if state.turn.is_some() && (has_moved || before.is_some_and(|before| before.turn != state.turn))
    {
        lines.extend(words::board(&state.position));
        lines.extend(clocks(table));
        lines.push(turn(state));
    }
    lines
}

fn open_seats(state: &State) -> usize {
    state.seats.iter().filter(|seat| seat.kind == SeatKind::Open).count()
}

fn waiting(state: &State, server: Option<&str>) -> Vec<String> {
    let open = state.seats.iter().filter(|seat| seat.kind == SeatKind::Open);
    let invited: Vec<&str> = open.filter_map(|seat| seat.name.as_deref()).collect();
    if !invited.is_empty() {
        return vec![format!("Waiting for {} to accept the rematch.", invited.join(", "))];
    }
    let mut lines = vec![format!("Invite code: {}", state.game)];
    if let Some(Invite { command, link }) =
        server.map(|server| Invite::new(server, Some(&state.game)))
    {
        lines.extend([format!("To join, run: {command}"), format!("Or open: {link}")]);
    }
    lines.push(format!("Waiting for {}.", words::counted(open_seats(state) as u64, "more player")));
    lines
}

fn introduction(state: &State) -> Vec<String> {
    let label = |seat: usize| {
        let note = match state.seats[seat].kind {
            _ if state.you == Some(seat) => " (you)",
            SeatKind::Bot => " (a bot)",
            _ if state.seats[seat].imperfect => " (not perfect: this game is too large to solve)",
            _ => "",
        };
        format!("{}{note}", words::name(state, seat))
    };
    let players: Vec<String> = (0..state.seats.len()).map(label).collect();
    let mut lines = vec![format!("Game {}: {}.", state.game, players.join(" against "))];
    lines.extend(
        state.rated.as_ref().map(|rated| format!("Game {} of 2 in a rated match.", rated.leg)),
    );
    lines.push(rules(state));
    lines.extend(state.clock.map(|clock| format!("Clock: {}.", words::clock(clock))));
    if let Some(score) = &state.score {
        let tally = score
            .iter()
            .enumerate()
            .map(|(seat, wins)| format!("{} {wins}", words::name(state, seat)));
        lines.push(format!("Score so far: {}.", tally.collect::<Vec<_>>().join(", ")));
    }
    if state.you.is_some() && state.status == Status::Playing && state.score.is_none() {
        lines.push(format!("{} Type help for more.", move_help(&state.position)));
    }
    lines
}

pub(super) fn rules(state: &State) -> String {
    if state.rules.is_empty() {
        format!("In this game {}.", words::ending(&state.position))
    } else {
        format!("{}. {}", state.title, state.rules)
    }
}

fn presence(state: &State, seat: usize, was: Option<&Seat>) -> Option<String> {
    let (now, who) = (&state.seats[seat], words::who(state, seat));
    if let Some(reason) = now.out {
        let is_news = was.is_none_or(|was| was.out.is_none());
        return is_news.then(|| format!("{who} {}; the others play on.", words::left_by(reason)));
    }
    if state.you != Some(seat) && was.is_some_and(|was| was.hints != now.hints) {
        return Some(format!("{who} had a hint."));
    }
    if state.you == Some(seat) || now.connected == was.is_none_or(|was| was.connected) {
        return None;
    }
    if now.connected {
        return Some(format!("{who} is back."));
    }
    let since = now.away_ms.filter(|&ms| ms >= 1000).map(words::span);
    let away = since.map_or_else(
        || format!("{who} is away"),
        |since| format!("{who} has been away for {since}"),
    );
    Some(match now.grace_ms {
        Some(grace) => {
            format!("{away}; the game waits up to {} on their turn.", words::span(grace))
        }
        None => format!("{away}."),
    })
}

pub(super) fn clocks(table: &Table) -> Option<String> {
    let (state, now) = (table.state(), Instant::now());
    let face = |seat| {
        Some(format!("{} {}", words::name(state, seat), words::time(table.clock_ms(seat, now)?)))
    };
    let faces: Option<Vec<String>> = (0..state.seats.len()).map(face).collect();
    Some(format!("Clocks: {}.", faces?.join(", ")))
}

pub(super) fn turn(state: &State) -> String {
    match state.turn {
        Some(seat) if state.you == Some(seat) => {
            format!("Your turn ({}).", words::goal(state))
        }
        Some(seat) => format!("Waiting for {} to move.", words::name(state, seat)),
        None => "Nobody is to move.".into(),
    }
}
