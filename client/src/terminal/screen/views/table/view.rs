//! The table as one of the app's views.

use nimatron_protocol::{GameRef, Rated, Request, Status};
use ratatui::layout::Rect;
use ratatui::text::Line;

use super::state::TableView;
use super::waiting::draw_waiting;
use super::watchers::draw_watchers;
use crate::Update;
use crate::terminal::screen::canvas::Canvas;
use crate::terminal::screen::context::Context;
use crate::terminal::screen::input::{Input, Letter};
use crate::terminal::screen::keys::KeyHint;
use crate::terminal::screen::views::View;
use crate::terminal::screen::widgets::Subject;

impl View for TableView {
    fn title(&self) -> String {
        let state = self.state();
        match &state.rated {
            Some(Rated { tournament_name: Some(name), leg, .. }) => {
                format!("{name} · {} · {leg} of 2", state.title)
            }
            Some(rated) if state.class.is_some() => {
                format!("{} · {} · {} of 2", state.title, state.game, rated.leg)
            }
            Some(rated) => format!("{} · {} · rated, {} of 2", state.title, state.game, rated.leg),
            None if state.unlisted => format!("{} · {} · unlisted", state.title, state.game),
            None => format!("{} · {}", state.title, state.game),
        }
    }

    fn keys(&self, cx: &Context) -> Vec<KeyHint> {
        self.key_hints(cx)
    }

    fn status(&self, cx: &Context) -> Line<'static> {
        self.status_line(cx)
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, cx: &Context) {
        if self.state().status == Status::Waiting {
            draw_waiting(canvas, area, self.state(), cx);
        } else {
            self.draw_game(canvas, area, cx);
        }
        draw_watchers(canvas, area, &self.state().game, &cx.session);
    }

    fn reads(&self, letter: char) -> Letter {
        if self.shown.awaits_our_move() { self.panel.reads(letter) } else { Letter::Shortcut }
    }

    fn input(&mut self, input: Input, cx: &mut Context) -> bool {
        self.handle_input(input, cx)
    }

    fn receive(&mut self, update: &Update, cx: &mut Context) {
        self.receive_answers(update, cx);
        if update.game() == Some(&self.state().game) {
            self.queue(update.message.clone(), cx);
        }
    }

    fn refresh(&mut self, cx: &mut Context) {
        self.advance(cx);

        let is_our_turn = self.shown.awaits_our_move();
        if is_our_turn {
            self.panel.ask_legal(&mut cx.session);
        }
        if cx.coach.is_open && self.state().status == Status::Playing {
            let subject = if is_our_turn { Subject::Selection } else { Subject::Position };
            self.panel.ask_coach(subject, self.state().seats_in_play(), &mut cx.session);
        }
    }

    /// Declines any offer of a rematch, and stops watching.
    fn close(&mut self, cx: &mut Context) {
        let state = self.state();
        if let Some(offer) = cx.session.offer_after(&state.game) {
            cx.send(Request::Resign(GameRef::new(&offer.game)));
        }
        if state.you.is_none() {
            cx.send(Request::Unwatch(GameRef::new(&state.game)));
        }
        cx.session.set_current(None);
    }
}
