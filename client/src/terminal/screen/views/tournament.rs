//! A tournament's standings, and what a player can do about it.

use nimatron_protocol::{GameRef, Message, Outlook, Request, Status, Tournament, TournamentRef};
use ratatui::layout::Rect;
use ratatui::text::Line;

use super::{Page, View};
use crate::terminal::screen::canvas::Canvas;
use crate::terminal::screen::context::Context;
use crate::terminal::screen::input::Input;
use crate::terminal::screen::keys::KeyHint;
use crate::terminal::screen::look::STRONG;
use crate::terminal::screen::widgets::{Action, Dialog, invite};
use crate::{Call, Update, calls, standings};

/// A page of standings that keeps itself current.
pub struct TournamentView {
    tournament: Tournament,
    page: Page,
}

/// What a player can do about a tournament.
enum Command {
    Enter,
    ComeBack,
    Pause,
    Start,
    Finish,
    Withdraw,
    CallOff,
    Watch { game: String },
}

impl Command {
    fn key(&self) -> KeyHint {
        match self {
            Self::Enter => KeyHint::letter("e", "enter"),
            Self::ComeBack => KeyHint::letter("e", "come back"),
            Self::Pause => KeyHint::letter("p", "pause"),
            Self::Start => KeyHint::letter("s", "start"),
            Self::Finish => KeyHint::letter("f", "finish"),
            Self::Withdraw => KeyHint::letter("x", "withdraw"),
            Self::CallOff => KeyHint::letter("c", "call off"),
            Self::Watch { .. } => KeyHint::letter("w", "watch a game"),
        }
    }

    /// Does it to the tournament with this code, or asks first if it cannot be undone.
    fn run(self, code: &str, cx: &mut Context) {
        match self {
            Self::Enter | Self::ComeBack => cx.send(Request::Join(GameRef::new(code))),
            Self::Pause => cx.send(Request::Pause(TournamentRef::new(code))),
            Self::Start => cx.send(Request::Start(TournamentRef::new(code))),
            Self::Withdraw => {
                let resign = Request::Resign(GameRef::new(code));
                cx.dialog = Some(Dialog::confirm("Withdraw from the tournament?", resign));
            }
            Self::Finish => {
                confirm("Finish it, once the matches in play have ended?", calls::finish(code), cx);
            }
            Self::CallOff => confirm("Call the tournament off?", calls::call_off(code), cx),
            Self::Watch { game } => cx.send(Request::Watch(GameRef::new(game))),
        }
    }
}

fn confirm(question: &str, call: Call<Tournament>, cx: &mut Context) {
    let action = Action::Call(call.map(|_tournament| ()));
    cx.dialog = Some(Dialog::Confirm { question: question.into(), action });
}

impl TournamentView {
    pub fn new(tournament: &Tournament, cx: &Context) -> Self {
        let empty_page = Page::new("Tournament", Vec::<Line>::new());
        let mut view = Self { tournament: tournament.clone(), page: empty_page };
        view.write_page(cx);
        view
    }

    /// The player's own outlook, the standings, and before the start how others enter.
    fn write_page(&mut self, cx: &Context) {
        let tournament = &self.tournament;
        let mut lines = Vec::new();
        if let Some(outlook) = outlook(tournament, cx) {
            lines.extend([Line::styled(outlook, STRONG), Line::default()]);
        }
        lines.extend(standings::heading(tournament).into_iter().map(Line::from));

        let rows = standings::entrants(tournament);
        self.page.table = lines.len()..lines.len() + rows.len();
        lines.extend(rows.into_iter().map(Line::from));

        if tournament.status == Status::Waiting
            && let Some(invite) = cx.invite(Some(self.code()))
        {
            lines.push(Line::default());
            lines.extend(invite::lines(&invite));
        }
        self.page.lines = lines;
    }

    pub fn code(&self) -> &str {
        &self.tournament.tournament
    }

    /// What the player can do now. Once the tournament is over, that is nothing.
    fn commands(&self, cx: &Context) -> Vec<Command> {
        let tournament = &self.tournament;
        if tournament.status == Status::Over {
            return Vec::new();
        }

        let mut commands = self.entrants_commands(cx);
        if tournament.maker == cx.session.name() {
            if tournament.status == Status::Waiting {
                commands.push(Command::Start);
            } else if !tournament.finishing {
                commands.push(Command::Finish);
            }
            commands.push(Command::CallOff);
        }
        if let Some(game) = tournament.playing.first() {
            commands.push(Command::Watch { game: game.clone() });
        }
        commands
    }

    fn entrants_commands(&self, cx: &Context) -> Vec<Command> {
        let tournament = &self.tournament;
        match cx.session.own_standing(tournament) {
            None if tournament.takes_entries() => vec![Command::Enter],
            Some(own) if own.dropped => Vec::new(),
            Some(own) if own.withdrawn || own.paused => vec![Command::ComeBack],
            Some(_) if !tournament.is_round_robin() => {
                vec![Command::Pause, Command::Withdraw]
            }
            Some(_) => vec![Command::Withdraw],
            None => Vec::new(),
        }
    }
}

fn outlook(tournament: &Tournament, cx: &Context) -> Option<String> {
    if cx.session.own_standing(tournament).is_some() {
        let placing = cx.session.placing(&tournament.tournament)?;
        return (placing.outlook != Outlook::Playing).then(|| placing.text.clone());
    }
    let text = match tournament.status {
        Status::Playing if tournament.takes_entries() => "It has begun, but you can still enter.",
        Status::Playing => "It is too late to enter, but you can watch its games.",
        _ => return None,
    };
    Some(text.into())
}

impl View for TournamentView {
    fn title(&self) -> String {
        format!("Tournament {}", self.code())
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

        command.run(self.code(), cx);
        true
    }

    fn receive(&mut self, update: &Update, cx: &mut Context) {
        if let Message::Tournament(tournament) = &update.message
            && tournament.tournament == self.code()
        {
            self.tournament.clone_from(tournament);
        }
        if matches!(update.message, Message::Tournament(_) | Message::Placing(_)) {
            self.write_page(cx);
        }
    }

    fn close(&mut self, cx: &mut Context) {
        // A class's view goes on telling of its tournament.
        if self.tournament.class.is_none() {
            cx.send(Request::Unwatch(GameRef::new(self.code())));
        }
    }
}
