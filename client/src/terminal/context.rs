//! What both terminal clients start from.

use nimatron_protocol::Welcome;

use crate::{Client, Slot};

/// A person who has just connected, and what a terminal client needs to know about their server.
#[non_exhaustive]
pub struct PlayContext<'a> {
    /// The connection.
    pub client: &'a mut Client,
    /// The server's answer to `hello`.
    pub welcome: &'a Welcome,
    /// The saved identity, which notes the game in progress.
    pub slot: &'a mut Slot,
    /// What friends should type to reach the server; `None` if nobody else can.
    pub address: Option<String>,
    /// What takes the place of `address` if the server later says that it has none.
    pub fallback_address: Option<String>,
    /// The server runs inside this program, so leaving stops it for everyone.
    pub hosting: bool,
    /// Show the reasoning behind each of the AI's moves.
    pub explain: bool,
}

impl<'a> PlayContext<'a> {
    /// A person on a server that nobody else can reach.
    pub fn new(client: &'a mut Client, welcome: &'a Welcome, slot: &'a mut Slot) -> Self {
        Self {
            client,
            welcome,
            slot,
            address: None,
            fallback_address: None,
            hosting: false,
            explain: false,
        }
    }
}
