//! What may be done only so often in a minute: chatting, and guessing at codes and keys.

use std::collections::HashMap;
use std::net::IpAddr;

use nimatron_protocol::{ErrorCode, Refusal, printable};

use super::{Asker, Due, Hub};
use crate::codes::GameId;
use crate::identity::{Player, PlayerId, is_same_secret};

const WINDOW_MS: u64 = 60_000;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Quota {
    Chat(PlayerId),
    CodesByPlayer(PlayerId),
    CodesByAddress(IpAddr),
    Keys(IpAddr),
}

/// What has been used in the current minute.
#[derive(Default)]
pub(super) struct Quotas(HashMap<Quota, u32>);

impl Quotas {
    pub fn used(&self, quota: Quota) -> u32 {
        self.0.get(&quota).copied().unwrap_or(0)
    }
}

impl Hub {
    pub(super) fn use_quota(&mut self, quota: Quota) {
        if self.quotas.0.is_empty() {
            self.deadlines.insert((self.now.mono_ms + WINDOW_MS, Due::Quotas));
        }
        *self.quotas.0.entry(quota).or_default() += 1;
    }

    /// The game that a code names, live or finished.
    ///
    /// Past the limit a live game's code is refused like a wrong one, or guessing would still pay.
    /// A player's own games stay open to them, and so do finished ones, which have no seat to steal.
    pub(super) fn find_game(
        &mut self,
        asker: &Asker,
        player: &Player,
        code: &str,
    ) -> Result<GameId, Refusal> {
        let id = self.codes.id(code.trim()).filter(|&id| id < self.next_game);
        let own = &self.members[&player.id].games;
        let is_closed = |id: &GameId| match self.tournaments.get(id) {
            Some(running) => !running.tournament.has(player.id),
            None => self.tables.contains_key(id) && !own.contains(id),
        };
        if let Some(id) = id.filter(|id| !is_closed(id)) {
            return Ok(id);
        }
        let by_player = Quota::CodesByPlayer(player.id);
        let by_address = Quota::CodesByAddress(self.connections[&asker.conn].address);
        if self.quotas.used(by_player) >= self.config.limits.guesses_per_player
            || self.quotas.used(by_address) >= self.config.limits.guesses_per_address
        {
            return Err(too_many("game codes"));
        }
        id.ok_or_else(|| {
            self.use_quota(by_player);
            self.use_quota(by_address);
            no_such_game(code)
        })
    }

    /// Checks a `hello`'s key against the server's, if it has one.
    pub(super) fn check_key(&mut self, asker: &Asker, given: Option<&str>) -> Result<(), Refusal> {
        let Some(key) = &self.config.key else { return Ok(()) };
        let quota = Quota::Keys(self.connections[&asker.conn].address);
        let why = match given {
            _ if self.quotas.used(quota) >= self.config.limits.guesses_per_address => {
                return Err(too_many("keys"));
            }
            Some(given) if is_same_secret(given, key) => return Ok(()),
            Some(_) => "That is not this server's key.",
            None => "This server needs a key; ask its host for it.",
        };
        self.use_quota(quota);
        Err(Refusal::new(ErrorCode::BadKey, why))
    }
}

fn too_many(what: &str) -> Refusal {
    Refusal::new(
        ErrorCode::LimitReached,
        format!("Too many wrong {what}; wait a minute, then try again."),
    )
}

pub(crate) fn no_such_game(code: &str) -> Refusal {
    let shown: String = printable(code).chars().take(16).collect();
    Refusal::new(ErrorCode::NoSuchGame, format!("No game has the code \"{shown}\"."))
}
