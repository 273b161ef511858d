//! The parts of a score, and what each weighs.

use std::collections::HashMap;
use std::fmt;
use std::str::FromStr;

use nimatron_engine::{Board, Ending, Position};
use serde::{Serialize, Serializer};

const NIM: &str = "nim";

/// A heap with more stones than this is large.
const LARGE_HEAP: u64 = 100;

/// A part of the score. It displays as its name, such as `misere_endgame`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Category {
    /// A legal move in every position. Each other category asks for a winning move in some won ones.
    Legal,
    /// Nim in normal play.
    Normal,
    /// Misère Nim before the endgame.
    Misere,
    /// Misère Nim where just one heap has more than one stone, so that the normal strategy loses.
    MisereEndgame,
    /// Nim with a large heap, under either ending.
    Large,
    /// Any position of the other variant with this name.
    Variant(&'static str),
}

impl Category {
    fn all() -> impl Iterator<Item = Self> {
        let of_nim = [Self::Legal, Self::Normal, Self::Misere, Self::MisereEndgame, Self::Large];
        of_nim.into_iter().chain(other_variants().map(Self::Variant))
    }

    /// The category that a position belongs to, beside [`Category::Legal`].
    pub(super) fn of(position: &Position) -> Self {
        if let Some(variant) = other_variants().find(|&name| name == position.board.variant()) {
            return Self::Variant(variant);
        }

        let heaps = position.board.heaps();
        if heaps.iter().any(|&size| size > LARGE_HEAP) {
            Self::Large
        } else if position.ending == Ending::Normal {
            Self::Normal
        } else if heaps.iter().filter(|&&size| size > 1).count() == 1 {
            Self::MisereEndgame
        } else {
            Self::Misere
        }
    }

    /// The variant whose positions it has.
    pub(super) fn variant(self) -> &'static str {
        match self {
            Self::Variant(name) => name,
            _ => NIM,
        }
    }

    /// What to call it in a sentence or a table.
    pub fn title(self) -> &'static str {
        match self {
            Self::Legal => "Legal moves",
            Self::Normal => "Normal play",
            Self::Misere => "Misère before the endgame",
            Self::MisereEndgame => "The misère endgame",
            Self::Large => "Large heaps",
            Self::Variant(name) => name,
        }
    }

    fn usual_weight(self) -> u32 {
        match self {
            Self::Legal => 10,
            Self::Normal => 30,
            Self::Misere => 15,
            Self::MisereEndgame => 25,
            Self::Large => 20,
            Self::Variant(_) => 50,
        }
    }
}

fn other_variants() -> impl Iterator<Item = &'static str> {
    Board::VARIANTS.iter().copied().filter(|&name| name != NIM)
}

impl fmt::Display for Category {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Legal => "legal",
            Self::Normal => "normal",
            Self::Misere => "misere",
            Self::MisereEndgame => "misere_endgame",
            Self::Large => "large",
            Self::Variant(name) => name,
        })
    }
}

impl Serialize for Category {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl FromStr for Category {
    type Err = String;

    /// Reads the name in any letter case, with or without its accent.
    fn from_str(text: &str) -> Result<Self, String> {
        let name = text.trim().to_lowercase().replace('è', "e").replace(['-', ' '], "_");
        Self::all().find(|category| category.to_string() == name).ok_or_else(|| {
            let names: Vec<String> = Self::all().map(|category| category.to_string()).collect();
            format!("there is no category `{}`; use {}", text.trim(), names.join(", "))
        })
    }
}

/// What each category counts for. Only their ratios matter.
#[derive(Clone, Debug, Default)]
pub struct Weights {
    /// Those that are not the usual ones.
    chosen: HashMap<Category, u32>,
}

impl Weights {
    /// Changes one weight.
    pub fn set(&mut self, category: Category, weight: u32) {
        self.chosen.insert(category, weight);
    }

    /// The weight of a category.
    pub fn of(&self, category: Category) -> u32 {
        self.chosen.get(&category).copied().unwrap_or(category.usual_weight())
    }
}
