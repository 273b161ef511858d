//! A tournament's standings, and what a player can do about it.

use nimatron_protocol::{GameRef, Message, Request, Status, Tournament, TournamentRef};
use ratatui::layout::Rect;
use ratatui::text::Line;

use super::{Page, View};
use crate::terminal::screen::canvas::Canvas;
use crate::terminal::screen::context::Context;
use crate::terminal::screen::input::Input;
use crate::terminal::screen::keys::KeyHint;
use crate::terminal::screen::widgets::{Dialog, invite};
use crate::{Invite, Update, standings};

/// A page of standings that keeps itself current.
pub struct TournamentView {
    code: String,
    page: Page,
}

/// A key that sends a request.
struct Command {
    key: KeyHint,
    request: Request,
    /// What to ask first, if the request cannot be undone.
    question: Option<&'static str>,
}

impl Command {
    fn new(letter: &'static str, action: &'static str, request: Request) -> Self {
        Self { key: KeyHint::letter(letter, action), request, question: None }
    }

    fn asking(self, question: &'static str) -> Self {
        Self { question: Some(question), ..self }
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
        let entry = tournament.standings.iter().find(|standing| standing.name == cx.name);
        let is_entered = entry.is_some_and(|entry| !entry.withdrawn);
        let can_start = is_waiting && tournament.maker == cx.name;
        let resign = Request::Resign(GameRef::new(&self.code));

        let mut commands = Vec::new();
        if !is_entered && (is_waiting || entry.is_some()) {
            commands.push(Command::new("e", "enter", Request::Join(GameRef::new(&self.code))));
        }
        if can_start {
            commands.push(Command::new(
                "s",
                "start",
                Request::Start(TournamentRef::new(&self.code)),
            ));
        }
        if is_entered {
            commands.push(
                Command::new("x", "withdraw", resign).asking("Withdraw from the tournament?"),
            );
        } else if can_start {
            commands.push(Command::new("x", "call off", resign).asking("Call the tournament off?"));
        }
        if let Some(game) = tournament.playing.first() {
            commands.push(Command::new("w", "watch a game", Request::Watch(GameRef::new(game))));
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
        let mut keys: Vec<KeyHint> = self.commands(cx).iter().map(|command| command.key).collect();
        keys.extend(self.page.keys(cx));
        keys
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, cx: &Context) {
        self.page.draw(canvas, area, cx);
    }

    fn input(&mut self, input: Input, cx: &mut Context) -> bool {
        let is_pressed = |command: &Command| command.key.code.map(Input::Key) == Some(input);
        let Some(command) = self.commands(cx).into_iter().find(is_pressed) else {
            return self.page.input(input, cx);
        };

        match command.question {
            Some(question) => cx.dialog = Some(Dialog::confirm(question, command.request)),
            None => cx.send(command.request),
        }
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
