//! Computer players.

use std::cmp::Reverse;

use rand::seq::IteratorRandom;
use rand::{Rng, RngExt};

use super::level::MEDIUM_SKILL;
use super::search::Search;
use crate::{Board, Budget, Ending, Game, Level, Move, MoveRange, TooHard};

/// A lost position is searched for its trickiest move only if it has this few moves.
const TRICKY_MOVES: u64 = 64;

/// The steps that the search for the trickiest move may take.
const TRICKY_STEPS: u64 = 50_000;

/// How easy a position is for the opponent who is handed it. The trickiest sorts first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Ease {
    /// The share of their moves that win, in units of 2^-20.
    winning_share: u64,
    /// More stones make a longer game, with more chances to slip.
    stones: Reverse<u64>,
}

impl Game {
    /// As [`Game::choose`], but where the best move is past the budget it gives any legal one, so
    /// that a game can always go on.
    pub fn choose_or_random(
        &self,
        level: Level,
        players: usize,
        rng: &mut dyn Rng,
        budget: &mut Budget,
    ) -> Option<Move> {
        self.choose(level, players, rng, budget).unwrap_or_else(|_| self.random_move(rng))
    }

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

        let rules = self.rules();
        let ending = self.ending();
        let search = &mut Search::new(budget);
        let best = match self.clamp_players(players) {
            2 => rules
                .any_win(ending, rng, search)?
                .or_else(|| rules.best_try(ending, rng))
                .or_else(|| self.trickiest_move(rng)),
            players => rules.forecast(ending, players, search)?.best,
        };
        Ok(best.or_else(|| self.smallest_move()))
    }

    /// Any legal move; `None` when the game is over.
    pub fn random_move(&self, rng: &mut dyn Rng) -> Option<Move> {
        MoveRange::draw(&self.legal(), rng)
    }

    /// From a small, lost position: the move after which the smallest share of replies wins, and
    /// of those the one that leaves most.
    fn trickiest_move(&self, rng: &mut dyn Rng) -> Option<Move> {
        let legal = self.legal();
        if MoveRange::total(&legal) > TRICKY_MOVES {
            return None;
        }

        let mut budget = Budget::new(TRICKY_STEPS);
        let search = &mut Search::new(&mut budget);
        let mut rated = Vec::new();
        for played in legal.iter().flat_map(MoveRange::moves) {
            let after = self.position().board.after(&played);
            rated.push((played, ease(&after, self.ending(), search).ok()?));
        }

        let least = rated.iter().map(|(_, ease)| *ease).min()?;
        rated.into_iter().filter(|(_, ease)| *ease == least).map(|(played, _)| played).choose(rng)
    }

    /// As little as possible from a largest heap, which keeps the game long.
    pub(crate) fn smallest_move(&self) -> Option<Move> {
        smallest_move(&self.position().board)
    }
}

fn ease(board: &Board, ending: Ending, search: &mut Search) -> Result<Ease, TooHard> {
    let rules = board.rules();
    search.spend(rules.weight() * 8)?;

    let wins = rules.winning_moves(ending, TRICKY_MOVES as usize * 2, search)?.len() as u64;
    let moves = MoveRange::total(&rules.legal());
    Ok(Ease {
        winning_share: (wins << 20).checked_div(moves).unwrap_or(u64::MAX),
        stones: Reverse(board.stones()),
    })
}

fn smallest_move(board: &Board) -> Option<Move> {
    if let Board::Sum(sum) = board {
        let (part, largest) = sum
            .parts
            .iter()
            .enumerate()
            .filter(|(_, part)| part.rules().has_move())
            .max_by_key(|(_, part)| part.stones())?;
        return Some(smallest_move(largest)?.in_part(part));
    }

    let heaps = board.heaps();
    let heap_size = |range: &MoveRange| match range {
        MoveRange::Take { heap, .. } | MoveRange::Knock { heap, .. } => heaps[*heap],
        _ => 0,
    };
    // Of equal ranges `max_by_key` gives the last, and the first is wanted.
    let range = board.rules().legal().into_iter().rev().max_by_key(heap_size)?;
    range.moves().next()
}
