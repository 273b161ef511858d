//! Reads the fields of a position or a move from JSON, with complaints that a person can act on.

use serde_json::{Map, Value};

use crate::MAX_NUMBER;

/// What to do about a field that the reader does not know.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum UnknownFields {
    /// A server's way: a misspelt rule must never be played as another game.
    Refuse,
    /// A client's way: a newer server may say more.
    Ignore,
}

/// A JSON object being read. Errors are whole sentences.
pub(crate) struct Fields<'a> {
    /// What the object is, such as `position`.
    what: &'static str,
    map: &'a Map<String, Value>,
    unknown_fields: UnknownFields,
    /// The names that the reader has asked for so far.
    asked: Vec<&'static str>,
}

impl<'a> Fields<'a> {
    pub fn new(
        what: &'static str,
        value: &'a Value,
        unknown_fields: UnknownFields,
    ) -> Result<Self, String> {
        let map = value
            .as_object()
            .ok_or_else(|| format!("A {what} must be a JSON object, not {}.", excerpt(value)))?;
        Ok(Self { what, map, unknown_fields, asked: Vec::new() })
    }

    pub fn has(&self, name: &str) -> bool {
        self.map.contains_key(name)
    }

    /// A number that may be left out, or be null.
    pub fn optional(&mut self, name: &'static str) -> Result<Option<u64>, String> {
        self.asked.push(name);
        match self.map.get(name) {
            None | Some(Value::Null) => Ok(None),
            Some(value) => number(name, value).map(Some),
        }
    }

    pub fn flag(&mut self, name: &'static str) -> Result<bool, String> {
        let value = self.value(name)?;
        value
            .as_bool()
            .ok_or_else(|| format!("\"{name}\" must be true or false, not {}.", excerpt(value)))
    }

    /// Starts on an object inside this one, and treats its unknown fields in the same way.
    pub fn inner(&self, what: &'static str, value: &'a Value) -> Result<Self, String> {
        Self::new(what, value, self.unknown_fields)
    }

    pub fn value(&mut self, name: &'static str) -> Result<&'a Value, String> {
        self.asked.push(name);
        self.map.get(name).ok_or_else(|| format!("The {} needs \"{name}\".", self.what))
    }

    pub fn text(&mut self, name: &'static str) -> Result<&'a str, String> {
        let value = self.value(name)?;
        value.as_str().ok_or_else(|| format!("\"{name}\" must be text, not {}.", excerpt(value)))
    }

    pub fn number(&mut self, name: &'static str) -> Result<u64, String> {
        number(name, self.value(name)?)
    }

    /// A number that picks from a list. One too large for this machine picks nothing.
    pub fn index(&mut self, name: &'static str) -> Result<usize, String> {
        Ok(usize::try_from(self.number(name)?).unwrap_or(usize::MAX))
    }

    pub fn list(&mut self, name: &'static str) -> Result<&'a [Value], String> {
        list(name, self.value(name)?)
    }

    pub fn numbers(&mut self, name: &'static str) -> Result<Vec<u64>, String> {
        numbers(name, self.value(name)?)
    }

    /// Ends the reading, and refuses any unknown field if it is meant to.
    pub fn finish(self) -> Result<(), String> {
        let unknown = self.map.keys().find(|key| !self.asked.contains(&key.as_str()));
        match (unknown, self.unknown_fields) {
            (Some(key), UnknownFields::Refuse) => Err(format!(
                "This {} has no field {}; its fields are {}.",
                self.what,
                quoted(key),
                self.asked.join(", ")
            )),
            _ => Ok(()),
        }
    }
}

fn number(name: &str, value: &Value) -> Result<u64, String> {
    value.as_u64().filter(|&number| number <= MAX_NUMBER).ok_or_else(|| {
        format!("\"{name}\" takes whole numbers from 0 to {MAX_NUMBER}, not {}.", excerpt(value))
    })
}

fn list<'a>(name: &str, value: &'a Value) -> Result<&'a [Value], String> {
    match value {
        Value::Array(items) => Ok(items),
        other => Err(format!("\"{name}\" must be a list, not {}.", excerpt(other))),
    }
}

/// Reads the value of the field `name` as a list of numbers.
pub(crate) fn numbers(name: &str, value: &Value) -> Result<Vec<u64>, String> {
    list(name, value)?.iter().map(|item| number(name, item)).collect()
}

/// The start of a value, short enough to quote in a sentence.
pub(crate) fn excerpt(value: &Value) -> String {
    let text = value.to_string();
    match text.char_indices().nth(40) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text,
    }
}

/// The same for some text, in quotation marks.
pub(crate) fn quoted(text: &str) -> String {
    excerpt(&text.into())
}
