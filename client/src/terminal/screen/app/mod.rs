//! The stack of views over the lobby.

mod class;
mod frame;
mod inputs;
mod layer;
mod opening;
mod updates;

use std::time::Instant;

use nimatron_protocol::{Follow, Request};

use super::Left;
use super::context::Context;
use super::input::Press;
use super::views::{LobbyView, TableView, View};
use super::widgets::{Action, Dialog};
use crate::terminal::news::NewsFinder;
use crate::terminal::shared;
use crate::{Pending, words};
use layer::{Layer, Loaded};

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
    loading: Pending<Loaded>,
    /// The call that a dialog has asked for.
    confirmed: Pending<()>,
    news_finder: NewsFinder,
    last_press: Option<Press>,
    /// A capital letter that may be a shortcut, or the start of a move such as `C3`.
    held_capital: Option<Press>,
}

impl App {
    /// An app that shows the lobby.
    pub fn new(mut cx: Context) -> Self {
        cx.session.ask_for_missed_games();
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
            news_finder: NewsFinder::default(),
            last_press: None,
            held_capital: None,
        }
    }

    /// Has the view in front ask for whatever it needs. Call this before each frame.
    pub fn refresh(&mut self) {
        if let Some(layer) = self.layers.last_mut() {
            layer.view_mut().refresh(&mut self.cx);
        }
        if let Some(destination) = self.cx.destination.take() {
            self.go(destination);
        }
    }

    /// When the picture next changes by itself.
    pub fn next_wake(&self) -> Option<Instant> {
        let tick = self.table().and_then(|table| table.next_wake(self.cx.now));
        [tick, self.capital_deadline()].into_iter().flatten().min()
    }

    /// Sets the time, and shows whatever was waiting for it.
    pub fn advance(&mut self, now: Instant) {
        self.cx.now = now;
        self.release_capital();
        if let Some(table) = self.layers.iter_mut().find_map(Layer::as_table_mut) {
            table.advance(&mut self.cx);
        }
    }

    /// Notes that the connection is down, and holds the clocks where they are.
    pub fn connection_lost(&mut self, why: String) {
        self.why_disconnected = Some(why);
        self.cx.session.connection_lost(self.cx.now);
        if let Some(table) = self.layers.iter_mut().find_map(Layer::as_table_mut) {
            table.pause_clocks(self.cx.now);
        }
    }

    pub fn connection_restored(&mut self) {
        self.why_disconnected = None;
        shared::note_restored(&mut self.cx.session);
    }

    /// Whether the program can be suspended without stopping anyone else's game.
    pub fn may_suspend(&self) -> bool {
        self.guest_count() == 0
    }

    /// How many other players are on a server that runs inside this program.
    fn guest_count(&self) -> u64 {
        let others = self.cx.session.lobby().player_count.saturating_sub(1) as u64;
        if self.cx.is_hosting { others } else { 0 }
    }

    fn close_front(&mut self) {
        if let Some(mut layer) = self.layers.pop() {
            layer.view_mut().close(&mut self.cx);
        }
    }

    /// Closes the layer with this index, and all that are in front of it.
    fn close_from(&mut self, index: usize) {
        while self.layers.len() > index {
            self.close_front();
        }
    }

    fn close_all(&mut self) {
        self.close_from(0);
    }

    /// Leaves the server, after a warning if that would stop it under other players.
    fn leave(&mut self, left: Left) {
        let others = self.guest_count();
        if others == 0 {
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
