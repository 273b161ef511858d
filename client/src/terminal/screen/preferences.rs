//! What the full screen remembers from one run to the next: its look, and the last set-up.

use std::fs;
use std::path::Path;

use nimatron_files::replace_private_file;
use nimatron_protocol::{Clock, Ending, Level};
use serde::{Deserialize, Serialize};

use super::Look;
use crate::First;

/// This is a stored format, so later versions may only add fields.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Preferences {
    /// Whether to draw with ASCII alone, if the player has said.
    pub ascii: Option<bool>,
    /// Whether to use no colour, if the player has said.
    pub monochrome: Option<bool>,
    pub bell: bool,
    pub notation: Notation,
    pub setup: SetupChoices,
}

/// How the player would like a heap's binary parts to be drawn.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Notation {
    /// As digits.
    #[default]
    Binary,
    /// As groups of stones.
    Groups,
}

/// What is chosen on the form for a new game.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct SetupChoices {
    /// The preset's name.
    pub preset: String,
    /// The sizes, as they were typed.
    pub heaps: String,
    /// A take-and-break game's code, if the player has changed it.
    pub code: Option<String>,
    /// Without one, it is the preset's.
    pub ending: Option<Ending>,
    pub friends: usize,
    pub computers: usize,
    pub level: Level,
    pub first: First,
    pub clock: Option<Clock>,
    pub is_public: bool,
    pub is_unlisted: bool,
}

impl Default for SetupChoices {
    fn default() -> Self {
        Self {
            preset: String::new(),
            heaps: String::new(),
            code: None,
            ending: None,
            friends: 0,
            computers: 1,
            level: Level::Medium,
            first: First::Me,
            clock: None,
            is_public: true,
            is_unlisted: false,
        }
    }
}

impl Preferences {
    /// A file that is missing or cannot be understood gives the usual ones.
    pub fn load(file: &Path) -> Self {
        let saved = fs::read(file).ok().and_then(|bytes| serde_json::from_slice(&bytes).ok());
        saved.unwrap_or_default()
    }

    pub fn save(&self, file: &Path) -> std::io::Result<()> {
        replace_private_file(file, &serde_json::to_vec_pretty(self)?)
    }

    /// Takes in whatever a look has that the terminal alone does not call for.
    pub fn adopt(&mut self, asked: Look, terminal: Look) {
        if asked.ascii && (!terminal.ascii || self.ascii.is_some()) {
            self.ascii = Some(true);
        }
        if asked.monochrome && !terminal.monochrome {
            self.monochrome = Some(true);
        }
        self.bell |= asked.bell;
    }

    /// The look on a terminal that calls for this one.
    pub fn look(&self, terminal: Look) -> Look {
        Look {
            ascii: self.ascii.unwrap_or(terminal.ascii),
            monochrome: self.monochrome.unwrap_or(terminal.monochrome),
            bell: self.bell,
        }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;

    /// This value is never edited. A later version may add fields, and must still read these.
    #[test]
    fn a_saved_file_is_read_whole() {
        let saved = json!({
            "ascii": true, "monochrome": false, "bell": true, "notation": "groups",
            "setup": {
                "preset": "dawsons-chess", "heaps": "9 14", "code": "0.34", "ending": "misere",
                "friends": 1, "computers": 0, "level": "hard", "first": "random",
                "clock": {"initial_ms": 60_000, "increment_ms": 2000},
                "is_public": false, "is_unlisted": true,
            },
        });
        let read: Preferences = serde_json::from_value(saved.clone()).unwrap();
        assert_has_all_of(&json!(read), &saved);
    }

    fn assert_has_all_of(found: &Value, saved: &Value) {
        match saved.as_object() {
            Some(fields) => {
                fields.iter().for_each(|(name, value)| assert_has_all_of(&found[name], value));
            }
            None => assert_eq!(found, saved),
        }
    }
}
