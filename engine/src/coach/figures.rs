//! The pictures in an explanation, as data that any client can draw.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// A figure lists this many rows at most. Its columns count them all.
pub(crate) const MOST_ROWS: usize = 64;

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

/// Numbers in binary, with a count of each column.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Columns {
    /// Whether the numbers are the heaps themselves, so that the groups can be drawn on the stones.
    /// If not, they are Grundy values.
    pub stones: bool,
    /// A column is balanced when its count is a multiple of this: 2, for pairs, in plain Nim.
    pub modulus: u64,
    /// The first 64 numbers.
    pub rows: Vec<Row>,
    /// The columns, highest first.
    pub columns: Vec<Column>,
    /// The sizes of the unbalanced columns, added up. With pairs, this is the nim-sum.
    pub sum: u64,
}

/// One number, split into different powers of two.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Row {
    /// What it belongs to, such as `Row 2`.
    pub label: String,
    /// The number.
    pub value: u64,
    /// A group for each 1 in its binary form, largest first.
    pub groups: Vec<Group>,
}

/// A power of two within a number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Group {
    /// 1, 2, 4, 8…
    pub size: u64,
    /// It is left over when the groups of its size are paired off, from the top row down.
    pub spare: bool,
}

/// One binary place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Column {
    /// 1, 2, 4, 8…
    pub size: u64,
    /// How many rows have a group of this size.
    pub count: u64,
    /// Whether none of them is left over.
    pub balanced: bool,
}

impl Columns {
    pub(crate) fn new(
        values: &[u64],
        modulus: u64,
        stones: bool,
        label: impl Fn(usize) -> String,
    ) -> Self {
        let width = values.iter().max().and_then(|most| most.checked_ilog2()).unwrap_or(0);
        let column = |size: u64| {
            let count = values.iter().filter(|&value| value & size > 0).count() as u64;
            Column { size, count, balanced: count.is_multiple_of(modulus) }
        };
        let columns: Vec<Column> = (0..=width).rev().map(|bit| column(1 << bit)).collect();
        let mut seen = vec![0; columns.len()];
        let row = |(at, &value): (usize, &u64)| {
            let group = |(column, seen): (&Column, &mut u64)| {
                *seen += 1;
                Group { size: column.size, spare: *seen > column.count - column.count % modulus }
            };
            let present =
                columns.iter().zip(&mut seen).filter(|(column, _)| value & column.size > 0);
            Row { label: label(at), value, groups: present.map(group).collect() }
        };
        let rows = values.iter().enumerate().take(MOST_ROWS).map(row).collect();
        let sum = columns.iter().filter(|column| !column.balanced).map(|column| column.size).sum();
        Self { stones, modulus, rows, columns, sum }
    }

    /// The unbalanced columns, as the subject of a sentence with its verb.
    pub(crate) fn unbalanced(&self) -> String {
        let sizes = self.columns.iter().filter(|column| !column.balanced);
        match &sizes.map(|column| format!("{}s", column.size)).collect::<Vec<_>>()[..] {
            [] => "no column is".into(),
            [one] => format!("the {one} column is"),
            many if many.len() > 6 => format!("{} columns are", many.len()),
            some => format!("the {} columns are", listed(some, "and")),
        }
    }
}

pub(crate) fn row_label(heap: usize) -> String {
    format!("Row {}", heap + 1)
}

/// `1, 3 or 4`. A long list is cut in the middle.
pub(crate) fn listed(items: &[impl ToString], conjunction: &str) -> String {
    let Some((last, rest)) = items.split_last() else { return "none".into() };
    let mut shown: Vec<String> = rest.iter().take(MOST_ROWS).map(ToString::to_string).collect();
    shown.extend((rest.len() > MOST_ROWS).then(|| "…".into()));
    let last = last.to_string();
    if rest.is_empty() { last } else { format!("{} {conjunction} {last}", shown.join(", ")) }
}

/// `1 stone`, `3 stones`.
pub(crate) fn counted(count: u64, thing: &str) -> String {
    format!("{count} {thing}{}", if count == 1 { "" } else { "s" })
}
