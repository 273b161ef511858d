//! Draws an explanation beside the board.

use crossterm::event::KeyCode;
use nimatron_protocol::{Explanation, Figure};
use ratatui::layout::Rect;
use ratatui::text::{Line, Text};

use super::columns;
use crate::terminal::screen::canvas::Canvas;
use crate::terminal::screen::input::Input;
use crate::terminal::screen::keys::KeyHint;
use crate::terminal::screen::layout::{paged, wrap};
use crate::terminal::screen::look::{BAD, CHOSEN, GOOD, PLAIN, STRONG};
use crate::terminal::screen::preferences::Notation;
use crate::words;

/// How the player likes the coach to be shown.
#[derive(Default)]
pub struct CoachSettings {
    pub is_open: bool,
    pub notation: Notation,
    /// Which part is shown of an explanation that does not fit. After the last comes the first.
    pub page: usize,
}

impl CoachSettings {
    /// Returns whether the input was one of the coach's keys.
    pub fn input(&mut self, input: Input) -> bool {
        match input {
            Input::Key(KeyCode::Char('c')) => self.is_open = !self.is_open,
            Input::Key(KeyCode::Char('g')) => {
                self.switch_notation();
                self.is_open = true;
            }
            Input::Key(KeyCode::Char('e')) => self.page += 1,
            _ => return false,
        }
        true
    }

    pub fn switch_notation(&mut self) {
        self.notation = match self.notation {
            Notation::Binary => Notation::Groups,
            Notation::Groups => Notation::Binary,
        };
    }

    pub fn keys(&self) -> Vec<KeyHint> {
        let mut keys = vec![KeyHint::letter("c", "coach")];
        if self.is_open {
            keys.push(self.notation_key());
        }
        keys
    }

    pub fn notation_key(&self) -> KeyHint {
        match self.notation {
            Notation::Binary => KeyHint::letter("g", "groups"),
            Notation::Groups => KeyHint::letter("g", "binary"),
        }
    }
}

/// What an explanation is of.
#[derive(Clone, Copy, PartialEq)]
pub enum Subject {
    /// The position on the board, with its winning move kept back.
    Position,
    /// The position that the selected move would leave.
    Selection,
    /// The position on the board, and how to win it.
    Solution,
}

/// Draws the verdict, then the figures, and then the reasons, as far as they fit.
pub fn draw_explanation(
    canvas: &mut Canvas,
    area: Rect,
    explanation: &Explanation,
    subject: Subject,
    settings: &CoachSettings,
) {
    let width = area.width;
    let height = usize::from(area.height);
    let mut lines = verdict(explanation, subject, width);

    let max_rows = height.saturating_sub(lines.len() + 4).max(1);
    lines.extend(figures(&explanation.figures, settings.notation, width, max_rows));
    lines.push(Line::default());
    lines.extend(reasons(explanation, subject, width));

    let lines = paged(lines, height, settings.page);
    canvas.put(area, Text::from(lines));
}

fn verdict(explanation: &Explanation, subject: Subject, width: u16) -> Vec<Line<'static>> {
    let mut lines = match subject {
        Subject::Selection if explanation.mover_wins => {
            wrap("The next player can then win.", width, BAD)
        }
        Subject::Selection => wrap("Good: the next player then loses.", width, GOOD),
        Subject::Position | Subject::Solution => wrap(&explanation.summary, width, STRONG),
    };

    if let Some(winning) = explanation.winning.as_ref().filter(|_| subject == Subject::Solution) {
        lines.extend(wrap(&winning.text, width, GOOD));
    }
    if let Some(twist) = &explanation.twist
        && twist.now
    {
        lines.extend(wrap(&twist.text, width, CHOSEN));
    }
    lines
}

/// The tables of columns, and then the other figures, each cut to `max_rows`.
fn figures(
    figures: &[Figure],
    notation: Notation,
    width: u16,
    max_rows: usize,
) -> Vec<Line<'static>> {
    let mut tables = Vec::new();
    let mut others = Vec::new();
    for figure in figures {
        if let Figure::Columns(table) = figure {
            tables.push(Line::default());
            tables.extend(columns::lines(table, notation, width, max_rows));
        } else {
            others.push(Line::default());
            for text in words::figure(figure).iter().take(max_rows) {
                others.extend(wrap(text, width, PLAIN));
            }
        }
    }

    tables.extend(others);
    tables
}

fn reasons(explanation: &Explanation, subject: Subject, width: u16) -> Vec<Line<'static>> {
    let mut lines = Vec::new();
    for reason in &explanation.reasons {
        lines.extend(wrap(reason, width, PLAIN));
    }

    if let Some(twist) = &explanation.twist
        && !twist.now
    {
        lines.extend(wrap(&twist.text, width, PLAIN));
    }

    if let Some(winning) = explanation.winning.as_ref().filter(|_| subject == Subject::Solution) {
        for step in &winning.finding {
            lines.extend(wrap(step, width, PLAIN));
        }
    }
    lines
}
