//! What a player does, whether with the keyboard or the mouse.

use std::time::Instant;

use crossterm::event::KeyCode;

/// The letters of the Russian, Ukrainian and Belarusian keyboards, and what the same keys type on
/// an English one.
const CYRILLIC_KEYS: &str = "йцукенгшщўзфыівапролдячсмить";
const LATIN_KEYS: &str = "qwertyuioopassdfghjklzxcvbnm";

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
    /// Ctrl-U, which empties a line of text.
    Erase,
    /// Ctrl-Z.
    Suspend,
    /// The terminal has changed its size.
    Resize,
}

impl Input {
    /// The same input, as its key would give it with Caps Lock off and an English layout.
    pub fn as_shortcut(self) -> Self {
        let Self::Key(KeyCode::Char(typed)) = self else { return self };
        let letter = typed.to_lowercase().next().unwrap_or(typed);
        let latin = CYRILLIC_KEYS.chars().zip(LATIN_KEYS.chars()).find(|&(key, _)| key == letter);
        Self::Key(KeyCode::Char(latin.map_or(letter, |(_, latin)| latin)))
    }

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

/// An input, and when it came.
#[derive(Clone, Copy)]
pub(super) struct Press {
    pub input: Input,
    pub at: Instant,
}

/// What a letter means to a view.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Letter {
    Text,
    Shortcut,
    /// It names a row if a number follows, as in `C3`. Alone, it is a shortcut with Caps Lock on.
    RowOrShortcut,
}
