//! The jobs that are out, and what the hub means to do with the result of each.

use foldhash::{HashMap, HashSet};
use nimatron_protocol::Refusal;

use super::caller::{Caller, ReplyTo};
use super::rooms::{Action, NewRoom};
use crate::model::{ConnectionId, RetryKey, RoomId, Setup, Ticket, Token};

#[derive(Default)]
pub(super) struct Jobs {
    pending: HashMap<Ticket, Pending>,
    /// The connections whose request waits for a job.
    blocked: HashSet<ConnectionId>,
    next_ticket: u64,
}

/// What waits for a job's result.
pub(super) enum Pending {
    /// A player's request.
    Request {
        caller: Caller,
        next: NextStep,
    },
    SignIn(PendingSignIn),
    /// The host's command to remove the player of this name.
    Removal {
        reply_to: ReplyTo,
        name: String,
    },
    /// The AI's move, for a seat at a ply.
    AiMove {
        game: RoomId,
        seat: usize,
        ply: u64,
    },
    /// This key is being saved.
    RetryKey(RetryKey),
    Sweep,
}

/// A `hello` whose player the store is finding or making.
pub(super) struct PendingSignIn {
    pub reply_to: ReplyTo,
    pub token: Token,
    /// What is wrong with the name, which ranks below a wrong token.
    pub bad_name: Option<Refusal>,
}

/// How a player's request goes on, once its job is done.
pub(super) enum NextStep {
    /// The result is the answer.
    Answer,
    /// The result is the answer, and counts as help: in `game`, or in all that the player is in.
    AnswerAsHelp { game: Option<RoomId> },
    /// The result is a finished room to act on.
    Act(Action),
    /// The result says whether the game that is to be made is solved, which labels a `hard` seat.
    LabelAndMake(Box<Setup>),
    /// The result says whether this room has been made before.
    MakeUnlessMade(NewRoom),
}

impl Pending {
    /// Where the answer goes, if a request waits.
    pub fn reply_to(&self) -> Option<&ReplyTo> {
        match self {
            Self::Request { caller, .. } => Some(&caller.reply_to),
            Self::SignIn(sign_in) => Some(&sign_in.reply_to),
            Self::Removal { reply_to, .. } => Some(reply_to),
            Self::AiMove { .. } | Self::RetryKey(_) | Self::Sweep => None,
        }
    }
}

impl Jobs {
    /// Notes what waits for a new job, and gives the job's ticket.
    pub fn add(&mut self, pending: Pending) -> Ticket {
        let ticket = Ticket(self.next_ticket);
        self.next_ticket += 1;
        if let Some(reply_to) = pending.reply_to() {
            self.blocked.insert(reply_to.connection);
        }
        self.pending.insert(ticket, pending);
        ticket
    }

    /// Takes out what waited for a job that is done.
    pub fn remove(&mut self, ticket: Ticket) -> Option<Pending> {
        let pending = self.pending.remove(&ticket)?;
        if let Some(reply_to) = pending.reply_to() {
            self.blocked.remove(&reply_to.connection);
        }
        Some(pending)
    }

    /// Whether a request of this connection waits for a job, so that its later ones must wait too.
    pub fn is_blocking(&self, connection: ConnectionId) -> bool {
        self.blocked.contains(&connection)
    }

    #[cfg(test)]
    pub fn len(&self) -> usize {
        self.pending.len() + self.blocked.len()
    }
}
