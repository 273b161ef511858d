//! What a game is: positions, moves, and the traits through which a variant gives its rules.

pub(crate) mod changes;
pub(crate) mod code;
pub(crate) mod deal;
pub(crate) mod ending;
pub(crate) mod error;
pub(crate) mod fields;
pub(crate) mod game;
pub(crate) mod legal;
pub(crate) mod moves;
pub(crate) mod numbering;
pub(crate) mod position;
pub(crate) mod rules;
pub(crate) mod spec;
pub(crate) mod words;
