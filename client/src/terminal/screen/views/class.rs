//! A pupil's class: the task that they are at, beside the list of the open ones.

use crossterm::event::KeyCode;
use nimatron_protocol::{Answered, ClassTask, GameRef, Message, Request, TaskAsk};
use ratatui::layout::Rect;
use ratatui::text::Line;

use super::View;
use crate::terminal::screen::canvas::Canvas;
use crate::terminal::screen::context::Context;
use crate::terminal::screen::destination::Destination;
use crate::terminal::screen::input::{Input, Letter};
use crate::terminal::screen::keys::KeyHint;
use crate::terminal::screen::layout::cut_top;
use crate::terminal::screen::look::{ACCENT, BAD, GOOD, inverse};
use crate::terminal::screen::widgets::{BoardPanel, Dialog, Item, Menu, Picked, cut_side_area};
use crate::terminal::shared;
use crate::{Attended, Update, words};

/// The view of one class, which follows the session to the task that the pupil is at.
pub struct ClassView {
    code: String,
    title: String,
    shown: Option<ShownTask>,
    list: Menu<u64>,
}

struct ShownTask {
    task: ClassTask,
    /// A step of the course has none.
    panel: Option<BoardPanel>,
    /// What has come of the latest try.
    answered: Option<Answered>,
}

impl ShownTask {
    fn new(task: ClassTask, cx: &mut Context) -> Self {
        let mut panel = task.problem.position.clone().map(BoardPanel::new);
        if task.problem.ask == TaskAsk::WinningMove
            && let Some(panel) = &mut panel
        {
            panel.ask_legal(&mut cx.session);
        }
        Self { task, panel, answered: None }
    }

    fn is_right(&self) -> bool {
        self.answered.as_ref().is_some_and(|answered| answered.correct)
    }

    /// The board, while the answer that is wanted is a move on it.
    fn picking_panel(&self) -> Option<&BoardPanel> {
        let wants_move = self.task.problem.ask == TaskAsk::WinningMove && !self.is_right();
        self.panel.as_ref().filter(|_| wants_move)
    }
}

impl ClassView {
    pub fn new(code: &str) -> Self {
        Self { code: code.into(), title: String::new(), shown: None, list: Menu::default() }
    }

    pub fn code(&self) -> &str {
        &self.code
    }

    fn items(attended: &Attended) -> Vec<Item<u64>> {
        attended.tasks().map(|task| Item::new(words::task_listing(task), task.task)).collect()
    }

    fn tournament_status(&self, cx: &Context) -> Line<'static> {
        let Some(tournament) = cx.session.class_tournament(&self.code) else {
            return Line::default();
        };
        match cx.session.placing(&tournament.tournament) {
            Some(placing) => Line::raw(placing.text.clone()),
            None => Line::styled("Your class has a tournament. Press t to open it.", ACCENT),
        }
    }

    /// Returns whether the input asked for the class's tournament. This comes before the board, to
    /// which a `t` would be the start of `take`.
    fn open_tournament(&self, input: Input, cx: &mut Context) -> bool {
        let panel = self.shown.as_ref().and_then(ShownTask::picking_panel);
        let is_typing = panel.is_some_and(|panel| panel.picker.typed.is_some());
        if input != Input::Key(KeyCode::Char('t')) || is_typing {
            return false;
        }
        let Some(tournament) = cx.session.class_tournament(&self.code) else { return false };
        cx.send(Request::Watch(GameRef::new(&tournament.tournament)));
        true
    }

    /// Returns whether the input was for the task on show.
    fn answer(&mut self, input: Input, cx: &mut Context) -> bool {
        let Some(shown) = &mut self.shown else { return false };
        if shown.picking_panel().is_some()
            && let Some(panel) = &mut shown.panel
        {
            match panel.pick(input) {
                Picked::Changed => {}
                Picked::Confirmed(played) => cx.send(shared::answer_with_move(&shown.task, played)),
                Picked::Refused(why) => cx.notify(why),
                Picked::Ignored => return answer_by_key(shown, input, cx),
            }
            return true;
        }
        answer_by_key(shown, input, cx)
    }

    /// Returns whether the input turned to another task.
    fn turn(&mut self, input: Input, cx: &mut Context) -> bool {
        let Some(attended) = cx.session.class_mut(&self.code) else { return false };
        let current = self.shown.as_ref().map(|shown| shown.task.task);
        let mut numbers = attended.tasks().map(|task| task.task);
        let chosen = match input {
            Input::Key(KeyCode::Char('+')) => numbers.find(|&number| Some(number) > current),
            Input::Key(KeyCode::Char('-')) => {
                numbers.rfind(|&number| current.is_none_or(|current| number < current))
            }
            Input::Item(index) => numbers.nth(index),
            _ => return false,
        };
        drop(numbers);
        chosen.is_some_and(|number| attended.choose(number))
    }
}

fn answer_by_key(shown: &mut ShownTask, input: Input, cx: &mut Context) -> bool {
    let Input::Key(key) = input else { return false };
    let task = &shown.task;
    match (key, task.problem.ask) {
        // The key that gave an answer must not skip what is said of it too.
        (KeyCode::Enter, _) if cx.is_double_press => {}
        (KeyCode::Enter, _) if shown.is_right() => {
            if let Some(attended) = cx.session.class_mut(&task.class) {
                attended.go_on_from(task.task);
            }
        }
        _ if shown.is_right() => return false,
        (KeyCode::Enter, TaskAsk::BeatComputer) => cx.send(shared::play_task(task)),
        (KeyCode::Enter, TaskAsk::Lesson) => {
            cx.destination = task.problem.step.clone().map(Destination::Lesson)
        }
        (KeyCode::Char('y'), TaskAsk::WhoWins) => cx.send(shared::answer_who_wins(task, true)),
        (KeyCode::Char('n'), TaskAsk::WhoWins | TaskAsk::WinningMove) => {
            cx.send(shared::answer_who_wins(task, false));
        }
        _ => return false,
    }
    true
}

impl View for ClassView {
    fn title(&self) -> String {
        self.title.clone()
    }

    fn keys(&self, cx: &Context) -> Vec<KeyHint> {
        let mut keys = Vec::new();
        if let Some(shown) = &self.shown {
            if let Some(panel) = shown.picking_panel() {
                keys.extend(panel.picking_keys("answer"));
            }
            match shown.task.problem.ask {
                _ if shown.is_right() => keys.push(KeyHint::enter("go on")),
                TaskAsk::WinningMove => keys.push(KeyHint::letter("n", "none wins")),
                TaskAsk::WhoWins => {
                    keys.extend([KeyHint::letter("y", "yes"), KeyHint::letter("n", "no")])
                }
                _ => keys.push(KeyHint::enter("begin")),
            }
            keys.extend([KeyHint::letter("+", "next"), KeyHint::letter("-", "previous")]);
        }
        if cx.session.class_tournament(&self.code).is_some() {
            keys.push(KeyHint::letter("t", "tournament"));
        }
        keys.extend([KeyHint::letter("x", "not you?"), KeyHint::letter("q", "quit")]);
        keys
    }

    fn status(&self, cx: &Context) -> Line<'static> {
        let Some(shown) = &self.shown else { return self.tournament_status(cx) };
        match (&shown.answered, shown.picking_panel()) {
            (Some(answered), panel) if panel.is_none_or(|panel| panel.picker.is_empty()) => {
                Line::styled(answered.text.clone(), if answered.correct { GOOD } else { BAD })
            }
            (_, Some(panel)) => panel.prompt(),
            _ => Line::default(),
        }
    }

    fn draw(&self, canvas: &mut Canvas, mut area: Rect, cx: &Context) {
        let Some(attended) = cx.session.class(&self.code) else { return };
        let top = cut_top(&mut area, 1);
        let list = canvas.panel(cut_side_area(&mut area), "Tasks");
        self.list.draw(&Self::items(attended), canvas, list);

        let Some(shown) = &self.shown else {
            return canvas.banner(top, &words::no_task(attended), inverse(ACCENT));
        };
        let problem = &shown.task.problem;
        match &shown.answered {
            Some(answered) if answered.correct => canvas.banner(top, "Right!", inverse(GOOD)),
            Some(_) => {
                canvas.banner(top, &format!("Try again. {}", problem.question), inverse(BAD))
            }
            None => canvas.banner(top, &problem.question, inverse(ACCENT)),
        }
        let heading = words::task_heading(&shown.task);
        match &shown.panel {
            Some(panel) => {
                let rules = problem.rules.as_deref().unwrap_or_default();
                panel.draw_board(canvas, area, &heading, rules);
            }
            None => {
                let inside = canvas.panel(area, &heading);
                canvas
                    .paragraph(inside, "Press Enter to open the step, and Esc to come back here.");
            }
        }
    }

    fn reads(&self, letter: char) -> Letter {
        let panel = self.shown.as_ref().and_then(ShownTask::picking_panel);
        panel.map_or(Letter::Shortcut, |panel| panel.reads(letter))
    }

    fn input(&mut self, input: Input, cx: &mut Context) -> bool {
        if self.open_tournament(input, cx) || self.answer(input, cx) || self.turn(input, cx) {
            return true;
        }
        if input == Input::Key(KeyCode::Char('x')) {
            let question =
                "Give up this name, and leave the class? Its answers stay with the name.";
            cx.dialog = Some(Dialog::confirm(question, Request::Resign(GameRef::new(&self.code))));
        }
        // A pupil who pressed Esc once too often would not find the way back.
        matches!(input, Input::Key(KeyCode::Char('x') | KeyCode::Esc))
    }

    fn receive(&mut self, update: &Update, cx: &mut Context) {
        let Some(shown) = &mut self.shown else { return };
        if let Some(panel) = &mut shown.panel {
            panel.receive(update, &mut cx.session);
        }
        if let Message::Answered(answered) = &update.message
            && (&answered.class, answered.task) == (&self.code, shown.task.task)
        {
            shown.answered = Some((**answered).clone());
            if let Some(panel) = shown.panel.as_mut().filter(|_| !answered.correct) {
                panel.picker.clear();
            }
        }
    }

    fn refresh(&mut self, cx: &mut Context) {
        let Some(attended) = cx.session.class_mut(&self.code).filter(|one| one.is_complete())
        else {
            return;
        };
        let class = attended.class();
        self.title = format!("{} in {}", class.you.as_deref().unwrap_or_default(), class.name);
        let Some(task) = attended.current().cloned() else {
            self.shown = None;
            return;
        };
        // The task stays on show once it is solved.
        attended.choose(task.task);

        if self.shown.as_ref().is_none_or(|shown| shown.task.task != task.task) {
            self.list.select(task.task);
            self.shown = Some(ShownTask::new(task, cx));
        }
    }
}
