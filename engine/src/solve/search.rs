//! Exhaustive search, for what has no formula.
//!
//! It never cuts a branch short. So whatever budget solves a position also solves every position
//! that can follow it, which is what lets a game be declared solved before it starts.

use std::collections::HashMap;

use crate::{Board, Budget, Ending, Move, MoveRange, TooHard};

/// A move takes a stone at least, so this bounds the depth, and with it the stack.
pub(crate) const MOST_STONES: u64 = 1000;

/// The steps that trying a move costs beyond its board's weight, and that remembering one does.
const MOVE_STEPS: u64 = 16;
const MEMORY_STEPS: u64 = 100;

/// A budget, and what has been learnt with it. One search serves one ending and number of players.
pub(crate) struct Search<'a> {
    budget: &'a mut Budget,
    values: HashMap<Board, u64>,
    last_movers: HashMap<Board, usize>,
}

/// How a game ends if every player follows the preference rule.
pub(crate) struct Forecast {
    /// Who makes the last move, counting from the mover.
    pub last_mover: usize,
    /// A move that brings it about; `None` if every move does.
    pub best: Option<Move>,
}

/// A mover's liking for a last mover: 0 is best. To move last is best in normal play and worst in
/// misère; otherwise, the sooner after oneself the better.
fn rank(last_mover: usize, ending: Ending, players: usize) -> usize {
    (last_mover + players - usize::from(ending == Ending::Misere)) % players
}

impl<'a> Search<'a> {
    pub fn new(budget: &'a mut Budget) -> Self {
        Self { budget, values: HashMap::new(), last_movers: HashMap::new() }
    }

    pub fn spend(&mut self, steps: u64) -> Result<(), TooHard> {
        self.budget.spend(steps)
    }

    /// Shows `visit` each move with the normalised board that it leaves.
    fn each_option(
        &mut self,
        board: &Board,
        mut visit: impl FnMut(&mut Self, Move, Board) -> Result<(), TooHard>,
    ) -> Result<(), TooHard> {
        if board.stones() > MOST_STONES {
            return Err(TooHard);
        }
        let (legal, weight) = (board.rules().legal(), board.rules().weight());
        let steps = MoveRange::total(&legal).saturating_mul(MOVE_STEPS + weight);
        self.spend(steps.saturating_add(MEMORY_STEPS + weight))?;
        legal.iter().flat_map(MoveRange::moves).try_for_each(|played| {
            let after = board.after(&played).normalised();
            visit(self, played, after)
        })
    }

    /// The first `most` moves that leave a board which passes a test.
    pub fn moves_where(
        &mut self,
        board: &Board,
        most: usize,
        mut test: impl FnMut(&mut Self, Board) -> Result<bool, TooHard>,
    ) -> Result<Vec<Move>, TooHard> {
        let mut found = Vec::new();
        self.each_option(board, |search, played, after| {
            if test(search, after)? && found.len() < most {
                found.push(played);
            }
            Ok(())
        })?;
        Ok(found)
    }

    /// The values that a board's moves lead to, each once and in rising order.
    pub fn options(&mut self, board: &Board) -> Result<Vec<u64>, TooHard> {
        let mut seen = Vec::new();
        self.each_option(board, |search, _, after| {
            search.value(after).map(|value| seen.push(value))
        })?;
        seen.sort_unstable();
        seen.dedup();
        Ok(seen)
    }

    /// The Grundy value of a board as a whole.
    pub fn value(&mut self, board: Board) -> Result<u64, TooHard> {
        if let Some(&value) = self.values.get(&board) {
            return Ok(value);
        }
        let value = mex(&self.options(&board)?);
        self.values.insert(board, value);
        Ok(value)
    }

    /// With two players.
    pub fn mover_wins(&mut self, board: Board, ending: Ending) -> Result<bool, TooHard> {
        Ok(rank(self.last_mover(board, ending, 2)?, ending, 2) == 0)
    }

    fn last_mover(
        &mut self,
        board: Board,
        ending: Ending,
        players: usize,
    ) -> Result<usize, TooHard> {
        if let Some(&seat) = self.last_movers.get(&board) {
            return Ok(seat);
        }
        let seat = self.forecast(&board, ending, players)?.last_mover;
        self.last_movers.insert(board, seat);
        Ok(seat)
    }

    pub fn forecast(
        &mut self,
        board: &Board,
        ending: Ending,
        players: usize,
    ) -> Result<Forecast, TooHard> {
        let mut found = Forecast { last_mover: players - 1, best: None };
        self.each_option(board, |search, played, after| {
            let last_mover = (search.last_mover(after, ending, players)? + 1) % players;
            let liking = |seat| rank(seat, ending, players);
            if found.best.is_none() || liking(last_mover) < liking(found.last_mover) {
                found = Forecast { last_mover, best: Some(played) };
            }
            Ok(())
        })?;
        Ok(found)
    }
}

impl Forecast {
    /// For a game in which `distance` moves, the first of them `best`, reach a balanced position.
    pub fn by_distance(
        distance: usize,
        best: Option<Move>,
        ending: Ending,
        players: usize,
    ) -> Self {
        let last_mover = (distance + players - usize::from(ending == Ending::Normal)) % players;
        Self { last_mover, best }
    }
}

/// The least number that is missing from a rising list with no repeats.
pub(crate) fn mex(values: &[u64]) -> u64 {
    (0..).zip(values).take_while(|(expected, value)| expected == *value).count() as u64
}
