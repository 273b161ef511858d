//! The host's commands, and the sweeping out of what has expired in the store.

use std::collections::BTreeSet;

use nimatron_protocol::{Admin, AdminCommand, ErrorCode, Message, PlayerInfo, Players, Refusal};

use super::connections::Member;
use super::{Asker, Due, Hub, no_such_game};
use crate::config::ms;
use crate::identity::{Player, is_same_secret};
use crate::store::{Record, Sweep};

const PAGE: usize = 100;
const SWEEP_EVERY_MS: u64 = 60 * 60 * 1000;

/// The pause between the slices of a long sweep, in which games have the store to themselves.
const SWEEP_PAUSE_MS: u64 = 50;

impl Hub {
    pub(super) fn admin(&mut self, asker: &Asker, admin: Admin) -> Result<(), Refusal> {
        if !is_same_secret(&admin.key, &self.admin_key) {
            return Err(Refusal::new(ErrorCode::BadKey, "That is not this server's admin key."));
        }
        match admin.command {
            AdminCommand::Players { from } => {
                let players = Message::Players(self.players_from(from));
                self.out.answer(asker, &players);
            }
            AdminCommand::Remove { name } => {
                self.park(asker);
                self.out.records.push(Record::Revoke { asker: asker.clone(), name });
            }
            AdminCommand::Abort { game } => {
                let id = self.codes.id(game.trim()).filter(|&id| id < self.next_game);
                let id = id.ok_or_else(|| no_such_game(&game))?;
                if self.tournaments.contains_key(&id) {
                    self.call_off(id);
                } else if self.tables.contains_key(&id) {
                    self.abort(id);
                } else {
                    return Err(Refusal::new(ErrorCode::GameOver, "That game is already over."));
                }
                tracing::info!(game = self.codes.code(id), "the host aborted a game");
                self.out.answer(asker, &Message::Done);
            }
            _ => return Err(Refusal::new(ErrorCode::BadMessage, "There is no such command.")),
        }
        Ok(())
    }

    fn players_from(&self, from: u64) -> Players {
        let mut members: Vec<&Member> =
            self.members.values().filter(|member| member.player.id.0 >= from).collect();
        members.sort_unstable_by_key(|member| member.player.id);
        let describe = |member: &&Member| {
            let addresses: BTreeSet<_> =
                member.conns.iter().map(|conn| self.connections[conn].address).collect();
            PlayerInfo::builder()
                .name(&member.player.name)
                .kind(member.player.kind())
                .addresses(addresses.iter().take(10).map(ToString::to_string).collect())
                .games(member.games.iter().map(|id| self.tables[id].table.code.clone()).collect())
                .build()
        };
        let next = members.get(PAGE).map(|member| member.player.id.0);
        Players::builder()
            .players(members.iter().take(PAGE).map(describe).collect())
            .maybe_next(next)
            .build()
    }

    /// Sees out a player whose token the store has revoked.
    pub(super) fn remove(&mut self, asker: &Asker, player: &Player) {
        tracing::info!(name = player.name, "the host removed a player");
        self.out.answer(asker, &Message::Done);
        let (conns, games) = self
            .members
            .get(&player.id)
            .map(|member| (member.conns.clone(), member.games.clone()))
            .unwrap_or_default();
        let notice = Refusal::new(ErrorCode::Removed, "The host has removed you from this server.");
        self.out.tell(conns.iter().copied(), &Message::Error(notice), None);
        conns.into_iter().for_each(|conn| self.close(conn));
        self.withdraw_everywhere(player.id);
        for id in games {
            let resigned =
                self.tables.get(&id).map(|live| live.table.resign(player.id, self.moment(id)));
            if let Some(Ok(events)) = resigned {
                self.record(id, events, None);
            }
        }
    }

    pub(super) fn sweep(&mut self) {
        let ago = |age| self.now.unix_ms.saturating_sub(ms(age));
        self.out.records.push(Record::Sweep(Sweep {
            now_ms: self.now.unix_ms,
            guests_before_ms: ago(self.config.limits.idle_guest),
            games_before_ms: self.config.keep_games.map(ago),
            present: self.members.keys().copied().collect(),
        }));
    }

    pub(super) fn schedule_sweep(&mut self, soon: bool) {
        let wait_ms = if soon { SWEEP_PAUSE_MS } else { SWEEP_EVERY_MS };
        self.deadlines.insert((self.now.mono_ms + wait_ms, Due::Sweep));
    }
}
