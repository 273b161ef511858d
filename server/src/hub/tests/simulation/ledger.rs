//! What any client has sent or seen, to hold against the other clients and the store.

use std::collections::{BTreeMap, BTreeSet};
use std::hash::{DefaultHasher, Hasher};

use nimatron_protocol::{Message, Move, Outcome, Reason, Status, Tournament};

use super::classes::SeenClass;
use crate::model::{AllHere, GameEvent, Table};
use crate::store::Reader;

#[derive(Default)]
pub struct Ledger {
    pub games: BTreeMap<String, Seen>,
    /// The furthest that each tournament was seen to have come.
    pub tournaments: BTreeMap<String, Tournament>,
    pub classes: BTreeMap<String, SeenClass>,
    /// The names that the host has asked to remove.
    pub removed: BTreeSet<String>,
    /// How often each thing of note happened.
    pub tally: BTreeMap<String, u64>,
    transcript: DefaultHasher,
}

#[derive(Default)]
pub struct Seen {
    /// The code of its class, if it has one.
    pub class: Option<String>,
    /// By the ply that each made.
    moves: BTreeMap<u64, (usize, Move)>,
    result: Option<(u64, Outcome)>,
    /// The moves that players have sent: who, for which ply, and what.
    pub sent: Vec<(String, u64, Move)>,
}

impl Seen {
    pub fn moved(&mut self, ply: u64, seat: usize, played: &Move) {
        let first = self.moves.entry(ply).or_insert_with(|| (seat, played.clone()));
        assert_eq!((first.0, &first.1), (seat, played), "ply {ply} was played twice");
    }

    pub fn ended(&mut self, ply: u64, result: &Outcome) {
        let first = self.result.get_or_insert_with(|| (ply, result.clone()));
        assert_eq!((first.0, &first.1), (ply, result), "a game has two results");
    }

    /// Replays the game with its own idea of whose turn it is, and returns it.
    fn check_against(&self, reader: &Reader, code: &str) -> Table {
        let mut moves = Vec::new();
        let mut out = BTreeSet::new();
        let mut turn = 0;
        let visit = |event: &GameEvent, table: &Table| match event {
            GameEvent::Moved { seat, played, .. } => {
                let mut order = (turn..).map(|seat| seat % table.seats.len());
                assert_eq!(order.find(|seat| !out.contains(seat)), Some(*seat), "out of turn");
                if let Some(player) = table.seats[*seat].occupant.player() {
                    // Whoever holds a pupil's name moves for them.
                    let is_this = |(name, ply, sent): &(String, u64, Move)| {
                        (*name == player.name || player.id.is_pupil())
                            && (*ply, sent) == (moves.len() as u64, played)
                    };
                    assert!(self.sent.iter().any(is_this), "{played} was played but never sent");
                }
                moves.push((*seat, played.clone()));
                turn = seat + 1;
            }
            GameEvent::Dropped { seat, reason, .. } => {
                assert!(out.insert(*seat), "seat {seat} went out twice");
                let left_ms = table.seats[*seat].clock_ms;
                assert!(*reason != Reason::Timeout || left_ms == 0, "a flag fell early");
            }
            _ => {}
        };
        let table = reader.replay(reader.codes().id(code).unwrap(), visit).unwrap();
        let table = table.unwrap_or_else(|| panic!("game {code} was seen, and is lost"));
        for (ply, seen) in &self.moves {
            assert_eq!(moves.get(*ply as usize - 1), Some(seen), "{code} lost a seen move");
        }
        if self.result.is_some() {
            let stored = table.result.clone().map(|result| (table.ply, result));
            assert_eq!(stored, self.result, "{code} lost a seen result");
        }
        table
    }
}

impl Ledger {
    pub fn game(&mut self, code: &str) -> &mut Seen {
        self.games.entry(code.into()).or_default()
    }

    pub fn standings(&mut self, seen: Tournament) {
        check_standings(&seen);
        if self.tournaments.get(&seen.tournament).is_none_or(|old| progress(old) <= progress(&seen))
        {
            self.tournaments.insert(seen.tournament.clone(), seen);
        }
    }

    pub fn count(&mut self, what: impl Into<String>) {
        self.count_many(what, 1);
    }

    /// What has never happened stays out of the tally.
    pub fn count_many(&mut self, what: impl Into<String>, times: u64) {
        if times > 0 {
            *self.tally.entry(what.into()).or_default() += times;
        }
    }

    pub fn heard(&mut self, text: &str) {
        self.transcript.write(text.as_bytes());
    }

    /// A digest of every message that any client has read.
    pub fn transcript(&self) -> u64 {
        self.transcript.finish()
    }

    /// Checks that the store has all that was seen, and returns those games as it has them.
    pub fn check_against(&self, reader: &Reader) -> BTreeMap<String, Table> {
        for (code, seen) in self.classes.iter().filter(|(_, seen)| !seen.may_be_erased) {
            seen.check_against(reader, code);
        }
        for (code, seen) in self.tournaments.iter().filter(|(_, seen)| self.is_kept(&seen.class)) {
            let stored = reader.tournament(reader.codes().id(code).unwrap()).unwrap();
            let stored = stored.map(|stored| {
                stored.ranking().message(reader.codes(), &AllHere, [].into_iter(), 0)
            });
            let Some(Message::Tournament(stored)) = stored else { panic!("{code} is lost") };
            assert!(progress(seen) <= progress(&stored), "{code} lost progress that was seen");
            // A teacher may rename a pupil afterwards, and the host may remove an entrant.
            let has_removed = seen.standings.iter().any(|one| self.removed.contains(&one.name));
            let is_final = seen.status == Status::Over && seen.class.is_none() && !has_removed;
            assert!(!is_final || seen.standings == stored.standings);
        }
        let games = self.games.iter().filter(|(_, seen)| self.is_kept(&seen.class));
        games.map(|(code, seen)| (code.clone(), seen.check_against(reader, code))).collect()
    }

    /// Whether the store must still have a room that is of this class, or of none.
    fn is_kept(&self, class: &Option<String>) -> bool {
        let seen = class.as_ref().and_then(|code| self.classes.get(code));
        seen.is_none_or(|seen| !seen.may_be_erased)
    }
}

fn progress(tournament: &Tournament) -> (bool, bool, u64) {
    let status = tournament.status;
    (status == Status::Over, status == Status::Playing, tournament.matches_done)
}

/// Whatever has happened, the points are those of the games won and the byes, and each match that
/// is settled counts for two entrants.
fn check_standings(tournament: &Tournament) {
    let standings = &tournament.standings;
    for one in standings {
        let for_bye = if one.bye.is_some() { 2 } else { 0 };
        assert_eq!(one.points, one.against.iter().sum::<u64>() + for_bye, "{tournament:?}");
    }
    let results: u64 = standings.iter().map(|one| one.won + one.drawn + one.lost).sum();
    assert_eq!(results, 2 * tournament.matches_done, "{tournament:?}");
    assert!(tournament.matches_done <= tournament.matches && tournament.round <= tournament.rounds);
}
