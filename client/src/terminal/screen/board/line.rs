//! One line of a board's drawing.

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use crate::terminal::screen::canvas::Canvas;
use crate::terminal::screen::input::Input;
use crate::terminal::screen::layout::cut_left;

/// A width that no terminal has, and that can still be added to without overflow.
const TOO_WIDE: u16 = u16::MAX / 128;

/// Styled pieces of text, some of which can be clicked.
#[derive(Default)]
pub(super) struct BoardLine {
    pieces: Vec<Piece>,
    /// The line must stay in view when the board scrolls.
    pub has_focus: bool,
}

struct Piece {
    span: Span<'static>,
    click: Option<Input>,
}

impl BoardLine {
    pub fn new(text: impl Into<String>, style: Style) -> Self {
        let mut line = Self::default();
        line.push(text, style);
        line
    }

    pub fn push(&mut self, text: impl Into<String>, style: Style) {
        self.pieces.push(Piece { span: Span::styled(text.into(), style), click: None });
    }

    pub fn push_clickable(&mut self, text: impl Into<String>, style: Style, click: Input) {
        self.pieces.push(Piece { span: Span::styled(text.into(), style), click: Some(click) });
    }

    pub fn width(&self) -> u16 {
        let width: usize = self.pieces.iter().map(|piece| piece.span.width()).sum();
        width.try_into().unwrap_or(TOO_WIDE)
    }

    pub fn draw(self, canvas: &mut Canvas, mut area: Rect) {
        for Piece { span, click } in self.pieces {
            let piece_area = cut_left(&mut area, span.width() as u16);
            canvas.put(piece_area, Line::from(span));
            if let Some(click) = click {
                canvas.on_click(piece_area, click);
            }
        }
    }
}
