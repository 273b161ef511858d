//! What line mode has shown a pupil of their class.

use super::course::OpenStep;

/// The class that the player has come for, as far as it has been printed.
pub(super) struct ShownClass {
    pub code: String,
    /// The names among which they have been asked to choose.
    pub roster: Vec<String>,
    /// The line that has told them who they are.
    pub greeting: Option<String>,
    pub is_paused: bool,
    /// What they have last been shown to work on. Without it, that is to be shown again.
    pub work: Option<Work>,
    /// The step of the course that their task is.
    pub step: Option<OpenStep>,
}

/// What a pupil has to work on.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Work {
    /// The task with this number.
    Task(u64),
    Nothing,
}

impl ShownClass {
    pub fn new(code: &str) -> Self {
        Self {
            code: code.into(),
            roster: Vec::new(),
            greeting: None,
            is_paused: false,
            work: None,
            step: None,
        }
    }

    /// The one name on the roster that has this word in it, or else what was typed.
    pub fn full_name<'a>(&'a self, typed: &'a str) -> &'a str {
        let word = typed.to_lowercase();
        let has_word =
            |name: &&String| name.to_lowercase().split([' ', ',']).any(|own| own == word);
        match Vec::from_iter(self.roster.iter().filter(has_word))[..] {
            [name] => name,
            _ => typed,
        }
    }
}
