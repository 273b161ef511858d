//! Boards, moves and results in words. Heaps are called rows here, and rows and seats count from 1.

mod boards;
mod coach;
mod columns;
mod game;
mod lists;
mod times;

pub use boards::{board, did, legal, move_help, part_name};
pub use coach::{accuracies, explanation, figure, mark, review};
pub use game::{ending, fate, goal, left_by, match_result, moved, name, verdict, who, why};
pub use lists::{listing, past_game, presences};
pub use nimatron_protocol::counted;
pub use times::{clock, span, time};
