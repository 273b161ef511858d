//! Fitting a tournament to the time that there is.

use bon::Builder;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;

use crate::{Clock, Format};

/// Who is to play, and for how long. Whatever else is left out is chosen to fit.
#[skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, Builder)]
#[non_exhaustive]
pub struct PlanQuery {
    /// How many entrants are expected.
    pub entrants: u64,
    /// The time from the start until there must be a winner.
    pub available_ms: u64,
    /// As in `organise`.
    pub format: Option<Format>,
    /// As in `organise`.
    pub rounds: Option<u64>,
    /// As in `organise`.
    pub cycles: Option<u64>,
    /// As in `organise`.
    pub clock: Option<Clock>,
}

/// The terms to `organise` a tournament with, and how long it should then take.
#[skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, Builder)]
#[builder(on(String, into))]
#[non_exhaustive]
pub struct Plan {
    /// The format that suits the entrants and the time.
    pub suggested: Format,
    /// The format that was asked for, or else that one.
    pub format: Format,
    /// For `swiss`: how many rounds.
    pub rounds: Option<u64>,
    /// For `timed`: for how long matches begin.
    pub duration_ms: Option<u64>,
    /// About how long it takes people, from the start to the winner.
    pub estimate_ms: u64,
    /// The plan in a few sentences.
    pub text: String,
}
