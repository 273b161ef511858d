//! Boards, moves and results in words. Heaps are called rows here, and rows and seats count from 1.

mod boards;
mod causes;
mod class;
mod coach;
mod columns;
mod game;
mod lessons;
mod lists;
mod players;
mod series;
mod times;
mod watchers;

pub use boards::{board, did, rows};
pub(crate) use boards::{legal, move_help, part_name};
pub(crate) use class::{PAUSED, no_task, task_heading, task_listing};
pub use coach::{accuracies, explanation, mark};
pub(crate) use coach::{figure, review};
pub(crate) use game::{
    cause_of, ending, first_move_limit, games_won, how_out, match_result, on_hold, outcome, reader,
    who_cannot_hear, why_unrated,
};
pub use game::{fate, goal, left_by, moved, name, verdict, who, why};
pub(crate) use lessons::{
    cells, refuted_board, step_heading, step_hint, step_listing, steps_done, text_table,
};
pub(crate) use lists::{listing, missed_game, offer, own_game, presences};
pub use lists::{past_game, tournament_game};
pub(crate) use players::{devices, rating_change};
pub use players::{link_warning, name_taken, profile};
pub use times::{clock, span, time};
pub(crate) use watchers::{LISTED_ANYWAY, NO_WATCHERS, watchers, who_may_watch};

/// A number with its noun, such as `1 stone` or `3 stones`.
// This is not a re-export, since cargo-semver-checks cannot follow one into another crate.
pub fn counted(count: u64, thing: &str) -> String {
    nimatron_protocol::counted(count, thing)
}
