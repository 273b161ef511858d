//! What nearly every component needs, gathered so that it can be passed as one argument.

use nimatron_protocol::{Message, Notice};
use rand::rngs::StdRng;

use super::applicants::Applicants;
use super::caller::Caller;
use super::event::Handled;
use super::holdings::Holdings;
use super::jobs::{Jobs, NextStep, Pending};
use super::players::Players;
use super::subscriptions::Subscriptions;
use super::timers::Timers;
use super::{Now, Output};
use crate::config::{Config, Limits};
use crate::model::{Codes, Job, Owner, PlayerId, Record, RoomId, StoreJob, Task, Ticket};

/// The memory of five small games. Nobody who has no more loses one to make room.
const MODEST_BYTES: usize = 16 * 1024;

/// The time, the settings, the output, and the components that only remember things. None of those
/// calls another, or returns an event.
pub(super) struct Context {
    pub config: Config,
    pub codes: Codes,
    pub now: Now,
    /// For what players get to see: deals, lots and the AI's choices. Tokens have their own.
    pub rng: StdRng,
    pub players: Players,
    pub subscriptions: Subscriptions,
    /// The memory that unfinished games and seeks take.
    pub memory: Holdings,
    /// The memory that classes take. None of them is ever dropped to make room.
    pub class_memory: Holdings,
    pub applicants: Applicants,
    pub timers: Timers,
    pub jobs: Jobs,
    pub output: Output,
    next_room: RoomId,
}

impl Context {
    pub fn new(config: Config, codes: Codes, next_room: RoomId, rng: StdRng, now: Now) -> Self {
        Self {
            memory: game_memory(&config.limits),
            class_memory: Holdings::new(config.limits.class_bytes, 0, &config.limits),
            applicants: Applicants::default(),
            config,
            codes,
            now,
            rng,
            players: Players::default(),
            subscriptions: Subscriptions::default(),
            timers: Timers::default(),
            jobs: Jobs::default(),
            output: Output::default(),
            next_room,
        }
    }

    pub fn new_room_id(&mut self) -> RoomId {
        let id = self.next_room;
        self.next_room.0 += 1;
        id
    }

    /// The room that a code names, live or finished, if there has been one.
    pub fn room_id(&self, code: &str) -> Option<RoomId> {
        self.codes.id(code.trim()).filter(|&id| id < self.next_room)
    }

    #[cfg(test)]
    pub fn next_room(&self) -> RoomId {
        self.next_room
    }

    /// Answers a request that has no further effect.
    pub fn answer(&mut self, caller: &Caller, message: &Message) -> Handled {
        self.output.answer(&caller.reply_to, message);
        Ok(Vec::new())
    }

    /// Tells a player something that they have not asked about.
    pub fn notify(&mut self, player: PlayerId, notice: Notice) {
        self.output.send(self.players.connections(player), &Message::Notice(notice));
    }

    /// Leaves a request to a worker. It goes on with `next` when the result comes.
    pub fn defer(&mut self, caller: &Caller, task: Task, next: NextStep) -> Handled {
        self.start_job(caller.owner(), task, Pending::Request { caller: caller.clone(), next });
        Ok(Vec::new())
    }

    /// The same, for a job that the store does within the next commit.
    pub fn defer_to_store(&mut self, caller: &Caller, job: StoreJob, next: NextStep) -> Handled {
        let pending = Pending::Request { caller: caller.clone(), next };
        self.start_store_job(caller.owner(), job, pending);
        Ok(Vec::new())
    }

    /// Has a worker do a task, after the records so far are saved.
    pub fn start_job(&mut self, owner: Owner, task: Task, pending: Pending) -> Ticket {
        let ticket = self.jobs.add(owner, pending);
        self.output.start(Job { ticket, owner, interest: self.jobs.interest(ticket), task });
        ticket
    }

    /// Has the store do a job within the next commit.
    pub fn start_store_job(&mut self, owner: Owner, job: StoreJob, pending: Pending) {
        let ticket = self.jobs.add(owner, pending);
        self.output.save(Record::Job { ticket, job });
    }
}

fn game_memory(limits: &Limits) -> Holdings {
    let most = if limits.game_bytes == 0 { usize::MAX } else { limits.game_bytes };
    Holdings::new(most, MODEST_BYTES, limits)
}
