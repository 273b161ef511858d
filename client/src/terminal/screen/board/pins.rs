//! Kayles: pins that keep their places, with gaps where others fell.

use std::collections::BTreeMap;

use nimatron_protocol::{Board, Move, Position};

use super::{Game, Strip, stones};
use crate::terminal::screen::look::{ACCENT, CHOSEN, FAINT, PLAIN};
use crate::terminal::screen::picker::{games, within};

/// Longer rows are drawn as bars, and their gaps are not kept.
const LONGEST: u64 = 250;

#[derive(Clone, Copy, PartialEq)]
enum Pin {
    Standing,
    JustFell,
    Fell,
}

/// Where the pins of each game of Kayles on a board first stood. A position has only the rows that
/// are left, so the gaps come from the moves.
#[derive(Clone, Default)]
pub(in crate::terminal::screen) struct Alleys(BTreeMap<Option<usize>, Vec<Vec<Pin>>>);

impl Alleys {
    /// From a position, and each later move with the position that it left.
    pub fn new<'a>(
        start: &Position,
        moves: impl IntoIterator<Item = (&'a Move, &'a Position)>,
    ) -> Self {
        let set_up = |(part, board): (Option<usize>, &Board)| Some((part, standing(board)?));
        let (mut alleys, mut before) =
            (Self(games(&start.board).into_iter().filter_map(set_up).collect()), start);
        for (played, after) in moves {
            alleys.knock(before, played);
            before = after;
        }
        alleys
    }

    fn knock(&mut self, before: &Position, played: &Move) {
        self.0
            .values_mut()
            .flatten()
            .flatten()
            .filter(|pin| **pin == Pin::JustFell)
            .for_each(|pin| *pin = Pin::Fell);
        for (part, board) in games(&before.board) {
            if let (Some(&Move::Knock { heap, take, at }), Some(alleys)) =
                (within(played, part), self.0.get_mut(&part))
            {
                let skipped = board.heaps().iter().take(heap).sum::<u64>().saturating_add(at);
                let standing = alleys.iter_mut().flatten().filter(|pin| **pin == Pin::Standing);
                standing
                    .skip(skipped as usize)
                    .take(take as usize)
                    .for_each(|pin| *pin = Pin::JustFell);
            }
        }
    }
}

fn standing(board: &Board) -> Option<Vec<Vec<Pin>>> {
    let Board::Kayles(game) = board else { return None };
    game.heaps
        .iter()
        .map(|&pins| (pins <= LONGEST).then(|| vec![Pin::Standing; pins as usize]))
        .collect()
}

pub(super) fn strips(game: &Game, alleys: &Alleys) -> Vec<Strip> {
    let heaps = game.board.heaps();
    let fits = |alleys: &Vec<Vec<Pin>>| {
        let count = alleys.iter().flatten().filter(|pin| **pin == Pin::Standing).count() as u64;
        count == game.board.stones()
            && alleys.iter().all(|alley| alley.len() * 2 + 2 <= game.width.into())
    };
    let Some(alleys) = alleys
        .0
        .get(&game.part)
        .cloned()
        .filter(fits)
        .or_else(|| standing(game.board).filter(fits))
    else {
        return stones::strips(game, false);
    };
    let is_wide =
        game.part.is_none() && alleys.iter().all(|alley| alley.len() * 3 + 4 <= game.width.into());
    let cell = |glyph: &str| format!("{glyph:0$}", 2 + usize::from(is_wide));
    let mut pins = heaps
        .iter()
        .enumerate()
        .flat_map(|(heap, &size)| (0..size).map(move |index| (heap, index)));
    let mut strips = Vec::new();
    for alley in alleys {
        let [mut labels, mut strip, mut numbers] =
            ["", "  ", "  "].map(|margin| Strip::of(margin, PLAIN));
        for pin in alley {
            let Some((heap, index)) = (pin == Pin::Standing).then(|| pins.next()).flatten() else {
                strip.push(cell(if pin == Pin::JustFell { "△" } else { "·" }), FAINT, None);
                numbers.push(cell(""), FAINT, None);
                continue;
            };
            if index == 0 {
                let indent = usize::from(strip.width().saturating_sub(labels.width()));
                labels.push(
                    format!(
                        "{:indent$}{}{}",
                        "",
                        if heaps[heap] > 2 { "row " } else { "r" },
                        heap + 1
                    ),
                    if game.cursor == Some(heap) { ACCENT } else { FAINT },
                    None,
                );
            }
            let falls = matches!(game.chosen, Some(&Move::Knock { heap: row, take, at }) if row == heap && index >= at && index - at < take);
            strip.focus |= falls;
            numbers.push(
                cell(&((index + 1) % if is_wide { 100 } else { 10 }).to_string()),
                FAINT,
                None,
            );
            strip.push(
                cell(if falls { "×" } else { "▲" }),
                if falls { CHOSEN } else { PLAIN },
                game.stone(heap, index),
            );
        }
        strips.extend([labels, strip, numbers]);
    }
    strips
}
