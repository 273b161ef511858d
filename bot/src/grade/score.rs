//! A score, and its parts.

use serde::Serialize;

use super::category::Category;

/// Keeps a sum of fractions from falling just short of a whole number.
const ROUNDING_ERROR: f64 = 1e-9;

/// How a program did in one category.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct CategoryScore {
    /// Which one.
    pub name: Category,
    /// What it counts for.
    pub weight: u32,
    /// Its share of the positions, from 0 to 100 and rounded down.
    pub score: u64,
    /// How many positions the category has.
    pub positions: u64,
    /// How many of them it was given.
    pub tried: u64,
    /// How many of those it got right.
    pub passed: u64,
    /// The same as `score`, from 0 to 1 and not rounded.
    #[serde(skip)]
    pub share: f64,
}

/// The weighted mean of the categories, from 0 to 100. It is rounded down, so that only a
/// faultless program has 100.
pub(super) fn total(categories: &[CategoryScore]) -> u64 {
    let weights: f64 = categories.iter().map(|one| f64::from(one.weight)).sum();
    let earned: f64 = categories.iter().map(|one| f64::from(one.weight) * one.share).sum();
    percent(earned / weights.max(1.0))
}

pub(super) fn percent(share: f64) -> u64 {
    (share * 100.0 + ROUNDING_ERROR) as u64
}
