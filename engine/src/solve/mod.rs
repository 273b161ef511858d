//! Who wins, and how: formulas, exact search, and the computer players that use them.

pub(crate) mod ai;
pub(crate) mod analysis;
pub(crate) mod budget;
pub(crate) mod formulas;
pub(crate) mod level;
pub(crate) mod search;
pub(crate) mod tabulation;
pub(crate) mod theory;
