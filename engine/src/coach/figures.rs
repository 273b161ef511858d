//! The pictures in an explanation, as data that any client can draw.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Columns;

/// One picture. The explanation's sentences say the same, so a client may skip any.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Figure {
    /// Numbers in binary, one under another; or, which is the same, split into groups.
    Columns(Columns),
    /// Each heap's remainder.
    Remainders {
        /// What the heaps are divided by.
        modulus: u64,
        /// The heaps.
        sizes: Vec<u64>,
        /// What each leaves.
        remainders: Vec<u64>,
    },
    /// The Grundy values of single heaps of 0, 1, 2… stones.
    Values {
        /// The first few values.
        values: Vec<u64>,
        /// How they repeat, if that is known.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        period: Option<Period>,
    },
    /// How one Grundy value comes about.
    Mex {
        /// What has the value, such as `Row 2`.
        label: String,
        /// The values that its moves lead to.
        options: Vec<u64>,
        /// The least number that is missing from them.
        value: u64,
    },
    /// A number as a sum of Fibonacci numbers, no two of them neighbours.
    Zeckendorf {
        /// The number.
        number: u64,
        /// The terms, largest first.
        terms: Vec<u64>,
        /// The most that the mover may take.
        limit: u64,
    },
    /// Wythoff's losing pairs near the position, in rising order.
    Pairs {
        /// Each pair, smaller heap first.
        pairs: Vec<[u64; 2]>,
    },
    /// A figure from a newer server.
    #[serde(other)]
    #[schemars(skip)]
    Unknown,
}

/// How a list of values repeats.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Period {
    /// The first heap size from which it repeats.
    pub start: u64,
    /// After how many it repeats.
    pub length: u64,
}

impl Period {
    /// The first size that is sure to have the same value as this one.
    pub(crate) fn first_like(self, size: u64) -> u64 {
        size.checked_sub(self.start).map_or(size, |past| self.start + past % self.length)
    }
}
