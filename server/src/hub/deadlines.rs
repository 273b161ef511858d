//! What happens when time passes: flags fall, absent players forfeit, unjoined games expire.

use nimatron_protocol::{Reason, Status};

use super::quotas::Quotas;
use super::tables::Live;
use super::{ConnId, Hub};
use crate::codes::GameId;
use crate::config::ms;
use crate::table::{Event, Table};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Due {
    Table(GameId),
    /// A tournament that nobody has started.
    Unstarted(GameId),
    Standings(GameId),
    Hello(ConnId),
    Lobby,
    Quotas,
    Sweep,
}

/// In order of precedence, where two fall in the same millisecond.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Expiry {
    Flag,
    Absence,
    Abort,
}

impl Hub {
    /// Acts on every deadline up to and including now.
    pub(super) fn expire(&mut self) {
        while let Some(&(at_ms, due)) = self.deadlines.first()
            && at_ms <= self.now.mono_ms
        {
            self.deadlines.pop_first();
            match due {
                Due::Table(id) => self.table_overdue(id),
                Due::Hello(conn) => self.hello_overdue(conn),
                Due::Unstarted(id) => self.call_off(id),
                Due::Standings(id) => self.tell_standings(id),
                Due::Lobby => self.refresh_lobby(),
                Due::Quotas => self.quotas = Quotas::default(),
                Due::Sweep => self.sweep(),
            }
        }
    }

    /// Brings a table's deadline up to date, after anything that bears on it.
    pub(super) fn schedule(&mut self, id: GameId) {
        let due_ms = self.expiry(&self.tables[&id]).map(|(at_ms, _)| at_ms);
        let live = self.tables.get_mut(&id).expect("the table is live");
        if let Some(old_ms) = std::mem::replace(&mut live.due_ms, due_ms) {
            self.deadlines.remove(&(old_ms, Due::Table(id)));
        }
        self.deadlines.extend(due_ms.map(|at_ms| (at_ms, Due::Table(id))));
    }

    fn table_overdue(&mut self, id: GameId) {
        let (live, at) = (&self.tables[&id], self.moment(id));
        let events = match (self.expiry(live), live.table.turn()) {
            (Some((_, Expiry::Flag)), Some(seat)) => live.table.drop_out(seat, Reason::Timeout, at),
            (Some((_, Expiry::Absence)), _) => live.table.abandon(at),
            _ => live.table.abort(at),
        };
        self.record(id, events, None);
    }

    fn expiry(&self, live: &Live) -> Option<(u64, Expiry)> {
        let table = &live.table;
        let away_since = |seat: usize| {
            let player = table.places[seat].occupant.player()?;
            Some(self.members[&player.id].away_since_ms()?.max(live.turn_since_ms))
        };
        let mut present = table.players().filter(|&(seat, _)| table.places[seat].out.is_none());
        let all_away_since = present
            .try_fold(None, |latest, (seat, _)| Some(latest.max(Some(away_since(seat)?))))
            .flatten();
        let (grace_ms, deserted_ms) = (self.grace_ms(table), ms(self.config.limits.deserted));
        if table.status() == Status::Waiting {
            let wait = if table.invited().next().is_some() {
                ms(self.config.limits.rematch)
            } else {
                deserted_ms
            };
            let left = all_away_since.zip(grace_ms).map(|(since, grace)| since + grace);
            return Some((left.unwrap_or(u64::MAX).min(live.turn_since_ms + wait), Expiry::Abort));
        }
        let seat = table.turn().filter(|_| table.ai_to_move().is_none())?;
        let flag = table
            .setup
            .clock
            .map(|_| (live.charged_at_ms + table.places[seat].clock_ms, Expiry::Flag));
        let absence = match grace_ms {
            Some(grace_ms) => away_since(seat).map(|since| (since + grace_ms, Expiry::Absence)),
            None => all_away_since.map(|since| (since + deserted_ms, Expiry::Abort)),
        };
        flag.into_iter().chain(absence).min()
    }

    /// How long this table waits for an absent player; `None` if the host has lifted the limit.
    pub(super) fn grace_ms(&self, table: &Table) -> Option<u64> {
        let grace_ms = Some(ms(self.config.limits.grace)).filter(|&grace_ms| grace_ms > 0)?;
        let keeps_nobody_waiting = table.status() == Status::Playing
            && table.setup.clock.is_none()
            && table.players().filter(|&(seat, _)| table.places[seat].out.is_none()).count() == 1;
        Some(if keeps_nobody_waiting {
            grace_ms.max(ms(self.config.limits.deserted))
        } else {
            grace_ms
        })
    }

    /// Saves the time used so far on each running clock.
    pub(super) fn pause_clocks(&mut self) {
        let timed = self.tables.values().filter(|live| live.table.setup.clock.is_some());
        for id in timed.map(|live| live.table.id).collect::<Vec<_>>() {
            let spent_ms = self.moment(id).spent_ms;
            if spent_ms > 0 {
                self.apply(id, Event::Paused { spent_ms });
            }
        }
    }
}
