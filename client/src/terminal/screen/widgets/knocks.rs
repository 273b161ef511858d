//! How a key or a click changes which pins are selected in one row.

use std::cmp::Reverse;

use nimatron_protocol::Span;

use super::adjustment::{Adjustment, round_up, slide};

/// Some pins that stand side by side.
#[derive(Clone, Copy)]
pub(super) struct Pins {
    pub count: u64,
    pub first: u64,
}

/// The moves that knock down one number of pins.
#[derive(Clone, Copy)]
pub(super) struct KnockRange {
    pub count: u64,
    /// Where the first of the pins may be.
    pub offsets: Span,
}

/// The legal moves in a row, in rising order of their counts and then of their offsets.
pub(super) struct Knocks(pub Vec<KnockRange>);

impl Knocks {
    /// Whether the moves take different numbers of pins.
    pub fn has_several_counts(&self) -> bool {
        self.0.windows(2).any(|pair| pair[0].count != pair[1].count)
    }

    /// The selection after an adjustment. A click beside the selected pins adds to them if it can.
    pub fn adjust(&self, selected: Option<Pins>, adjustment: Adjustment) -> Option<Pins> {
        let Some(Pins { count, first }) = selected else {
            return self.nearest(if let Adjustment::Point(pin) = adjustment { pin } else { 0 });
        };
        let last = first + count - 1;

        match adjustment {
            Adjustment::Point(pin) if (first..=last).contains(&pin) => selected,
            Adjustment::Point(pin) if pin == last + 1 || pin.checked_add(1) == Some(first) => {
                self.covering(first.min(pin), last.max(pin)).or_else(|| self.nearest(pin))
            }
            Adjustment::Point(pin) => self.nearest(pin),
            Adjustment::Slide(steps) => {
                Some(Pins { count, first: slide(&self.offsets(count), Some(first), steps)? })
            }
            Adjustment::Toggle => {
                let larger = self.0.iter().find(|range| range.count > count);
                let count = larger.or(self.0.first())?.count;
                Some(Pins { count, first: round_up(&self.offsets(count), first)? })
            }
        }
    }

    fn offsets(&self, count: u64) -> Vec<Span> {
        self.0.iter().filter(|range| range.count == count).map(|range| range.offsets).collect()
    }

    /// The move that takes a pin, or failing that, the one that starts nearest to it.
    fn nearest(&self, pin: u64) -> Option<Pins> {
        let closest = || self.starting_near(pin).min_by_key(|pins| pins.first.abs_diff(pin));
        self.covering(pin, pin).or_else(closest)
    }

    /// Of the moves that take all these pins, the one that starts latest and then takes fewest.
    fn covering(&self, first: u64, last: u64) -> Option<Pins> {
        self.starting_near(first)
            .filter(|pins| pins.first <= first && last < pins.first + pins.count)
            .min_by_key(|pins| Reverse(pins.first))
    }

    /// From each range, the move that starts nearest to a pin.
    fn starting_near(&self, pin: u64) -> impl Iterator<Item = Pins> {
        self.0.iter().map(move |&KnockRange { count, offsets: Span(least, most) }| Pins {
            count,
            first: pin.max(least).min(most),
        })
    }
}
