//! The entries of the line that lists the keys.

use crossterm::event::KeyCode;

/// A key, and what it does now.
#[derive(Clone, Copy)]
pub(super) struct KeyHint {
    pub label: &'static str,
    pub action: &'static str,
    /// The key that a click on the hint presses, if any.
    pub code: Option<KeyCode>,
}

impl KeyHint {
    /// A key that types the one character in `label`.
    pub fn letter(label: &'static str, action: &'static str) -> Self {
        Self { label, action, code: label.chars().next().map(KeyCode::Char) }
    }

    pub fn enter(action: &'static str) -> Self {
        Self { label: "Enter", action, code: Some(KeyCode::Enter) }
    }

    pub fn escape(action: &'static str) -> Self {
        Self { label: "Esc", action, code: Some(KeyCode::Esc) }
    }

    pub fn space(action: &'static str) -> Self {
        Self { label: "Space", action, code: Some(KeyCode::Char(' ')) }
    }

    pub fn up_down(action: &'static str) -> Self {
        Self { label: "↑↓", action, code: None }
    }

    pub fn left_right(action: &'static str) -> Self {
        Self { label: "←→", action, code: Some(KeyCode::Right) }
    }

    pub fn arrows(action: &'static str) -> Self {
        Self { label: "↑↓←→", action, code: None }
    }
}
