//! The counting game, drawn as a number line.

use std::ops::RangeInclusive;

use nimatron_protocol::{Count, Move};

use super::line::BoardLine;
use super::part::PartView;
use crate::terminal::screen::look::{ACCENT, CHOSEN, FAINT, PLAIN, STRONG};

const MAX_LINES: u64 = 4;
const MAX_PER_LINE: u64 = 11;

/// The count so far, and a few lines of the numbers around it.
pub(super) fn lines(view: &PartView, count: &Count) -> Vec<BoardLine> {
    let selected = match view.selected {
        Some(&Move::Say { say }) => Some(say),
        _ => None,
    };

    let per_line = numbers_per_line(view.width, count);
    let line_count = count.target.div_ceil(per_line);
    let line_of = |number: u64| number.saturating_sub(1) / per_line;
    let first_line = line_of(count.said)
        .max(line_of(selected.unwrap_or(0)).saturating_sub(MAX_LINES - 1))
        .min(line_count.saturating_sub(MAX_LINES));
    let end_line = line_count.min(first_line + MAX_LINES);

    let heading = format!("  The count is at {} of {}.", count.said, count.target);
    let mut lines = vec![BoardLine::new(heading, STRONG), BoardLine::default()];
    for line in first_line..end_line {
        let numbers = line * per_line + 1..=count.target.min((line + 1) * per_line);
        lines.push(number_line(view, count, numbers, selected));
    }
    if end_line < line_count {
        lines.push(BoardLine::new(format!("  … {}", count.target), FAINT));
    }
    lines
}

fn numbers_per_line(width: u16, count: &Count) -> u64 {
    let cell_width = count.target.to_string().len() as u64 + 2;
    // Lines of eleven would give the game of 100 away.
    let most = if count.target > 2 * MAX_PER_LINE { 10 } else { MAX_PER_LINE };
    (u64::from(width.saturating_sub(2)) / cell_width).clamp(1, most)
}

fn number_line(
    view: &PartView,
    count: &Count,
    numbers: RangeInclusive<u64>,
    selected: Option<u64>,
) -> BoardLine {
    let digits = count.target.to_string().len();
    let mut line = BoardLine::new(" ", PLAIN);

    for number in numbers {
        let click = view.click(0, number);
        if Some(number) == selected {
            line.has_focus = true;
            line.push_clickable(format!("[{number:>digits$}]"), CHOSEN, click);
        } else if number < count.said {
            line.push(format!(" {:>digits$} ", "·"), FAINT);
        } else if number == count.said {
            line.push(format!("({number:>digits$})"), ACCENT);
        } else {
            let style = if number == count.target { STRONG } else { PLAIN };
            line.push_clickable(format!(" {number:>digits$} "), style, click);
        }
    }
    line
}
