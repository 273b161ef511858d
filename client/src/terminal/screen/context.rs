//! What every view is given: the player's inputs, and a way to ask for things.

use std::time::Instant;

use crossterm::event::KeyCode;
use nimatron_protocol::Request;

use super::dialog::Dialog;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Input {
    Key(KeyCode),
    /// A click on an item of a list.
    Item(usize),
    /// A click on a stone, pin or number of a lane.
    Stone {
        lane: usize,
        index: u64,
    },
    Interrupt,
    Redraw,
}

impl Input {
    /// The same, with vi's keys as arrows.
    pub fn arrows(self) -> Self {
        Self::Key(match self {
            Self::Key(KeyCode::Char('h')) => KeyCode::Left,
            Self::Key(KeyCode::Char('j')) => KeyCode::Down,
            Self::Key(KeyCode::Char('k')) => KeyCode::Up,
            Self::Key(KeyCode::Char('l')) => KeyCode::Right,
            other => return other,
        })
    }
}

/// Where a view would like to go.
pub(super) enum Go {
    NewGame,
    Lesson,
}

pub(super) struct Context {
    pub now: Instant,
    pub name: String,
    /// What friends type to reach the server; `None` if nobody else can.
    pub address: Option<String>,
    pub requests: Vec<Request>,
    /// Shown until the next key.
    pub notice: Option<String>,
    pub dialog: Option<Dialog>,
    pub go: Option<Go>,
    pub coach: bool,
    /// Hold each move of the AI beside the coach's view of its position.
    pub explain: bool,
    /// The coach draws groups of stones, not binary digits.
    pub groups: bool,
    /// The coach shows the end of what does not fit.
    pub rest: bool,
    pub muted: bool,
    pub bell: bool,
    /// The bell is due.
    pub rings: bool,
}

impl Context {
    pub fn ask(&mut self, request: Request) {
        self.requests.push(request);
    }

    pub fn say(&mut self, notice: impl Into<String>) {
        self.notice = Some(notice.into());
    }
}
