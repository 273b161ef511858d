//! The list of variants.

use std::borrow::Cow;

use rand::Rng;
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::{Map, Value};

use crate::model::fields::{Fields, quoted};
use crate::model::rules::{Named, Rules, Variant};
use crate::solve::theory::Theory;
use crate::{BadPosition, Ending, Move};

/// Defines [`Board`] with a case for each variant, and the methods that choose by case.
macro_rules! variants {
    ($($(#[$doc:meta])* $name:literal => $variant:ident,)*) => {
        /// A variant and what is left to play with.
        #[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, JsonSchema)]
        #[serde(tag = "variant")]
        #[non_exhaustive]
        pub enum Board {
            $($(#[$doc])* #[serde(rename = $name)] $variant(super::$variant),)*
            /// A variant that this version does not know, as it arrived.
            #[serde(untagged)]
            #[schemars(skip)]
            Unknown(Map<String, Value>),
        }

        $(impl From<super::$variant> for Board {
            fn from(board: super::$variant) -> Self {
                Self::$variant(board)
            }
        })*

        impl Board {
            /// The name of every variant that this version knows.
            pub const VARIANTS: &[&str] = &[$($name),*];

            /// The variant's name on the wire.
            pub fn variant(&self) -> &str {
                match self {
                    $(Self::$variant(_) => $name,)*
                    Self::Unknown(fields) => {
                        fields.get("variant").and_then(Value::as_str).unwrap_or("?")
                    }
                }
            }

            pub(crate) fn read(fields: &mut Fields) -> Result<Self, String> {
                match fields.text("variant")? {
                    $($name => super::$variant::read(fields).map(Self::$variant),)*
                    other => Err(no_such_variant(other)),
                }
            }

            /// The well-known games of every variant.
            pub(crate) fn presets(rng: &mut dyn Rng) -> Vec<Named<Self>> {
                let mut all = Vec::new();
                $(for Named { name, title, board, ending } in super::$variant::presets(rng) {
                    all.push(Named::new(name, title, board.into(), ending));
                })*
                all
            }

            /// The most stones in a deal of a variant, if it has such a limit.
            pub(crate) fn most_dealt_stones(variant: &str, ending: Ending) -> Option<u64> {
                match variant {
                    $($name => super::$variant::most_dealt_stones(ending),)*
                    _ => None,
                }
            }

            /// A variant's usual boards on these heaps, which are none if it cannot have them.
            pub(crate) fn usual(variant: &str, heaps: &[u64]) -> Vec<Self> {
                match variant {
                    $($name => {
                        super::$variant::usual(heaps).into_iter().map(Self::$variant).collect()
                    })*
                    _ => Vec::new(),
                }
            }

            /// The board's rules and formulas. An unknown variant has those of an empty board.
            pub(crate) fn rules(&self) -> &dyn Theory {
                static EMPTY: super::Nim = super::Nim { heaps: Vec::new() };
                match self {
                    $(Self::$variant(board) => board,)*
                    Self::Unknown(_) => &EMPTY,
                }
            }

            fn rules_mut(&mut self) -> Option<&mut dyn Rules> {
                match self {
                    $(Self::$variant(board) => Some(board),)*
                    Self::Unknown(_) => None,
                }
            }
        }
    };
}

variants! {
    /// Take any number from one heap.
    "nim" => Nim,
    /// Take an allowed number from one heap.
    "subtraction" => Subtraction,
    /// Take any number from a largest heap.
    "greedy" => Greedy,
    /// Take at most twice what was last taken.
    "fibonacci" => Fibonacci,
    /// Take from one heap, or equally from both.
    "wythoff" => Wythoff,
    /// Knock down one pin, or two neighbours.
    "kayles" => Kayles,
    /// Take from several heaps at once.
    "moore" => Moore,
    /// Count up to a target.
    "count" => Count,
    /// Move in one of several games.
    "sum" => Sum,
    /// Knock down neighbouring pins, as a code allows.
    "octal" => Octal,
}

// A sum holds boards and a board may be a sum, so the two types stand together. The rules of a sum
// are in `sum.rs`.
/// Several games side by side; each turn is a move in one of them.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, JsonSchema)]
pub struct Sum {
    /// The games. None is a sum, and the sum's ending is the only one.
    pub parts: Vec<Board>,
}

impl Board {
    /// Checks that this version knows a variant of this name.
    pub fn check_variant(name: &str) -> Result<(), BadPosition> {
        if Self::VARIANTS.contains(&name) {
            Ok(())
        } else {
            Err(BadPosition(no_such_variant(name)))
        }
    }

    /// The size of each heap or row: for the counting game what is left to count, and for a sum
    /// those of all its parts.
    pub fn heaps(&self) -> Cow<'_, [u64]> {
        self.rules().heaps()
    }

    /// How many stones are left in all.
    pub fn stones(&self) -> u64 {
        self.rules().stones()
    }

    /// Whether its rows are of pins, which a [`Move::Knock`] takes from any place in a row.
    pub fn has_pins(&self) -> bool {
        self.rules().has_pins()
    }

    pub(crate) fn validate(&self) -> Result<(), String> {
        match self {
            Self::Unknown(_) => Err(no_such_variant(self.variant())),
            known => known.rules().validate(),
        }
    }

    /// Plays a legal move.
    pub(crate) fn apply(&mut self, played: &Move) {
        if let Some(rules) = self.rules_mut() {
            rules.apply(played);
        }
    }

    /// The board that a legal move leaves.
    pub(crate) fn after(&self, played: &Move) -> Self {
        let mut after = self.clone();
        after.apply(played);
        after
    }

    /// Puts the board in the one form that it shares with those that play the same.
    pub(crate) fn normalise(&mut self) {
        if let Some(rules) = self.rules_mut() {
            rules.normalise();
        }
    }

    /// Leaves only what the board shares with every deal under the same rules.
    pub(crate) fn forget_deal(&mut self) {
        if let Some(rules) = self.rules_mut() {
            rules.forget_deal();
        }
    }
}

/// The sentence that refuses an unknown variant.
pub(crate) fn no_such_variant(name: &str) -> String {
    format!("There is no variant {}; try {}.", quoted(name), Board::VARIANTS.join(", "))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Position;

    #[test]
    fn ranges_are_counted_as_they_are_listed() {
        for variant in Board::VARIANTS {
            for stones in 1..=12 {
                for Position { board, .. } in Position::all(variant, Ending::Normal, stones) {
                    let rules = board.rules();
                    assert_eq!(rules.range_count(), rules.legal().len(), "{board:?}");
                }
            }
        }
    }
}
