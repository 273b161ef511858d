//! When a game's turn began, whether its clock runs, and who is excused from it.

use crate::hub::context::Context;
use crate::model::{Player, PlayerId, Table};

/// How long a clock waits for a player whose node has failed. A client takes 25 s to give up on one
/// that has gone silent.
const EXCUSE_MS: u64 = 40_000;

/// The times of a game's present wait, on the monotonic clock.
pub(super) struct Timing {
    /// When the turn began, or the wait for players.
    pub turn_began_ms: u64,
    pub clock: ClockRun,
    /// The turn began before the server did, so its player may not be back yet.
    pub is_recovered: bool,
    pub excuse: Excuse,
}

/// What the clock of the seat to move is doing.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum ClockRun {
    /// It starts once the turn has been saved and announced, so that no player pays for a commit.
    /// The turn began when the game had had this many events.
    Unannounced { event_count: u64 },
    /// It runs, and was last charged at this time.
    Running { charged_at_ms: u64 },
    /// It waits for a player who is excused. Their turn gets back what was not yet charged.
    Excused,
}

/// The players whose node has failed. Until they are back, or until this ends, they lose neither
/// time nor the game.
#[derive(Default)]
pub(super) struct Excuse {
    players: Vec<PlayerId>,
    pub until_ms: u64,
}

impl Timing {
    pub fn new(now_ms: u64) -> Self {
        Self {
            turn_began_ms: now_ms,
            clock: ClockRun::Running { charged_at_ms: now_ms },
            is_recovered: false,
            excuse: Excuse::default(),
        }
    }

    /// Stops the clock of a mover who is away and excused, or starts it once that is over.
    pub fn apply_excuse(&mut self, context: &Context, table: &Table) {
        let now_ms = context.now.mono_ms;
        let is_awaited = |mover: &Player| {
            self.excuse.players.contains(&mover.id)
                && context.players.away_since_ms(mover.id).is_some()
        };
        let is_excused =
            now_ms < self.excuse.until_ms && table.player_to_move().is_some_and(is_awaited);

        self.clock = match self.clock {
            ClockRun::Running { .. } if is_excused => ClockRun::Excused,
            ClockRun::Excused if !is_excused => ClockRun::Running { charged_at_ms: now_ms },
            unchanged => unchanged,
        };
    }
}

impl Excuse {
    /// Excuses these players. The time begins afresh for any others who are still excused.
    pub fn add(&mut self, players: impl Iterator<Item = PlayerId>, now_ms: u64) {
        if now_ms >= self.until_ms {
            self.players.clear();
        }
        for player in players {
            if !self.players.contains(&player) {
                self.players.push(player);
            }
        }
        self.until_ms = now_ms + EXCUSE_MS;
    }

    pub fn remove(&mut self, player: PlayerId) {
        self.players.retain(|&other| other != player);
    }

    /// When it ends for a player, if it covers them. That may be long ago.
    pub fn until_ms_for(&self, player: PlayerId) -> Option<u64> {
        self.players.contains(&player).then_some(self.until_ms)
    }
}
