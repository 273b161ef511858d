//! A tournament's standings, and what a player can do about it.

use nimatron_protocol::{GameRef, Message, Request, Status, Tournament, TournamentRef};
use ratatui::layout::Rect;
use ratatui::text::Line;

use super::{Page, View};
use crate::terminal::screen::canvas::Canvas;
use crate::terminal::screen::context::Context;
use crate::terminal::screen::input::Input;
use crate::terminal::screen::keys::KeyHint;
use crate::terminal::screen::widgets::{Action, Dialog, invite};
use crate::{Invite, Update, calls, standings};

/// A page of standings that keeps itself current.
pub struct TournamentView {
    code: String,
    page: Page,
}

/// What a player can do about a tournament.
enum Command {
    Enter,
    Start,
    Withdraw,
    CallOff,
    Watch { game: String },
}

impl Command {
    fn key(&self) -> KeyHint {
        match self {
            Self::Enter => KeyHint::letter("e", "enter"),
            Self::Start => KeyHint::letter("s", "start"),
            Self::Withdraw => KeyHint::letter("x", "withdraw"),
            Self::CallOff => KeyHint::letter("x", "call off"),
            Self::Watch { .. } => KeyHint::letter("w", "watch a game"),
        }
    }

    /// Does it to the tournament with this code, or asks first if it cannot be undone.
    fn run(self, code: &str, cx: &mut Context) {
        match self {
            Self::Enter => cx.send(Request::Join(GameRef::new(code))),
            Self::Start => cx.send(Request::Start(TournamentRef::new(code))),
            Self::Withdraw => {
                let resign = Request::Resign(GameRef::new(code));
                cx.dialog = Some(Dialog::confirm("Withdraw from the tournament?", resign));
            }
            Self::CallOff => {
                let question = "Call the tournament off?".into();
                let action = Action::Call(calls::call_off(code).map(|_tournament| ()));
                cx.dialog = Some(Dialog::Confirm { question, action });
            }
            Self::Watch { game } => cx.send(Request::Watch(GameRef::new(game))),
        }
    }
}

impl TournamentView {
    pub fn new(tournament: &Tournament, cx: &Context) -> Self {
        let page = Page::new("Tournament", lines(tournament, cx));
        Self { code: tournament.tournament.clone(), page }
    }

    pub fn code(&self) -> &str {
        &self.code
    }

    /// What the player can do now. Once the tournament is over, that is nothing.
    fn commands(&self, cx: &Context) -> Vec<Command> {
        let Some(tournament) = cx.session.tournament(&self.code) else { return Vec::new() };
        let is_waiting = tournament.status == Status::Waiting;
        let own_name = cx.session.name_in(tournament.class.as_deref());
        let entry = tournament.standings.iter().find(|standing| standing.name == own_name);
        let is_entered = entry.is_some_and(|entry| !entry.withdrawn);
        let can_start = is_waiting && tournament.maker == cx.session.name();

        let mut commands = Vec::new();
        if !is_entered && (is_waiting || entry.is_some()) {
            commands.push(Command::Enter);
        }
        if can_start {
            commands.push(Command::Start);
        }
        if is_entered {
            commands.push(Command::Withdraw);
        } else if can_start {
            commands.push(Command::CallOff);
        }
        if let Some(game) = tournament.playing.first() {
            commands.push(Command::Watch { game: game.clone() });
        }
        commands
    }
}

/// The standings, and while players can still enter, how they do so.
fn lines(tournament: &Tournament, cx: &Context) -> Vec<Line<'static>> {
    let mut lines: Vec<Line> =
        standings::tournament(tournament).into_iter().map(Line::from).collect();
    if let Some(address) = &cx.address
        && tournament.status == Status::Waiting
    {
        lines.push(Line::default());
        lines.extend(invite::lines(&Invite::new(address, Some(&tournament.tournament))));
    }
    lines
}

impl View for TournamentView {
    fn title(&self) -> String {
        format!("Tournament {}", self.code)
    }

    fn keys(&self, cx: &Context) -> Vec<KeyHint> {
        let mut keys: Vec<KeyHint> = self.commands(cx).iter().map(Command::key).collect();
        keys.extend(self.page.keys(cx));
        keys
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, cx: &Context) {
        self.page.draw(canvas, area, cx);
    }

    fn input(&mut self, input: Input, cx: &mut Context) -> bool {
        let is_pressed = |command: &Command| command.key().code.map(Input::Key) == Some(input);
        let Some(command) = self.commands(cx).into_iter().find(is_pressed) else {
            return self.page.input(input, cx);
        };

        command.run(&self.code, cx);
        true
    }

    fn receive(&mut self, update: &Update, cx: &mut Context) {
        if let Message::Tournament(tournament) = &update.message
            && tournament.tournament == self.code
        {
            self.page.lines = lines(tournament, cx);
        }
    }

    fn close(&mut self, cx: &mut Context) {
        cx.send(Request::Unwatch(GameRef::new(&self.code)));
    }
}
