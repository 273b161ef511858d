//! The lobby: what to do, who is here, and the games to join or watch.

use std::collections::BTreeMap;

use nimatron_protocol::{
    GameRef, HistoryQuery, Level, Listing, Lobby, Message, Opponent, Organise, PuzzleQuery,
    Request, State, Status,
};
use ratatui::layout::Rect;
use ratatui::text::{Line, Text};

use super::{View, invite};
use crate::session::setup::last_seat;
use crate::terminal::screen::canvas::{Canvas, Key, bottom, enter, escape, letter, right};
use crate::terminal::screen::context::{Context, Go, Input};
use crate::terminal::screen::dialog::{Dialog, Field};
use crate::terminal::screen::look::ACCENT;
use crate::terminal::screen::menu::{Item, Menu, group};
use crate::{GameSetup, Invite, Start, words};

#[derive(Clone, PartialEq)]
enum Action {
    Ask(Box<Request>),
    Seek { rated: bool },
    NewGame,
    Code,
}

#[derive(Default)]
pub(in crate::terminal::screen) struct LobbyView {
    pub lobby: Lobby,
    /// Our unfinished games, each with a line about it.
    pub ours: BTreeMap<String, String>,
    /// While we seek: whether for a rated match.
    pub seeking: Option<bool>,
    menu: Menu<Action>,
}

fn ask(key: impl Into<Option<char>>, label: impl Into<String>, request: Request) -> Item<Action> {
    Item::new(key, label, Action::Ask(Box::new(request)))
}

impl LobbyView {
    pub fn note(&mut self, state: &State) {
        if state.you.is_none() || state.status == Status::Over {
            self.ours.remove(&state.game);
            return;
        }
        let others = (0..state.seats.len()).filter(|&seat| Some(seat) != state.you);
        let others: Vec<&str> = others
            .map(|seat| state.seats[seat].name.as_deref().unwrap_or("an open seat"))
            .collect();
        self.ours
            .insert(state.game.clone(), format!("{} against {}", state.title, others.join(", ")));
    }

    fn items(&self, cx: &Context) -> Vec<Item<Action>> {
        let seek = |key, label: &str, rated| {
            Item::new(
                key,
                if self.seeking == Some(rated) { "Stop looking" } else { label },
                Action::Seek { rated },
            )
        };
        let mut items = Vec::new();
        if cx.address.is_some() {
            items.extend([
                seek('f', "Find an opponent", false),
                seek('r', "Find a rated match", true),
                Item::new('c', "Join by code", Action::Code),
            ]);
        }
        items.extend([
            ask('p', "Play the computer", GameSetup::new(Start::Ai(Level::Medium)).request(None)),
            Item::new('n', "New game: any variant, any company", Action::NewGame),
            ask('z', "Quiz", Request::Puzzle(PuzzleQuery::default())),
            ask('y', "Your past games", Request::History(HistoryQuery::default())),
        ]);
        if cx.address.is_some() {
            items.extend([
                ask('b', "Leaderboard", Request::Leaderboard),
                ask('t', "Make a tournament", Request::Organise(Organise::default())),
            ]);
        }
        let listed = |games: &[Listing], request: fn(GameRef) -> Request| -> Vec<Item<Action>> {
            let theirs = games.iter().filter(|listing| !self.ours.contains_key(&listing.game));
            theirs
                .map(|listing| {
                    ask(None, words::listing(listing), request(GameRef::new(&listing.game)))
                })
                .collect()
        };
        group(
            &mut items,
            "Your games",
            self.ours
                .iter()
                .map(|(code, about)| ask(None, about, Request::Join(GameRef::new(code)))),
        );
        group(&mut items, "Games to join", listed(&self.lobby.open, Request::Join));
        group(
            &mut items,
            "Tournaments",
            self.lobby.tournaments.iter().map(|listed| {
                let stage = if listed.status == Status::Waiting { "open" } else { "under way" };
                let label = format!(
                    "{} ({stage}, {})",
                    listed.name,
                    words::counted(listed.entrants as u64, "entrant")
                );
                ask(None, label, Request::Watch(GameRef::new(&listed.tournament)))
            }),
        );
        group(&mut items, "Games to watch", listed(&self.lobby.playing, Request::Watch));
        items
    }
}

impl View for LobbyView {
    fn title(&self) -> String {
        "Lobby".into()
    }

    fn keys(&self, _: &Context) -> Vec<Key> {
        vec![
            ("↑↓", "move", None),
            enter("choose"),
            escape(if self.seeking.is_some() { "stop looking" } else { "leave" }),
            letter("?", "help"),
            letter("q", "quit"),
        ]
    }

    fn status(&self, _: &Context) -> Line<'static> {
        Line::styled(
            if self.seeking.is_some() {
                "Waiting for an opponent. The game starts when one comes."
            } else {
                ""
            },
            ACCENT,
        )
    }

    fn draw(&self, canvas: &mut Canvas, mut area: Rect, cx: &Context) {
        if let Some(address) = cx.address.as_ref().filter(|_| area.width >= 60) {
            let width = (area.width * 2 / 5).min(50);
            let mut side = right(&mut area, width);
            let inside = canvas.panel(bottom(&mut side, 7), "To bring others");
            canvas.prose(inside, invite::lines(&Invite::new(address, None)));
            let inside = canvas.panel(side, &format!("Here: {}", self.lobby.player_count));
            canvas.put(inside, Text::from_iter(words::presences(&self.lobby)));
        }
        let inside = canvas.panel(area, "Play");
        self.menu.draw(&self.items(cx), canvas, inside);
    }

    fn input(&mut self, input: Input, cx: &mut Context) -> bool {
        if input == Input::Key(crossterm::event::KeyCode::Esc) && self.seeking.is_some() {
            cx.ask(Request::Cancel);
            return true;
        }
        match self.menu.input(&self.items(cx), input) {
            Some(Action::Ask(request)) => cx.ask(*request),
            Some(Action::Seek { rated }) if self.seeking == Some(rated) => cx.ask(Request::Cancel),
            Some(Action::Seek { rated: false })
                if let Some(code) = last_seat(&self.lobby, |code| self.ours.contains_key(code)) =>
            {
                cx.ask(Request::Join(GameRef::new(code)))
            }
            Some(Action::Seek { rated }) => cx.ask(
                GameSetup { rated, ..GameSetup::new(Start::Seek(Opponent::Any)) }.request(None),
            ),
            Some(Action::NewGame) => cx.go = Some(Go::NewGame),
            Some(Action::Code) => cx.dialog = Some(Dialog::Code(Field::default())),
            None => return false,
        }
        true
    }

    fn answered(&mut self, message: &Message, asked: &Request, _: &mut Context) {
        match (message, asked) {
            (Message::Seeking, Request::Seek(seek)) => self.seeking = Some(seek.rated),
            (Message::Cancelled, _) => self.seeking = None,
            _ => {}
        }
    }
}
