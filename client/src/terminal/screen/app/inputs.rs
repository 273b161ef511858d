//! Which view or dialog is given each input.

use std::time::{Duration, Instant};

use crossterm::event::KeyCode;

use super::App;
use super::layer::Layer;
use crate::terminal::screen::Left;
use crate::terminal::screen::destination::Destination;
use crate::terminal::screen::input::{Input, Letter, Press};
use crate::terminal::screen::views::{Page, View};
use crate::terminal::screen::widgets::{Action, Dialog, DialogResult};

/// An input that repeats the one before within this time is a double press.
const DOUBLE_PRESS: Duration = Duration::from_millis(250);

/// How long a capital letter waits for the number that would make it a row's name.
const ROW_NAME_WAIT: Duration = Duration::from_millis(800);

impl App {
    /// Passes an input to the dialog, or else to the view in front.
    pub fn input(&mut self, input: Input) {
        if input == Input::Resize {
            return;
        }
        let press = Press { input, at: self.cx.now };
        let earlier = self.last_press.replace(press);
        self.cx.is_double_press = earlier
            .is_some_and(|earlier| earlier.input == input && press.at < earlier.at + DOUBLE_PRESS);

        let is_number = matches!(input, Input::Key(KeyCode::Char('0'..='9' | ' ' | ',')));
        if let Some(capital) = self.held_capital.take() {
            self.pass_capital(capital.input, is_number);
        }

        match (input, self.cx.dialog.take()) {
            (Input::Interrupt, Some(Dialog::Confirm { action: Action::Leave(_), .. })) => {
                self.left = Some(Left::Quit);
            }
            (Input::Interrupt, _) => self.leave(Left::Quit),
            (_, dialog) if self.cx.session.is_paused() => {
                self.cx.dialog = dialog;
                if input.as_shortcut() == Input::Key(KeyCode::Char('q')) {
                    self.leave(Left::Quit);
                }
            }
            (_, Some(dialog)) => self.dialog_input(dialog, input),
            (Input::Suspend, None) if !self.may_suspend() => {
                self.cx.notify("Suspending would stop your server for the others who are on it.");
            }
            (_, None) => self.view_input(press),
        }
    }

    /// When the capital letter that is being held back, if any, has waited long enough.
    pub(super) fn capital_deadline(&self) -> Option<Instant> {
        self.held_capital.map(|capital| capital.at + ROW_NAME_WAIT)
    }

    pub(super) fn release_capital(&mut self) {
        let is_due = self.capital_deadline().is_some_and(|deadline| deadline <= self.cx.now);
        if let Some(capital) = self.held_capital.take_if(|_| is_due) {
            self.pass_capital(capital.input, false);
        }
    }

    /// A capital letter starts a move if a number follows, or if it is no shortcut.
    fn pass_capital(&mut self, capital: Input, has_number: bool) {
        if has_number || !self.pass_to_view(capital.as_shortcut()) {
            self.pass_to_view(capital);
        }
    }

    fn dialog_input(&mut self, dialog: Dialog, input: Input) {
        let action = match dialog.input(input) {
            DialogResult::StillOpen(dialog) => {
                self.cx.dialog = Some(dialog);
                return;
            }
            DialogResult::Dismissed => return,
            DialogResult::Answered(action) => action,
        };
        self.cx.notice = None;
        match action {
            Action::Send(request) => self.cx.send(request),
            Action::Call(call) => self.confirmed.start(call, &mut self.cx.session),
            Action::Open(destination) => self.go(destination),
            Action::Leave(left) => self.left = Some(left),
        }
    }

    fn view_input(&mut self, press: Press) {
        let input = match press.input {
            Input::Key(KeyCode::Char(letter)) => match self.front().reads(letter) {
                Letter::Text => press.input,
                Letter::Shortcut => press.input.as_shortcut(),
                Letter::RowOrShortcut => {
                    self.held_capital = Some(press);
                    return;
                }
            },
            other => other,
        };
        self.pass_to_view(input);
    }

    /// Gives an input to the view in front, and returns whether it meant anything there.
    fn pass_to_view(&mut self, input: Input) -> bool {
        self.cx.notice = None;
        let is_handled = match self.layers.last_mut() {
            Some(layer) => layer.view_mut().input(input, &mut self.cx),
            None => self.lobby.input(input, &mut self.cx),
        };
        let is_handled = is_handled || self.global_key(input);

        if let Some(destination) = self.cx.destination.take() {
            self.go(destination);
        }
        is_handled
    }

    /// The keys that work in every view which has no use of its own for them.
    fn global_key(&mut self, input: Input) -> bool {
        let Input::Key(key) = input else { return false };
        match (key, self.layers.last()) {
            (KeyCode::Esc, None) => self.leave(Left::Back),
            (KeyCode::Esc, Some(_)) => self.close_front(),
            (KeyCode::Char('q'), _) => self.leave(Left::Quit),
            (KeyCode::Char('?') | KeyCode::F(1), Some(Layer::Help(_))) => {}
            (KeyCode::Char('?') | KeyCode::F(1), front) => {
                let page = if front.is_some() { Page::help() } else { Page::lobby_help() };
                self.layers.push(Layer::Help(page));
            }
            (KeyCode::F(2), Some(Layer::Account(_))) => {}
            (KeyCode::F(2), _) => self.go(Destination::Account),
            _ => return false,
        }
        true
    }
}
