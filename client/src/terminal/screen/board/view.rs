//! Lays out a board: its parts side by side or one below another, scrolled to the selection.

use nimatron_protocol::{Board, Move};
use ratatui::layout::Rect;

use super::line::BoardLine;
use super::part::{PartView, parts};
use super::pin_layout::PinLayout;
use super::{numbers, pins, stones};
use crate::terminal::screen::canvas::Canvas;
use crate::terminal::screen::layout::{cut_left, first_visible, wrap};
use crate::terminal::screen::look::{FAINT, PLAIN, STRONG};
use crate::words;

/// The space between parts that stand side by side.
const GAP: u16 = 4;

/// A board, and what to mark on it.
pub struct BoardView<'a> {
    pub board: &'a Board,
    /// The heap that the cursor is on, counted through all the parts.
    pub cursor: Option<usize>,
    /// A move that is about to be made.
    pub selected: Option<&'a Move>,
    /// The move that led here.
    pub last_move: Option<&'a Move>,
    pub pins: &'a PinLayout,
}

impl BoardView<'_> {
    pub fn draw(&self, canvas: &mut Canvas, mut area: Rect) {
        let columns = self.columns(area);

        // Centred from top to bottom only, so that it does not shift under the mouse as stones go.
        let margin = usize::from(area.height).saturating_sub(tallest(&columns)) as u16 / 2;
        area.y += margin;
        area.height -= margin;

        for lines in columns {
            let column_area = cut_left(&mut area, widest(&lines) + GAP);
            draw_scrolled(canvas, column_area, lines);
        }
    }

    /// How many lines the whole board needs in an area.
    pub fn height(&self, area: Rect) -> usize {
        tallest(&self.columns(area))
    }

    /// The parts side by side if they fit, and otherwise in one column.
    fn columns(&self, area: Rect) -> Vec<Vec<BoardLine>> {
        let parts = self.parts(area);
        let widths = parts.iter().map(|lines| widest(lines) + GAP);
        let width = widths.fold(0, u16::saturating_add).saturating_sub(GAP);
        if width > area.width { vec![stacked(parts)] } else { parts }
    }

    /// The lines of each part.
    fn parts(&self, area: Rect) -> Vec<Vec<BoardLine>> {
        let mut columns = Vec::new();
        let mut earlier_heaps = 0;
        for part in parts(self.board) {
            let heap_count = part.board.heaps().len();
            let cursor = self.cursor.and_then(|heap| heap.checked_sub(earlier_heaps));
            let view = PartView {
                part,
                earlier_heaps,
                cursor: cursor.filter(|&heap| heap < heap_count),
                selected: self.selected.and_then(|played| part.own_move(played)),
                last_move: self.last_move.and_then(|played| part.own_move(played)),
                width: area.width,
                height: area.height,
                is_spaced: part.index.is_none() && heap_count * 2 <= area.height.into(),
            };

            columns.push(part_lines(view, self.pins));
            earlier_heaps += heap_count;
        }
        columns
    }
}

fn part_lines(view: PartView, pin_layout: &PinLayout) -> Vec<BoardLine> {
    let board = view.part.board;
    let mut lines = Vec::new();
    if let Some(index) = view.part.index {
        lines.push(BoardLine::new(words::part_name(index, board), STRONG));
    }

    match board {
        Board::Count(count) => lines.extend(numbers::lines(&view, count)),
        _ if board.has_pins() => lines.extend(pins::lines(view, pin_layout)),
        Board::Fibonacci(game) => {
            lines.extend(stones::lines(&view));
            lines.push(BoardLine::new(format!("  The limit is {}.", game.limit), STRONG));
        }
        Board::Unknown(_) => {
            let json = serde_json::json!(board);
            let text = format!("This client cannot draw this variant; type a move as JSON. {json}");
            for line in wrap(&text, view.width, PLAIN) {
                lines.push(BoardLine::new(line.to_string(), PLAIN));
            }
        }
        _ => lines.extend(stones::lines(&view)),
    }
    lines
}

fn tallest(columns: &[Vec<BoardLine>]) -> usize {
    columns.iter().map(Vec::len).max().unwrap_or(0)
}

fn widest(lines: &[BoardLine]) -> u16 {
    lines.iter().map(BoardLine::width).max().unwrap_or(0)
}

/// The columns one below another, with a blank line between them.
fn stacked(columns: Vec<Vec<BoardLine>>) -> Vec<BoardLine> {
    let mut lines = Vec::new();
    for column in columns {
        if !lines.is_empty() {
            lines.push(BoardLine::default());
        }
        lines.extend(column);
    }
    lines
}

/// Draws the lines around the one that has the focus, and says how many more there are.
fn draw_scrolled(canvas: &mut Canvas, area: Rect, mut lines: Vec<BoardLine>) {
    let total = lines.len();
    let height = usize::from(area.height);
    let focus = lines.iter().position(|line| line.has_focus).unwrap_or(0);
    let first = first_visible(focus, total, area.height);
    let end = first + height;

    if height >= 3 && first > 0 {
        lines[first] = BoardLine::new(format!("  ↑ {} more", first + 1), FAINT);
    }
    if height >= 3 && end < total {
        lines[end - 1] = BoardLine::new(format!("  ↓ {} more", total - end + 1), FAINT);
    }

    for (row, line) in area.rows().zip(lines.into_iter().skip(first)) {
        line.draw(canvas, row);
    }
}
