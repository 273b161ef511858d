//! What a variant must be able to say. Errors are whole sentences, with heaps counted from 1.

use std::borrow::Cow;

use rand::Rng;
use rand::seq::IndexedRandom;

use crate::coach::explanation::Reasoning;
use crate::model::changes::Changes;
use crate::model::fields::Fields;
use crate::solve::formulas::nim_sum;
use crate::solve::search::{Forecast, Search};
use crate::{Board, Ending, Move, MoveRange, Period, TooHard};

/// `hard` chooses among this many winning moves at most.
const VARIETY: usize = 1000;

/// How to make a variant's boards.
pub(crate) trait Variant: Sized {
    fn read(fields: &mut Fields) -> Result<Self, String>;
    /// Boards on these heaps under a few usual choices of rules, each with a formula in both
    /// endings: for deals, puzzles and the grader. None, if the variant cannot have such heaps.
    fn usual(heaps: &[u64]) -> Vec<Self>;
}

/// How a variant is played.
pub(crate) trait Rules {
    fn board(&self) -> Board;
    fn validate(&self) -> Result<(), String>;
    fn max_players(&self) -> usize {
        2
    }
    fn title(&self) -> String;
    /// What a move is, in a sentence.
    fn describe(&self) -> String;
    /// The last move, as in `taking the last stone` and `takes the last stone`.
    fn finale(&self) -> [String; 2] {
        ["taking the last stone".into(), "takes the last stone".into()]
    }
    fn heaps(&self) -> Cow<'_, [u64]>;
    /// How many numbers the board holds, which is what a copy of it costs.
    fn weight(&self) -> u64 {
        self.heaps().len() as u64
    }
    fn has_move(&self) -> bool {
        self.heaps().iter().any(|&size| size > 0)
    }
    /// Every legal move, in the order in which winning moves are listed.
    fn legal(&self) -> Vec<MoveRange>;
    /// How many ranges `legal` gives.
    fn range_count(&self) -> usize {
        self.legal().len()
    }
    fn check(&self, played: &Move) -> Result<(), String>;
    /// Plays a move that `check` has passed.
    fn apply(&mut self, played: &Move);
    /// Forgets what makes no difference to the play, such as the order of the heaps.
    fn normalise(&mut self) {}
    /// Adds what a player's changes to this board imply for its other fields. The board may not
    /// have passed `validate`.
    fn complete(&self, _changes: &mut Changes) -> Result<(), String> {
        Ok(())
    }
}

/// How a variant is won. The defaults search, so a variant is exact before it has any formula.
pub(crate) trait Theory: Rules {
    /// The Grundy values of the pieces that are played independently of each other.
    fn values(&self, search: &mut Search) -> Result<Vec<u64>, TooHard> {
        Ok(vec![search.value(self.board())?])
    }

    /// Up to `most` moves that bring one of the pieces to its target value.
    fn moves_to(
        &self,
        targets: &[u64],
        most: usize,
        search: &mut Search,
    ) -> Result<Vec<Move>, TooHard> {
        search.moves_where(&self.board(), most, |search, after| {
            Ok(search.value(after)? == targets[0])
        })
    }

    /// Whether the pieces obey the misère rule of Nim on their values, alone or in a sum.
    fn is_tame(&self) -> bool {
        false
    }

    fn mover_wins(&self, ending: Ending, search: &mut Search) -> Result<bool, TooHard> {
        nim_sum::mover_wins(self, ending, search)
    }

    /// The first `most` winning moves.
    fn winning_moves(
        &self,
        ending: Ending,
        most: usize,
        search: &mut Search,
    ) -> Result<Vec<Move>, TooHard> {
        nim_sum::winning_moves(self, ending, most, search)
    }

    /// False where `winning_moves` gives a sample, however many it is asked for.
    fn lists_every_win(&self) -> bool {
        true
    }

    fn any_win(
        &self,
        ending: Ending,
        rng: &mut dyn Rng,
        search: &mut Search,
    ) -> Result<Option<Move>, TooHard> {
        Ok(self.winning_moves(ending, VARIETY, search)?.choose(rng).cloned())
    }

    /// The move from a lost position that makes a mistake likeliest, where the variant knows it.
    fn best_try(&self, _ending: Ending, _rng: &mut dyn Rng) -> Option<Move> {
        None
    }

    /// How a game of three or more ends, from a board that has a move.
    fn forecast(
        &self,
        ending: Ending,
        players: usize,
        search: &mut Search,
    ) -> Result<Forecast, TooHard> {
        search.forecast(&self.board(), ending, players)
    }

    /// Spends as much as the costliest `forecast` in the rest of the game.
    fn rehearse(&self, ending: Ending, players: usize, search: &mut Search) -> Result<(), TooHard> {
        self.forecast(ending, players, search).map(drop)
    }

    /// Why the position is won or lost, for two players.
    fn explain(&self, ending: Ending, search: &mut Search) -> Result<Reasoning, TooHard>;

    /// The reason for a `forecast`, where there is more to it than search.
    fn explain_forecast(&self, _ending: Ending, _players: usize) -> Option<Reasoning> {
        None
    }

    /// The same rules on other heaps, for a table; `None` if the variant cannot have them.
    fn resized(&self, _heaps: &[u64]) -> Option<Board> {
        None
    }

    /// How many heaps the positions in a table have.
    fn table_heaps(&self) -> usize {
        1
    }

    /// From where, and how often, the values of single heaps repeat.
    fn period(&self, _search: &mut Search) -> Option<Period> {
        None
    }
}
