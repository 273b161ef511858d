//! A position or a move in a request, whose faults are kept for later.

use std::borrow::Cow;

use nimatron_engine::{Move, Position};
use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::Value;

use crate::Refusal;

/// A value read with no unknown field allowed.
///
/// A fault inside it does not fail the request's decoding, because other refusals rank higher: a
/// malformed move out of turn is `not_your_turn`. Make one with `.into()`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Strict<T>(Result<T, Refusal>);

impl<T> Strict<T> {
    /// The value, or the refusal that it earns.
    pub fn get(&self) -> Result<&T, Refusal> {
        self.0.as_ref().map_err(Refusal::clone)
    }

    /// As [`Strict::get`], by value.
    pub fn into_inner(self) -> Result<T, Refusal> {
        self.0
    }
}

impl<T> From<T> for Strict<T> {
    fn from(value: T) -> Self {
        Self(Ok(value))
    }
}

impl<T: Serialize> Serialize for Strict<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.as_ref().ok().serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Strict<Position> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let read = Position::read(&Value::deserialize(deserializer)?);
        Ok(Self(read.map_err(Refusal::from)))
    }
}

impl<'de> Deserialize<'de> for Strict<Move> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let read = Move::read(&Value::deserialize(deserializer)?);
        Ok(Self(read.map_err(Refusal::from)))
    }
}

impl<T: JsonSchema> JsonSchema for Strict<T> {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        T::schema_name()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        generator.subschema_for::<T>()
    }
}
