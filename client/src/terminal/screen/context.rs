//! What every view shares: the session, the player's settings, and the ways to ask for something.

use std::time::Instant;

use nimatron_protocol::{Request, Welcome};

use super::Look;
use super::destination::Destination;
use super::preferences::Preferences;
use super::widgets::{CoachSettings, Dialog};
use crate::{Invite, Session};

/// The state that belongs to no one view.
pub(super) struct Context {
    pub session: Session,
    pub now: Instant,
    /// The present input repeats the one before, too quickly to be meant as a second.
    pub is_double_press: bool,
    /// What friends type to reach the server; `None` if nobody else can.
    pub address: Option<String>,
    /// What takes the place of `address` while the server has none to give.
    pub fallback_address: Option<String>,
    /// The server runs inside this program, so leaving stops it for everyone.
    pub is_hosting: bool,

    /// A sentence that is shown until the next key.
    pub notice: Option<String>,
    /// What the match whose last game is on the table did to the player's rating.
    pub rating_news: Option<String>,
    pub dialog: Option<Dialog>,
    /// What the app is to open once the present input has been dealt with.
    pub destination: Option<Destination>,

    pub coach: CoachSettings,
    /// Each move of the AI waits for a key, beside the coach's view of its position.
    pub explains_ai: bool,
    pub is_muted: bool,
    pub preferences: Preferences,
    /// The look that the terminal alone calls for.
    pub terminal_look: Look,
    pub bell_is_due: bool,
}

impl Context {
    /// The context of a player who has just signed in, with every setting off.
    pub fn new(welcome: &Welcome, address: Option<String>) -> Self {
        Self {
            session: Session::new(welcome),
            now: Instant::now(),
            is_double_press: false,
            address,
            fallback_address: None,
            is_hosting: false,
            notice: None,
            rating_news: None,
            dialog: None,
            destination: None,
            coach: CoachSettings::default(),
            explains_ai: false,
            is_muted: false,
            preferences: Preferences::default(),
            terminal_look: Look::default(),
            bell_is_due: false,
        }
    }

    /// Sends a request, unless a key that was pressed twice has sent it already.
    pub fn send(&mut self, request: Request) {
        self.session.send_once(request);
    }

    /// How friends get to the server, or to the room with this code; `None` if nobody else can.
    pub fn invite(&self, code: Option<&str>) -> Option<Invite> {
        let address = self.address.as_ref()?;
        Some(Invite::new(address, code).with_pass(self.session.pass()))
    }

    pub fn look(&self) -> Look {
        self.preferences.look(self.terminal_look)
    }

    /// Shows a sentence until the next key.
    pub fn notify(&mut self, notice: impl Into<String>) {
        self.notice = Some(notice.into());
    }

    /// Rings the bell, if the player has turned it on.
    pub fn ring(&mut self) {
        self.bell_is_due |= self.preferences.bell;
    }
}
