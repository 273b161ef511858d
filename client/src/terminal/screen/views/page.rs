//! Pages of text: help, the lesson, the leaderboard and a tournament's standings.

use crossterm::event::KeyCode;
use nimatron_protocol::{GameRef, Leaderboard, Request, Status, Tournament, TournamentRef};
use ratatui::layout::Rect;
use ratatui::text::{Line, Text};

use super::{View, invite};
use crate::terminal::screen::canvas::{Canvas, Key, escape, letter};
use crate::terminal::screen::context::{Context, Input};
use crate::terminal::screen::dialog::{Dialog, Outcome};
use crate::terminal::screen::look::{ACCENT, PLAIN};
use crate::{Invite, standings};

pub(in crate::terminal::screen) struct Page {
    title: &'static str,
    lines: Vec<Line<'static>>,
    scroll: usize,
    tournament: Option<Tournament>,
}

/// A line that starts with `# ` is a heading.
fn written(text: &'static str) -> Vec<Line<'static>> {
    text.lines()
        .map(|line| {
            line.strip_prefix("# ")
                .map_or(Line::styled(line, PLAIN), |heading| Line::styled(heading, ACCENT))
        })
        .collect()
}

impl Page {
    fn new(title: &'static str, lines: Vec<Line<'static>>) -> Self {
        Self { title, lines, scroll: 0, tournament: None }
    }

    pub fn help() -> Self {
        Self::new("Help", written(include_str!("help.txt")))
    }

    pub fn lesson() -> Self {
        Self::new("How to win", written(include_str!("lesson.txt")))
    }

    pub fn leaderboard(board: &Leaderboard) -> Self {
        Self::new(
            "Leaderboard",
            standings::leaderboard(board).into_iter().map(Line::from).collect(),
        )
    }

    pub fn tournament(tournament: Tournament, cx: &Context) -> Self {
        let mut lines: Vec<Line> =
            standings::tournament(&tournament).into_iter().map(Line::from).collect();
        if let Some(address) =
            cx.address.as_deref().filter(|_| tournament.status == Status::Waiting)
        {
            lines.push(Line::default());
            lines.extend(invite::lines(&Invite::new(address, Some(&tournament.tournament))));
        }
        Self { tournament: Some(tournament), ..Self::new("Tournament", lines) }
    }

    /// The code of the tournament that the page shows, if it shows one.
    pub fn code(&self) -> Option<&str> {
        self.tournament.as_ref().map(|tournament| tournament.tournament.as_str())
    }

    pub fn replace(&mut self, newer: Self) {
        *self = Self { scroll: self.scroll, ..newer };
    }

    /// What can be done about the tournament, and whether it needs a second thought.
    fn actions(&self, cx: &Context) -> Vec<(Key, Request, bool)> {
        let Some(tournament) =
            self.tournament.as_ref().filter(|tournament| tournament.status != Status::Over)
        else {
            return Vec::new();
        };
        let (code, is_waiting) =
            (|| GameRef::new(&tournament.tournament), tournament.status == Status::Waiting);
        let entry = tournament.standings.iter().find(|standing| standing.name == cx.name);
        let is_in = entry.is_some_and(|entry| !entry.withdrawn);
        let is_ours = is_waiting && tournament.maker == cx.name;
        let actions = [
            (!is_in && (is_waiting || entry.is_some()))
                .then(|| (letter("e", "enter"), Request::Join(code()), false)),
            is_ours.then(|| {
                (
                    letter("s", "start"),
                    Request::Start(TournamentRef::new(&tournament.tournament)),
                    false,
                )
            }),
            (is_in || is_ours).then(|| {
                (
                    letter("x", if is_in { "withdraw" } else { "call off" }),
                    Request::Resign(code()),
                    true,
                )
            }),
            tournament.playing.first().map(|game| {
                (letter("w", "watch a game"), Request::Watch(GameRef::new(game)), false)
            }),
        ];
        actions.into_iter().flatten().collect()
    }
}

impl View for Page {
    fn title(&self) -> String {
        self.code().map_or(self.title.into(), |code| format!("{} {code}", self.title))
    }

    fn keys(&self, cx: &Context) -> Vec<Key> {
        self.actions(cx)
            .into_iter()
            .map(|(key, ..)| key)
            .chain([("↑↓", "scroll", None), escape("back")])
            .collect()
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, _: &Context) {
        let inside = canvas.panel(area, self.title);
        canvas.put(inside, Text::from_iter(self.lines.iter().skip(self.scroll).cloned()));
    }

    fn input(&mut self, input: Input, cx: &mut Context) -> bool {
        if let Some(((_, does, _), request, is_grave)) =
            self.actions(cx).into_iter().find(|(key, ..)| key.2.map(Input::Key) == Some(input))
        {
            if is_grave {
                cx.dialog = Some(Dialog::Confirm(
                    if does == "withdraw" {
                        "Withdraw from the tournament?"
                    } else {
                        "Call the tournament off?"
                    }
                    .into(),
                    Outcome::Ask(request),
                ));
            } else {
                cx.ask(request);
            }
            return true;
        }
        let by = match input.arrows() {
            Input::Key(KeyCode::Up) => -1,
            Input::Key(KeyCode::Down) => 1,
            Input::Key(KeyCode::PageUp) => -10,
            Input::Key(KeyCode::PageDown | KeyCode::Char(' ')) => 10,
            _ => return false,
        };
        self.scroll = self.scroll.saturating_add_signed(by).min(self.lines.len().saturating_sub(1));
        true
    }
}
