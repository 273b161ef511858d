//! How a take-and-break game is played.

use std::borrow::Cow;
use std::hash::Hash;

use itertools::Itertools;

use super::splits;
use crate::model::changes::Changes;
use crate::model::rules::{LastMove, Rules};
use crate::model::words::{counted, listed};
use crate::variants::heaps;
use crate::{Move, MoveRange, OctalCode, Span};

/// Rows of pins, and the code that says which may be knocked down.
pub(crate) trait PinGame: Clone + Eq + Hash + 'static {
    fn code(&self) -> OctalCode;

    fn rows(&self) -> &[u64];

    fn rows_mut(&mut self) -> &mut Vec<u64>;

    /// What the game is called in a title, before the sizes of its rows.
    fn name(&self) -> String;

    /// What a move is, in a sentence or two.
    fn move_text(&self) -> String {
        self.code().describe()
    }

    /// See [`Rules::complete`].
    fn complete_changes(&self, _changes: &mut Changes) {}
}

/// The legal moves, in order.
fn ranges(game: &impl PinGame) -> impl Iterator<Item = MoveRange> {
    let code = game.code();
    game.rows().iter().enumerate().flat_map(move |(heap, &pins)| {
        code.takes().flat_map(move |take| {
            let range = move |at| MoveRange::Knock { heap, take: Span(take, take), at };
            code.offsets(pins, take).map(range)
        })
    })
}

impl<G: PinGame> Rules for G {
    fn validate(&self) -> Result<(), String> {
        heaps::validate(self.rows(), heaps::MOST_HEAPS)?;
        heaps::validate_ranges(self.range_count())
    }

    fn has_outgrown(&self) -> bool {
        self.rows().len() > heaps::MOST_HEAPS || self.range_count() > heaps::MOST_RANGES
    }

    fn has_pins(&self) -> bool {
        true
    }

    fn title(&self) -> String {
        format!("{} {}", self.name(), heaps::sizes(self.rows()))
    }

    fn describe(&self) -> String {
        self.move_text()
    }

    fn last_move(&self) -> LastMove {
        if self.code().clears_every_row() {
            LastMove::taking("pin")
        } else {
            LastMove::of_any_kind()
        }
    }

    fn heaps(&self) -> Cow<'_, [u64]> {
        Cow::Borrowed(self.rows())
    }

    fn has_move(&self) -> bool {
        ranges(self).next().is_some()
    }

    fn legal(&self) -> Vec<MoveRange> {
        ranges(self).collect()
    }

    fn range_count(&self) -> usize {
        ranges(self).count()
    }

    fn possible_moves(&self) -> Vec<MoveRange> {
        let code = self.code();
        let mut ranges = Vec::new();
        for (heap, longest) in splits::longest_rows(code, self.rows()).into_iter().enumerate() {
            for take in code.takes().filter(|&take| take <= longest) {
                let at = Span(0, longest - take);
                ranges.push(MoveRange::Knock { heap, take: Span(take, take), at });
            }
        }
        ranges
    }

    fn most_observed(&self) -> u64 {
        splits::most_rows(self.code(), self.rows())
    }

    fn check(&self, played: &Move) -> Result<(), String> {
        let Move::Knock { heap, take, at } = *played else {
            return Err(
                "A move in this game names a row, how many pins fall, and where (\"at\").".into()
            );
        };
        heaps::check_take(self.rows(), heap, 1)?;

        let code = self.code();
        if !code.takes().contains(&take) {
            let takes = listed(&code.takes().collect_vec(), "or");
            return Err(format!("A move knocks down {takes} of the pins; you asked for {take}."));
        }

        let pins = self.rows()[heap];
        let last_pin = at.saturating_add(take);
        if last_pin > pins {
            let pins = counted(pins, "pin");
            return Err(format!("Row {} has only {pins}; you asked for pin {last_pin}.", heap + 1));
        }
        if !code.offsets(pins, take).any(|offsets| offsets.contains(at)) {
            let falling = counted(take, "pin");
            return Err(format!(
                "You cannot take {falling} there. That is allowed {}.",
                code.places(take)
            ));
        }
        Ok(())
    }

    fn apply(&mut self, played: &Move) {
        if let Move::Knock { heap, take, at } = *played {
            let rows = self.rows_mut();
            let right = rows[heap] - take - at;
            rows[heap] = if at > 0 { at } else { right };
            if at > 0 && right > 0 {
                rows.insert(heap + 1, right);
            }
        }
    }

    fn forget_deal(&mut self) {
        self.rows_mut().clear();
    }

    fn complete(&self, changes: &mut Changes) -> Result<(), String> {
        self.complete_changes(changes);
        Ok(())
    }

    fn normalise(&mut self) {
        let code = self.code();
        self.rows_mut().retain(|&pins| code.has_move(pins));
        self.rows_mut().sort_unstable();
    }
}
