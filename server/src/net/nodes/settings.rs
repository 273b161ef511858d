//! The flags that the hub acts on. Only the leader's count, so every node should have the same.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::config::Config;

/// Each flag's value as text. It has no `Debug`, since one is the server's key.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Settings(BTreeMap<String, String>);

impl Settings {
    pub fn of(config: &Config) -> Self {
        let limits = &config.limits;
        let flags = [
            ("--key", config.key.clone().unwrap_or_default()),
            ("--public-url", config.public_url.clone().unwrap_or_default()),
            ("--no-chat", config.chat.to_string()),
            ("--no-hints", config.hints.to_string()),
            ("--keep-games", config.keep_games.unwrap_or_default().as_secs().to_string()),
            ("--grace", limits.grace.as_secs().to_string()),
            ("--max-per-address", limits.connections_per_address.to_string()),
            ("--max-game-memory", limits.game_bytes.to_string()),
        ];
        Self(flags.map(|(flag, value)| (flag.into(), value)).into())
    }

    /// The flags that both know, and that differ.
    pub fn differences<'a>(&'a self, other: &Self) -> Vec<&'a str> {
        let mut flags = Vec::new();
        for (flag, value) in &self.0 {
            if other.0.get(flag).is_some_and(|others| others != value) {
                flags.push(flag.as_str());
            }
        }
        flags
    }
}
