//! A step on the screen, in three bands: its text, its board and tables, and what to do.

use nimatron_protocol::TextTable;
use ratatui::layout::{Margin, Rect};
use ratatui::text::{Line, Text};

use super::state::LessonView;
use crate::terminal::screen::canvas::Canvas;
use crate::terminal::screen::context::Context;
use crate::terminal::screen::input::{Input, Letter};
use crate::terminal::screen::keys::KeyHint;
use crate::terminal::screen::layout::{cut_bottom, cut_left, cut_right, cut_top, paged, wrap};
use crate::terminal::screen::look::{ACCENT, BAD, CHOSEN, GOOD, PLAIN, STRONG, inverse};
use crate::terminal::screen::views::View;
use crate::{Update, words};

/// The text keeps this many lines, however much else there is to show.
const LEAST_TEXT_LINES: u16 = 2;

/// The most lines that the board and the tables take on a tall screen.
const MOST_BAND_LINES: u16 = 16;

const LEAST_CELL_WIDTH: usize = 9;

impl LessonView {
    /// What came of the last answer, the task, and the latest hint.
    fn task_lines(&self, width: u16) -> Vec<Line<'static>> {
        let page = &self.page;
        let mut lines = Vec::new();
        if let Some(feedback) = &page.feedback {
            lines.extend(wrap(&feedback.text, width, if feedback.correct { PLAIN } else { BAD }));
        }
        if self.refutation().is_some() {
            return lines;
        }

        if page.done {
            lines.extend(wrap(&format!("Well done. {}", page.task), width, GOOD));
        } else {
            lines.extend(wrap(&page.task, width, STRONG));
        }
        if let Some(hint) = words::step_hint(page, self.hints_shown) {
            lines.extend(wrap(&hint, width, CHOSEN));
        }
        lines
    }

    /// The cells that have been filled in, and the tables.
    fn table_lines(&self, width: u16) -> Vec<Line<'static>> {
        let tables: &[TextTable] = match &self.page.feedback {
            Some(feedback) if !feedback.tables.is_empty() => &feedback.tables,
            _ => &self.page.tables,
        };

        let cells = words::cells(&self.page.cells);
        let cell_width = cells.iter().map(|cell| cell.len() + 2).fold(LEAST_CELL_WIDTH, usize::max);
        let mut lines = Vec::new();
        for line in cells.chunks(((usize::from(width) + 2) / cell_width).max(1)) {
            let padded = line.iter().map(|cell| format!("{cell:cell_width$}"));
            lines.push(Line::styled(String::from_iter(padded), ACCENT));
        }
        lines.extend(tables.iter().flat_map(words::text_table).map(Line::from));
        lines
    }

    /// Draws the choices at the foot of an area: side by side if they fit, or else one to a line.
    fn draw_choices(&self, canvas: &mut Canvas, area: &mut Rect) {
        let labels: Vec<String> =
            self.page.choices.iter().map(|choice| format!("[ {choice} ]")).collect();
        let width = |label: &String| label.chars().count() as u16;
        let fits_line = labels.iter().map(|label| width(label) + 1).sum::<u16>() <= area.width;
        let lines = if fits_line { labels.len().min(1) } else { labels.len() };

        let mut rest = cut_bottom(area, lines as u16);
        for (index, label) in labels.iter().enumerate() {
            let place = Rect { width: width(label), height: 1, ..rest }.intersection(rest);
            let style = if self.cursor == Some(index) { inverse(ACCENT) } else { ACCENT };
            canvas.put(place, Line::styled(label, style));
            canvas.on_click(place, Input::Item(index));
            if fits_line {
                cut_left(&mut rest, width(label) + 1);
            } else {
                cut_top(&mut rest, 1);
            }
        }
    }

    /// Draws the board and the tables side by side at the foot of an area, with room for its text.
    fn draw_board_and_tables(&self, canvas: &mut Canvas, area: &mut Rect, text_height: u16) {
        let table_width = if self.panel.is_some() { area.width * 9 / 20 } else { area.width };
        let mut table = self.table_lines(table_width.saturating_sub(4));
        let board_lines =
            self.panel.as_ref().map_or(0, |panel| words::board(&panel.position).len());

        let needed = table.len().max(board_lines) as u16 + 2;
        let roomy = area.height.saturating_sub(text_height + 1);
        let mut band =
            cut_bottom(area, needed.max(roomy).min(area.height.saturating_sub(LEAST_TEXT_LINES)));

        if !table.is_empty() {
            let inside = canvas.panel(cut_right(&mut band, table_width), "Table");
            // Of a long record, the headings and the latest moves are kept.
            let surplus = table.len().saturating_sub(usize::from(inside.height).max(1));
            table.drain(1..1 + surplus);
            canvas.put(inside, Text::from(table));
        }
        if let (Some(panel), Some(board)) = (&self.panel, &self.page.board) {
            let title = match self.refutation() {
                Some(_) => "After that move, with my reply".into(),
                None => format!("Here, {}", board.goal),
            };
            panel.draw_board(canvas, band, &title, "");
        }
    }
}

impl View for LessonView {
    fn title(&self) -> String {
        format!("{} · {} of {}", self.page.title, self.page.number, self.page.count)
    }

    fn keys(&self, _: &Context) -> Vec<KeyHint> {
        let hint = KeyHint::letter("i", "hint");
        let mut keys = match self.picking_panel() {
            Some(panel) => [panel.picking_keys("play"), vec![hint]].concat(),
            None if self.page.done => vec![KeyHint::enter("next step")],
            None if self.refutation().is_some() => vec![KeyHint::enter("try again")],
            None => vec![KeyHint::left_right("choose"), KeyHint::enter("answer"), hint],
        };
        keys.extend([KeyHint::letter("x", "start again"), KeyHint::escape("lessons")]);
        keys
    }

    fn status(&self, _: &Context) -> Line<'static> {
        self.picking_panel().map(|panel| panel.prompt()).unwrap_or_default()
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, _: &Context) {
        let mut area = area.inner(Margin::new(1, 0));
        let mut text = Vec::new();
        for paragraph in &self.page.text {
            text.extend(wrap(paragraph, area.width, PLAIN));
        }
        let task = self.task_lines(area.width);

        // On a tall screen, the task stays near the text.
        let has_band = self.panel.is_some() || !self.table_lines(area.width).is_empty();
        let band_lines = if has_band { MOST_BAND_LINES } else { 0 };
        let lines = (text.len() + task.len() + self.page.choices.len()) as u16;
        area.height = area.height.min(lines + band_lines + 1);
        if self.refutation().is_none() {
            self.draw_choices(canvas, &mut area);
        }
        canvas.put(cut_bottom(&mut area, task.len() as u16), Text::from(task));
        if has_band {
            self.draw_board_and_tables(canvas, &mut area, text.len() as u16);
        }
        canvas.put(area, Text::from(paged(text, area.height.into(), self.text_page)));
    }

    fn reads(&self, letter: char) -> Letter {
        self.picking_panel().map_or(Letter::Shortcut, |panel| panel.reads(letter))
    }

    fn input(&mut self, input: Input, cx: &mut Context) -> bool {
        self.handle_input(input, cx)
    }

    fn receive(&mut self, update: &Update, cx: &mut Context) {
        self.receive_page(update, cx);
    }
}
