//! Pins, drawn where they first stood, with gaps where others fell.

use nimatron_protocol::Move;

use super::line::BoardLine;
use super::part::PartView;
use super::pin_layout::{Pin, PinLayout, PinRows, all_standing};
use super::stones;
use crate::terminal::screen::look::{ACCENT, CHOSEN, FAINT, PLAIN};

/// Three lines for each row that the game started with. Rows that are too wide are drawn as stones.
pub(super) fn lines(view: PartView, layout: &PinLayout) -> Vec<BoardLine> {
    let with_gaps = layout.rows(view.part).filter(|rows| fits(rows, &view)).cloned();
    let without_gaps = || all_standing(view.part.board).filter(|rows| fits(rows, &view));
    let Some(rows) = with_gaps.or_else(without_gaps) else {
        return stones::lines(&PartView { is_spaced: false, ..view });
    };

    let is_wide =
        view.part.index.is_none() && rows.iter().all(|row| row.len() * 3 + 4 <= view.width.into());
    let mut standing = standing_pins(&view).into_iter();
    let mut lines = Vec::new();

    for row in rows {
        let mut drawing = RowDrawing::new(if is_wide { 3 } else { 2 });
        for pin in row {
            if pin == Pin::Standing
                && let Some(standing) = standing.next()
            {
                drawing.push_standing(&view, standing);
            } else {
                drawing.push_fallen(pin);
            }
        }
        lines.extend([drawing.labels, drawing.pins, drawing.numbers]);
    }
    lines
}

/// Whether some rows hold just the part's pins, and are narrow enough to draw.
fn fits(rows: &PinRows, view: &PartView) -> bool {
    let standing = rows.iter().flatten().filter(|pin| **pin == Pin::Standing).count();
    standing as u64 == view.part.board.stones()
        && rows.iter().all(|row| row.len() * 2 + 2 <= view.width.into())
}

/// A pin as a move names it.
struct StandingPin {
    heap: usize,
    heap_size: u64,
    index: u64,
}

fn standing_pins(view: &PartView) -> Vec<StandingPin> {
    let mut pins = Vec::new();
    for (heap, &heap_size) in view.part.board.heaps().iter().enumerate() {
        pins.extend((0..heap_size).map(|index| StandingPin { heap, heap_size, index }));
    }
    pins
}

/// A row's pins, with the names of its heaps above them and the pins' numbers below.
struct RowDrawing {
    labels: BoardLine,
    pins: BoardLine,
    numbers: BoardLine,
    cell_width: usize,
}

impl RowDrawing {
    fn new(cell_width: usize) -> Self {
        Self {
            labels: BoardLine::default(),
            pins: BoardLine::new("  ", PLAIN),
            numbers: BoardLine::new("  ", PLAIN),
            cell_width,
        }
    }

    fn cell(&self, text: &str) -> String {
        format!("{text:width$}", width = self.cell_width)
    }

    fn push_fallen(&mut self, pin: Pin) {
        let glyph = if pin == Pin::JustFell { "△" } else { "·" };
        self.pins.push(self.cell(glyph), FAINT);
        self.numbers.push(self.cell(""), FAINT);
    }

    fn push_standing(&mut self, view: &PartView, pin: StandingPin) {
        if pin.index == 0 {
            let indent = " ".repeat(self.pins.width().saturating_sub(self.labels.width()).into());
            let name = if pin.heap_size > 2 { "row " } else { "r" };
            let style = if view.cursor == Some(pin.heap) { ACCENT } else { FAINT };
            self.labels.push(format!("{indent}{name}{}", pin.heap + 1), style);
        }

        // A cell keeps a space after its number, so a narrow one shows only the last digit.
        let number = (pin.index + 1) % if self.cell_width > 2 { 100 } else { 10 };
        self.numbers.push(self.cell(&number.to_string()), FAINT);

        let is_selected = match view.selected {
            Some(&Move::Knock { heap, take, at }) => {
                heap == pin.heap && (at..at.saturating_add(take)).contains(&pin.index)
            }
            _ => false,
        };
        let click = view.click(pin.heap, pin.index);
        if is_selected {
            self.pins.has_focus = true;
            self.pins.push_clickable(self.cell("×"), CHOSEN, click);
        } else {
            self.pins.push_clickable(self.cell("▲"), PLAIN, click);
        }
    }
}
