//! What a player does, whether with the keyboard or the mouse.

use crossterm::event::KeyCode;

/// One action of the player's.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Input {
    Key(KeyCode),
    /// A click on the item of a list that has this index.
    Item(usize),
    /// A click on a stone, a pin or a number.
    Stone {
        /// Its heap, counted through all the games of a sum.
        heap: usize,
        index: u64,
    },
    /// Ctrl-C.
    Interrupt,
    /// The terminal has changed its size.
    Resize,
}

impl Input {
    /// The same input, with vi's keys turned into arrows.
    pub fn with_vi_keys(self) -> Self {
        match self {
            Self::Key(KeyCode::Char('h')) => Self::Key(KeyCode::Left),
            Self::Key(KeyCode::Char('j')) => Self::Key(KeyCode::Down),
            Self::Key(KeyCode::Char('k')) => Self::Key(KeyCode::Up),
            Self::Key(KeyCode::Char('l')) => Self::Key(KeyCode::Right),
            other => other,
        }
    }
}
