//! A player's name, devices and settings.

use std::fmt;

use bon::Builder;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;

/// A code with which another device becomes the same player. It is good once.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema, Builder)]
#[builder(on(String, into))]
#[non_exhaustive]
pub struct Link {
    /// What the other device sends as the `link` of its `hello`.
    pub code: String,
    /// How long it is good for, as this was sent.
    pub valid_ms: u64,
}

impl fmt::Debug for Link {
    /// Leaves out the secret.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Link").finish_non_exhaustive()
    }
}

/// A player's name, as it is asked for or as it is given.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Name {
    /// The name.
    pub name: String,
}

impl Name {
    /// This name.
    pub fn new(name: impl Into<String>) -> Self {
        Self { name: name.into() }
    }
}

/// Changes to one's own settings. What is left out stays as it is.
#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema, Builder)]
#[non_exhaustive]
pub struct AccountChanges {
    /// Whether others may challenge you.
    pub challenges: Option<bool>,
}

/// One's own devices and settings.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, Builder)]
#[non_exhaustive]
pub struct Account {
    /// How many devices have a token of yours, this one included.
    pub devices: u64,
    /// Whether others may challenge you.
    pub challenges: bool,
}
