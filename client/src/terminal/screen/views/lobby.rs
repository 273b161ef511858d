//! The lobby: what to do, who is here, and the games to join or watch.

use crossterm::event::KeyCode;
use nimatron_protocol::{Explore, GameRef, Level, Listing, Opponent, Request, TournamentListing};
use ratatui::layout::Rect;
use ratatui::text::{Line, Text};

use super::View;
use crate::terminal::screen::canvas::Canvas;
use crate::terminal::screen::context::Context;
use crate::terminal::screen::destination::{Destination, Purpose};
use crate::terminal::screen::input::Input;
use crate::terminal::screen::keys::KeyHint;
use crate::terminal::screen::layout::{cut_bottom, cut_right};
use crate::terminal::screen::look::ACCENT;
use crate::terminal::screen::widgets::{Dialog, Item, Menu, Prompt, add_group, invite};
use crate::{GameSetup, Offer, Session, Start, Table, standings, words};

/// What an item of the lobby's menu does.
#[derive(Clone, PartialEq)]
enum Command {
    Send(Box<Request>),
    Open(Destination),
    /// Starts a seek, or ends one of the same kind.
    Seek {
        rated: bool,
    },
    Ask(Prompt),
    Consider(Offer),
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

impl LobbyView {
    /// Brings the player's offers and games into sight.
    pub fn go_to_top(&mut self) {
        self.menu = Menu::default();
    }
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
        if let Some(invite) = cx.invite(None)
            && area.width >= 60
        {
            let width = (area.width * 2 / 5).min(50);
            let mut side = cut_right(&mut area, width);
            let inside = canvas.panel(cut_bottom(&mut side, 7), "To bring others");
            canvas.paragraph(inside, invite::lines(&invite));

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
            Some(_) if cx.is_double_press => {}
            Some(Command::Send(request)) => cx.send(*request),
            Some(Command::Open(destination)) => cx.destination = Some(destination),
            Some(Command::Seek { rated }) => cx.send(seek_request(&cx.session, rated)),
            Some(Command::Ask(prompt)) => cx.dialog = Some(Dialog::ask(prompt)),
            Some(Command::Consider(offer)) => cx.dialog = Some(Dialog::Offer(offer)),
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
    GameSetup { rated, open_tables: !rated, ..GameSetup::new(Start::Seek(Opponent::Any)) }
        .request(None)
}

fn items(cx: &Context) -> Vec<Item<Command>> {
    let session = &cx.session;
    let lobby = session.lobby();

    let mut items = Vec::new();
    add_group(&mut items, "Waiting for your answer", session.offers().iter().map(offer_item));
    add_group(&mut items, "Your games", own_game_items(session));
    if items.is_empty() {
        items = fixed_items(cx);
    } else {
        add_group(&mut items, "Something new", fixed_items(cx));
    }
    add_group(&mut items, "Games to join", game_items(&lobby.open, Request::Join, session));
    add_group(&mut items, "Tournaments", lobby.tournaments.iter().map(tournament_item));
    add_group(&mut items, "Games to watch", game_items(&lobby.playing, Request::Watch, session));
    add_group(&mut items, "Players to look up or challenge", player_items(session));
    items
}

/// The items with keys of their own. Some are left out on a server that nobody else can reach, or
/// that is of the first release.
fn fixed_items(cx: &Context) -> Vec<Item<Command>> {
    let is_shared = cx.address.is_some();
    let is_recent = cx.session.has_later_features();
    let seek = |key, label, rated| {
        let label = if is_seeking(&cx.session, rated) { "Stop looking" } else { label };
        Item::with_key(key, label, Command::Seek { rated })
    };
    let ask = |key, label, prompt| Item::with_key(key, label, Command::Ask(prompt));
    let open = |key, label, destination| Item::with_key(key, label, Command::Open(destination));
    let against_computer = GameSetup::new(Start::Ai(Level::Medium)).request(None);

    let items = [
        (is_shared, seek('f', "Find an opponent", false)),
        (is_shared, seek('r', "Find a rated match", true)),
        (is_shared && is_recent, ask('d', "Challenge someone by name", Prompt::NameToChallenge)),
        (is_shared, ask('c', "Join by code", Prompt::Code)),
        (true, Item::with_key('p', "Play the computer", against_computer.into())),
        (is_recent, open('s', "Two at this keyboard", Destination::NewGame(Purpose::HotSeat))),
        (
            true,
            open('n', "New game: any variant, any company", Destination::NewGame(Purpose::AnyGame)),
        ),
        (is_recent, open('w', "Learn how to win", Destination::Course)),
        (is_recent, open('x', "Analysis board", Destination::analysis(Explore::default()))),
        (true, open('z', "Quiz", Destination::Quiz)),
        (true, open('y', "Your past games", Destination::History)),
        (is_shared && is_recent, ask('u', "A player's profile", Prompt::NameToLookUp)),
        (is_shared, open('b', "Leaderboard", Destination::Leaderboard)),
        (is_shared, open('t', "Make a tournament", Destination::NewTournament)),
        (true, open('a', "Your name and devices, and the look", Destination::Account)),
    ];
    items.into_iter().filter_map(|(is_shown, item)| is_shown.then_some(item)).collect()
}

fn offer_item(offer: &Offer) -> Item<Command> {
    Item::new(words::offer(offer), Command::Consider(offer.clone()))
}

/// Our unfinished games, first those in which it is our turn.
fn own_game_items(session: &Session) -> impl Iterator<Item = Item<Command>> {
    let mut tables: Vec<&Table> = session.seated_tables().collect();
    tables.sort_by_key(|table| !table.awaits_our_move());
    tables.into_iter().map(Table::state).map(|state| {
        let label = format!("{}  {}", state.game, words::own_game(state));
        Item::new(label, Request::Join(GameRef::new(&state.game)).into())
    })
}

fn player_items(session: &Session) -> impl Iterator<Item = Item<Command>> {
    let names = session.lobby().players.iter().map(|player| &player.name);
    names
        .filter(|name| *name != session.name() && session.has_later_features())
        .map(|name| Item::new(name, Command::Open(Destination::Profile(Some(name.clone())))))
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
    Item::new(
        standings::listed_tournament(listed),
        Request::Watch(GameRef::new(&listed.tournament)).into(),
    )
}
