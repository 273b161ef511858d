//! Styles, and what becomes of them on a plainer terminal.
//!
//! Only the terminal's own named colours are used, on its own background, so light and dark themes
//! both work. Whatever a colour says, a glyph or a word says too.

use nimatron_protocol::is_unprintable;
use ratatui::buffer::Buffer;
use ratatui::style::{Color, Modifier, Style};

pub(super) const PLAIN: Style = Style::new();
pub(super) const STRONG: Style = PLAIN.add_modifier(Modifier::BOLD);
pub(super) const FAINT: Style = PLAIN.add_modifier(Modifier::DIM);
pub(super) const ACCENT: Style = STRONG.fg(Color::Cyan);
pub(super) const CHOSEN: Style = STRONG.fg(Color::Magenta);
pub(super) const GOOD: Style = STRONG.fg(Color::Green);
pub(super) const BAD: Style = STRONG.fg(Color::Red);

pub(super) const fn inverse(style: Style) -> Style {
    style.add_modifier(Modifier::REVERSED)
}

/// What the terminal can show, and what its user wants.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Look {
    /// Draw with ASCII alone.
    pub ascii: bool,
    /// Use no colour.
    pub monochrome: bool,
    /// Ring the bell when it is one's turn.
    pub bell: bool,
}

impl Look {
    /// The look that `NO_COLOR`, the locale and `TERM` call for.
    pub fn detect() -> Self {
        let variable = |name| std::env::var(name).ok().filter(|value| !value.is_empty());
        let locale = ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().find_map(variable);
        let lacks_unicode = locale.is_some_and(|name| !name.to_lowercase().contains("utf"));
        let is_console =
            variable("TERM").is_some_and(|name| name == "linux" || name.starts_with("vt"));

        Self {
            ascii: lacks_unicode || is_console,
            monochrome: variable("NO_COLOR").is_some(),
            bell: false,
        }
    }

    /// Takes out of a finished frame whatever this terminal cannot or must not show.
    pub(super) fn apply(self, buffer: &mut Buffer) {
        for cell in &mut buffer.content {
            if cell.symbol().contains(is_unprintable) {
                cell.set_char('?');
            } else if self.ascii
                && let Some(glyph) = cell.symbol().chars().next()
                && !glyph.is_ascii()
            {
                cell.set_char(in_ascii(glyph));
            }

            if self.monochrome {
                cell.fg = Color::Reset;
                cell.bg = Color::Reset;
            }
        }
    }
}

fn in_ascii(glyph: char) -> char {
    match glyph {
        '●' => 'O',
        '▲' => 'A',
        '×' => 'x',
        '○' | '△' | '…' | '░' => '.',
        '·' | '─' => '-',
        '│' => '|',
        '╭' | '╮' | '╰' | '╯' => '+',
        '▶' | '›' | '→' => '>',
        '◀' | '‹' | '←' => '<',
        '↑' => '^',
        '↓' => 'v',
        '█' | '▄' | '▀' => '#',
        '╲' => '\\',
        '╱' => '/',
        '±' => '~',
        'è' => 'e',
        _ => '?',
    }
}
