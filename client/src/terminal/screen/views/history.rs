//! A player's finished games.

use nimatron_protocol::History;
use ratatui::layout::Rect;

use super::View;
use crate::terminal::screen::canvas::Canvas;
use crate::terminal::screen::context::Context;
use crate::terminal::screen::destination::Destination;
use crate::terminal::screen::input::Input;
use crate::terminal::screen::keys::KeyHint;
use crate::terminal::screen::widgets::{Item, Menu};
use crate::{Pending, Update, calls, words};

/// An entry of the list.
#[derive(Clone, PartialEq)]
enum Entry {
    /// The game with this code.
    Game(String),
    EarlierGames,
}

/// The list of finished games, from which a review is opened.
pub struct HistoryView {
    history: History,
    /// The same history with one more page.
    longer: Pending<History>,
    menu: Menu<Entry>,
}

impl HistoryView {
    pub fn new(history: History) -> Self {
        Self { history, longer: Pending::default(), menu: Menu::default() }
    }

    fn items(&self) -> Vec<Item<Entry>> {
        let mut items = Vec::new();
        for game in &self.history.games {
            let code = &game.listing.game;
            let label = format!("{code}  {}", words::past_game(game));
            items.push(Item::new(label, Entry::Game(code.clone())));
        }

        if self.history.next.is_some() {
            items.push(Item::new("Earlier games…", Entry::EarlierGames));
        }
        items
    }
}

impl View for HistoryView {
    fn title(&self) -> String {
        "Your past games".into()
    }

    fn keys(&self, _: &Context) -> Vec<KeyHint> {
        vec![KeyHint::up_down("move"), KeyHint::enter("review"), KeyHint::escape("back")]
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, _: &Context) {
        let inside = canvas.panel(area, "The latest first");
        if self.history.games.is_empty() {
            canvas.paragraph(inside, "You have finished no game here yet.");
        }
        self.menu.draw(&self.items(), canvas, inside);
    }

    fn input(&mut self, input: Input, cx: &mut Context) -> bool {
        match self.menu.input(&self.items(), input) {
            Some(Entry::Game(code)) => cx.destination = Some(Destination::Review(code)),
            Some(Entry::EarlierGames) => {
                if let Some(call) = calls::more_history(&self.history) {
                    self.longer.start(call, &mut cx.session);
                }
            }
            None => return false,
        }
        true
    }

    fn receive(&mut self, update: &Update, cx: &mut Context) {
        let Some(Ok(longer)) = self.longer.receive(update, &mut cx.session) else { return };
        if let Some(first_new) = longer.games.get(self.history.games.len()) {
            self.menu.select(Entry::Game(first_new.listing.game.clone()));
        }
        self.history = longer;
    }
}
