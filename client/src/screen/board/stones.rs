//! Rows of stones, or bars where they would not fit.

use nimatron_protocol::Move;

use super::{Game, Strip};
use crate::screen::look::{ACCENT, CHOSEN, FAINT, PLAIN};
use crate::screen::picker::taken;

pub(super) fn strips(game: &Game, is_roomy: bool) -> Vec<Strip> {
    let heaps = game.board.heaps();
    let gone = |heap| game.last.map_or(0, |played| taken(played, heap));
    let longest =
        (0..heaps.len()).map(|heap| heaps[heap].saturating_add(gone(heap))).max().unwrap_or(0);
    let (digits, rows) = (longest.to_string().len(), heaps.len().to_string().len());
    let room = u64::from(game.width).saturating_sub((digits + rows + 7) as u64);
    let row = |(heap, &size): (usize, &u64)| {
        let going = game.chosen.map_or(0, |played| going(played, heap)).min(size);
        let is_here = game.cursor == Some(heap);
        let mut strip = Strip::of(if is_here { "▶ " } else { "  " }, ACCENT);
        strip.focus = is_here
            || game.cursor.is_none()
                && if game.chosen.is_some() { going > 0 } else { gone(heap) > 0 };
        strip.push(format!("{:>rows$} ", heap + 1), if is_here { ACCENT } else { PLAIN }, None);
        strip.push(format!("{:>1$}  ", format!("[{size}]"), digits + 2), FAINT, None);
        // Each cell of a bar stands for this many stones.
        let (unit, [kept, picked, lifted]) = match longest {
            _ if is_roomy && longest.saturating_mul(3) <= room => (1, ["●  ", "×  ", "○  "]),
            _ if longest.saturating_mul(2) <= room => (1, ["● ", "× ", "○ "]),
            _ => (longest.div_ceil(room.saturating_sub(2).max(1)).max(1), ["█", "×", "░"]),
        };
        let (cells, first_going) =
            (size.div_ceil(unit), picked_from(game.chosen, heap, size - going));
        for cell in 0..cells {
            let is_going =
                going > 0 && (cell + 1) * unit > first_going && cell * unit < first_going + going;
            let (glyph, style) = if is_going { (picked, CHOSEN) } else { (kept, PLAIN) };
            strip.push(glyph, style, game.stone(heap, cell * unit));
        }
        strip.push(lifted.repeat(gone(heap).div_ceil(unit) as usize), FAINT, None);
        strip
    };
    let spaced = |strip| is_roomy.then(Strip::default).into_iter().chain([strip]);
    heaps.iter().enumerate().map(row).flat_map(spaced).skip(is_roomy.into()).collect()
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
