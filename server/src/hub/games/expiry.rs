//! How long a game waits: for a move, for someone who is away, or for its seats to fill.

use nimatron_protocol::{Cause, CauseKind, OriginKind, Status};

use super::ai::AiRequest;
use super::timing::{ClockRun, Timing};
use crate::config::{Limits, ms};
use crate::hub::context::Context;
use crate::hub::players::Players;
use crate::model::{Player, Table};

/// The offer of a rematch waits this long for a player who has gone, as in reloading a page.
const RELOAD_MS: u64 = 10_000;

/// What will happen to a game, and when, unless someone acts first.
pub(super) struct Deadline {
    pub at_ms: u64,
    pub expiry: Expiry,
}

pub(super) enum Expiry {
    /// The mover's clock runs out.
    Timeout,
    /// The mover has used up the time for their first move.
    NoFirstMove,
    /// The mover has been away for the grace period.
    Absence,
    /// The mover is no longer excused, so their clock starts.
    EndOfExcuse,
    /// The game is called off.
    Abort(Cause),
}

pub(super) fn deadline(
    context: &Context,
    table: &Table,
    timing: &Timing,
    ai: &AiRequest,
) -> Option<Deadline> {
    if table.status() == Status::Waiting {
        return Some(start_deadline(context, table, timing));
    }
    if let Some(since_ms) = ai.unattended_since_ms() {
        let limits = &context.config.limits;
        let wait_ms = grace_ms(limits, table).unwrap_or(ms(limits.deserted));
        return Some(abort(since_ms + wait_ms, CauseKind::Absent, None));
    }

    let mover = table.player_to_move()?;
    let absence = absence(context, table, timing, mover);
    // Of those that fall in the same millisecond, the first counts.
    let deadlines = [timeout(table, timing), first_move(table, timing), absence];
    deadlines.into_iter().flatten().min_by_key(|deadline| deadline.at_ms)
}

/// A mover who is away has the grace period. If the host has lifted that, the game lasts until all
/// its players have deserted it.
fn absence(context: &Context, table: &Table, timing: &Timing, mover: &Player) -> Option<Deadline> {
    let limits = &context.config.limits;
    let Some(grace_ms) = grace_ms(limits, table) else {
        let since_ms = all_away_since_ms(&context.players, table, timing)?;
        return Some(abort(since_ms + ms(limits.deserted), CauseKind::Absent, None));
    };

    let since_ms = away_since_ms(&context.players, mover, timing)?;
    let excused_until_ms = timing.excuse.until_ms_for(mover.id).unwrap_or(0);
    Some(Deadline { at_ms: excused_until_ms.max(since_ms + grace_ms), expiry: Expiry::Absence })
}

/// How long a game waits for a player who is away. The host may have lifted the limit.
pub(super) fn grace_ms(limits: &Limits, table: &Table) -> Option<u64> {
    let grace_ms = ms(limits.grace);
    if grace_ms == 0 {
        return None;
    }
    let awaits_meeting = table.status() == Status::Waiting || table.is_on_hold;
    if awaits_meeting && table.setup.origin() == OriginKind::Challenge {
        return Some(grace_ms.max(ms(limits.challenge)));
    }
    let keeps_nobody_waiting = table.status() == Status::Playing
        && table.setup.clock.is_none()
        && table.players_in_play().count() == 1;
    Some(if keeps_nobody_waiting { grace_ms.max(ms(limits.deserted)) } else { grace_ms })
}

/// A game that has not started is called off after a while, and sooner if its players all leave.
fn start_deadline(context: &Context, table: &Table, timing: &Timing) -> Deadline {
    let limits = &context.config.limits;
    let origin = table.setup.origin();
    let wait = match origin {
        OriginKind::Rematch => limits.rematch,
        OriginKind::Challenge => limits.challenge,
        _ => limits.deserted,
    };
    let unanswered = abort(timing.turn_began_ms + ms(wait), CauseKind::Unanswered, None);

    let all_away = all_away_since_ms(&context.players, table, timing);
    let deserted = all_away
        .zip(grace_ms(limits, table))
        .map(|(since_ms, grace_ms)| abort(since_ms + grace_ms, CauseKind::Absent, None));

    let invited_away = table.seats.iter().enumerate().filter_map(|(index, seat)| {
        let player = seat.occupant.invited().filter(|_| origin == OriginKind::Rematch)?;
        let since_ms = away_since_ms(&context.players, player, timing)?;
        Some(abort(since_ms + RELOAD_MS, CauseKind::Absent, Some(index)))
    });

    let absent = invited_away.chain(deserted).min_by_key(|deadline| deadline.at_ms);
    absent.filter(|absent| absent.at_ms < unanswered.at_ms).unwrap_or(unanswered)
}

fn abort(at_ms: u64, kind: CauseKind, seat: Option<usize>) -> Deadline {
    Deadline { at_ms, expiry: Expiry::Abort(Cause::new(kind, seat)) }
}

fn timeout(table: &Table, timing: &Timing) -> Option<Deadline> {
    table.setup.clock.filter(|_| !table.is_on_hold)?;
    let left_ms = table.seats[table.turn()?].clock_ms;
    match timing.clock {
        ClockRun::Unannounced { .. } => None,
        ClockRun::Running { charged_at_ms } => {
            Some(Deadline { at_ms: charged_at_ms + left_ms, expiry: Expiry::Timeout })
        }
        ClockRun::Excused => {
            Some(Deadline { at_ms: timing.excuse.until_ms, expiry: Expiry::EndOfExcuse })
        }
    }
}

fn first_move(table: &Table, timing: &Timing) -> Option<Deadline> {
    let limit_ms = table.setup.rated.as_ref()?.first_move_ms.filter(|_| !timing.is_recovered)?;
    let ClockRun::Running { charged_at_ms } = timing.clock else { return None };
    let so_far = table.seats[table.turn()?].score;
    let at_ms = charged_at_ms + limit_ms.saturating_sub(so_far.time_ms);
    (so_far.moves == 0).then_some(Deadline { at_ms, expiry: Expiry::NoFirstMove })
}

/// Time away counts only from the start of the present turn.
fn away_since_ms(players: &Players, player: &Player, timing: &Timing) -> Option<u64> {
    Some(players.away_since_ms(player.id)?.max(timing.turn_began_ms))
}

/// When the last player went away, if the game has players and they are all away.
fn all_away_since_ms(players: &Players, table: &Table, timing: &Timing) -> Option<u64> {
    let mut latest_ms = None;
    for player in table.players_in_play() {
        let since_ms = away_since_ms(players, player, timing)?;
        latest_ms = latest_ms.max(Some(since_ms));
    }
    latest_ms
}
