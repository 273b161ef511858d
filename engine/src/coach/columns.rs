//! The figure that shows numbers in binary, column by column.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::model::words::MOST_SHOWN;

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

/// What the numbers in a figure are.
#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum ValueKind {
    /// The sizes of the heaps themselves.
    Stones,
    /// Grundy values.
    Grundy,
}

impl Columns {
    /// The figure of some values. `label` names the value at an index.
    pub(crate) fn new(
        values: &[u64],
        modulus: u64,
        kind: ValueKind,
        label: impl Fn(usize) -> String,
    ) -> Self {
        let top_bit = values.iter().max().and_then(|most| most.checked_ilog2()).unwrap_or(0);
        let mut columns = Vec::new();
        for bit in (0..=top_bit).rev() {
            let size = 1 << bit;
            let count = values.iter().filter(|&value| value & size > 0).count() as u64;
            columns.push(Column { size, count, balanced: count.is_multiple_of(modulus) });
        }

        let mut rows = Vec::new();
        let mut groups_so_far = vec![0; columns.len()];
        for (index, &value) in values.iter().enumerate().take(MOST_SHOWN) {
            let mut groups = Vec::new();
            for (column, so_far) in columns.iter().zip(&mut groups_so_far) {
                if value & column.size > 0 {
                    *so_far += 1;
                    let paired = column.count - column.count % modulus;
                    groups.push(Group { size: column.size, spare: *so_far > paired });
                }
            }
            rows.push(Row { label: label(index), value, groups });
        }

        let sum = columns.iter().filter(|column| !column.balanced).map(|column| column.size).sum();
        Self { stones: kind == ValueKind::Stones, modulus, rows, columns, sum }
    }
}

/// The sizes of a number's groups, largest first.
pub(crate) fn groups(number: u64) -> Vec<u64> {
    (0..u64::BITS).rev().map(|bit| 1 << bit).filter(|size| number & size > 0).collect()
}
