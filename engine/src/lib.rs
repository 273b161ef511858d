//! The Nim family: rules, exact solvers, computer players and explanations.
//!
//! A [`Position`] is a plain description that anyone can write down. It becomes a [`Game`] only
//! by passing the checks in [`Game::new`], and from then on changes only by legal moves. The
//! crate does no IO and reads no clock; randomness is passed in.
//!
//! ```
//! use nimatron_engine::{Budget, Ending, Game, Move, Position};
//!
//! // When the last stone loses, 1-1-3 is won by leaving 1-1-1.
//! let mut game = Game::new(Position::nim([1, 1, 3], Ending::Misere))?;
//! let analysis = game.analyse(&mut Budget::default())?;
//! assert_eq!(analysis.winning_moves, [Move::Take { heap: 2, take: 2 }]);
//!
//! game.play(&analysis.winning_moves[0])?;
//! assert!(!game.analyse(&mut Budget::default())?.mover_wins);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Every answer is exact. Where no formula gives it the engine searches, and past its [`Budget`]
//! it returns [`TooHard`], never a guess.
//!
//! ```
//! use nimatron_engine::{Board, Budget, Ending, Game, Greedy, Kayles, Position, Sum};
//!
//! let kayles = Board::Kayles(Kayles { heaps: vec![500] });
//! let greedy = Board::Greedy(Greedy { heaps: vec![900, 70] });
//! let board = Board::Sum(Sum { parts: vec![kayles, greedy] });
//! let game = Game::new(Position { board, ending: Ending::Misere })?;
//! assert!(game.analyse(&mut Budget::default()).is_err());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod coach;
mod model;
mod solve;
pub mod variants;

pub use coach::columns::{Column, Columns, Group, Row};
pub use coach::explanation::{Explanation, Twist, WinningMove};
pub use coach::figures::{Figure, Period};
pub use coach::hint::Hint;
pub use coach::judge::{Accuracy, Mark};
pub use coach::mistake::{Mistake, Refutation};
pub use coach::options::{JudgedMove, Options};
pub use coach::puzzle::{Ask, Puzzle};
pub use model::code::{Leaves, OctalCode};
pub use model::deal::DealRules;
pub use model::ending::Ending;
pub use model::error::{BadPosition, IllegalMove, TooHard};
pub use model::game::Game;
pub use model::legal::{MoveRange, Span};
pub use model::moves::Move;
pub use model::numbering::Numbering;
pub use model::position::Position;
pub use model::spec::PositionSpec;
pub use model::words::counted;
/// The version of `rand` whose generators this crate takes.
pub use rand;
pub use solve::analysis::Analysis;
pub use solve::budget::Budget;
pub use solve::level::Level;
pub use solve::tabulation::Tabulation;
#[doc(inline)]
pub use variants::*;

/// The largest number in any position or move: 2^53 - 1, which JavaScript still reads exactly.
pub const MAX_NUMBER: u64 = (1 << 53) - 1;

/// The most players in any game.
pub const MAX_PLAYERS: usize = 20;
