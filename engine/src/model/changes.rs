//! The fields of a position that a player has set.

use serde_json::{Map, Value};

use super::fields;

/// New values for some fields of a position. A variant adds to them whatever they imply.
pub(crate) struct Changes(Map<String, Value>);

impl Changes {
    pub fn new(fields: Map<String, Value>) -> Self {
        Self(fields)
    }

    /// The new heaps, if any are given.
    pub fn heaps(&self) -> Result<Option<Vec<u64>>, String> {
        self.0.get("heaps").map(|value| fields::numbers("heaps", value)).transpose()
    }

    /// Whether the field is set to anything other than the number that it has now.
    pub fn alters(&self, name: &str, now: u64) -> bool {
        self.0.get(name).is_some_and(|value| *value != now)
    }

    /// Sets a field, unless the player has set it.
    pub fn imply(&mut self, name: &str, value: impl Into<Value>) {
        self.0.entry(name).or_insert(value.into());
    }

    /// Rewrites a field, if the player has set it to some text.
    pub fn rewrite_text(&mut self, name: &str, rewrite: impl FnOnce(&str) -> String) {
        if let Some(Value::String(text)) = self.0.get_mut(name) {
            *text = rewrite(text);
        }
    }

    pub fn remove(&mut self, name: &str) {
        self.0.remove(name);
    }

    /// Writes the changes into the JSON of a position.
    pub fn write_into(self, position: &mut Value) {
        for (name, value) in self.0 {
            position[name] = value;
        }
    }
}
