//! What goes into a statement, and what comes out of one.

use std::sync::Arc;

use serde::de::DeserializeOwned;

use super::error::RawError;
use crate::model::{PlayerId, RoomId, SecretHash};

/// A statement's parameters, from anything that converts to a [`Value`].
macro_rules! params {
    ($($param:expr),* $(,)?) => { vec![$($crate::store::value::Value::from($param)),*] };
}
pub(super) use params;

/// A list such as `?1, ?2, ?3`.
pub(super) fn placeholders(count: usize) -> String {
    Vec::from_iter((1..=count).map(|number| format!("?{number}"))).join(", ")
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Value {
    Null,
    /// Also a truth value, as 0 or 1.
    Integer(i64),
    Real(f64),
    Text(String),
    Bytes(Vec<u8>),
}

pub(super) struct Row {
    pub columns: Arc<[String]>,
    pub values: Vec<Value>,
}

impl Row {
    pub fn get<T: FromValue>(&self, column: &str) -> Result<T, RawError> {
        let index = self.columns.iter().position(|name| name == column);
        let value = index.and_then(|index| T::from_value(self.values[index].clone()));
        value.ok_or_else(|| wrong_kind(column))
    }

    /// What a column of text holds as JSON.
    pub fn json<T: DeserializeOwned>(&self, column: &str) -> Result<T, RawError> {
        Ok(serde_json::from_str(&self.get::<String>(column)?)?)
    }

    pub fn into_first<T: FromValue>(self) -> Result<T, RawError> {
        let value = self.values.into_iter().next().and_then(T::from_value);
        value.ok_or_else(|| wrong_kind(&self.columns[0]))
    }
}

fn wrong_kind(column: &str) -> RawError {
    RawError::Damaged(format!("the column {column} has a value of the wrong kind"))
}

/// What can be read from a column.
pub(super) trait FromValue: Sized {
    fn from_value(value: Value) -> Option<Self>;
}

/// Implements [`FromValue`] for types that are each read from one kind of value.
macro_rules! from_value {
    ($($type:ty: $kind:ident($inner:ident) => $read:expr;)*) => {$(
        impl FromValue for $type {
            fn from_value(value: Value) -> Option<Self> {
                let Value::$kind($inner) = value else { return None };
                $read
            }
        }
    )*};
}

from_value! {
    bool: Integer(number) => Some(number != 0);
    u32: Integer(number) => number.try_into().ok();
    u64: Integer(number) => number.try_into().ok();
    PlayerId: Integer(number) => number.try_into().ok().map(PlayerId);
    RoomId: Integer(number) => number.try_into().ok().map(RoomId);
    f64: Real(number) => Some(number);
    String: Text(text) => Some(text);
    Vec<u8>: Bytes(bytes) => Some(bytes);
    [u8; 16]: Bytes(bytes) => bytes.try_into().ok();
    [u8; 32]: Bytes(bytes) => bytes.try_into().ok();
    SecretHash: Bytes(bytes) => bytes.try_into().ok().map(SecretHash);
}

impl FromValue for Value {
    fn from_value(value: Value) -> Option<Self> {
        Some(value)
    }
}

impl<T: FromValue> FromValue for Option<T> {
    fn from_value(value: Value) -> Option<Self> {
        match value {
            Value::Null => Some(None),
            value => T::from_value(value).map(Some),
        }
    }
}

/// Implements `From` for types that can be parameters.
macro_rules! into_value {
    ($($given:ident: $type:ty => $value:expr;)*) => {$(
        impl From<$type> for Value {
            fn from($given: $type) -> Self {
                $value
            }
        }
    )*};
}

into_value! {
    truth: bool => Self::Integer(truth.into());
    number: i64 => Self::Integer(number);
    // Nothing larger is stored, so a larger number can only be a bound.
    number: u64 => Self::Integer(number.try_into().unwrap_or(i64::MAX));
    number: usize => (number as u64).into();
    player: PlayerId => player.0.into();
    room: RoomId => room.0.into();
    number: f64 => Self::Real(number);
    text: String => Self::Text(text);
    text: &String => Self::Text(text.clone());
    text: &str => Self::Text(text.into());
    bytes: &[u8] => Self::Bytes(bytes.into());
    hash: SecretHash => Self::Bytes(hash.0.into());
}

impl<T: Into<Value>> From<Option<T>> for Value {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Null, Into::into)
    }
}
