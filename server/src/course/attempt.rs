//! Opens a step, or takes an answer to it.

use nimatron_engine::Budget;
use nimatron_protocol::{Attempt, Bookmark, ErrorCode, LessonPage, LessonQuery, Refusal};

use super::outline::next_step;
use super::step::{Kind, PlacedStep, all_steps};
use super::view::{Marked, View, bad_answer, foreign_bookmark, page};
use super::{games, questions};
use crate::model::{Progress, Question};

/// The page of a step, where the player left it. A new start takes this seed.
pub(crate) fn open(
    query: &LessonQuery,
    progress: &Progress,
    seed: u64,
) -> Result<LessonPage, Refusal> {
    let budget = &mut own_budget();
    let placed = match (&query.step, next_step(progress)) {
        (Some(id), _) => find(id)?,
        (None, Some(next)) => next,
        (None, None) => all_steps().next().expect("the course has steps"),
    };

    // A bookmark that an earlier release has saved may not fit the step as it is now.
    let saved = progress.bookmark(&placed.step.id).filter(|_| !query.again);
    if let Some(bookmark) = saved
        && let Ok(view) = view(placed, bookmark, budget)
    {
        return Ok(page(placed, bookmark.clone(), view, None, budget));
    }

    let bookmark = Bookmark::builder().step(&placed.step.id).seed(seed).build();
    let view = view(placed, &bookmark, budget)?;
    Ok(page(placed, bookmark, view, None, budget))
}

/// The page that an answer leads to.
pub(crate) fn attempt(attempt: &Attempt) -> Result<LessonPage, Refusal> {
    let budget = &mut own_budget();
    let placed = find(&attempt.bookmark.step)?;
    let mut bookmark = attempt.bookmark.clone();
    bookmark.step.clone_from(&placed.step.id);
    if view(placed, &bookmark, budget)?.is_done {
        return Err(bad_answer("That step is done."));
    }

    let Marked { bookmark, feedback } = if takes_moves(placed) {
        let (Some(played), None) = (&attempt.played, attempt.choice) else {
            return Err(bad_answer("This step is answered with a \"move\" alone."));
        };
        games::mark(placed, bookmark, played.get()?, budget)?
    } else {
        let (None, Some(choice)) = (&attempt.played, attempt.choice) else {
            return Err(bad_answer("This step is answered with a \"choice\" alone."));
        };
        questions::mark(placed, bookmark, choice, budget)?
    };
    let view = view(placed, &bookmark, budget)?;
    Ok(page(placed, bookmark, view, Some(feedback), budget))
}

/// The task of working through a step, for a class.
pub(crate) fn question(step: &str) -> Result<Question, Refusal> {
    let PlacedStep { step, .. } = find(step)?;
    Ok(Question::Lesson { step: step.id.clone(), title: step.title.clone() })
}

/// The lessons' positions are small and fixed, so the host's limit on searches need not apply.
fn own_budget() -> Budget {
    Budget::default()
}

fn find(id: &str) -> Result<PlacedStep, Refusal> {
    let found = all_steps().find(|placed| placed.step.id.eq_ignore_ascii_case(id.trim()));
    found.ok_or_else(|| Refusal::new(ErrorCode::BadMessage, "The course has no step of that name."))
}

fn takes_moves(placed: PlacedStep) -> bool {
    matches!(placed.step.kind, Kind::Win { .. } | Kind::TryMoves { .. } | Kind::Exam)
}

fn view(placed: PlacedStep, bookmark: &Bookmark, budget: &mut Budget) -> Result<View, Refusal> {
    match takes_moves(placed) {
        true if bookmark.answered == 0 => games::view(placed, bookmark, budget),
        false if bookmark.moves.is_empty() => {
            Ok(questions::view(placed, bookmark.answered, budget))
        }
        _ => Err(foreign_bookmark()),
    }
}
