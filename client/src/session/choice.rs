//! Which game a player asks for, as changes to one of the server's presets.

use std::str::FromStr;

use nimatron_protocol::{Ending, Position, PositionSpec, Preset, Request};
use serde_json::{Map, Value, json};

/// The word for heaps that the server deals.
const RANDOM: &str = "random";

/// The heaps that a player asks for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Heaps {
    /// Whatever the server deals.
    Random,
    /// These sizes.
    Sizes(Vec<u64>),
}

impl FromStr for Heaps {
    type Err = String;

    /// Reads `random`, or sizes as in `3,5,7`, `3 5 7`, `3-5-7` or `[3, 5, 7]`.
    fn from_str(text: &str) -> Result<Self, String> {
        if text.trim().eq_ignore_ascii_case(RANDOM) {
            return Ok(Self::Random);
        }

        nimatron_sheets::read_heaps(text).map(Self::Sizes)
    }
}

/// A game, as changes to one of the server's presets. What is left out stays as the preset has it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct GameChoice {
    /// The preset's name. Without one: the usual game of `variant`, or the default game.
    pub preset: Option<String>,
    /// The variant.
    pub variant: Option<String>,
    /// The heaps.
    pub heaps: Option<Heaps>,
    /// The ending.
    pub ending: Option<Ending>,
    /// Other fields of the position, such as `takes` or `k`.
    pub rules: Map<String, Value>,
    /// A position to change, instead of a preset.
    pub position: Option<Position>,
}

impl GameChoice {
    /// The request that has the server build this game. It is answered with `built`.
    pub fn request(&self) -> Request {
        Request::Build(self.spec().into())
    }

    /// The same choice in the engine's terms, for a program that has no server to ask.
    pub fn spec(&self) -> PositionSpec {
        let mut spec = PositionSpec::default();
        spec.position = self.position.clone();
        spec.preset = self.preset.clone();
        spec.variant = self.variant.clone();

        if let Some(heaps) = &self.heaps {
            let heaps = match heaps {
                Heaps::Random => json!(RANDOM),
                Heaps::Sizes(sizes) => json!(sizes),
            };
            spec.changes.insert("heaps".into(), heaps);
        }
        spec.changes.extend(self.rules.clone());
        if let Some(ending) = self.ending {
            spec.changes.insert("ending".into(), json!(ending));
        }
        spec
    }

    /// The position that this choice means, or a sentence on why it means none.
    #[deprecated(note = "send `GameChoice::request` to the server, or resolve `GameChoice::spec`")]
    pub fn resolve(&self, presets: &[Preset]) -> Result<Position, String> {
        self.spec().resolve(presets).map_err(|why| why.to_string())
    }
}
