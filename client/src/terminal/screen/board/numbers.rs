//! The counting game: a number line.

use nimatron_protocol::{Count, Move};

use super::{Game, Strip};
use crate::terminal::screen::look::{ACCENT, CHOSEN, FAINT, PLAIN, STRONG};

const LINES: u64 = 4;
const MOST_A_LINE: u64 = 11;

pub(super) fn strips(game: &Game, count: &Count) -> Vec<Strip> {
    let digits = count.target.to_string().len();
    let across =
        (u64::from(game.width.saturating_sub(2)) / (digits as u64 + 2)).clamp(1, MOST_A_LINE);
    // Lines of eleven would give the game of 100 away.
    let across = if count.target > 2 * MOST_A_LINE { across.min(10) } else { across };
    let saying = if let Some(&Move::Say { say }) = game.chosen { Some(say) } else { None };
    let lines = count.target.div_ceil(across);
    let line_of = |number: u64| number.saturating_sub(1) / across;
    let first = line_of(count.said)
        .max(line_of(saying.unwrap_or(0)).saturating_sub(LINES - 1))
        .min(lines.saturating_sub(LINES));
    let mut strips = vec![
        Strip::of(format!("  The count is at {} of {}.", count.said, count.target), STRONG),
        Strip::default(),
    ];
    for line in first..lines.min(first + LINES) {
        let mut strip = Strip::of(" ", PLAIN);
        for number in line * across + 1..=count.target.min((line + 1) * across) {
            let (text, style) = match number {
                _ if Some(number) == saying => (format!("[{number:>digits$}]"), CHOSEN),
                _ if number == count.said => (format!("({number:>digits$})"), ACCENT),
                _ if number < count.said => (format!(" {:>digits$} ", "·"), FAINT),
                _ => (
                    format!(" {number:>digits$} "),
                    if number == count.target { STRONG } else { PLAIN },
                ),
            };
            strip.focus |= Some(number) == saying;
            strip.push(text, style, game.stone(0, number).filter(|_| number > count.said));
        }
        strips.push(strip);
    }
    strips
        .extend((first + LINES < lines).then(|| Strip::of(format!("  … {}", count.target), FAINT)));
    strips
}
