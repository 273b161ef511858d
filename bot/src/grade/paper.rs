//! The positions that a program is tried on, solved and sorted into groups.

use std::collections::BTreeSet;

use nimatron_engine::{BadPosition, Ending, Game, Position};

use super::category::Category;
use super::mistake::Solved;

/// Positions to answer, each with a move.
#[derive(Clone, Debug)]
pub struct Paper {
    /// Every position up to some size and then some that were drawn by lot, the fewest stones first.
    pub(super) questions: Vec<Question>,
}

#[derive(Clone, Debug)]
pub(super) struct Question {
    pub solved: Solved,
    pub group: Group,
    /// It was drawn by lot, and is not one of the small positions.
    pub is_drawn: bool,
}

/// Positions that are alike. A program that keeps failing in one group is still tried in the others.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Group {
    pub category: Category,
    pub is_misere: bool,
    pub is_won: bool,
}

impl Paper {
    /// It leaves out the positions in which an answer would be too hard to judge.
    pub(super) fn new(small: Vec<Game>, drawn: Vec<Game>) -> Self {
        let small = small.into_iter().filter_map(|game| Question::new(game, false));
        let drawn = drawn.into_iter().filter_map(|game| Question::new(game, true));
        Self { questions: small.chain(drawn).collect() }
    }

    /// One position alone.
    pub fn single(position: Position) -> Result<Self, BadPosition> {
        Ok(Self::new(vec![Game::start(position, 2)?], Vec::new()))
    }

    /// How many positions there are.
    pub fn size(&self) -> u64 {
        self.questions.len() as u64
    }

    /// The categories that it has positions for, in their usual order.
    pub fn categories(&self) -> Vec<Category> {
        let won = self.questions.iter().filter(|question| question.group.is_won);
        let mut categories: BTreeSet<_> = won.map(|question| question.group.category).collect();
        categories.insert(Category::Legal);
        categories.into_iter().collect()
    }
}

impl Question {
    fn new(game: Game, is_drawn: bool) -> Option<Self> {
        let solved = Solved::new(game).ok()?;
        let position = solved.game.position();
        let group = Group {
            category: Category::of(position),
            is_misere: position.ending == Ending::Misere,
            is_won: solved.is_won,
        };
        Some(Self { solved, group, is_drawn })
    }
}
