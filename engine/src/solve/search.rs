//! Exhaustive search, for what has no formula.
//!
//! It never cuts a branch short. So whatever budget solves a position also solves every position
//! that can follow it, which is what lets a game be declared solved before it starts.

use std::any::Any;
use std::collections::HashMap;
use std::hash::Hash;

use crate::model::rules::Rules;
use crate::{Budget, Ending, Move, MoveRange, OctalCode, TooHard};

/// A move takes a stone at least, so this bounds the depth, and with it the stack.
pub(crate) const MOST_STONES: u64 = 1000;

/// The steps that trying a move costs, beyond its board's weight.
const MOVE_STEPS: u64 = 16;

/// The steps that remembering a board costs, beyond its weight.
const MEMORY_STEPS: u64 = 100;

/// A budget, and what has been learnt with it. One search serves one ending and number of players.
pub(crate) struct Search<'a> {
    budget: &'a mut Budget,
    /// A [`Memo`] for each variant that has been searched. Only a sum leads to more than one.
    memos: Vec<Box<dyn Any>>,
    /// The weight of the settings of the board that is asked about. Normalising may shorten those
    /// of later boards, but in a real game they stay whole, so every board is charged this much.
    settings_weight: u64,
}

/// What a search has found out about the boards of one variant.
struct Memo<B> {
    values: HashMap<B, u64>,
    last_movers: HashMap<B, usize>,
}

/// How a game ends if every player follows the preference rule.
pub(crate) struct Forecast {
    /// Who makes the last move, counting from the mover.
    pub last_mover: usize,
    /// A move that brings it about; `None` if every move does.
    pub best: Option<Move>,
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

/// The answers that search alone gives. Every variant has them, as soon as it has [`Rules`].
pub(crate) trait Searchable {
    /// The Grundy value of the board as a whole.
    fn search_value(&self, search: &mut Search) -> Result<u64, TooHard>;

    /// The first `most` moves that leave this Grundy value.
    fn search_moves_to(
        &self,
        target: u64,
        most: usize,
        search: &mut Search,
    ) -> Result<Vec<Move>, TooHard>;

    /// Whether the mover wins a game of two.
    fn search_mover_wins(&self, ending: Ending, search: &mut Search) -> Result<bool, TooHard>;

    /// The first `most` moves that win a game of two.
    fn search_winning_moves(
        &self,
        ending: Ending,
        most: usize,
        search: &mut Search,
    ) -> Result<Vec<Move>, TooHard>;

    /// How a game of any number of players ends.
    fn search_forecast(
        &self,
        ending: Ending,
        players: usize,
        search: &mut Search,
    ) -> Result<Forecast, TooHard>;
}

/// A variant's board, which a search can copy and remember.
trait Node: Rules + Clone + Eq + Hash + 'static {}

impl<B: Rules + Clone + Eq + Hash + 'static> Node for B {}

impl<B: Node> Searchable for B {
    fn search_value(&self, search: &mut Search) -> Result<u64, TooHard> {
        search.starting_at(self).value(self.clone())
    }

    fn search_moves_to(
        &self,
        target: u64,
        most: usize,
        search: &mut Search,
    ) -> Result<Vec<Move>, TooHard> {
        search
            .starting_at(self)
            .moves_where(self, most, |search, after| Ok(search.value(after)? == target))
    }

    fn search_mover_wins(&self, ending: Ending, search: &mut Search) -> Result<bool, TooHard> {
        search.starting_at(self).mover_wins(self.clone(), ending)
    }

    fn search_winning_moves(
        &self,
        ending: Ending,
        most: usize,
        search: &mut Search,
    ) -> Result<Vec<Move>, TooHard> {
        search
            .starting_at(self)
            .moves_where(self, most, |search, after| Ok(!search.mover_wins(after, ending)?))
    }

    fn search_forecast(
        &self,
        ending: Ending,
        players: usize,
        search: &mut Search,
    ) -> Result<Forecast, TooHard> {
        search.starting_at(self).forecast(self, ending, players)
    }
}

impl<'a> Search<'a> {
    pub fn new(budget: &'a mut Budget) -> Self {
        Self { budget, memos: Vec::new(), settings_weight: 0 }
    }

    pub fn spend(&mut self, steps: u64) -> Result<(), TooHard> {
        self.budget.spend(steps)
    }

    /// Does some work in a search of its own, which has half of the steps.
    pub fn with_half<T>(&mut self, work: impl FnOnce(&mut Search) -> T) -> T {
        self.budget.with_half(|half| work(&mut Search::new(half)))
    }

    pub fn pay_for_table(&mut self, code: OctalCode, price: u64) -> Result<(), TooHard> {
        self.budget.pay_for_table(code, price)
    }

    fn starting_at(&mut self, board: &impl Node) -> &mut Self {
        self.settings_weight = board.settings_weight();
        self
    }

    fn memo<B: Node>(&mut self) -> &mut Memo<B> {
        if !self.memos.iter().any(|memo| memo.is::<Memo<B>>()) {
            let memo = Memo::<B> { values: HashMap::new(), last_movers: HashMap::new() };
            self.memos.push(Box::new(memo));
        }
        self.memos.iter_mut().find_map(|memo| memo.downcast_mut()).expect("it was just added")
    }

    /// Shows `visit` each move with the normalised board that it leaves.
    fn each_option<B: Node>(
        &mut self,
        board: &B,
        mut visit: impl FnMut(&mut Self, Move, B) -> Result<(), TooHard>,
    ) -> Result<(), TooHard> {
        if board.stones() > MOST_STONES && stones_in_play(board) > MOST_STONES {
            return Err(TooHard);
        }

        let legal = board.legal();
        let weight = board.weight() - board.settings_weight() + self.settings_weight;
        let move_steps = MoveRange::total(&legal).saturating_mul(MOVE_STEPS + weight);
        self.spend(move_steps.saturating_add(MEMORY_STEPS + weight))?;

        for played in legal.iter().flat_map(MoveRange::moves) {
            let mut after = board.after(&played);
            after.normalise();
            visit(self, played, after)?;
        }
        Ok(())
    }

    /// The first `most` moves that leave a board which passes a test.
    fn moves_where<B: Node>(
        &mut self,
        board: &B,
        most: usize,
        mut test: impl FnMut(&mut Self, B) -> Result<bool, TooHard>,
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

    fn value<B: Node>(&mut self, board: B) -> Result<u64, TooHard> {
        if let Some(&value) = self.memo::<B>().values.get(&board) {
            return Ok(value);
        }

        let mut options = Vec::new();
        self.each_option(&board, |search, _, after| {
            options.push(search.value(after)?);
            Ok(())
        })?;

        let value = mex(options);
        self.memo().values.insert(board, value);
        Ok(value)
    }

    fn mover_wins<B: Node>(&mut self, board: B, ending: Ending) -> Result<bool, TooHard> {
        let last_mover = self.last_mover(board, ending, 2)?;
        Ok(rank(last_mover, ending, 2) == 0)
    }

    fn last_mover<B: Node>(
        &mut self,
        board: B,
        ending: Ending,
        players: usize,
    ) -> Result<usize, TooHard> {
        if let Some(&seat) = self.memo::<B>().last_movers.get(&board) {
            return Ok(seat);
        }

        let seat = self.forecast(&board, ending, players)?.last_mover;
        self.memo().last_movers.insert(board, seat);
        Ok(seat)
    }

    fn forecast<B: Node>(
        &mut self,
        board: &B,
        ending: Ending,
        players: usize,
    ) -> Result<Forecast, TooHard> {
        let mut found = Forecast { last_mover: players - 1, best: None };
        self.each_option(board, |search, played, after| {
            let last_mover = (search.last_mover(after, ending, players)? + 1) % players;
            let is_better =
                rank(last_mover, ending, players) < rank(found.last_mover, ending, players);
            if found.best.is_none() || is_better {
                found = Forecast { last_mover, best: Some(played) };
            }
            Ok(())
        })?;
        Ok(found)
    }
}

/// A board's stones, less any that its variant knows can never be taken.
fn stones_in_play(board: &impl Node) -> u64 {
    let mut normalised = board.clone();
    normalised.normalise();
    normalised.stones()
}

/// How the mover ranks a last mover: 0 is best. To move last is best in normal play and worst in
/// misère; otherwise, the sooner after oneself the better.
fn rank(last_mover: usize, ending: Ending, players: usize) -> usize {
    (last_mover + players - usize::from(ending == Ending::Misere)) % players
}

/// The least number that is missing from the values.
fn mex(mut values: Vec<u64>) -> u64 {
    values.sort_unstable();
    values.dedup();
    (0..).zip(values).take_while(|(expected, value)| expected == value).count() as u64
}
