//! A game, played or watched: its state and its keys.

mod draw;

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use crossterm::event::KeyCode;
use nimatron_protocol::{
    GameRef, Hint, HintQuery, Message, Moved, MovesQuery, Opponent, PastMove, RematchOffer,
    Request, SeatKind, State, Status,
};
use ratatui::layout::Rect;
use ratatui::text::Line;

use super::View;
use crate::terminal::screen::board::Alleys;
use crate::terminal::screen::board_panel::BoardPanel;
use crate::terminal::screen::canvas::{Canvas, Key, escape, letter};
use crate::terminal::screen::context::{Context, Input};
use crate::terminal::screen::dialog::{Dialog, Field, Outcome};
use crate::terminal::screen::picker::Picked;
use crate::{GameSetup, Start, Table};

/// The AI answers at once, which is too fast to follow.
const AI_PAUSE: Duration = Duration::from_millis(700);

/// With more messages than this waiting, the pause is dropped.
const MOST_WAITING: usize = 200;

/// How many moves and lines of chat are kept for the list.
const KEPT: usize = 300;

pub(in crate::terminal::screen) struct TableView {
    table: Table,
    desk: BoardPanel,
    /// The latest moves, with no gap.
    moves: VecDeque<PastMove>,
    /// Each line, with the ply at which it was said.
    chat: VecDeque<(u64, String)>,
    /// Messages behind a move of the AI, and when that is to be shown.
    waiting: VecDeque<Message>,
    show_at: Option<Instant>,
    hint: Option<Hint>,
    pub offer: Option<RematchOffer>,
}

impl TableView {
    pub fn new(state: State, cx: &mut Context) -> Self {
        let (desk, table) = (BoardPanel::new(state.position.clone()), Table::at(state, cx.now));
        let mut view = Self {
            table,
            desk,
            moves: VecDeque::new(),
            chat: VecDeque::new(),
            waiting: VecDeque::new(),
            show_at: None,
            hint: None,
            offer: None,
        };
        view.catch_up(cx);
        view.lay_out();
        cx.rings |= cx.bell && view.table.awaits_our_move();
        view
    }

    pub fn state(&self) -> &State {
        self.table.state()
    }

    /// Asks for the moves that were made while we were not there.
    fn catch_up(&mut self, cx: &mut Context) {
        let State { game, ply, .. } = self.state();
        if self.moves.back().map_or(0, |past| past.ply) != *ply {
            cx.ask(Request::Moves(
                MovesQuery::builder().game(game).from(ply.saturating_sub(KEPT as u64)).build(),
            ));
            self.moves.clear();
        }
    }

    fn lay_out(&mut self) {
        let state = self.table.state();
        self.desk.last = state.last.as_ref().map(|last| last.played.clone());
        if let Some(start) = state.start.as_ref().filter(|_| self.moves.len() as u64 == state.ply) {
            self.desk.alleys =
                Alleys::new(start, self.moves.iter().map(|past| (&past.played, &past.position)));
        }
    }

    /// Takes a message that is about this game.
    pub fn receive(&mut self, message: Message, cx: &mut Context) {
        self.waiting.push_back(message);
        self.advance(cx);
    }

    /// The AI's move, if that is the next thing to show.
    fn ai_move(&self) -> Option<&Moved> {
        let Message::Moved(moved) = self.waiting.front()? else { return None };
        self.state()
            .seats
            .get(moved.seat)
            .filter(|seat| seat.kind == SeatKind::Ai)
            .map(|_| &**moved)
    }

    /// The same, if it waits for a key so that its reasons can be read. A clock allows no such wait.
    fn held(&self, cx: &Context) -> Option<&Moved> {
        self.ai_move().filter(|_| {
            cx.explain
                && cx.coach
                && self.state().clock.is_none()
                && self.waiting.len() < MOST_WAITING
        })
    }

    /// Shows whatever has waited long enough.
    pub fn advance(&mut self, cx: &mut Context) {
        while !self.waiting.is_empty() {
            if let Some(moved) = self.held(cx) {
                (self.desk.picker.chosen, self.show_at) = (Some(moved.played.clone()), None);
                return;
            }
            let by_ai = self.ai_move().is_some();
            // A pause before our turn would come off our clock.
            let pause = if self.state().clock.is_some() { AI_PAUSE / 4 } else { AI_PAUSE };
            if by_ai
                && self.waiting.len() < MOST_WAITING
                && cx.now < *self.show_at.get_or_insert(cx.now + pause)
            {
                return;
            }
            self.show_at = None;
            if let Some(message) = self.waiting.pop_front() {
                self.show(message, cx);
            }
        }
    }

    fn show(&mut self, message: Message, cx: &mut Context) {
        let (ply, was_ours) = (self.state().ply, self.table.awaits_our_move());
        self.table.update_at(&message, cx.now);
        match message {
            Message::Moved(moved) => self.moves.push_back(
                PastMove::builder()
                    .ply(moved.ply)
                    .seat(moved.seat)
                    .played(moved.played)
                    .position(moved.position)
                    .spent_ms(0)
                    .build(),
            ),
            Message::Said(said) if !cx.muted || Some(said.seat) == self.state().you => {
                self.chat.push_back((ply, format!("{}: {}", said.name, said.text)))
            }
            Message::State(_) if self.state().ply != ply => self.catch_up(cx),
            _ => {}
        }
        self.moves.drain(..self.moves.len().saturating_sub(KEPT));
        self.chat.drain(..self.chat.len().saturating_sub(KEPT));
        if self.state().ply != ply || self.state().status == Status::Over {
            (self.desk, self.hint) = (BoardPanel::new(self.state().position.clone()), None);
            self.lay_out();
        }
        cx.rings |= cx.bell && !was_ours && self.table.awaits_our_move();
    }

    /// When the picture next changes by itself.
    pub fn next_wake(&self, now: Instant) -> Option<Instant> {
        let left_ms =
            self.state().turn.and_then(|seat| self.table.clock_ms(seat, now)).filter(|&ms| ms > 0);
        let tick = left_ms
            .map(|ms| now + Duration::from_millis(ms % if ms < 10_000 { 100 } else { 1000 } + 1));
        tick.into_iter().chain(self.show_at).min()
    }

    fn is_in_play(&self) -> bool {
        let state = self.state();
        state.status != Status::Over
            && state.you.and_then(|you| state.seats.get(you)).is_some_and(|seat| seat.out.is_none())
    }

    /// Whether there is a game to play again, and we are free to.
    fn offers_rematch(&self) -> bool {
        let state = self.state();
        state.status == Status::Over
            && state.you.is_some()
            && state.rated.as_ref().is_none_or(|rated| rated.tournament.is_none())
    }

    fn command(&mut self, key: char, cx: &mut Context) -> bool {
        let state = self.table.state();
        let (game, is_over) = (GameRef::new(&state.game), state.status == Status::Over);
        match key {
            'i' if self.table.awaits_our_move() => {
                let step = self.hint.as_ref().map_or(1, |hint| Hint::LAST_STEP.min(hint.step + 1));
                cx.ask(Request::Hint(HintQuery::builder().game(game.game).step(step).build()));
            }
            'x' if self.is_in_play() && state.status == Status::Waiting => {
                cx.ask(Request::Resign(game))
            }
            'x' if self.is_in_play() => {
                cx.dialog = Some(Dialog::Confirm(
                    "Resign this game?".into(),
                    Outcome::Ask(Request::Resign(game)),
                ))
            }
            'r' if self.offers_rematch() && state.rated.is_some() => cx.ask(
                GameSetup { rated: true, ..GameSetup::new(Start::Seek(Opponent::Any)) }
                    .request(None),
            ),
            'r' if self.offers_rematch() => cx.ask(Request::Rematch(game)),
            'v' if is_over => {
                cx.ask(Request::Review(MovesQuery::builder().game(game.game).build()))
            }
            '/' if state.you.is_some() => {
                cx.dialog = Some(Dialog::Chat(game.game, Field::default()))
            }
            'm' => {
                cx.muted = !cx.muted;
                cx.say(if cx.muted { "Chat is muted." } else { "Chat is shown." });
            }
            '!' => {
                cx.bell = !cx.bell;
                cx.say(if cx.bell { "The bell rings on your turn." } else { "The bell is off." });
            }
            _ => return false,
        }
        true
    }
}

impl View for TableView {
    fn title(&self) -> String {
        let state = self.state();
        let leg = state
            .rated
            .as_ref()
            .map(|rated| format!(" · rated, {} of 2", rated.leg))
            .unwrap_or_default();
        format!("{} · {}{leg}", state.title, state.game)
    }

    fn keys(&self, cx: &Context) -> Vec<Key> {
        let (state, mut keys) = (self.state(), Vec::new());
        let has_company = state.you.is_some()
            && state.seats.iter().filter(|seat| seat.kind != SeatKind::Ai).count() > 1;
        match state.status {
            Status::Waiting => keys.extend(self.is_in_play().then_some(letter("x", "cancel"))),
            Status::Over => {
                keys.extend(self.offers_rematch().then_some(letter(
                    "r",
                    if state.rated.is_some() { "another match" } else { "rematch" },
                )));
                keys.push(letter("v", "review"));
            }
            _ => {
                keys.extend(
                    self.table
                        .awaits_our_move()
                        .then(|| self.desk.picking_keys("play"))
                        .into_iter()
                        .flatten(),
                );
                if state.rated.is_none() || state.you.is_none() {
                    keys.extend(BoardPanel::coach_keys(cx));
                    keys.extend(self.table.awaits_our_move().then_some(letter("i", "hint")));
                }
            }
        }
        keys.extend(has_company.then_some(letter("/", "talk")));
        keys.push(letter("?", "help"));
        keys.extend(
            (self.is_in_play() && state.status == Status::Playing).then_some(letter("x", "resign")),
        );
        keys.extend([escape("lobby"), letter("q", "quit")]);
        keys
    }

    fn status(&self, cx: &Context) -> Line<'static> {
        self.status_line(cx)
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, cx: &Context) {
        self.draw_table(canvas, area, cx);
    }

    fn input(&mut self, input: Input, cx: &mut Context) -> bool {
        if matches!(input, Input::Key(KeyCode::Char(' ') | KeyCode::Enter))
            && self.held(cx).is_some()
            && let Some(message) = self.waiting.pop_front()
        {
            self.show(message, cx);
            return true;
        }
        if self.table.awaits_our_move() {
            match self.desk.picker.input(&self.desk.position, input) {
                Picked::Ignored => return self.shortcut(input, cx),
                Picked::Changed => {}
                Picked::Confirmed(played) => cx.ask(self.table.play(played)),
                Picked::Refused(why) => cx.say(why),
            }
            return true;
        }
        self.shortcut(input, cx)
    }

    fn answered(&mut self, message: &Message, asked: &Request, _: &mut Context) {
        self.desk.heard(message, asked);
        let State { game, ply, .. } = self.table.state();
        match (message, asked) {
            (Message::Error(_), Request::Move(play)) if play.game == *game => {
                self.table.refused();
                (self.desk.picker.chosen, self.desk.picker.typed) = (None, None);
            }
            (Message::Hint(hinted), _) if (&hinted.game, &hinted.ply) == (game, ply) => {
                if let Some(played) = &hinted.hint.played {
                    (self.desk.picker.chosen, self.desk.picker.lane, self.desk.picker.typed) =
                        (Some(played.clone()), None, None);
                }
                self.hint = Some(hinted.hint.clone());
            }
            (Message::Moves(page), _) if page.game == *game => {
                let next = self.moves.front().map_or(ply + 1, |past| past.ply);
                let earlier: Vec<&PastMove> =
                    page.moves.iter().filter(|past| past.ply < next).collect();
                if earlier.last().is_some_and(|past| past.ply + 1 == next) {
                    earlier.into_iter().rev().for_each(|past| self.moves.push_front(past.clone()));
                    self.lay_out();
                }
            }
            _ => {}
        }
    }

    fn refresh(&mut self, cx: &mut Context) {
        self.advance(cx);
        if self.table.awaits_our_move() {
            self.desk.ask_legal(cx);
        }
        if self.state().status == Status::Playing {
            let players = self.state().seats_in_play();
            self.desk.ask_coach(cx, players, self.table.awaits_our_move());
        }
    }
}

impl TableView {
    fn shortcut(&mut self, input: Input, cx: &mut Context) -> bool {
        BoardPanel::coach_input(cx, input)
            || matches!(input, Input::Key(KeyCode::Char(key)) if self.command(key, cx))
    }
}
