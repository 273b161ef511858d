//! What a tournament's organiser has chosen.

use std::ops::RangeInclusive;

use nimatron_protocol::{self as protocol, Clock, Ending, ErrorCode, Position, Refusal};
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};
use serde::{Deserialize, Serialize};

use crate::model::{Player, RequestKind, RetryKey, RoomId};

/// The clock of a rated match, unless someone names another.
pub(crate) const USUAL_CLOCK: Clock = Clock { initial_ms: 180_000, increment_ms: 2000 };

/// The usual clock of a format in which a slow match would hold up a round or the end.
const BRISK_CLOCK: Clock = Clock { initial_ms: 60_000, increment_ms: 2000 };

const USUAL_FIRST_MOVE_MS: u64 = 30_000;

/// The work of pairing a round grows with the number of rounds before it.
const ROUNDS: RangeInclusive<u64> = 1..=30;
pub(super) const DURATIONS_MS: RangeInclusive<u64> = 5000..=24 * 60 * 60 * 1000;
const CYCLES: RangeInclusive<u64> = 1..=10_000;

pub(super) const MOST_ENTRANTS: usize = 1000;
const MOST_IN_A_ROUND_ROBIN: usize = 40;

#[serde_with::skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Terms {
    pub name: String,
    pub maker: Player,
    pub nonce: Option<u64>,
    /// The class whose pupils alone may enter.
    pub class: Option<RoomId>,
    pub format: Format,
    #[serde(flatten)]
    pub deals: Deals,
    pub clock: Clock,
    /// Without one, the time for a first move goes by the clock.
    pub first_move_ms: Option<u64>,
    /// How many matches an entrant may be in at a time.
    pub at_once: u64,
    /// Decides the deals.
    pub seed: u64,
}

impl Terms {
    /// How to recognise a request for this tournament that is sent again.
    pub fn retry_key(&self) -> Option<RetryKey> {
        Some(RetryKey { request: RequestKind::Organise, player: self.maker.id, nonce: self.nonce? })
    }

    pub fn first_move_ms(&self) -> u64 {
        self.first_move_ms.unwrap_or(USUAL_FIRST_MOVE_MS.max(self.clock.initial_ms / 60))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Format {
    /// Each pair meets `cycles` times.
    RoundRobin {
        cycles: u64,
    },
    Swiss {
        rounds: u64,
    },
    Timed {
        duration_ms: u64,
    },
}

impl Format {
    /// The format that a request's fields describe. Each of the numbers belongs to one format.
    pub fn checked(
        kind: protocol::Format,
        cycles: Option<u64>,
        rounds: Option<u64>,
        duration_ms: Option<u64>,
    ) -> Result<Self, Refusal> {
        use protocol::Format::{RoundRobin, Swiss, Timed};

        let refuse = |why: &str| Err(Refusal::new(ErrorCode::BadMessage, why));
        match kind {
            Swiss | Timed if cycles.is_some_and(|cycles| cycles != 1) => {
                refuse("Only a round robin has cycles.")
            }
            RoundRobin | Timed if rounds.is_some() => {
                refuse("Only the swiss format has a number of rounds.")
            }
            RoundRobin | Swiss if duration_ms.is_some() => {
                refuse("Only the timed format has a duration.")
            }
            RoundRobin => match cycles.unwrap_or(1) {
                cycles if CYCLES.contains(&cycles) => Ok(Self::RoundRobin { cycles }),
                _ => refuse(&format!("Each pair can meet 1 to {} times.", CYCLES.end())),
            },
            Swiss => match rounds {
                Some(rounds) if ROUNDS.contains(&rounds) => Ok(Self::Swiss { rounds }),
                _ => refuse(&format!("A Swiss tournament needs 1 to {} rounds.", ROUNDS.end())),
            },
            Timed => match duration_ms {
                Some(ms) if DURATIONS_MS.contains(&ms) => Ok(Self::Timed { duration_ms: ms }),
                _ => refuse("A timed tournament needs a duration of 5 seconds to 24 hours."),
            },
            _ => refuse("There is no such format; try round_robin, swiss or timed."),
        }
    }

    pub fn kind(self) -> protocol::Format {
        match self {
            Self::RoundRobin { .. } => protocol::Format::RoundRobin,
            Self::Swiss { .. } => protocol::Format::Swiss,
            Self::Timed { .. } => protocol::Format::Timed,
        }
    }

    pub fn is_round_robin(self) -> bool {
        matches!(self, Self::RoundRobin { .. })
    }

    pub fn is_swiss(self) -> bool {
        matches!(self, Self::Swiss { .. })
    }

    pub fn is_timed(self) -> bool {
        matches!(self, Self::Timed { .. })
    }

    pub fn rounds(self) -> Option<u64> {
        match self {
            Self::Swiss { rounds } => Some(rounds),
            _ => None,
        }
    }

    pub fn duration_ms(self) -> Option<u64> {
        match self {
            Self::Timed { duration_ms } => Some(duration_ms),
            _ => None,
        }
    }

    pub fn usual_clock(self) -> Clock {
        if self.is_round_robin() { USUAL_CLOCK } else { BRISK_CLOCK }
    }

    pub fn most_entrants(self) -> usize {
        if self.is_round_robin() { MOST_IN_A_ROUND_ROBIN } else { MOST_ENTRANTS }
    }

    pub fn check_entrant_count(self, count: usize) -> Result<(), Refusal> {
        if count <= self.most_entrants() {
            Ok(())
        } else if self.is_round_robin() {
            let why = format!(
                "A round robin has at most {MOST_IN_A_ROUND_ROBIN} entrants. A Swiss or a timed \
                 tournament takes more."
            );
            Err(Refusal::new(ErrorCode::GameFull, why))
        } else {
            Err(too_many_entrants())
        }
    }
}

pub(super) fn too_many_entrants() -> Refusal {
    Refusal::new(ErrorCode::GameFull, format!("A tournament has at most {MOST_ENTRANTS} entrants."))
}

/// Where the positions of matches come from.
#[serde_with::skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Deals {
    /// One of the engine's variants.
    pub variant: String,
    /// Without one, it is drawn with each deal.
    pub ending: Option<Ending>,
    pub most_stones: Option<u64>,
    /// If there is one, every deal is this.
    pub position: Option<Position>,
}

impl Deals {
    pub fn deal(&self, seed: u64) -> Position {
        let mut rng = StdRng::seed_from_u64(seed);
        let drawn = if rng.random() { Ending::Normal } else { Ending::Misere };
        let ending = self.ending.unwrap_or(drawn);

        let dealt = match (&self.position, self.most_stones) {
            (Some(fixed), _) => return fixed.clone(),
            (None, Some(most)) => Position::deal_up_to(&self.variant, ending, most, &mut rng),
            (None, None) => Position::deal(&self.variant, ending, &mut rng),
        };
        dealt.unwrap_or_default()
    }
}
