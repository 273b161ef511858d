//! Computer players.

use std::cmp::Reverse;
use std::fmt;
use std::str::FromStr;

use rand::seq::IteratorRandom;
use rand::{Rng, RngExt};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::solve::search::Search;
use crate::{Board, Budget, Game, Move, MoveRange, TooHard};

/// A lost position is searched for the best trap if it has this few moves, and for this long.
const TRICKY_MOVES: u64 = 64;
const TRICKY_STEPS: u64 = 50_000;

/// How often `medium` plays as `hard` would.
pub(crate) const MEDIUM_SKILL: f64 = 0.7;

/// How well the computer plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Level {
    /// Any legal move.
    Easy,
    /// The best move 70% of the time, otherwise any legal move.
    Medium,
    /// Perfect: never lets a win go, and when lost makes a mistake likely.
    Hard,
}

impl Level {
    /// Every level, weakest first.
    pub const ALL: &[Self] = &[Self::Easy, Self::Medium, Self::Hard];
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Easy => "easy",
            Self::Medium => "medium",
            Self::Hard => "hard",
        })
    }
}

impl FromStr for Level {
    type Err = String;

    /// Reads a level in any letter case.
    fn from_str(text: &str) -> Result<Self, String> {
        let named = |level: &&Self| level.to_string().eq_ignore_ascii_case(text.trim());
        Self::ALL.iter().find(named).copied().ok_or_else(|| "use easy, medium or hard".into())
    }
}

impl Game {
    /// Chooses a move at a level, in a game of `players`; `None` when the game is over.
    ///
    /// ```
    /// use nimatron_engine::{Budget, Ending, Game, Level, Move, Position};
    ///
    /// let game = Game::new(Position::nim([4, 9], Ending::Normal))?;
    /// let chosen = game.choose(Level::Hard, 2, &mut rand::rng(), &mut Budget::default())?;
    /// assert_eq!(chosen, Some(Move::Take { heap: 1, take: 5 }));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn choose(
        &self,
        level: Level,
        players: usize,
        rng: &mut dyn Rng,
        budget: &mut Budget,
    ) -> Result<Option<Move>, TooHard> {
        let thinks = match level {
            Level::Easy => false,
            Level::Medium => rng.random_bool(MEDIUM_SKILL),
            Level::Hard => true,
        };
        if !thinks || self.is_over() {
            return Ok(self.random_move(rng));
        }
        let (rules, ending, search) =
            (self.rules(), self.position().ending, &mut Search::new(budget));
        let best = match self.seats(players) {
            2 => rules
                .any_win(ending, rng, search)?
                .or_else(|| rules.best_try(ending, rng))
                .or_else(|| self.trickiest(rng)),
            players => rules.forecast(ending, players, search)?.best,
        };
        Ok(best.or_else(|| self.mildest()))
    }

    /// Any legal move; `None` when the game is over.
    pub fn random_move(&self, rng: &mut dyn Rng) -> Option<Move> {
        MoveRange::draw(&self.legal(), rng)
    }

    /// From a small, lost position: the move after which the smallest share of replies wins, and
    /// of those the one that leaves most.
    fn trickiest(&self, rng: &mut dyn Rng) -> Option<Move> {
        let (board, ending, legal) = (&self.position().board, self.position().ending, self.legal());
        if MoveRange::total(&legal) > TRICKY_MOVES {
            return None;
        }
        let mut budget = Budget::new(TRICKY_STEPS);
        let (search, mut scored) = (&mut Search::new(&mut budget), Vec::new());
        for played in legal.iter().flat_map(MoveRange::moves) {
            let after = board.after(&played);
            search.spend(after.rules().weight() * 8).ok()?;
            let wins =
                after.rules().winning_moves(ending, TRICKY_MOVES as usize * 2, search).ok()?.len()
                    as u64;
            let share = (wins << 20).checked_div(MoveRange::total(&after.rules().legal()));
            scored.push(((share.unwrap_or(u64::MAX), Reverse(after.stones())), played));
        }
        let best = scored.iter().map(|(score, _)| *score).min()?;
        scored.into_iter().filter(|(score, _)| *score == best).map(|(_, played)| played).choose(rng)
    }

    /// As little as possible from a largest heap, which keeps the game long.
    pub(crate) fn mildest(&self) -> Option<Move> {
        mildest(&self.position().board)
    }
}

fn mildest(board: &Board) -> Option<Move> {
    if let Board::Sum(sum) = board {
        let live = sum.parts.iter().enumerate().filter(|(_, part)| part.rules().has_move());
        let (part, largest) = live.max_by_key(|(_, part)| part.stones())?;
        return Some(mildest(largest)?.in_part(part));
    }
    let (heaps, legal) = (board.heaps(), board.rules().legal());
    let size = |range: &&MoveRange| match range {
        MoveRange::Take { heap, .. } | MoveRange::Knock { heap, .. } => heaps[*heap],
        _ => 0,
    };
    legal.iter().rev().max_by_key(size)?.moves().next()
}
