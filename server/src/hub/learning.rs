//! Requests about the course and the quiz. The workers pose and mark, and the store keeps progress.

use nimatron_engine::Board;
use nimatron_protocol::{Attempt, Guess, LessonQuery, MAX_NUMBER, PuzzleQuery};
use rand::RngExt;

use super::caller::Caller;
use super::coach::{check_classes_allow_help, check_step_allowed};
use super::context::Context;
use super::event::Handled;
use super::jobs::NextStep;
use super::rooms::Rooms;
use crate::model::{StoreJob, Task, check_puzzle_seed};

/// A lesson is help, since it shows how to win positions that games have too.
pub(super) fn lesson(
    context: &mut Context,
    rooms: &Rooms,
    caller: &Caller,
    query: LessonQuery,
) -> Handled {
    check_step_allowed(context, rooms, caller.player.id, query.step.as_deref())?;
    let seed = context.rng.random_range(0..=MAX_NUMBER);
    let task = Task::Lesson { player: caller.player.id, query, seed };
    context.defer(caller, task, NextStep::SaveProgress { is_help: true })
}

pub(super) fn attempt(
    context: &mut Context,
    rooms: &Rooms,
    caller: &Caller,
    attempt: Attempt,
) -> Handled {
    check_step_allowed(context, rooms, caller.player.id, Some(&attempt.bookmark.step))?;
    context.defer(caller, Task::Attempt(attempt), NextStep::SaveProgress { is_help: true })
}

/// A puzzle is the server's choice of position, so it is no help in any game.
pub(super) fn puzzle(context: &mut Context, caller: &Caller, query: PuzzleQuery) -> Handled {
    // Only a puzzle that can be posed may be saved.
    if let Some(variant) = &query.variant {
        Board::check_variant(variant)?;
    }
    if query.seed.is_some() {
        check_puzzle_seed(query.seed)?;
    }

    let job =
        StoreJob::ChoosePuzzle { player: caller.player.id, query, random: context.rng.random() };
    context.defer_to_store(caller, job, NextStep::PosePuzzle)
}

/// A puzzle's solution is help to a pupil, whose task may have been dealt as puzzles are.
pub(super) fn guess(
    context: &mut Context,
    rooms: &Rooms,
    caller: &Caller,
    guess: Guess,
) -> Handled {
    check_classes_allow_help(context, rooms, caller.player.id)?;
    context.defer(caller, Task::Guess(guess), NextStep::SaveProgress { is_help: false })
}
