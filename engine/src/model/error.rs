//! Why the engine refuses something. Each error displays as a sentence for a person.

use thiserror::Error;

/// A position that describes no game.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[error("{0}")]
pub struct BadPosition(pub(crate) String);

/// A move that is malformed, or that the rules forbid.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[error("{0}")]
pub struct IllegalMove(pub(crate) String);

/// The exact answer needs more search than the [`Budget`](crate::Budget) allows.
#[derive(Clone, Copy, Debug, Error, PartialEq, Eq)]
#[error("No formula covers this position, and it is too large to search.")]
#[non_exhaustive]
pub struct TooHard;
