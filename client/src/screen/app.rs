//! Everything that the full-screen client knows on a server, and which view is in front.

use std::ops::ControlFlow;
use std::time::Instant;

use crossterm::event::KeyCode;
use nimatron_protocol::{
    ErrorCode, Follow, GameRef, Message, MovesQuery, Request, Review, State, Status, Tournament,
    Welcome,
};
use ratatui::layout::Margin;
use ratatui::text::{Line, Span};

use super::Left;
use super::canvas::{Canvas, bottom, right, top};
use super::context::{Context, Go, Input};
use super::dialog::{Dialog, Outcome};
use super::look::{ACCENT, BAD, FAINT, GOOD, STRONG};
use super::views::{Form, HistoryView, LobbyView, Page, QuizView, ReviewView, TableView, View};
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
    lobby: LobbyView,
    /// The last is in front. At most one is a table.
    layers: Vec<Layer>,
    /// A review whose pages, or whose game's state, are still on their way.
    review: Option<Review>,
    hosting: bool,
    /// Open the coach at each new table.
    explain: bool,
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
            groups: false,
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
            lobby,
            layers: Vec::new(),
            review: None,
            hosting,
            explain,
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

    /// Takes in a message, with the request that it answers.
    pub fn heard(&mut self, message: Message, asked: Option<Request>) {
        if let Some(asked) = &asked {
            self.lobby.answered(&message, asked, &mut self.cx);
            self.layers
                .iter_mut()
                .for_each(|layer| layer.view_mut().answered(&message, asked, &mut self.cx));
        }
        match (message, asked) {
            // The desk shows these where the answer would have been.
            (Message::Error(_), Some(Request::Analyse(_) | Request::Legal(_))) => {}
            (Message::Error(refusal), Some(Request::Join(game)))
                if refusal.code == ErrorCode::GameFull =>
            {
                self.cx.dialog = Some(Dialog::Confirm(
                    format!("{} Watch it?", refusal.message),
                    Outcome::Ask(Request::Watch(game)),
                ));
            }
            (Message::Error(refusal), _) => self.cx.say(refusal.message),
            (Message::Lobby(lobby), _) => self.lobby.lobby = lobby,
            (Message::Seeking, _) => while self.close() {},
            (Message::Presets(listed), _) => {
                Form::new(listed.presets).into_iter().for_each(|form| self.open(form))
            }
            (Message::History(history), Some(Request::History(query)))
                if query.before.is_none() =>
            {
                self.open(HistoryView::new(history))
            }
            (Message::Leaderboard(board), _) => self.open(Page::leaderboard(&board)),
            (Message::Puzzle(posed), _) if self.layers.is_empty() => {
                self.open(QuizView::new(*posed))
            }
            (Message::Review(page), _) => self.gather(page),
            (Message::Tournament(tournament), asked) => {
                self.show_tournament(*tournament, asked.is_some())
            }
            (Message::RematchOffer(offer), _) => match table_mut(&mut self.layers)
                .filter(|table| table.state().game == offer.rematch_of)
            {
                Some(table) => table.offer = Some(offer),
                None => self.cx.ask(Request::Resign(GameRef::new(offer.game))),
            },
            (Message::State(state), asked) => self.heard_state(*state, asked),
            (message, _) => self.pass_to_table(message),
        }
    }

    fn pass_to_table(&mut self, message: Message) {
        let game = match &message {
            Message::State(state) => &state.game,
            Message::Moved(moved) => &moved.game,
            Message::Said(said) => &said.game,
            Message::Ended(ended) => {
                self.lobby.ours.remove(&ended.game);
                &ended.game
            }
            _ => return,
        };
        match table_mut(&mut self.layers).filter(|table| table.state().game == *game) {
            Some(table) => table.receive(message, &mut self.cx),
            None if matches!(message, Message::Moved(_)) && self.lobby.ours.contains_key(game) => {
                self.cx.rings |= self.cx.bell;
                self.cx.say(format!("There was a move in your game {game}; it is in the lobby."));
            }
            None => {}
        }
    }

    fn heard_state(&mut self, state: State, asked: Option<Request>) {
        let is_new = state.you.is_some()
            && state.status != Status::Over
            && !self.lobby.ours.contains_key(&state.game);
        self.lobby.note(&state);
        if let Some(review) =
            self.review.take_if(|review| review.game == state.game && asked.is_some())
        {
            return self.open(ReviewView::new(state, review));
        }
        let current = self.table().map(TableView::state);
        let is_wanted = matches!(
            asked,
            Some(Request::Create(_) | Request::Join(_) | Request::Watch(_) | Request::Rematch(_))
        );
        if current.is_some_and(|current| current.game == state.game) {
            self.pass_to_table(Message::State(Box::new(state)));
        } else if is_wanted || is_new {
            // The next game of a match comes at once, with no time to read how the last one ended.
            if let Some((before, result)) = current
                .and_then(|before| Some((before, before.result.as_ref()?)))
                .filter(|_| !is_wanted)
            {
                self.cx.say(format!(
                    "The last game: {}, since {}.",
                    words::verdict(before, result).replace("You", "you"),
                    words::why(before, before.you, result)
                ));
            }
            self.sit(state);
        }
    }

    fn sit(&mut self, state: State) {
        if self.lobby.seeking.take().is_some() {
            self.cx.ask(Request::Cancel);
        }
        while self
            .layers
            .last()
            .is_some_and(|layer| !matches!(layer, Layer::Page(page) if page.code().is_some()))
        {
            self.close();
        }
        // Help is seen by the table, so it is never carried over unasked.
        (self.cx.coach, self.cx.dialog) = (self.explain && state.rated.is_none(), None);
        self.layers.retain(|layer| !matches!(layer, Layer::Table(_)));
        self.layers.push(Layer::Table(Box::new(TableView::new(state, &mut self.cx))));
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

    fn gather(&mut self, mut page: Review) {
        if let Some(mut earlier) =
            self.review.take().filter(|earlier| earlier.game == page.game && earlier.next.is_some())
        {
            earlier.moves.append(&mut page.moves);
            page.moves = earlier.moves;
        }
        self.cx.ask(match page.next {
            Some(from) => {
                Request::Review(MovesQuery::builder().game(&page.game).from(from).build())
            }
            None => Request::Watch(GameRef::new(&page.game)),
        });
        self.review = Some(page);
    }

    fn show_tournament(&mut self, tournament: Tournament, is_wanted: bool) {
        let newer = Page::tournament(tournament, &self.cx);
        let shown = self.layers.iter_mut().find_map(|layer| match layer {
            Layer::Page(page) if page.code() == newer.code() => Some(page),
            _ => None,
        });
        match shown {
            Some(page) => page.replace(newer),
            None if is_wanted => self.layers.push(Layer::Page(Box::new(newer))),
            None => {}
        }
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

    pub fn draw(&self, canvas: &mut Canvas) {
        let (view, cx, mut area) = (self.front(), &self.cx, canvas.area());
        let link = match (&self.lost, &cx.address) {
            (Some(_), _) => Span::styled("○ reconnecting ", BAD),
            (None, None) => Span::styled("● this machine ", FAINT),
            _ => Span::styled(if self.hosting { "● hosting " } else { "● connected " }, GOOD),
        };
        let who = Line::from(vec![Span::raw(format!(" {}  ", cx.name)), link]);
        let mut header = top(&mut area, 1);
        canvas.put(right(&mut header, who.width() as u16), who);
        canvas.put(
            header,
            Line::from(vec![
                Span::styled(" Nimatron ", ACCENT),
                Span::styled(format!(" {}", view.title()), STRONG),
            ]),
        );
        canvas.keys(bottom(&mut area, 1), &view.keys(cx));
        let status = match (&self.lost, &cx.notice) {
            (Some(why), _) => Line::styled(
                format!("Connection lost: {why}. Your game is saved; trying again."),
                BAD,
            ),
            (_, Some(notice)) => Line::styled(notice.as_str(), STRONG),
            _ => view.status(cx),
        };
        canvas.prose(bottom(&mut area, 2).inner(Margin::new(1, 0)), status);
        view.draw(canvas, area, cx);
        cx.dialog.iter().for_each(|dialog| dialog.draw(canvas));
    }
}

fn table_mut(layers: &mut [Layer]) -> Option<&mut TableView> {
    layers
        .iter_mut()
        .find_map(|layer| if let Layer::Table(table) = layer { Some(&mut **table) } else { None })
}
