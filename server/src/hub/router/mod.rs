//! The router, which takes each input to the components that it concerns.
//!
//! It has no rules of its own. `requests.rs` routes what clients send, `rooms.rs` those requests
//! that make or name a room, and `tournaments.rs` and `classes.rs` those that only they have.
//! `results.rs` routes what jobs bring back, and `events.rs` what timers and the components
//! themselves set off. `turns.rs` has them all done in a fair order.

mod classes;
mod events;
#[cfg(test)]
mod inspect;
mod requests;
mod results;
mod rooms;
mod tournaments;
mod turns;

use std::net::IpAddr;

use nimatron_protocol::Message;
use rand::SeedableRng;
use rand::rngs::StdRng;

use super::accounts::Accounts;
use super::admin::Admin;
use super::agenda::{Agenda, Work};
use super::chat::Chat;
use super::connections::Connections;
use super::context::Context;
use super::event::Event;
use super::lobby::Lobby;
use super::retries::Retries;
use super::rooms::Rooms;
use super::seeks::Seeks;
use super::sign_in::{self, SignIn};
use super::timers::Timer;
use super::{Input, Now, Output, sweep};
use crate::config::Config;
use crate::model::{Closing, Limiter, Owner, Recovered, Signal};

/// Everything that the server knows and decides.
///
/// Give [`Hub::handle`] each input with the time, and give it [`Input::Tick`] at
/// [`Hub::next_deadline`]. An input mostly just queues work, so call [`Hub::work`] while there is
/// some. Take the [`Output`], save its records in one commit, and only then send its messages and
/// start its jobs, and give the hub its timed turns as [`Input::Announced`]. Outputs must be dealt
/// with in order.
pub(crate) struct Hub {
    context: Context,
    agenda: Agenda,
    connections: Connections,
    sign_in: SignIn,
    accounts: Accounts,
    admin: Admin,
    rooms: Rooms,
    retries: Retries,
    seeks: Seeks,
    lobby: Lobby,
    chat: Chat,
    /// The addresses of which the log has lately said that they have met a limit.
    warned_of: Limiter<IpAddr>,
    has_stopped: bool,
}

/// How much the hub has in memory.
#[derive(Debug, Default, PartialEq)]
pub(crate) struct Counts {
    pub players: usize,
    pub seeks: usize,
    pub games: usize,
}

impl Hub {
    /// Takes up the unfinished rooms. Their clocks and grace periods run from `now`.
    pub fn new(
        config: &Config,
        admin_key: String,
        recovered: Recovered,
        mut rng: StdRng,
        now: Now,
    ) -> Self {
        let Recovered { codes, signing_key, next_room, tables, tournaments, classes, removed } =
            recovered;
        let public_rng = StdRng::from_rng(&mut rng);
        let mut hub = Self {
            context: Context::new(config.clone(), codes, next_room, public_rng, now),
            agenda: Agenda::new(&config.limits),
            connections: Connections::default(),
            accounts: Accounts::new(&config.limits, StdRng::from_rng(&mut rng)),
            sign_in: SignIn::new(config, signing_key, rng),
            admin: Admin::new(admin_key),
            rooms: Rooms::new(&config.limits),
            retries: Retries::default(),
            seeks: Seeks::default(),
            lobby: Lobby::default(),
            chat: Chat::new(&config.limits),
            warned_of: Limiter::per_minute(1),
            has_stopped: false,
        };

        let mut events = Vec::new();
        for class in classes {
            hub.rooms.classes.recover(&mut hub.context, class);
        }
        for tournament in tournaments {
            events.extend(hub.rooms.tournaments.recover(&mut hub.context, tournament));
        }
        for table in tables {
            events.extend(hub.rooms.games.recover(&mut hub.context, table));
        }
        events.extend(removed.into_iter().map(Event::PlayerRemoved));
        hub.hand_on(events);
        sweep::schedule_soon(&mut hub.context);
        hub
    }

    pub fn handle(&mut self, input: Input, now: Now) {
        if self.has_stopped {
            return;
        }
        self.advance_to(now);
        match input {
            Input::Connection(id, event) => self.hear_from(id, event),
            Input::JobDone(result) => {
                if let Some(owner) = self.context.jobs.owner(result.ticket) {
                    self.agenda.push(owner, Work::Result(Box::new(result)));
                }
            }
            Input::Announced(turns) => self.rooms.games.start_clocks(&mut self.context, turns),
            Input::LanAddress(address) => {
                sign_in::change_lan_address(&mut self.context, &self.connections, address)
            }
            Input::Tick => {}
            Input::Stop => self.stop(),
        }
    }

    /// The monotonic time at which the hub next needs a tick.
    pub fn next_deadline(&self) -> Option<u64> {
        let deadlines = self.context.timers.next_ms().into_iter().chain(self.agenda.next_ms());
        deadlines.min().filter(|_| !self.has_stopped)
    }

    /// What has piled up since the last [`Hub::take_output`].
    #[cfg(test)]
    pub fn output(&self) -> &Output {
        &self.context.output
    }

    pub fn take_output(&mut self) -> Output {
        self.agenda.begin_batch();
        self.context.output.take()
    }

    pub fn counts(&self) -> Counts {
        Counts {
            players: self.context.players.len(),
            seeks: self.seeks.len(),
            games: self.rooms.games.len(),
        }
    }

    fn advance_to(&mut self, now: Now) {
        self.context.now = now;
        self.agenda.end_due_rests(now.mono_ms);
        while let Some(timer) = self.context.timers.pop_due(now.mono_ms) {
            match self.owner_of(timer) {
                Some(owner) => self.agenda.push(owner, Work::Timer(timer)),
                None => self.act_on_timer(timer),
            }
        }
    }

    /// Whom to charge for a room's timer. Thousands of one guest's may be due at once, so they take
    /// their turns.
    fn owner_of(&self, timer: Timer) -> Option<Owner> {
        match timer {
            Timer::Game(id)
            | Timer::Names(id)
            | Timer::Pairings(id)
            | Timer::Standings(id)
            | Timer::Class(id)
            | Timer::Tasks(id)
            | Timer::Watchers(id) => self.rooms.owner(&self.context, id),
            Timer::Presence(_, player) => Some(self.context.players.owner(player)),
            Timer::Start(_) | Timer::Hello(_) | Timer::Lobby | Timer::Sweep => None,
        }
    }

    fn stop(&mut self) {
        self.rooms.games.pause_clocks(&mut self.context);

        let everyone = self.connections.ids();
        self.context.output.send(everyone.iter().copied(), &Message::Stopping);
        for connection in everyone {
            self.context.output.signal(connection, Signal::Close(Closing::Stopping));
        }
        self.has_stopped = true;
    }
}
