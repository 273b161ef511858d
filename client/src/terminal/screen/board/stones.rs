//! Rows of stones, or bars where they would not fit.

use nimatron_protocol::Move;

use super::{Game, Strip};
use crate::terminal::screen::look::{ACCENT, CHOSEN, FAINT, PLAIN};
use crate::terminal::screen::picker::taken;

/// A row of stones may wrap onto this many lines.
const MOST_LINES: u64 = 3;

pub(super) fn strips(game: &Game, is_roomy: bool) -> Vec<Strip> {
    let heaps = game.board.heaps();
    let gone = |heap| game.last.map_or(0, |played| taken(played, heap));
    let longest =
        (0..heaps.len()).map(|heap| heaps[heap].saturating_add(gone(heap))).max().unwrap_or(0);
    let (digits, rows) = (longest.to_string().len(), heaps.len().to_string().len());
    let margin = digits + rows + 7;
    let room = u64::from(game.width).saturating_sub(margin as u64);
    let across = (room / 2).max(1);
    // Each cell of a bar stands for this many stones.
    let (unit, [kept, picked, lifted], across) = match longest {
        _ if is_roomy && longest.saturating_mul(3) <= room => (1, ["●  ", "×  ", "○  "], u64::MAX),
        _ if longest <= across * MOST_LINES => (1, ["● ", "× ", "○ "], across),
        _ => (longest.div_ceil(room.saturating_sub(2).max(1)), ["█", "×", "░"], u64::MAX),
    };
    let mut strips = Vec::new();
    for (heap, &size) in heaps.iter().enumerate() {
        let going = game.chosen.map_or(0, |played| going(played, heap)).min(size);
        let is_here = game.cursor == Some(heap);
        strips.extend((is_roomy && heap > 0).then(Strip::default));
        let mut strip = Strip::of(if is_here { "▶ " } else { "  " }, ACCENT);
        strip.focus = is_here
            || game.cursor.is_none()
                && if game.chosen.is_some() { going > 0 } else { gone(heap) > 0 };
        strip.push(format!("{:>rows$} ", heap + 1), if is_here { ACCENT } else { PLAIN }, None);
        strip.push(format!("{:>1$}  ", format!("[{size}]"), digits + 2), FAINT, None);
        let (cells, first_going) =
            (size.div_ceil(unit), picked_from(game.chosen, heap, size - going));
        for cell in 0..cells + gone(heap).div_ceil(unit) {
            if cell > 0 && cell % across == 0 {
                strips.push(std::mem::replace(&mut strip, Strip::of(" ".repeat(margin), PLAIN)));
            }
            let click = game.stone(heap, cell * unit);
            match going > 0 && (cell + 1) * unit > first_going && cell * unit < first_going + going
            {
                _ if cell >= cells => strip.push(lifted, FAINT, None),
                true => strip.push(picked, CHOSEN, click),
                false => strip.push(kept, PLAIN, click),
            }
        }
        strips.push(strip);
    }
    strips
}

/// Rows of pins that are too long to draw come here too, and lose them from anywhere.
fn going(played: &Move, from: usize) -> u64 {
    match *played {
        Move::Knock { heap, take, .. } if heap == from => take,
        _ => taken(played, from),
    }
}

fn picked_from(played: Option<&Move>, from: usize, usually: u64) -> u64 {
    match played {
        Some(&Move::Knock { heap, at, .. }) if heap == from => at,
        _ => usually,
    }
}
