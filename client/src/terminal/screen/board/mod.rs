//! Draws a position. Each variant's drawing is a list of strips, which this file lays out.

mod numbers;
mod pins;
mod stones;

use nimatron_protocol::{Board, Move, Position};
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};

pub(super) use pins::Alleys;

use super::canvas::{Canvas, left, window, wrapped};
use super::context::Input;
use super::look::{FAINT, PLAIN, STRONG};
use super::picker::{games, within};
use crate::words;

const GAP: u16 = 4;

/// A position, and what to mark on it.
pub(super) struct Scene<'a> {
    pub position: &'a Position,
    pub cursor: Option<usize>,
    /// A move that is about to be made.
    pub chosen: Option<&'a Move>,
    /// The move that led here.
    pub last: Option<&'a Move>,
    pub alleys: &'a Alleys,
}

/// One game of a scene: the whole, or a part of a sum.
struct Game<'a> {
    board: &'a Board,
    part: Option<usize>,
    first_lane: usize,
    cursor: Option<usize>,
    chosen: Option<&'a Move>,
    last: Option<&'a Move>,
    width: u16,
}

/// One line of a drawing.
#[derive(Default)]
struct Strip {
    pieces: Vec<(Span<'static>, Option<Input>)>,
    /// It must stay in view.
    focus: bool,
}

impl Strip {
    fn of(text: impl Into<String>, style: Style) -> Self {
        let mut strip = Self::default();
        strip.push(text, style, None);
        strip
    }

    fn push(&mut self, text: impl Into<String>, style: Style, click: Option<Input>) {
        self.pieces.push((Span::styled(text.into(), style), click));
    }

    fn width(&self) -> u16 {
        self.pieces
            .iter()
            .map(|(span, _)| span.width())
            .sum::<usize>()
            .try_into()
            .unwrap_or(u16::MAX / 128)
    }
}

impl Game<'_> {
    fn stone(&self, heap: usize, index: u64) -> Option<Input> {
        Some(Input::Stone { lane: self.first_lane + heap, index })
    }

    fn strips(&self, alleys: &Alleys, is_roomy: bool) -> Vec<Strip> {
        let title = self.part.map(|part| Strip::of(words::part_name(part, self.board), STRONG));
        let body = match self.board {
            Board::Count(count) => numbers::strips(self, count),
            Board::Kayles(_) => pins::strips(self, alleys),
            Board::Unknown(_) => {
                let text = format!(
                    "This client cannot draw this variant; type a move as JSON. {}",
                    serde_json::json!(self.board)
                );
                wrapped(&text, self.width, PLAIN)
                    .iter()
                    .map(|line| Strip::of(line.to_string(), PLAIN))
                    .collect()
            }
            _ => stones::strips(self, is_roomy),
        };
        let limit = if let Board::Fibonacci(game) = self.board {
            Some(Strip::of(format!("  The limit is {}.", game.limit), STRONG))
        } else {
            None
        };
        title.into_iter().chain(body).chain(limit).collect()
    }
}

impl Scene<'_> {
    /// Each game's strips.
    fn drawings(&self, width: u16, is_roomy: bool) -> Vec<Vec<Strip>> {
        let mut first_lane = 0;
        let draw = |(part, board): (Option<usize>, &Board)| {
            let lanes = first_lane..first_lane + board.heaps().len();
            first_lane = lanes.end;
            let cursor =
                self.cursor.filter(|lane| lanes.contains(lane)).map(|lane| lane - lanes.start);
            let [chosen, last] = [self.chosen, self.last].map(|played| within(played?, part));
            Game { board, part, first_lane: lanes.start, cursor, chosen, last, width }
                .strips(self.alleys, is_roomy)
        };
        games(&self.position.board).into_iter().map(draw).collect()
    }

    pub fn draw(&self, canvas: &mut Canvas, area: Rect) {
        let widest = |strips: &Vec<Strip>| strips.iter().map(Strip::width).max().unwrap_or(0);
        let is_sum = matches!(self.position.board, Board::Sum(_));
        let is_roomy = !is_sum && self.position.board.heaps().len() * 2 <= area.height.into();
        let mut drawings = self.drawings(area.width, is_roomy);
        let across = drawings
            .iter()
            .fold(0_u16, |sum, strips| sum.saturating_add(widest(strips) + GAP))
            .saturating_sub(GAP);
        if across > area.width {
            let apart = drawings
                .into_iter()
                .flat_map(|strips| [Strip::default()].into_iter().chain(strips));
            drawings = vec![apart.skip(1).collect()];
        }
        // Not centred across, so that the board does not shift under the mouse as stones go.
        let mut rest = area;
        let tallest = drawings.iter().map(Vec::len).max().unwrap_or(0);
        let margin = usize::from(area.height).saturating_sub(tallest) as u16 / 2;
        (rest.y, rest.height) = (rest.y + margin, rest.height - margin);
        for strips in drawings {
            let column = left(&mut rest, widest(&strips) + GAP);
            draw_column(canvas, column, strips);
        }
    }
}

fn draw_column(canvas: &mut Canvas, area: Rect, mut strips: Vec<Strip>) {
    let (total, room) = (strips.len(), usize::from(area.height));
    let first =
        window(strips.iter().position(|strip| strip.focus).unwrap_or(0), total, area.height);
    if room >= 3 && first > 0 {
        strips[first] = Strip::of(format!("  ↑ {} more", first + 1), FAINT);
    }
    if room >= 3 && first + room < total {
        strips[first + room - 1] =
            Strip::of(format!("  ↓ {} more", total - first - room + 1), FAINT);
    }
    for (mut row, strip) in area.rows().zip(strips.into_iter().skip(first)) {
        for (span, click) in strip.pieces {
            let place = left(&mut row, span.width() as u16);
            canvas.put(place, Line::from(span));
            click.inspect(|&click| canvas.target(place, click));
        }
    }
}
