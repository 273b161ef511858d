//! The list of lessons.

use nimatron_protocol::{Course, Message};
use ratatui::layout::Rect;
use ratatui::text::Line;

use super::View;
use crate::terminal::screen::canvas::Canvas;
use crate::terminal::screen::context::Context;
use crate::terminal::screen::destination::Destination;
use crate::terminal::screen::input::Input;
use crate::terminal::screen::keys::KeyHint;
use crate::terminal::screen::widgets::{Item, Menu, add_group};
use crate::{Pending, Update, calls, words};

/// Every step, under its lesson's title.
#[derive(Default)]
pub struct CourseView {
    /// The list once it has come, or why it has not.
    course: Option<Result<Course, String>>,
    /// The list is as the server has it, or is on its way.
    is_current: bool,
    course_call: Pending<Course>,
    menu: Menu<Destination>,
}

impl CourseView {
    fn items(&self) -> Vec<Item<Destination>> {
        let Some(Ok(course)) = &self.course else { return Vec::new() };
        let mut items = Vec::new();
        for (number, lesson) in (1..).zip(&course.lessons) {
            let further = if lesson.further { " (a further lesson)" } else { "" };
            let steps = lesson.steps.iter().map(|listed| {
                Item::new(words::step_listing(listed), Destination::Lesson(listed.step.clone()))
            });
            add_group(&mut items, &format!("{number}. {}{further}", lesson.title), steps);
        }
        add_group(&mut items, "Practice", [Item::with_key('z', "Quiz", Destination::Quiz)]);
        items
    }
}

impl View for CourseView {
    fn title(&self) -> String {
        "Learn how to win".into()
    }

    fn keys(&self, _: &Context) -> Vec<KeyHint> {
        vec![
            KeyHint::up_down("move"),
            KeyHint::enter("open"),
            KeyHint::letter("z", "quiz"),
            KeyHint::escape("back"),
        ]
    }

    fn status(&self, _: &Context) -> Line<'static> {
        match &self.course {
            Some(Ok(course)) => words::steps_done(course).into(),
            Some(Err(why)) => why.clone().into(),
            None => Line::default(),
        }
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, _: &Context) {
        let inside = canvas.panel(area, "Lessons");
        self.menu.draw(&self.items(), canvas, inside);
    }

    fn input(&mut self, input: Input, cx: &mut Context) -> bool {
        let Some(destination) = self.menu.input(&self.items(), input) else { return false };
        cx.destination = (!cx.is_double_press).then_some(destination);
        true
    }

    fn receive(&mut self, update: &Update, cx: &mut Context) {
        if let Message::Lesson(_) = update.message {
            self.is_current = false;
        }
        if let Some(course) = self.course_call.receive(update, &mut cx.session) {
            if let Ok(Course { next: Some(next), .. }) = &course {
                self.menu.select(Destination::Lesson(next.clone()));
            }
            self.course = Some(course.map_err(|error| error.to_string()));
        }
    }

    fn refresh(&mut self, cx: &mut Context) {
        if !std::mem::replace(&mut self.is_current, true) {
            self.course_call.start(calls::course(), &mut cx.session);
        }
    }
}
