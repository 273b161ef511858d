//! Who plays whom in an arena, and how often.

use nimatron_client::words::counted;
use nimatron_protocol::{Clock, Format, Organise};

use super::flags::{Args, MOST_AT_ONCE};

/// The server's own limit, past which a round robin would take too long.
const MOST_IN_A_ROUND_ROBIN: u64 = 40;

const GAMES_A_PAIR: u64 = 100;
const GAMES_A_PAIR_IN_A_COURSE: u64 = 20;

/// How many matches a program plays at a time. Levels cost nothing, so more can share a commit.
const PROGRAMS_AT_ONCE: u64 = 4;

/// The limit is the one on each move, so the clock must not run out, even in a wait for a core.
const SPARE_MS: u64 = 24 * 60 * 60 * 1000;

pub struct Schedule {
    players: u64,
    pairing: Pairing,
}

enum Pairing {
    /// Each pair plays so many matches, of two games each.
    RoundRobin {
        cycles: u64,
    },
    Swiss {
        rounds: u64,
    },
}

impl Schedule {
    pub fn new(args: &Args, players: u64) -> Self {
        let pairing = if let Some(rounds) = args.rounds {
            Pairing::Swiss { rounds }
        } else if players > MOST_IN_A_ROUND_ROBIN {
            // Twice the rounds that a knock-out would have, since so many matches are drawn.
            Pairing::Swiss { rounds: 2 * u64::from(players.next_power_of_two().ilog2()) }
        } else {
            let usual = if args.is_course() { GAMES_A_PAIR_IN_A_COURSE } else { GAMES_A_PAIR };
            Pairing::RoundRobin { cycles: args.games.unwrap_or(usual).div_ceil(2) }
        };
        Self { players, pairing }
    }

    pub fn is_swiss(&self) -> bool {
        matches!(self.pairing, Pairing::Swiss { .. })
    }

    pub fn games(&self) -> u64 {
        match self.pairing {
            Pairing::RoundRobin { cycles } => self.players * (self.players - 1) * cycles,
            Pairing::Swiss { rounds } => self.players / 2 * 2 * self.rounds_played(rounds),
        }
    }

    /// The server ends a Swiss tournament rather than give anyone a second bye.
    fn rounds_played(&self, rounds: u64) -> u64 {
        if self.players % 2 == 1 { rounds.min(self.players) } else { rounds }
    }

    /// What is said before the first game.
    pub fn announcement(&self) -> String {
        let how = match self.pairing {
            Pairing::RoundRobin { cycles } => {
                format!("a round robin of {} games a pair", 2 * cycles)
            }
            Pairing::Swiss { rounds } => counted(self.rounds_played(rounds), "Swiss round"),
        };
        format!("{} entrants will play {} games, in {how}.", self.players, self.games())
    }

    pub fn terms(&self, args: &Args) -> Organise {
        let move_ms = args.timeout.timeout.as_millis() as u64 + SPARE_MS;
        let mut terms = Organise::builder()
            .name("Arena")
            .variant(&args.variant)
            .maybe_ending(args.ending)
            .clock(Clock { initial_ms: move_ms, increment_ms: move_ms })
            .first_move_ms(move_ms)
            .seed(args.seed)
            .build();

        match self.pairing {
            Pairing::RoundRobin { cycles } => {
                terms.cycles = Some(cycles);
                terms.at_once = Some(args.at_once.unwrap_or(usual_at_once(args)));
            }
            Pairing::Swiss { rounds } => {
                terms.format = Some(Format::Swiss);
                terms.rounds = Some(rounds);
            }
        }
        terms
    }
}

fn usual_at_once(args: &Args) -> u64 {
    if args.is_course() {
        1
    } else if args.entrants.iter().all(|entrant| entrant.level().is_some()) {
        MOST_AT_ONCE
    } else {
        PROGRAMS_AT_ONCE
    }
}
