//! Everything that the server knows and decides, as plain data with no IO.
//!
//! The calling rules: give [`Hub::handle`] each input with the time, and call it with
//! [`Input::Tick`] at [`Hub::next_deadline`]. Take the [`Output`], save its records in one commit,
//! and only then send its messages and put its questions. Outputs must be dealt with in order.

mod admin;
mod chat;
mod coach;
mod connections;
mod deadlines;
mod games;
mod input;
mod lobby;
mod matches;
mod output;
mod quotas;
mod requests;
mod seek_pool;
mod seeks;
mod tables;
#[cfg(test)]
mod tests;
mod tournaments;

use std::collections::{BTreeMap, BTreeSet};

use foldhash::{HashMap, HashMapExt};
use rand::SeedableRng;
use rand::rngs::StdRng;

pub(crate) use games::Action;
pub(crate) use input::{Asker, ConnId, Input, Now};
pub(crate) use output::{Delivery, Output, Text};
pub(crate) use quotas::no_such_game;

use crate::codes::{Codes, GameId};
use crate::config::Config;
use crate::identity::PlayerId;
use crate::questions::Answer;
use crate::store::Recovered;
use connections::{Connection, Member};
use deadlines::Due;
use tables::Live;

pub(crate) struct Hub {
    config: Config,
    admin_key: String,
    codes: Codes,
    next_game: GameId,
    now: Now,
    /// For what players get to see: deals, lots and the AI's choices.
    dice: StdRng,
    /// For tokens alone.
    secrets: StdRng,
    connections: HashMap<ConnId, Connection>,
    members: HashMap<PlayerId, Member>,
    tables: HashMap<GameId, Live>,
    /// From a finished game to its rematch, while that lasts.
    rematches: HashMap<GameId, GameId>,
    tournaments: BTreeMap<GameId, tournaments::Running>,
    seeks: seek_pool::SeekPool,
    lobby: lobby::Lists,
    quotas: quotas::Quotas,
    deadlines: BTreeSet<(u64, Due)>,
    stopped: bool,
    out: Output,
}

impl Hub {
    /// Picks up the unfinished games. Clocks and grace periods run from `now`.
    pub fn new(
        config: &Config,
        admin_key: String,
        recovered: Recovered,
        mut rng: StdRng,
        now: Now,
    ) -> Self {
        let mut hub = Self {
            config: config.clone(),
            admin_key,
            codes: recovered.codes,
            next_game: recovered.next_game,
            now,
            dice: StdRng::from_rng(&mut rng),
            secrets: rng,
            connections: HashMap::new(),
            members: HashMap::new(),
            tables: HashMap::new(),
            rematches: HashMap::new(),
            tournaments: BTreeMap::new(),
            seeks: seek_pool::SeekPool::default(),
            lobby: lobby::Lists::default(),
            quotas: quotas::Quotas::default(),
            deadlines: BTreeSet::new(),
            stopped: false,
            out: Output::default(),
        };
        for tournament in recovered.tournaments {
            hub.install_tournament(tournament);
        }
        for table in recovered.tables {
            hub.install(table);
        }
        hub.schedule_sweep(true);
        hub
    }

    pub fn handle(&mut self, input: Input, now: Now) {
        if self.stopped {
            return;
        }
        self.now = now;
        // Deadlines come first, so that a move is late or not whenever the tick arrives.
        self.expire();
        match input {
            Input::Opened { conn, address } => self.opened(conn, address),
            Input::Received { conn, received } => self.enqueue(conn, Some(received)),
            Input::Closed { conn } => self.enqueue(conn, None),
            Input::Answer(Answer::Thought { game, ply, seat, played }) => {
                self.ai_moves(game, ply, seat, played);
            }
            Input::Answer(Answer::For { asker, found }) => self.resume(&asker, found),
            Input::Answer(Answer::Swept { more }) => self.schedule_sweep(more),
            Input::Tick => {}
            Input::Stop => self.stop(),
        }
    }

    /// The monotonic time at which the hub next needs a tick.
    pub fn next_deadline(&self) -> Option<u64> {
        self.deadlines.first().map(|&(at_ms, _)| at_ms).filter(|_| !self.stopped)
    }

    /// What has piled up since the last [`Hub::take_output`].
    pub fn output(&self) -> &Output {
        &self.out
    }

    pub fn take_output(&mut self) -> Output {
        std::mem::take(&mut self.out)
    }

    /// How many players, seeks and tables are in memory.
    pub fn census(&self) -> [usize; 3] {
        [self.members.len(), self.seeks.len(), self.tables.len()]
    }

    fn stop(&mut self) {
        self.pause_clocks();
        self.dismiss_everyone();
        self.stopped = true;
    }
}
