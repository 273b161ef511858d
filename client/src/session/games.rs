//! The games that a session knows.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::time::Instant;

use nimatron_protocol::{Message, Status};

use super::table::Table;
use super::update::Change;

/// More than a server reports as missed.
const ENDS_REMEMBERED: usize = 32;

/// The games that we play or watch, and the few that we have just stopped following.
#[derive(Default)]
pub(super) struct Games {
    /// The games that a `welcome` listed, and whose states are still to come.
    expected: BTreeSet<String>,
    /// The unfinished games that the server keeps us informed of.
    followed: BTreeMap<String, Table>,
    /// The latest game that has ended or that we have left, and the current one if it is such.
    closed: BTreeMap<String, Table>,
    /// The code of the game that the player is looking at.
    current: Option<String>,
    /// The codes of our own games that have ended lately, the latest first.
    ended: VecDeque<String>,
}

impl Games {
    /// Notes the games that a `welcome` lists.
    pub fn expect(&mut self, codes: &[String]) {
        for code in codes {
            if !self.followed.contains_key(code) {
                self.expected.insert(code.clone());
            }
        }
    }

    /// Takes in a message about the game with this code.
    pub fn update(&mut self, code: &str, message: &Message, now: Instant) -> Change {
        let had_seat = self.has_seat(code);
        let was_waiting = self.followed.get(code).is_some_and(|table| !is_under_way(table));

        if let Some(table) = self.followed.get_mut(code) {
            table.update_at(message, now);
        } else if let Message::State(state) = message {
            self.expected.remove(code);
            self.closed.remove(code);
            self.followed.insert(code.into(), Table::at((**state).clone(), now));
        }

        if self.followed.get(code).is_some_and(|table| table.state().status == Status::Over) {
            self.close(code);
            if !had_seat {
                return Change::Other;
            }
            self.ended.truncate(ENDS_REMEMBERED - 1);
            self.ended.push_front(code.into());
            return Change::Finished;
        }

        if !self.has_seat(code) {
            Change::Other
        } else if !had_seat {
            Change::Seated
        } else if was_waiting && self.followed.get(code).is_some_and(is_under_way) {
            Change::Started
        } else {
            Change::Other
        }
    }

    pub fn has_seen_end(&self, code: &str) -> bool {
        self.ended.iter().any(|ended| ended == code)
    }

    pub fn pause_clocks(&mut self, now: Instant) {
        for table in self.followed.values_mut() {
            table.pause_clocks(now);
        }
    }

    /// Stops following a game, unless we have a seat in it.
    pub fn stop_watching(&mut self, code: &str) {
        if !self.has_seat(code) {
            self.close(code);
        }
    }

    /// Forgets the games of a class that we are no longer in.
    pub fn forget_class(&mut self, class: &str) {
        self.followed.retain(|_, table| table.state().class.as_deref() != Some(class));
    }

    fn close(&mut self, code: &str) {
        if let Some(table) = self.followed.remove(code) {
            self.closed.retain(|earlier, _| Some(earlier) == self.current.as_ref());
            self.closed.insert(code.into(), table);
        }
    }

    pub fn get(&self, code: &str) -> Option<&Table> {
        self.followed.get(code).or_else(|| self.closed.get(code))
    }

    pub fn followed_mut(&mut self, code: &str) -> Option<&mut Table> {
        self.followed.get_mut(code)
    }

    pub fn knows(&self, code: &str) -> bool {
        self.expected.contains(code) || self.get(code).is_some()
    }

    pub fn has_seat(&self, code: &str) -> bool {
        self.expected.contains(code) || self.followed.get(code).is_some_and(is_seated)
    }

    pub fn followed_codes(&self) -> impl Iterator<Item = &String> {
        self.followed.keys().chain(&self.expected)
    }

    pub fn seated_tables(&self) -> impl Iterator<Item = &Table> {
        self.followed.values().filter(|table| is_seated(table))
    }

    pub fn seated_codes(&self) -> impl Iterator<Item = &str> {
        let known = self.seated_tables().map(|table| &table.state().game);
        known.chain(&self.expected).map(String::as_str)
    }

    pub fn current(&self) -> Option<&Table> {
        self.get(self.current.as_ref()?)
    }

    pub fn set_current(&mut self, code: Option<&str>) {
        self.current = code.map(str::to_owned);
    }
}

fn is_seated(table: &Table) -> bool {
    table.state().you.is_some()
}

fn is_under_way(table: &Table) -> bool {
    let state = table.state();
    // A teacher's pause puts a game on hold too, and the end of that is no new start.
    state.status == Status::Playing && (!state.on_hold || state.class.is_some())
}
