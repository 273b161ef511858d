//! The list of lessons, with how far a player has come.

use nimatron_protocol::{Course, LessonListing, StepListing};

use super::step::{LESSONS, Lesson, PlacedStep, Step, all_steps};
use crate::model::Progress;

pub(crate) fn outline(progress: &Progress) -> Course {
    let step_listing = |step: &Step| {
        let done = progress.has_done(&step.id);
        StepListing::builder().step(&step.id).title(&step.title).done(done).build()
    };
    let lesson_listing = |lesson: &Lesson| {
        let steps = lesson.steps.iter().map(step_listing).collect();
        LessonListing::builder().title(&lesson.title).further(lesson.further).steps(steps).build()
    };

    Course::builder()
        .lessons(LESSONS.iter().map(lesson_listing).collect())
        .maybe_next(next_step(progress).map(|placed| &placed.step.id))
        .build()
}

/// The step to go on with: the first that is not done from the latest on, or else from the start.
pub(super) fn next_step(progress: &Progress) -> Option<PlacedStep> {
    let latest = progress.latest_step();
    let from_latest = all_steps().skip_while(|placed| Some(placed.step.id.as_str()) != latest);
    from_latest.chain(all_steps()).find(|placed| !progress.has_done(&placed.step.id))
}
