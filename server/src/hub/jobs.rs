//! The jobs that are out, and what the hub means to do with the result of each.

use std::sync::{Arc, Weak};

use foldhash::HashMap;
use nimatron_protocol::Refusal;

use super::caller::{Caller, ReplyTo};
use super::rooms::{Action, NewGame, NewRoom, NewRound, NewSet};
use crate::model::{ConnectionId, Owner, PlayerId, RoomId, Ticket, Token};

#[derive(Default)]
pub(super) struct Jobs {
    out: HashMap<Ticket, Entry>,
    /// The job that each connection's request waits for, if it waits for one.
    blocking: HashMap<ConnectionId, Ticket>,
    next_ticket: u64,
}

struct Entry {
    owner: Owner,
    pending: Pending,
    /// A worker skips the job once this is dropped. The store's jobs have none: they are always done.
    interest: Option<Arc<()>>,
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
    /// The host's command to make a link code.
    Link(ReplyTo),
    /// The AI's move, for a seat at a ply.
    AiMove {
        game: RoomId,
        seat: usize,
        ply: u64,
    },
    /// A pupil is to be shown their class, with how they have done at its open tasks.
    Arrival {
        to: ForPupil,
        show_on: ShowOn,
    },
    /// A pupil is to be told what has come of a try, which is being saved.
    Try {
        to: ForPupil,
        is_correct: bool,
        text: String,
    },
    Sweep,
}

/// Which of a pupil's connections are shown their class.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum ShowOn {
    AskingConnection,
    /// The name is new to its holder.
    AllConnections,
}

/// A message that a pupil is to get: as the answer to a request, or else on all their connections.
pub(super) struct ForPupil {
    pub class: RoomId,
    pub pupil: PlayerId,
    pub reply_to: Option<ReplyTo>,
}

/// A `hello` whose player the store is finding or making.
pub(super) struct PendingSignIn {
    pub is_errand: bool,
    pub reply_to: ReplyTo,
    pub token: Token,
    pub way: WayIn,
}

/// How a `hello` says who it is.
pub(super) enum WayIn {
    /// It is a new player, who may have asked for a name.
    New {
        asked: Option<String>,
    },
    /// By a token. What is wrong with its name ranks below a wrong token.
    Token {
        bad_name: Option<Refusal>,
    },
    Link,
}

/// How a player's request goes on, once its job is done.
pub(super) enum NextStep {
    /// The result is the answer.
    Answer,
    /// The result is the answer, and counts as help: in `game`, or in all that the player is in.
    AnswerAsHelp { game: Option<RoomId> },
    /// The result is the answer, with a change to the player's progress that must be saved first.
    SaveProgress { is_help: bool },
    /// The result is the puzzle to pose.
    PosePuzzle,
    /// The result is a finished room to act on.
    Act(Action),
    /// The result says whether the game that is to be made is solved, which labels a `hard` seat.
    LabelAndMake(Box<NewGame>),
    /// The result is the players whom the game that is to be made has named.
    SeatAndMake(Box<NewGame>),
    /// The result says whether this room has been made before.
    MakeUnlessMade(NewRoom),
    /// The result is the player under their new name, unless that is taken.
    Rename,
    /// The result is the tokens that have been revoked.
    SignOut,
    /// The result is what the tasks of this set ask.
    Assign(Box<NewSet>),
    /// The result is a pupil's marked answer to a task.
    SaveTry { class: RoomId, task: u64 },
    /// The result is the pupils' levels, by which this round is paired.
    Pair(Box<NewRound>),
}

impl Pending {
    /// Where the answer goes, if a request waits.
    pub fn reply_to(&self) -> Option<&ReplyTo> {
        match self {
            Self::Request { caller, .. } => Some(&caller.reply_to),
            Self::SignIn(sign_in) => Some(&sign_in.reply_to),
            Self::Removal { reply_to, .. } | Self::Link(reply_to) => Some(reply_to),
            Self::Arrival { to, .. } | Self::Try { to, .. } => to.reply_to.as_ref(),
            Self::AiMove { .. } | Self::Sweep => None,
        }
    }
}

impl Jobs {
    /// Notes what waits for a new job, and gives the job's ticket.
    pub fn add(&mut self, owner: Owner, pending: Pending) -> Ticket {
        let ticket = Ticket(self.next_ticket);
        self.next_ticket += 1;
        if let Some(reply_to) = pending.reply_to() {
            self.blocking.insert(reply_to.connection, ticket);
        }
        self.out.insert(ticket, Entry { owner, pending, interest: None });
        ticket
    }

    /// Lets a job be cancelled. A worker can tell from what this gives whether it has been.
    pub fn interest(&mut self, ticket: Ticket) -> Weak<()> {
        let entry = self.out.get_mut(&ticket);
        entry.map_or_else(Weak::new, |entry| Arc::downgrade(entry.interest.get_or_insert_default()))
    }

    /// Whose job it is, unless it has been cancelled.
    pub fn owner(&self, ticket: Ticket) -> Option<Owner> {
        self.out.get(&ticket).map(|entry| entry.owner)
    }

    /// Takes out what waited for a job. If the job is not done yet, that cancels it.
    pub fn remove(&mut self, ticket: Ticket) -> Option<Pending> {
        let Entry { pending, .. } = self.out.remove(&ticket)?;
        if let Some(reply_to) = pending.reply_to() {
            self.blocking.remove(&reply_to.connection);
        }
        Some(pending)
    }

    /// Cancels the worker's job that a connection waits for, if there is one.
    pub fn cancel_for(&mut self, connection: ConnectionId) {
        if let Some(&ticket) = self.blocking.get(&connection)
            && self.out.get(&ticket).is_some_and(|entry| entry.interest.is_some())
        {
            self.remove(ticket);
        }
    }

    /// Whether a request of this connection waits for a job, so that its later ones must wait too.
    pub fn is_blocking(&self, connection: ConnectionId) -> bool {
        self.blocking.contains_key(&connection)
    }

    pub fn has_sweep(&self) -> bool {
        self.out.values().any(|entry| matches!(entry.pending, Pending::Sweep))
    }

    #[cfg(test)]
    pub fn len(&self) -> usize {
        self.out.len() + self.blocking.len()
    }
}
