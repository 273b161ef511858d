//! What a session makes of one message.

use nimatron_protocol::{ErrorCode, Message, Request};

/// A message that a [`Session`](crate::Session) has taken in, and what it means.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Update {
    /// The message.
    pub message: Message,
    /// The session's request that it answers, if it answers one.
    pub request: Option<Request>,
    /// The session itself sent that request, or a [`Pending`](crate::Pending) call that may have
    /// been dropped since.
    pub(crate) is_for_call: bool,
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
    /// A game in which we were waiting has begun, or is no longer on hold.
    Started,
    /// A teacher has set work for now, of which this is the first task.
    NewSet,
    /// What comes next for us in a tournament is not what we were last told.
    NewOutlook,
}

impl Update {
    /// The code of the game that the message is about, if it is a `state`, `moved`, `ended` or
    /// `said`.
    pub fn game(&self) -> Option<&str> {
        match &self.message {
            Message::State(state) => Some(&state.game),
            Message::Moved(moved) => Some(&moved.game),
            Message::Ended(ended) => Some(&ended.game),
            Message::Said(said) => Some(&said.game),
            _ => None,
        }
    }

    /// The code of the class that the message is about, if it is one that pupils get.
    pub fn class(&self) -> Option<&str> {
        match &self.message {
            Message::Class(class) => Some(&class.class),
            Message::Task(task) => Some(&task.class),
            Message::TasksClosed(closed) => Some(&closed.class),
            Message::Answered(answered) => Some(&answered.class),
            Message::ClassSettings(changed) => Some(&changed.class),
            Message::LeftClass(left) => Some(&left.class),
            Message::Error(refusal) => refusal.class.as_deref(),
            _ => None,
        }
    }

    /// Why we are out of that class, if we now are. We may have been put out during a break.
    pub fn left_class(&self) -> Option<&str> {
        match &self.message {
            Message::LeftClass(left) => Some(&left.text),
            Message::Error(refusal) if refusal.class.is_some() && self.request.is_none() => {
                Some("You are no longer in this class.")
            }
            _ => None,
        }
    }

    /// Whether this answers a request to go to a game or a tournament, with it or with a refusal.
    ///
    /// The answer to a [`Pending`](crate::Pending) call does not count, since that call may have
    /// asked for a game only to read it.
    pub fn answers_game_request(&self) -> bool {
        let asks_for_game = matches!(
            self.request,
            Some(
                Request::Create(_)
                    | Request::Join(_)
                    | Request::Watch(_)
                    | Request::Rematch(_)
                    | Request::PlayTask(_)
            )
        );
        let takes_open_table =
            matches!((&self.request, &self.message), (Some(Request::Seek(_)), Message::State(_)));
        (asks_for_game || takes_open_table) && !self.is_for_call
    }

    /// The code of the game that must end first, if we are refused a game against the AI because
    /// that would be help in it.
    pub fn game_to_end_first(&self) -> Option<&str> {
        match (&self.request, &self.message) {
            (Some(Request::Create(_) | Request::Rematch(_)), Message::Error(refusal))
                if refusal.code == ErrorCode::Disabled =>
            {
                refusal.game.as_deref()
            }
            _ => None,
        }
    }

    /// Whether we asked for an unlisted game and have got a listed one, as a server of the first
    /// release makes.
    pub fn is_listed_anyway(&self) -> bool {
        match (&self.request, &self.message) {
            (Some(Request::Create(create)), Message::State(state)) => {
                create.unlisted && !state.unlisted
            }
            _ => false,
        }
    }
}
