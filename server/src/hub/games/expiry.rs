//! How long a game waits: for a move, for someone who is away, or for its seats to fill.

use nimatron_protocol::Status;

use super::ai::AiRequest;
use crate::config::{Limits, ms};
use crate::hub::context::Context;
use crate::hub::players::Players;
use crate::model::{Player, Table};

/// When a game's present wait began, on the monotonic clock.
#[derive(Clone, Copy)]
pub(super) struct Timing {
    /// When the turn began, or the wait for players.
    pub turn_began_ms: u64,
    /// When the clock of the seat to move was last charged.
    pub charged_at_ms: u64,
}

/// What will happen to a game, and when, unless someone acts first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Deadline {
    pub at_ms: u64,
    pub expiry: Expiry,
}

/// Where two fall in the same millisecond, the first here counts.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Expiry {
    /// The mover's clock runs out.
    Timeout,
    /// The mover has been away for the grace period.
    Absence,
    /// The game is called off.
    Abort,
}

pub(super) fn deadline(
    context: &Context,
    table: &Table,
    timing: Timing,
    ai: &AiRequest,
) -> Option<Deadline> {
    if table.status() == Status::Waiting {
        return Some(start_deadline(context, table, timing));
    }
    if let Some(since_ms) = ai.unattended_since_ms() {
        let limits = &context.config.limits;
        let wait_ms = grace_ms(limits, table).unwrap_or(ms(limits.deserted));
        return Some(Deadline { at_ms: since_ms + wait_ms, expiry: Expiry::Abort });
    }

    let mover = table.player_to_move()?;
    let absence = match grace_ms(&context.config.limits, table) {
        Some(grace_ms) => away_since_ms(&context.players, mover, timing)
            .map(|since_ms| Deadline { at_ms: since_ms + grace_ms, expiry: Expiry::Absence }),
        None => all_away_since_ms(&context.players, table, timing).map(|since_ms| Deadline {
            at_ms: since_ms + ms(context.config.limits.deserted),
            expiry: Expiry::Abort,
        }),
    };
    timeout(table, timing).into_iter().chain(absence).min()
}

/// How long a game waits for a player who is away. The host may have lifted the limit.
pub(super) fn grace_ms(limits: &Limits, table: &Table) -> Option<u64> {
    let grace_ms = ms(limits.grace);
    if grace_ms == 0 {
        return None;
    }
    let keeps_nobody_waiting = table.status() == Status::Playing
        && table.setup.clock.is_none()
        && table.players_in_play().count() == 1;
    Some(if keeps_nobody_waiting { grace_ms.max(ms(limits.deserted)) } else { grace_ms })
}

/// A game that has not started is called off after a while, and sooner if its players all leave.
fn start_deadline(context: &Context, table: &Table, timing: Timing) -> Deadline {
    let limits = &context.config.limits;
    let is_on_offer = table.invited().next().is_some();
    let wait = if is_on_offer { limits.rematch } else { limits.deserted };

    let mut at_ms = timing.turn_began_ms + ms(wait);
    if let Some(since_ms) = all_away_since_ms(&context.players, table, timing)
        && let Some(grace_ms) = grace_ms(limits, table)
    {
        at_ms = at_ms.min(since_ms + grace_ms);
    }
    Deadline { at_ms, expiry: Expiry::Abort }
}

fn timeout(table: &Table, timing: Timing) -> Option<Deadline> {
    table.setup.clock?;
    let left_ms = table.seats[table.turn()?].clock_ms;
    Some(Deadline { at_ms: timing.charged_at_ms + left_ms, expiry: Expiry::Timeout })
}

/// Time away counts only from the start of the present turn.
fn away_since_ms(players: &Players, player: &Player, timing: Timing) -> Option<u64> {
    Some(players.away_since_ms(player.id)?.max(timing.turn_began_ms))
}

/// When the last player went away, if the game has players and they are all away.
fn all_away_since_ms(players: &Players, table: &Table, timing: Timing) -> Option<u64> {
    let mut latest_ms = None;
    for player in table.players_in_play() {
        let since_ms = away_since_ms(players, player, timing)?;
        latest_ms = latest_ms.max(Some(since_ms));
    }
    latest_ms
}
