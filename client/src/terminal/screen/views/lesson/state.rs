//! What a step shows, and what each input does to it.

use crossterm::event::KeyCode;
use nimatron_protocol::{Attempt, LessonPage, Move, Refutation};

use crate::terminal::screen::context::Context;
use crate::terminal::screen::destination::Destination;
use crate::terminal::screen::input::Input;
use crate::terminal::screen::widgets::{BoardPanel, Picked};
use crate::terminal::shared;
use crate::{Call, Pending, Update, calls};

/// One page of a step.
pub struct LessonView {
    pub(super) page: LessonPage,
    pub(super) panel: Option<BoardPanel>,
    /// The index of the choice that the cursor is on.
    pub(super) cursor: Option<usize>,
    pub(super) hints_shown: usize,
    /// Which part of the text is shown, where it does not fit.
    pub(super) text_page: usize,
    page_call: Pending<LessonPage>,
}

impl LessonView {
    pub fn new(page: LessonPage) -> Self {
        let mut view = Self {
            page,
            panel: None,
            cursor: None,
            hints_shown: 0,
            text_page: 0,
            page_call: Pending::default(),
        };
        view.panel = view.new_panel();
        view
    }

    /// The losing move on show, until the player tries again.
    pub(super) fn refutation(&self) -> Option<&Refutation> {
        self.page.feedback.as_ref()?.refutation.as_ref()
    }

    fn new_panel(&self) -> Option<BoardPanel> {
        if let Some(refutation) = self.refutation() {
            return Some(BoardPanel::refuting(refutation));
        }
        let board = self.page.board.as_ref()?;
        let mut panel = BoardPanel::new(board.position.clone());
        panel.last_move.clone_from(&board.last);
        panel.picker.legal.clone_from(&board.legal);
        Some(panel)
    }

    /// The board, while the answer that is wanted is a move on it.
    pub(super) fn picking_panel(&self) -> Option<&BoardPanel> {
        self.panel.as_ref().filter(|panel| !panel.picker.legal.is_empty())
    }

    /// Only the first request from a page is sent.
    fn ask(&mut self, call: Call<LessonPage>, cx: &mut Context) {
        if !self.page_call.is_waiting() {
            self.page_call.start(call, &mut cx.session);
        }
    }

    fn answer(&mut self, played: Option<Move>, choice: Option<usize>, cx: &mut Context) {
        let attempt = Attempt::builder().bookmark(self.page.bookmark.clone());
        self.ask(calls::attempt(attempt.maybe_played(played).maybe_choice(choice).build()), cx);
    }

    fn go_on(&mut self, cx: &mut Context) {
        match &self.page.next {
            Some(next) => self.ask(shared::open_step(next), cx),
            None => cx.destination = Some(Destination::Quiz),
        }
    }

    /// Returns whether the input was for the step.
    pub(super) fn handle_input(&mut self, input: Input, cx: &mut Context) -> bool {
        if self.picking_panel().is_some()
            && let Some(panel) = &mut self.panel
        {
            match panel.pick(input) {
                Picked::Changed => {}
                Picked::Confirmed(played) => self.answer(Some(played), None, cx),
                Picked::Refused(why) => cx.notify(why),
                Picked::Ignored => return self.command(input, cx),
            }
            return true;
        }
        (self.refutation().is_none() && self.choose(input, cx)) || self.command(input, cx)
    }

    /// Returns whether the input was for the choices. A choice's first character moves to it.
    fn choose(&mut self, input: Input, cx: &mut Context) -> bool {
        let count = self.page.choices.len();
        let Some(last) = count.checked_sub(1) else { return false };
        match input {
            Input::Key(KeyCode::Right | KeyCode::Down | KeyCode::Tab) => {
                self.cursor = Some(self.cursor.map_or(0, |cursor| (cursor + 1) % count));
            }
            Input::Key(KeyCode::Left | KeyCode::Up) => {
                self.cursor =
                    Some(self.cursor.and_then(|cursor| cursor.checked_sub(1)).unwrap_or(last));
            }
            Input::Key(KeyCode::Enter) | Input::Item(_) if cx.is_double_press => {}
            Input::Item(choice) => self.answer(None, Some(choice), cx),
            Input::Key(KeyCode::Enter) if self.cursor.is_none() => {
                cx.notify("Choose an answer first: use the arrows, or click it.");
            }
            Input::Key(KeyCode::Enter) => self.answer(None, self.cursor, cx),
            Input::Key(KeyCode::Char(typed)) => {
                let from = self.cursor.map_or(0, |cursor| cursor + 1);
                let mut later = (from..from + count).map(|index| index % count);
                let begins_so =
                    |&index: &usize| self.page.choices[index].to_lowercase().starts_with(typed);
                let Some(found) = later.find(begins_so) else { return false };
                self.cursor = Some(found);
            }
            _ => return false,
        }
        true
    }

    fn command(&mut self, input: Input, cx: &mut Context) -> bool {
        let Input::Key(key) = input else { return false };
        match key {
            // The Enter that gave an answer must not skip what is said of it too.
            KeyCode::Enter if cx.is_double_press => {}
            KeyCode::Enter if self.page.done => self.go_on(cx),
            KeyCode::Enter => {
                self.page.feedback = None;
                self.panel = self.new_panel();
            }
            KeyCode::Char('i') if self.page.hints.is_empty() => cx.notify("There is no hint here."),
            KeyCode::Char('i') => self.hints_shown = self.hints_shown % self.page.hints.len() + 1,
            KeyCode::Char('e') => self.text_page += 1,
            KeyCode::Char('x') => self.ask(shared::restart_step(&self.page), cx),
            _ => return false,
        }
        true
    }

    pub(super) fn receive_page(&mut self, update: &Update, cx: &mut Context) {
        match self.page_call.receive(update, &mut cx.session) {
            Some(Ok(page)) => {
                let is_same_task =
                    page.bookmark == self.page.bookmark && page.hints == self.page.hints;
                let hints_shown = if is_same_task { self.hints_shown } else { 0 };
                *self = Self { hints_shown, ..Self::new(page) };
            }
            Some(Err(_)) => self.panel = self.new_panel(),
            None => {}
        }
    }
}
