//! Building a position from a preset and a player's changes to it.

use bon::Builder;
use nimatron_engine::{Position, PositionSpec};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use serde_with::skip_serializing_none;

use crate::{Refusal, Strict};

/// A game to start from, and changes to it.
///
/// The changes start from the first of `position`, `preset` and `variant` that is given, or else
/// from the first preset.
#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Build {
    /// The position to start from. Beside a `preset`, it is that preset as it was dealt before.
    pub position: Option<Strict<Position>>,
    /// The name of the preset to start from.
    pub preset: Option<String>,
    /// The name of the variant whose usual game to start from.
    pub variant: Option<String>,
    /// New values for fields of the position. `heaps` may also be `"random"`.
    #[serde(default, skip_serializing_if = "Map::is_empty")]
    pub changes: Map<String, Value>,
}

impl From<PositionSpec> for Build {
    fn from(spec: PositionSpec) -> Self {
        Self {
            position: spec.position.map(Strict::from),
            preset: spec.preset,
            variant: spec.variant,
            changes: spec.changes,
        }
    }
}

impl TryFrom<Build> for PositionSpec {
    type Error = Refusal;

    /// Fails if the request's `position` is malformed.
    fn try_from(build: Build) -> Result<Self, Refusal> {
        let mut spec = Self::default();
        spec.position = build.position.map(Strict::into_inner).transpose()?;
        spec.preset = build.preset;
        spec.variant = build.variant;
        spec.changes = build.changes;
        Ok(spec)
    }
}

/// The position that a `build` describes.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, Builder)]
#[builder(on(String, into))]
#[non_exhaustive]
pub struct Built {
    /// The position, ready for a `create` or a `seek`.
    pub position: Position,
    /// Its rules in a sentence or two, the ending included.
    pub rules: String,
    /// Whether its heaps are a random deal. This is what a `seek` for it sends as `dealt`.
    pub dealt: bool,
}
