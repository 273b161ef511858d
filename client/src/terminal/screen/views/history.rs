//! One's finished games.

use nimatron_protocol::{History, HistoryQuery, Message, MovesQuery, Request};
use ratatui::layout::Rect;

use super::View;
use crate::terminal::screen::canvas::{Canvas, Key, enter, escape};
use crate::terminal::screen::context::{Context, Input};
use crate::terminal::screen::menu::{Item, Menu};
use crate::words;

pub(in crate::terminal::screen) struct HistoryView {
    history: History,
    menu: Menu<Request>,
}

impl HistoryView {
    pub fn new(history: History) -> Self {
        Self { history, menu: Menu::default() }
    }

    fn items(&self) -> Vec<Item<Request>> {
        let games = self.history.games.iter().map(|game| {
            let code = &game.listing.game;
            Item::new(
                None,
                format!("{code}  {}", words::past_game(game)),
                Request::Review(MovesQuery::builder().game(code).build()),
            )
        });
        let more = self.history.next.iter().map(|next| {
            Item::new(
                None,
                "Earlier games…",
                Request::History(HistoryQuery::builder().before(next).build()),
            )
        });
        games.chain(more).collect()
    }
}

impl View for HistoryView {
    fn title(&self) -> String {
        "Your past games".into()
    }

    fn keys(&self, _: &Context) -> Vec<Key> {
        vec![("↑↓", "move", None), enter("review"), escape("back")]
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, _: &Context) {
        let inside = canvas.panel(area, "The latest first");
        if self.history.games.is_empty() {
            canvas.prose(inside, "You have finished no game here yet.");
        }
        self.menu.draw(&self.items(), canvas, inside);
    }

    fn input(&mut self, input: Input, cx: &mut Context) -> bool {
        self.menu.input(&self.items(), input).map(|request| cx.ask(request)).is_some()
    }

    fn answered(&mut self, message: &Message, asked: &Request, _: &mut Context) {
        if let (Message::History(page), Request::History(query)) = (message, asked)
            && query.before.is_some()
            && query.before == self.history.next
        {
            let first = self.history.games.len();
            self.history.games.extend(page.games.iter().cloned());
            self.history.next.clone_from(&page.next);
            self.menu.input(&self.items(), Input::Item(first));
        }
    }
}
