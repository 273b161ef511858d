//! Heaps, drawn as lines of stones, or as bars where the stones would not fit.

use std::ops::Range;

use nimatron_protocol::Move;

use super::line::BoardLine;
use super::part::{PartView, stones_taken};
use crate::terminal::screen::look::{ACCENT, CHOSEN, FAINT, PLAIN};

/// A heap of stones may wrap onto this many lines.
const MAX_LINES: u64 = 3;

/// Stones are drawn large on a board with this many lines or more.
const LARGE_BOARD_HEIGHT: u16 = 28;

/// What stands for a stone, one that is selected, and one that the last move took: a text for each
/// line of the screen.
#[derive(Clone, Copy)]
struct Glyphs {
    kept: &'static [&'static str],
    selected: &'static [&'static str],
    taken: &'static [&'static str],
}

const HUGE_STONES: Glyphs = Glyphs {
    kept: &["▄████▄  ", "██████  ", "▀████▀  "],
    selected: &[" ╲  ╱   ", "  ××    ", " ╱  ╲   "],
    taken: &["╭────╮  ", "│    │  ", "╰────╯  "],
};
const LARGE_STONES: Glyphs =
    Glyphs {
        kept: &["▄██▄ ", "▀██▀ "], selected: &[" ╲╱  ", " ╱╲  "], taken: &["╭──╮ ", "╰──╯ "]
    };
const WIDE_STONES: Glyphs = Glyphs { kept: &["●  "], selected: &["×  "], taken: &["○  "] };
const STONES: Glyphs = Glyphs { kept: &["● "], selected: &["× "], taken: &["○ "] };
const BAR: Glyphs = Glyphs { kept: &["█"], selected: &["×"], taken: &["░"] };

impl Glyphs {
    fn width(&self) -> u64 {
        self.kept[0].chars().count() as u64
    }

    fn height(&self) -> usize {
        self.kept.len()
    }
}

/// The measures that all the heaps of a part share.
struct Scale {
    /// The digits of the last heap's number.
    number_width: usize,
    /// The digits of the largest size, and its brackets.
    size_width: usize,
    /// The width of all that stands before a heap's first stone.
    margin: usize,
    glyphs: Glyphs,
    stones_per_cell: u64,
    /// How many cells a line holds, if heaps wrap.
    cells_per_line: Option<u64>,
}

impl Scale {
    fn new(view: &PartView, heaps: &[u64]) -> Self {
        let drawn_size = |heap: usize| heaps[heap].saturating_add(just_taken(view, heap));
        let largest = (0..heaps.len()).map(drawn_size).max().unwrap_or(0);
        let number_width = heaps.len().to_string().len();
        let size_width = largest.to_string().len() + 2;
        let margin = number_width + size_width + 5;
        let wide = Self {
            number_width,
            size_width,
            margin,
            glyphs: WIDE_STONES,
            stones_per_cell: 1,
            cells_per_line: None,
        };

        let room = u64::from(view.width).saturating_sub(margin as u64);
        let stones_per_line = (room / 2).max(1);
        let fits = |glyphs: &Glyphs| {
            view.is_spaced
                && (glyphs.height() == 1 || view.height >= LARGE_BOARD_HEIGHT)
                && heaps.len() * (glyphs.height() + 1) <= view.height.into()
                && largest.saturating_mul(glyphs.width()) <= room
        };
        if let Some(glyphs) = [HUGE_STONES, LARGE_STONES, WIDE_STONES].into_iter().find(fits) {
            Self { glyphs, ..wide }
        } else if largest <= stones_per_line * MAX_LINES {
            Self { glyphs: STONES, cells_per_line: Some(stones_per_line), ..wide }
        } else {
            let stones_per_cell = largest.div_ceil(room.saturating_sub(2).max(1));
            Self { glyphs: BAR, stones_per_cell, ..wide }
        }
    }
}

/// The lines of all the heaps of a part.
pub(super) fn lines(view: &PartView) -> Vec<BoardLine> {
    let heaps = view.part.board.heaps();
    let scale = Scale::new(view, &heaps);

    let mut lines = Vec::new();
    for (heap, &size) in heaps.iter().enumerate() {
        if view.is_spaced && heap > 0 {
            lines.push(BoardLine::default());
        }
        for slice in 0..scale.glyphs.height() {
            lines.extend(heap_lines(view, &scale, heap, size, slice));
        }
    }
    lines
}

/// The lines of a heap. Tall stones are drawn a `slice` at a time, from the top.
fn heap_lines(
    view: &PartView,
    scale: &Scale,
    heap: usize,
    size: u64,
    slice: usize,
) -> Vec<BoardLine> {
    let selected = selected_stones(view, heap, size);
    let unlabelled = || BoardLine::new(" ".repeat(scale.margin), PLAIN);
    let is_middle = slice == (scale.glyphs.height() - 1) / 2;
    let mut line = if is_middle { label(view, scale, heap, size) } else { unlabelled() };
    line.has_focus = match (view.cursor, view.selected) {
        (Some(cursor), _) => cursor == heap,
        (None, Some(_)) => !selected.is_empty(),
        (None, None) => just_taken(view, heap) > 0,
    };

    let kept_cells = size.div_ceil(scale.stones_per_cell);
    let taken_cells = just_taken(view, heap).div_ceil(scale.stones_per_cell);
    let mut lines = Vec::new();
    for cell in 0..kept_cells + taken_cells {
        if cell > 0 && scale.cells_per_line.is_some_and(|per_line| cell % per_line == 0) {
            lines.push(line);
            line = unlabelled();
        }

        let start = cell * scale.stones_per_cell;
        let end = start + scale.stones_per_cell;
        if cell >= kept_cells {
            line.push(scale.glyphs.taken[slice], FAINT);
        } else if start.max(selected.start) < end.min(selected.end) {
            line.push_clickable(scale.glyphs.selected[slice], CHOSEN, view.click(heap, start));
        } else {
            line.push_clickable(scale.glyphs.kept[slice], PLAIN, view.click(heap, start));
        }
    }
    lines.push(line);
    lines
}

/// The start of a heap's first line: the cursor, the heap's number, and its size.
fn label(view: &PartView, scale: &Scale, heap: usize, size: u64) -> BoardLine {
    let Scale { number_width, size_width, .. } = *scale;
    let has_cursor = view.cursor == Some(heap);
    let size = format!("[{size}]");

    let mut line = BoardLine::new(if has_cursor { "▶ " } else { "  " }, ACCENT);
    line.push(format!("{:>number_width$} ", heap + 1), if has_cursor { ACCENT } else { PLAIN });
    line.push(format!("{size:>size_width$}  "), FAINT);
    line
}

fn just_taken(view: &PartView, heap: usize) -> u64 {
    view.last_move.map_or(0, |played| stones_taken(played, heap))
}

/// The indexes of the stones that the selected move would take from a heap.
fn selected_stones(view: &PartView, heap: usize, size: u64) -> Range<u64> {
    match view.selected {
        // Rows of pins that are too long to draw come here too, and lose them from anywhere.
        Some(&Move::Knock { heap: knocked, take, at }) if knocked == heap => {
            at..at.saturating_add(take.min(size))
        }
        Some(played) => size.saturating_sub(stones_taken(played, heap))..size,
        None => size..size,
    }
}
