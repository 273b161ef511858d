//! Turns a code into a game, and stops anyone from trying codes until one fits.

use std::collections::HashMap;
use std::net::IpAddr;

use nimatron_protocol::{ErrorCode, Refusal, printable};

use super::{Asker, Due, Hub};
use crate::codes::GameId;
use crate::identity::{Player, PlayerId};

const WINDOW_MS: u64 = 60_000;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Guesser {
    Player(PlayerId),
    Address(IpAddr),
}

/// Wrong guesses in the current minute.
#[derive(Default)]
pub(super) struct Guesses(HashMap<Guesser, u32>);

impl Guesses {
    pub fn forgive(&mut self) {
        self.0 = HashMap::new();
    }
}

impl Hub {
    /// The game that a code names, live or finished.
    ///
    /// Past the limit a right code is refused like a wrong one, or guessing would still pay; but a
    /// player's own games stay open to them.
    pub(super) fn find_game(
        &mut self,
        asker: &Asker,
        player: &Player,
        code: &str,
    ) -> Result<GameId, Refusal> {
        let id = self.codes.id(code.trim()).filter(|&id| id < self.next_game);
        if let Some(id) = id.filter(|id| self.members[&player.id].games.contains(id)) {
            return Ok(id);
        }
        let guessers = [
            (Guesser::Player(player.id), self.limits.guesses_per_player),
            (
                Guesser::Address(self.connections[&asker.conn].address),
                self.limits.guesses_per_address,
            ),
        ];
        let barred = guessers.iter().any(|(who, most)| self.guesses.0.get(who) >= Some(most));
        // A finished game has no seat to steal, and its players need it to learn their result.
        if let Some(id) = id.filter(|id| !barred || !self.tables.contains_key(id)) {
            return Ok(id);
        }
        if barred {
            let why = "Too many wrong game codes; wait a minute, then try again.";
            return Err(Refusal::new(ErrorCode::LimitReached, why));
        }
        if self.guesses.0.is_empty() {
            self.deadlines.insert((self.now.mono_ms + WINDOW_MS, Due::Guesses));
        }
        for (who, _) in guessers {
            *self.guesses.0.entry(who).or_default() += 1;
        }
        Err(no_such_game(code))
    }
}

pub(crate) fn no_such_game(code: &str) -> Refusal {
    let shown: String = printable(code).chars().take(16).collect();
    Refusal::new(ErrorCode::NoSuchGame, format!("No game has the code \"{shown}\"."))
}
