//! What every view shares: the session, the player's settings, and the ways to ask for something.

use std::time::Instant;

use nimatron_protocol::{Request, Welcome};

use super::widgets::{CoachSettings, Dialog};
use crate::Session;

/// A view that another asks the app to open. Most must first be fetched from the server.
#[derive(Clone, PartialEq)]
pub(super) enum Destination {
    NewGame,
    Quiz,
    Lesson,
    History,
    Leaderboard,
    /// The review of the game with this code.
    Review(String),
}

/// The state that belongs to no one view.
pub(super) struct Context {
    pub session: Session,
    pub now: Instant,
    /// The player's name.
    pub name: String,
    /// What friends type to reach the server; `None` if nobody else can.
    pub address: Option<String>,
    /// What takes the place of `address` while the server has none to give.
    pub fallback_address: Option<String>,
    /// The server runs inside this program, so leaving stops it for everyone.
    pub is_hosting: bool,

    /// A sentence that is shown until the next key.
    pub notice: Option<String>,
    pub dialog: Option<Dialog>,
    /// What the app is to open once the present input has been dealt with.
    pub destination: Option<Destination>,

    pub coach: CoachSettings,
    /// Each move of the AI waits for a key, beside the coach's view of its position.
    pub explains_ai: bool,
    pub is_muted: bool,
    pub bell_is_on: bool,
    pub bell_is_due: bool,
}

impl Context {
    /// The context of a player who has just signed in, with every setting off.
    pub fn new(welcome: &Welcome, address: Option<String>) -> Self {
        Self {
            session: Session::new(welcome),
            now: Instant::now(),
            name: welcome.name.clone(),
            address,
            fallback_address: None,
            is_hosting: false,
            notice: None,
            dialog: None,
            destination: None,
            coach: CoachSettings::default(),
            explains_ai: false,
            is_muted: false,
            bell_is_on: false,
            bell_is_due: false,
        }
    }

    pub fn send(&mut self, request: Request) {
        self.session.send(request);
    }

    /// Shows a sentence until the next key.
    pub fn notify(&mut self, notice: impl Into<String>) {
        self.notice = Some(notice.into());
    }

    /// Rings the bell, if the player has turned it on.
    pub fn ring(&mut self) {
        self.bell_is_due |= self.bell_is_on;
    }
}
