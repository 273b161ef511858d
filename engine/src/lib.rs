//! The rules of Nim, an exact solver and computer players.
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

mod ai;
mod analysis;
mod budget;
mod error;
mod fields;
mod game;
mod moves;
mod position;
mod presets;
mod variants;

pub use ai::Level;
pub use analysis::Analysis;
pub use budget::Budget;
pub use error::{BadPosition, IllegalMove, TooHard};
pub use game::Game;
pub use moves::Move;
pub use position::{Ending, Position};
pub use presets::Preset;
pub use variants::{Board, Nim};

/// The largest number in any position or move: 2^53 - 1, which JavaScript still reads exactly.
pub const MAX_NUMBER: u64 = (1 << 53) - 1;
