//! The stack of views over the lobby, and which of them is given each input.

mod frame;
mod layer;
mod updates;

use std::time::Instant;

use crossterm::event::KeyCode;
use nimatron_protocol::{Follow, HistoryQuery, Posed, PuzzleQuery, Request};

use super::Left;
use super::context::{Context, Destination};
use super::input::Input;
use super::views::{Form, HistoryView, LobbyView, Page, QuizView, ReviewView, TableView, View};
use super::widgets::{Action, Dialog, DialogResult};
use crate::{Call, Pending, calls, words};
use layer::Layer;

/// Everything that the full screen shows on one server.
pub(super) struct App {
    pub cx: Context,
    /// Why the connection is down, while it is.
    pub why_disconnected: Option<String>,
    /// Once this is set, the loop ends.
    pub left: Option<Left>,
    /// The latest message, if it was a `notice`. It is the reason for what comes next.
    latest_notice: Option<String>,
    lobby: LobbyView,
    /// The views over the lobby, of which the last is in front. At most one is a table.
    layers: Vec<Layer>,
    /// A view whose contents are on their way.
    loading: Pending<Layer>,
    /// The call that a dialog has asked for.
    confirmed: Pending<()>,
}

impl App {
    /// An app that shows the lobby.
    pub fn new(mut cx: Context) -> Self {
        cx.send(Request::Lobby(Follow::default()));
        Self {
            cx,
            why_disconnected: None,
            left: None,
            latest_notice: None,
            lobby: LobbyView::default(),
            layers: Vec::new(),
            loading: Pending::default(),
            confirmed: Pending::default(),
        }
    }

    /// Has the view in front ask for whatever it needs. Call this before each frame.
    pub fn refresh(&mut self) {
        if let Some(layer) = self.layers.last_mut() {
            layer.view_mut().refresh(&mut self.cx);
        }
    }

    /// When the picture next changes by itself.
    pub fn next_wake(&self) -> Option<Instant> {
        self.table()?.next_wake(self.cx.now)
    }

    /// Sets the time, and shows whatever was waiting for it.
    pub fn advance(&mut self, now: Instant) {
        self.cx.now = now;
        if let Some(table) = self.layers.iter_mut().find_map(Layer::as_table_mut) {
            table.advance(&mut self.cx);
        }
    }

    /// Passes an input to the dialog, or else to the view in front.
    pub fn input(&mut self, input: Input) {
        match input {
            Input::Resize => {}
            Input::Interrupt => match self.cx.dialog.take() {
                Some(Dialog::Confirm { action: Action::Leave(_), .. }) => {
                    self.left = Some(Left::Quit)
                }
                _ => self.leave(Left::Quit),
            },
            _ => match self.cx.dialog.take() {
                Some(dialog) => self.dialog_input(dialog, input),
                None => self.view_input(input),
            },
        }
    }

    fn dialog_input(&mut self, dialog: Dialog, input: Input) {
        match dialog.input(input) {
            DialogResult::StillOpen(dialog) => self.cx.dialog = Some(dialog),
            DialogResult::Dismissed => {}
            DialogResult::Answered(Action::Send(request)) => self.cx.send(request),
            DialogResult::Answered(Action::Call(call)) => {
                self.confirmed.start(call, &mut self.cx.session);
            }
            DialogResult::Answered(Action::Leave(left)) => self.left = Some(left),
        }
    }

    fn view_input(&mut self, input: Input) {
        self.cx.notice = None;
        let is_handled = match self.layers.last_mut() {
            Some(layer) => layer.view_mut().input(input, &mut self.cx),
            None => self.lobby.input(input, &mut self.cx),
        };

        if !is_handled && let Input::Key(key) = input {
            self.global_key(key);
        }
        if let Some(destination) = self.cx.destination.take() {
            self.go(destination);
        }
    }

    /// The keys that work in every view which has no use of its own for them.
    fn global_key(&mut self, key: KeyCode) {
        let shows_help = matches!(self.layers.last(), Some(Layer::Help(_)));
        match key {
            KeyCode::Esc if self.layers.is_empty() => self.leave(Left::Back),
            KeyCode::Esc => self.close_front(),
            KeyCode::Char('q') => self.leave(Left::Quit),
            KeyCode::Char('?') | KeyCode::F(1) if !shows_help => {
                self.layers.push(Layer::Help(Page::help()));
            }
            _ => {}
        }
    }

    /// Opens a view, at once or when the server has sent its contents.
    pub fn go(&mut self, destination: Destination) {
        match destination {
            Destination::Lesson => self.layers.push(Layer::other(Page::lesson())),
            Destination::NewGame => {
                let call = calls::presets().map(|listed| match Form::new(listed.presets) {
                    Some(form) => Layer::other(form),
                    None => Layer::other(Page::new("New game", ["This server lists no games."])),
                });
                self.loading.start(call, &mut self.cx.session);
            }
            Destination::Quiz => self.load(calls::puzzle(PuzzleQuery::default()), QuizView::new),
            Destination::History => {
                self.load(calls::history_page(HistoryQuery::default()), HistoryView::new);
            }
            Destination::Leaderboard => self.load(calls::leaderboard(), Page::leaderboard),
            Destination::Review(code) => self.load(calls::review(&code), ReviewView::new),
        }
    }

    /// Makes a call, and opens the view that is made from its answer.
    fn load<T: 'static, V: View + 'static>(&mut self, call: Call<T>, make_view: fn(T) -> V) {
        let call = call.map(move |answer| Layer::other(make_view(answer)));
        self.loading.start(call, &mut self.cx.session);
    }

    pub fn open_quiz(&mut self, posed: Posed) {
        self.layers.push(Layer::other(QuizView::new(posed)));
    }

    fn close_front(&mut self) {
        if let Some(mut layer) = self.layers.pop() {
            layer.view_mut().close(&mut self.cx);
        }
    }

    /// Leaves the server, after a warning if that would stop it under other players.
    fn leave(&mut self, left: Left) {
        let others = self.cx.session.lobby().player_count.saturating_sub(1) as u64;
        if !self.cx.is_hosting || others == 0 {
            self.left = Some(left);
            return;
        }

        let question = format!(
            "Your server has {} on it, and stops when you leave. Every game is saved, and goes on \
             when you host again. Leave?",
            words::counted(others, "other player")
        );
        self.cx.dialog = Some(Dialog::Confirm { question, action: Action::Leave(left) });
    }

    fn front(&self) -> &dyn View {
        match self.layers.last() {
            Some(layer) => layer.view(),
            None => &self.lobby,
        }
    }

    fn table(&self) -> Option<&TableView> {
        self.layers.iter().find_map(Layer::as_table)
    }
}
