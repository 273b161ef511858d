//! What a session makes of one message.

use nimatron_protocol::{Message, Request};

/// A message that a [`Session`](crate::Session) has taken in, and what it means.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Update {
    /// The message.
    pub message: Message,
    /// The session's request that it answers, if it answers one.
    pub request: Option<Request>,
    /// What it has changed.
    pub change: Change,
}

/// A change that cannot be told from a message alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Change {
    /// We have a seat in a game that was not ours before.
    Seated,
    /// A game in which we had a seat is over. This is reported once for each game.
    Finished,
    /// A tournament is new to us, has started or ended, or has other entrants or results.
    TournamentAdvanced,
    /// Anything else.
    Other,
}

impl Update {
    /// The code of the game that the message is about, if it is one that a whole table is sent.
    pub fn game(&self) -> Option<&str> {
        match &self.message {
            Message::State(state) => Some(&state.game),
            Message::Moved(moved) => Some(&moved.game),
            Message::Ended(ended) => Some(&ended.game),
            Message::Said(said) => Some(&said.game),
            _ => None,
        }
    }

    /// Whether this answers a request to go to a game or a tournament, with it or with a refusal.
    pub fn answers_game_request(&self) -> bool {
        matches!(
            self.request,
            Some(Request::Create(_) | Request::Join(_) | Request::Watch(_) | Request::Rematch(_))
        )
    }
}
