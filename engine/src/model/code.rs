//! The rules of a take-and-break game, in the notation of Guy and Smith.

use std::borrow::Cow;
use std::fmt;
use std::str::FromStr;

use itertools::Itertools;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Serialize, Serializer};

use super::fields::quoted;
use super::words::counted;
use crate::{BadPosition, Span};

const MOST_DIGITS: usize = 16;

/// What a move leaves of its row. Each is one bit of a code's digit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Leaves {
    /// The move takes the whole row.
    Nothing = 1,
    /// It takes from an end of the row.
    OneRow = 2,
    /// It takes from inside the row, and splits it.
    TwoRows = 4,
}

/// `0.` and 1 to 16 octal digits. Digit number `take` says what a move of that many pins may leave.
///
/// ```
/// use nimatron_engine::{Leaves, OctalCode};
///
/// let dawsons_kayles: OctalCode = "0.07".parse()?;
/// assert!(dawsons_kayles.allows(2, Leaves::TwoRows));
/// assert_eq!(dawsons_kayles.toggled(1, Leaves::Nothing).to_string(), "0.17");
/// # Ok::<(), nimatron_engine::BadPosition>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct OctalCode {
    digits: [u8; MOST_DIGITS],
    /// How many digits were written. The rest are 0.
    length: u8,
}

impl OctalCode {
    /// The most pins that any code lets a move take.
    pub const MAX_TAKE: u64 = MOST_DIGITS as u64;

    pub(crate) const KAYLES: Self = Self::of(&[7, 7]);

    /// The code with these digits after its point.
    pub(crate) const fn of(written: &[u8]) -> Self {
        let mut digits = [0; MOST_DIGITS];
        digits.split_at_mut(written.len()).0.copy_from_slice(written);
        Self { digits, length: written.len() as u8 }
    }

    /// Whether a move may take this many pins and leave that.
    pub fn allows(self, take: u64, leaves: Leaves) -> bool {
        self.digit(take) & leaves as u8 != 0
    }

    /// The same code with one kind of move allowed if it was not, and forbidden if it was.
    pub fn toggled(mut self, take: u64, leaves: Leaves) -> Self {
        if (1..=Self::MAX_TAKE).contains(&take) {
            self.digits[take as usize - 1] ^= leaves as u8;
        }
        self.shortest()
    }

    /// The most pins that a move may take, which is 0 if there is no move.
    pub(crate) fn largest_take(self) -> u64 {
        self.digits.iter().rposition(|&digit| digit > 0).map_or(0, |index| index as u64 + 1)
    }

    /// The same rules, written with no needless 0 at the end.
    pub(crate) fn shortest(self) -> Self {
        Self { length: self.largest_take().max(1) as u8, ..self }
    }

    fn digit(self, take: u64) -> u8 {
        if (1..=Self::MAX_TAKE).contains(&take) { self.digits[take as usize - 1] } else { 0 }
    }

    /// The numbers of pins that a move may take, rising.
    pub(crate) fn takes(self) -> impl Iterator<Item = u64> {
        (1..=self.length.into()).filter(move |&take| self.digit(take) > 0)
    }

    /// Those of them with which a move may split a row.
    pub(crate) fn splitting_takes(self) -> impl Iterator<Item = u64> {
        self.takes().filter(move |&take| self.allows(take, Leaves::TwoRows))
    }

    /// How many pins may stand to the left of a take from a row, as rising spans.
    pub(crate) fn offsets(self, pins: u64, take: u64) -> impl Iterator<Item = Span> {
        let allows = |leaves| self.allows(take, leaves);
        let at_ends = allows(Leaves::OneRow);
        let inside = allows(Leaves::TwoRows);
        let spans = match pins.checked_sub(take) {
            Some(0) if allows(Leaves::Nothing) => [Some(Span(0, 0)), None],
            Some(left @ 1..) if at_ends && (inside || left == 1) => [Some(Span(0, left)), None],
            Some(left @ 2..) if at_ends => [Some(Span(0, 0)), Some(Span(left, left))],
            Some(left @ 2..) if inside => [Some(Span(1, left - 1)), None],
            _ => [None, None],
        };
        spans.into_iter().flatten()
    }

    /// Whether a row of this many pins has a move.
    pub(crate) fn has_move(self, pins: u64) -> bool {
        self.takes().any(|take| self.offsets(pins, take).next().is_some())
    }

    /// Whether every row has a move, so that a game ends only with its last pin.
    pub(crate) fn clears_every_row(self) -> bool {
        // A move in the longest of these leaves two pins, so it is a move in any longer row too.
        (1..=self.largest_take() + 2).all(|pins| self.has_move(pins))
    }

    /// Where this many pins may be taken, in words.
    pub(crate) fn places(self, take: u64) -> &'static str {
        match self.digit(take) {
            0 => "nowhere",
            1 => "only if that is the whole row",
            2 => "at either end of a row, but never the whole row",
            3 => "at either end of a row",
            4 => "only if pins are left on both sides",
            5 => "only if pins are left on both sides, or that is the whole row",
            6 => "anywhere in a row, but never the whole row",
            _ => "anywhere in a row",
        }
    }

    /// What a move is, in a sentence or two.
    pub(crate) fn describe(self) -> String {
        let way = |take| match take {
            1 => format!("1 pin, {}", self.places(take)),
            _ => format!("{} side by side, {}", counted(take, "pin"), self.places(take)),
        };
        let ways = self.takes().map(way).join("; or ");
        if ways.is_empty() {
            "No pin may be knocked down.".into()
        } else if self.splitting_takes().next().is_some() {
            format!("Knock down {ways}. A gap splits a row in two.")
        } else {
            format!("Knock down {ways}.")
        }
    }
}

impl FromStr for OctalCode {
    type Err = BadPosition;

    fn from_str(text: &str) -> Result<Self, BadPosition> {
        let digits = text.strip_prefix("0.").unwrap_or_default().as_bytes();
        let are_octal = digits.iter().all(|digit| (b'0'..=b'7').contains(digit));
        if !are_octal || !(1..=MOST_DIGITS).contains(&digits.len()) {
            return Err(BadPosition(format!(
                "A code is \"0.\" and then 1 to {MOST_DIGITS} digits from 0 to 7, such as 0.137, \
                 not {}.",
                quoted(text)
            )));
        }
        Ok(Self::of(&digits.iter().map(|digit| digit - b'0').collect_vec()))
    }
}

impl fmt::Display for OctalCode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "0.{}", self.digits[..self.length.into()].iter().format(""))
    }
}

impl fmt::Debug for OctalCode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl Serialize for OctalCode {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl JsonSchema for OctalCode {
    fn schema_name() -> Cow<'static, str> {
        "OctalCode".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({
            "description": "Digit number `take` says what a move of that many pins may leave of its \
                            row: add 1 for nothing, 2 for one row and 4 for two.",
            "type": "string",
            "pattern": "^0\\.[0-7]{1,16}$",
        })
    }
}
