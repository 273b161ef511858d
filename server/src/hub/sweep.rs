//! Has the store delete what has expired: idle guests, and old games if the host wants that.

use super::context::Context;
use super::jobs::Pending;
use super::timers::Timer;
use crate::config::ms;
use crate::model::{Owner, StoreJob, Sweep};

const EVERY_MS: u64 = 60 * 60 * 1000;

/// The pause between the slices of a long sweep, in which games have the store to themselves.
const PAUSE_MS: u64 = 50;

/// Sweeps one slice. If the last is still out, this one waits, so that no batch has two.
pub(super) fn start(context: &mut Context) {
    if context.jobs.has_sweep() {
        schedule_soon(context);
        return;
    }

    let now_ms = context.now.unix_ms;
    let ago = |age| now_ms.saturating_sub(ms(age));
    let in_memory = context.players.all().map(|player| player.id);
    let sweep = Sweep {
        now_ms,
        guests_before_ms: ago(context.config.limits.idle_guest),
        games_before_ms: context.config.keep_games.map(ago),
        present: in_memory.chain(context.players.memberships().players()).collect(),
    };
    context.start_store_job(Owner::SERVER, StoreJob::Sweep(sweep), Pending::Sweep);
}

pub(super) fn schedule_soon(context: &mut Context) {
    context.timers.set(Timer::Sweep, context.now.mono_ms + PAUSE_MS);
}

/// Sets the next sweep for an hour from now, unless an erasure has asked for an earlier one.
pub(super) fn schedule_later(context: &mut Context) {
    context.timers.set_if_idle(Timer::Sweep, context.now.mono_ms + EVERY_MS);
}
