//! The lobby: what to do, who is here, and the games to join or watch.

use crossterm::event::KeyCode;
use nimatron_protocol::{
    GameRef, Level, Listing, Opponent, Organise, Request, State, Status, TournamentListing,
};
use ratatui::layout::Rect;
use ratatui::text::{Line, Text};

use super::View;
use crate::terminal::screen::canvas::Canvas;
use crate::terminal::screen::context::{Context, Destination};
use crate::terminal::screen::input::Input;
use crate::terminal::screen::keys::KeyHint;
use crate::terminal::screen::layout::{cut_bottom, cut_right};
use crate::terminal::screen::look::ACCENT;
use crate::terminal::screen::widgets::{Dialog, Field, Item, Menu, add_group, invite};
use crate::terminal::shared;
use crate::{GameSetup, Invite, Session, Start, words};

/// What an item of the lobby's menu does.
#[derive(Clone, PartialEq)]
enum Command {
    Send(Box<Request>),
    Open(Destination),
    /// Starts a seek, or ends one of the same kind.
    Seek {
        rated: bool,
    },
    JoinByCode,
}

impl From<Request> for Command {
    fn from(request: Request) -> Self {
        Self::Send(Box::new(request))
    }
}

/// The view behind all others. All that it shows is in the session.
#[derive(Default)]
pub struct LobbyView {
    menu: Menu<Command>,
}

impl View for LobbyView {
    fn title(&self) -> String {
        "Lobby".into()
    }

    fn keys(&self, cx: &Context) -> Vec<KeyHint> {
        let escape = if cx.session.seek().is_some() { "stop looking" } else { "leave" };
        vec![
            KeyHint::up_down("move"),
            KeyHint::enter("choose"),
            KeyHint::escape(escape),
            KeyHint::letter("?", "help"),
            KeyHint::letter("q", "quit"),
        ]
    }

    fn status(&self, cx: &Context) -> Line<'static> {
        match cx.session.seek() {
            Some(_) => {
                Line::styled("Waiting for an opponent. The game starts when one comes.", ACCENT)
            }
            None => Line::default(),
        }
    }

    fn draw(&self, canvas: &mut Canvas, mut area: Rect, cx: &Context) {
        if let Some(address) = &cx.address
            && area.width >= 60
        {
            let width = (area.width * 2 / 5).min(50);
            let mut side = cut_right(&mut area, width);
            let inside = canvas.panel(cut_bottom(&mut side, 7), "To bring others");
            canvas.paragraph(inside, invite::lines(&Invite::new(address, None)));

            let lobby = cx.session.lobby();
            let inside = canvas.panel(side, &format!("Here: {}", lobby.player_count));
            canvas.put(inside, Text::from_iter(words::presences(lobby)));
        }

        let inside = canvas.panel(area, "Play");
        self.menu.draw(&items(cx), canvas, inside);
    }

    fn input(&mut self, input: Input, cx: &mut Context) -> bool {
        if input == Input::Key(KeyCode::Esc) && cx.session.seek().is_some() {
            cx.session.cancel_seek();
            return true;
        }

        match self.menu.input(&items(cx), input) {
            Some(Command::Send(request)) => cx.send(*request),
            Some(Command::Open(destination)) => cx.destination = Some(destination),
            Some(Command::Seek { rated }) => cx.send(seek_request(&cx.session, rated)),
            Some(Command::JoinByCode) => cx.dialog = Some(Dialog::Code { field: Field::default() }),
            None => return false,
        }
        true
    }
}

fn is_seeking(session: &Session, rated: bool) -> bool {
    session.seek().is_some_and(|seek| seek.rated == rated)
}

fn seek_request(session: &Session, rated: bool) -> Request {
    if is_seeking(session, rated) {
        return Request::Cancel;
    }
    if !rated && let Some(code) = shared::game_with_last_seat(session.lobby(), session) {
        return Request::Join(GameRef::new(code));
    }
    GameSetup { rated, ..GameSetup::new(Start::Seek(Opponent::Any)) }.request(None)
}

fn items(cx: &Context) -> Vec<Item<Command>> {
    let session = &cx.session;
    let lobby = session.lobby();
    let own_games = session.seated_codes().map(|code| own_game_item(code, session));

    let mut items = fixed_items(cx);
    add_group(&mut items, "Your games", own_games);
    add_group(&mut items, "Games to join", game_items(&lobby.open, Request::Join, session));
    add_group(&mut items, "Tournaments", lobby.tournaments.iter().map(tournament_item));
    add_group(&mut items, "Games to watch", game_items(&lobby.playing, Request::Watch, session));
    items
}

/// The items with keys of their own. Some are left out on a server that nobody else can reach.
fn fixed_items(cx: &Context) -> Vec<Item<Command>> {
    let is_shared = cx.address.is_some();
    let seek_item = |key, label, rated| {
        let label = if is_seeking(&cx.session, rated) { "Stop looking" } else { label };
        Item::with_key(key, label, Command::Seek { rated })
    };
    let against_computer = GameSetup::new(Start::Ai(Level::Medium)).request(None);

    let mut items = Vec::new();
    if is_shared {
        items.extend([
            seek_item('f', "Find an opponent", false),
            seek_item('r', "Find a rated match", true),
            Item::with_key('c', "Join by code", Command::JoinByCode),
        ]);
    }
    items.extend([
        Item::with_key('p', "Play the computer", against_computer.into()),
        Item::with_key(
            'n',
            "New game: any variant, any company",
            Command::Open(Destination::NewGame),
        ),
        Item::with_key('z', "Quiz", Command::Open(Destination::Quiz)),
        Item::with_key('y', "Your past games", Command::Open(Destination::History)),
    ]);
    if is_shared {
        items.extend([
            Item::with_key('b', "Leaderboard", Command::Open(Destination::Leaderboard)),
            Item::with_key('t', "Make a tournament", Request::Organise(Organise::default()).into()),
        ]);
    }
    items
}

fn own_game_item(code: &str, session: &Session) -> Item<Command> {
    let label = match session.table(code) {
        Some(table) => own_game_label(table.state()),
        None => code.into(),
    };
    Item::new(label, Request::Join(GameRef::new(code)).into())
}

fn own_game_label(state: &State) -> String {
    let others = state.seats.iter().enumerate().filter(|&(seat, _)| Some(seat) != state.you);
    let names: Vec<&str> =
        others.map(|(_, seat)| seat.name.as_deref().unwrap_or("an open seat")).collect();
    format!("{} against {}", state.title, names.join(", "))
}

/// An item for each listed game that is not one of ours, which sends this kind of request.
fn game_items(
    listings: &[Listing],
    request: fn(GameRef) -> Request,
    session: &Session,
) -> Vec<Item<Command>> {
    listings
        .iter()
        .filter(|listing| !session.has_seat(&listing.game))
        .map(|listing| {
            Item::new(words::listing(listing), request(GameRef::new(&listing.game)).into())
        })
        .collect()
}

fn tournament_item(listed: &TournamentListing) -> Item<Command> {
    let stage = if listed.status == Status::Waiting { "open" } else { "under way" };
    let entrants = words::counted(listed.entrants as u64, "entrant");
    let label = format!("{} ({stage}, {entrants})", listed.name);
    Item::new(label, Request::Watch(GameRef::new(&listed.tournament)).into())
}
