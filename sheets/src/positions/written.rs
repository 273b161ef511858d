//! A position as a file gives it.

use nimatron_engine::{BadPosition, Game, Position, PositionSpec, Preset};
use serde_json::{Map, Value, json};

use crate::text::Unreadable;

/// These fields are ignored, so that a file of positions with their answers can be read again.
const ANSWER_FIELDS: [&str; 5] =
    ["mover_wins", "grundy", "grundy_unknown", "winning_moves", "more"];

/// A position in a file, or a fault where one should be.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    /// The number of its line, from 1.
    pub line: usize,
    /// What the line says.
    pub written: Result<Written, Unreadable>,
}

/// A position that is still to be checked.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Written {
    /// Only its heaps. The rules come from elsewhere.
    Heaps(Vec<u64>),
    /// Some of its fields.
    Changes {
        /// The position that they change, as JSON. With none, the rest comes from elsewhere.
        base: Option<Value>,
        /// Their values. One of them may be `variant`.
        changes: Map<String, Value>,
    },
    /// All of it.
    Json(Value),
}

impl Written {
    /// The game that it means. What it does not say is as in the game that `rules` describes.
    pub fn game(self, rules: &PositionSpec, presets: &[Preset]) -> Result<Game, BadPosition> {
        let (mut spec, changes) = match self {
            Self::Json(value) => return Game::new(Position::read(&value)?),
            Self::Heaps(sizes) => (rules.clone(), Map::from_iter([("heaps".into(), json!(sizes))])),
            Self::Changes { base: Some(base), changes } => (starting_from(&base)?, changes),
            Self::Changes { base: None, mut changes } => {
                (with_variant(changes.remove("variant"), rules, presets)?, changes)
            }
        };
        spec.changes.extend(changes);
        Game::new(spec.resolve(presets)?)
    }
}

fn starting_from(position: &Value) -> Result<PositionSpec, BadPosition> {
    let mut spec = PositionSpec::default();
    spec.position = Some(Position::read(position)?);
    Ok(spec)
}

/// These rules, unless a row names another variant. Only their ending then carries over.
fn with_variant(
    variant: Option<Value>,
    rules: &PositionSpec,
    presets: &[Preset],
) -> Result<PositionSpec, BadPosition> {
    let Some(Value::String(variant)) = variant else { return Ok(rules.clone()) };
    if variant.eq_ignore_ascii_case(rules.resolve(presets)?.board.variant()) {
        return Ok(rules.clone());
    }
    let mut spec = PositionSpec::default();
    spec.variant = Some(variant);
    spec.changes.extend(rules.changes.clone().remove_entry("ending"));
    Ok(spec)
}

/// Reads a position in JSON, alone or with its answer.
pub(super) fn json_position(text: &str) -> Result<Value, Unreadable> {
    if text == "[" || text.starts_with("[{") {
        let why = "This starts a JSON array. Write one position a line, as `jq -c '.[]'` does.";
        return Err(Unreadable(why.into()));
    }

    let mut value: Value = serde_json::from_str(text).map_err(|why| {
        let why = why.to_string().replace("at line 1 column", "at column");
        Unreadable(format!("That is not one JSON object ({why})."))
    })?;
    if value["position"].is_object() && value["variant"].is_null() {
        value = value["position"].take();
    }
    if let Some(fields) = value.as_object_mut() {
        fields.retain(|name, _| !ANSWER_FIELDS.contains(&name.as_str()));
    }
    Ok(value)
}
