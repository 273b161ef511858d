//! What a game is: positions, moves, and the rules that every variant answers for.

pub(crate) mod changes;
pub(crate) mod deal;
pub(crate) mod error;
pub(crate) mod fields;
pub(crate) mod game;
pub(crate) mod legal;
pub(crate) mod moves;
pub(crate) mod position;
pub(crate) mod rules;
pub(crate) mod spec;
