//! Everything that the full-screen client knows on a server, and which view is in front.

mod frame;
mod news;

use std::ops::ControlFlow;
use std::time::Instant;

use crossterm::event::KeyCode;
use nimatron_protocol::{Follow, GameRef, Request, Review, Welcome};

use super::Left;
use super::context::{Context, Go, Input};
use super::dialog::{Dialog, Outcome};
use super::views::{LobbyView, Page, TableView, View};
use crate::words;

/// A view over the lobby.
enum Layer {
    Table(Box<TableView>),
    Page(Box<Page>),
    Other(Box<dyn View>),
}

impl Layer {
    fn view(&self) -> &dyn View {
        match self {
            Self::Table(table) => &**table,
            Self::Page(page) => &**page,
            Self::Other(view) => &**view,
        }
    }

    fn view_mut(&mut self) -> &mut dyn View {
        match self {
            Self::Table(table) => &mut **table,
            Self::Page(page) => &mut **page,
            Self::Other(view) => &mut **view,
        }
    }
}

pub(super) struct App {
    pub cx: Context,
    /// While the link is down: why.
    pub lost: Option<String>,
    pub left: Option<Left>,
    /// The lesson comes before the first question of the quiz.
    pub teaches: bool,
    lobby: LobbyView,
    /// The last is in front. At most one is a table.
    layers: Vec<Layer>,
    /// A review whose pages, or whose game's state, are still on their way.
    review: Option<Review>,
    hosting: bool,
}

impl App {
    pub fn new(welcome: &Welcome, address: Option<String>, hosting: bool, explain: bool) -> Self {
        let cx = Context {
            now: Instant::now(),
            name: welcome.name.clone(),
            address,
            requests: vec![Request::Lobby(Follow::default())],
            notice: None,
            dialog: None,
            go: None,
            coach: false,
            explain,
            groups: false,
            rest: false,
            muted: false,
            bell: false,
            rings: false,
        };
        let mut lobby = LobbyView::default();
        lobby.ours.extend(welcome.games.iter().map(|code| (code.clone(), code.clone())));
        Self {
            cx,
            lost: None,
            left: None,
            teaches: false,
            lobby,
            layers: Vec::new(),
            review: None,
            hosting,
        }
    }

    pub fn take_requests(&mut self) -> Vec<Request> {
        if let Some(layer) = self.layers.last_mut() {
            layer.view_mut().refresh(&mut self.cx);
        }
        std::mem::take(&mut self.cx.requests)
    }

    /// A game that a new start of the program should come back to.
    pub fn unfinished(&self) -> Option<&str> {
        self.lobby.ours.keys().next().map(String::as_str)
    }

    pub fn next_wake(&self) -> Option<Instant> {
        self.table()?.next_wake(self.cx.now)
    }

    pub fn advance(&mut self, now: Instant) {
        self.cx.now = now;
        if let Some(table) = table_mut(&mut self.layers) {
            table.advance(&mut self.cx);
        }
    }

    fn table(&self) -> Option<&TableView> {
        self.layers
            .iter()
            .find_map(|layer| if let Layer::Table(table) = layer { Some(&**table) } else { None })
    }

    fn open(&mut self, view: impl View + 'static) {
        self.layers.push(Layer::Other(Box::new(view)));
    }

    /// Closes the view in front, and says whether there was one.
    fn close(&mut self) -> bool {
        let followed = match self.layers.pop() {
            Some(Layer::Table(table)) => {
                let declined =
                    table.offer.as_ref().filter(|offer| !self.lobby.ours.contains_key(&offer.game));
                self.cx
                    .requests
                    .extend(declined.map(|offer| Request::Resign(GameRef::new(&offer.game))));
                table.state().you.is_none().then(|| table.state().game.clone())
            }
            Some(Layer::Page(page)) => page.code().map(str::to_owned),
            Some(Layer::Other(_)) => None,
            None => return false,
        };
        self.cx.requests.extend(followed.map(|code| Request::Unwatch(GameRef::new(code))));
        true
    }

    pub fn input(&mut self, input: Input) {
        match (input, self.cx.dialog.take()) {
            (Input::Redraw, dialog) => return self.cx.dialog = dialog,
            (Input::Interrupt, Some(Dialog::Confirm(_, Outcome::Leave(_)))) => {
                return self.left = Some(Left::Quit);
            }
            (Input::Interrupt, _) => return self.leave(Left::Quit),
            (_, Some(dialog)) => {
                return match dialog.input(input) {
                    ControlFlow::Break(Some(Outcome::Ask(request))) => self.cx.ask(request),
                    ControlFlow::Break(Some(Outcome::Leave(left))) => self.left = Some(left),
                    ControlFlow::Break(None) => {}
                    ControlFlow::Continue(dialog) => self.cx.dialog = Some(dialog),
                };
            }
            _ => self.cx.notice = None,
        }
        let view = self.layers.last_mut().map_or(&mut self.lobby as &mut dyn View, Layer::view_mut);
        match (view.input(input, &mut self.cx), input) {
            (false, Input::Key(KeyCode::Esc)) if !self.close() => self.leave(Left::Back),
            (false, Input::Key(KeyCode::Char('q'))) => self.leave(Left::Quit),
            (false, Input::Key(KeyCode::Char('?') | KeyCode::F(1)))
                if self.front().title() != Page::help().title() =>
            {
                self.open(Page::help())
            }
            _ => {}
        }
        match self.cx.go.take() {
            Some(Go::NewGame) => self.cx.ask(Request::Presets),
            Some(Go::Lesson) => self.open(Page::lesson()),
            None => {}
        }
    }

    fn leave(&mut self, left: Left) {
        let others = self.lobby.lobby.player_count.saturating_sub(1) as u64;
        if self.hosting && others > 0 {
            let warning = format!(
                "Your server has {} on it, and stops when you leave. Every game is saved, and goes on when you host again. Leave?",
                words::counted(others, "other player")
            );
            self.cx.dialog = Some(Dialog::Confirm(warning, Outcome::Leave(left)));
        } else {
            self.left = Some(left);
        }
    }

    fn front(&self) -> &dyn View {
        self.layers.last().map_or(&self.lobby, Layer::view)
    }
}

fn table_mut(layers: &mut [Layer]) -> Option<&mut TableView> {
    layers
        .iter_mut()
        .find_map(|layer| if let Layer::Table(table) = layer { Some(&mut **table) } else { None })
}
