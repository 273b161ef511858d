//! Teaching: explanations with their figures, hints, marks for moves, and puzzles.

pub(crate) mod columns;
pub(crate) mod explanation;
pub(crate) mod figures;
pub(crate) mod hint;
pub(crate) mod judge;
pub(crate) mod puzzle;
pub(crate) mod reasoning;
