//! Teaching: explanations with their figures, hints, marks for moves, and puzzles.

pub(crate) mod columns;
pub(crate) mod explanation;
pub(crate) mod figures;
pub(crate) mod hint;
pub(crate) mod judge;
pub(crate) mod method;
pub(crate) mod methods;
pub(crate) mod mistake;
pub(crate) mod options;
pub(crate) mod puzzle;
