//! What each entrant is told: where they stand, and what comes next for them.

use nimatron_protocol::{Outlook, Placing};

use super::entrant::{Absence, Entrant, MATCH_POINTS};
use super::ranking::{Ranking, Row};
use super::schedule;
use super::state::{Stage, Tournament};
use super::terms::Format;
use super::whereabouts::Whereabouts;
use crate::model::{Codes, PlayerId};

const NO_MATCH_LEFT: &str = "You have no match left. The result comes when the last matches end.";
const DROPPED: &str = "You have been dropped from the tournament. You can still watch it.";
const AWAITS_OPPONENT: &str = "Waiting for an opponent. Your match opens by itself.";
const PLAYS_ELSEWHERE: &str = "You are in another match. You play here once that has ended.";

impl Ranking<'_> {
    /// The placings of those entrants who are wanted.
    pub fn placings(
        &self,
        codes: &Codes,
        players: &impl Whereabouts,
        is_wanted: impl Fn(PlayerId) -> bool,
    ) -> Vec<(PlayerId, Placing)> {
        let code = codes.code(self.tournament.id);
        let placing = |row: &Row| {
            let (outlook, text) = self.outlook(row, players);
            let standing = self.standing(row);
            Placing::builder()
                .tournament(&code)
                .standing(standing)
                .outlook(outlook)
                .text(text)
                .build()
        };
        let wanted = self.rows.iter().filter(|row| is_wanted(row.entrant.player.id));
        wanted.map(|row| (row.entrant.player.id, placing(row))).collect()
    }

    fn outlook(&self, row: &Row, players: &impl Whereabouts) -> (Outlook, String) {
        let tournament = self.tournament;
        let entrant = row.entrant;
        match (tournament.progress.stage, entrant.absence) {
            (Stage::Aborted, _) => (Outlook::Over, "The tournament has been called off.".into()),
            (Stage::Finished, Some(Absence::Dropped)) => (Outlook::Over, DROPPED.into()),
            (_, Some(Absence::Dropped)) => (Outlook::Done, DROPPED.into()),
            (Stage::Finished, _) => (Outlook::Over, self.final_place(row)),
            (Stage::Finishing, _) if entrant.busy == 0 => (Outlook::Done, NO_MATCH_LEFT.into()),
            (_, Some(absence)) => (Outlook::Out, tournament.absence_text(entrant, absence)),
            (Stage::Waiting, None) if tournament.is_made_by(entrant.player.id) => {
                (Outlook::Waiting, "You are in. It begins when you start it.".into())
            }
            (Stage::Waiting, None) => {
                (Outlook::Waiting, "You are in. It begins when the organiser starts it.".into())
            }
            _ if entrant.busy > 0 => (Outlook::Playing, "You are in a match.".into()),
            _ => match tournament.between_matches(row.index) {
                (Outlook::Waiting, _) if players.is_in_a_match(entrant.player.id) => {
                    (Outlook::Waiting, PLAYS_ELSEWHERE.into())
                }
                outlook => outlook,
            },
        }
    }

    fn final_place(&self, row: &Row) -> String {
        if self.rows[0].entrant.points == 0 {
            return "Finished, with no winner: nobody has a point.".into();
        }
        let first_of_rank = row.rank as usize - 1;
        let is_shared = self.rows.get(first_of_rank + 1).is_some_and(|next| next.rank == row.rank);
        let joint = if is_shared { "joint " } else { "" };
        format!("Finished: you are {joint}{} of {}.", ordinal(row.rank), self.rows.len())
    }
}

impl Tournament {
    fn absence_text(&self, entrant: &Entrant, absence: Absence) -> String {
        let why = match absence {
            Absence::Paused => "You have paused, so you get no new match.",
            Absence::Deserted if self.counts_as_withdrawn(entrant) => {
                "You missed your turn, so you have been withdrawn."
            }
            Absence::Deserted => "You missed your turn, so you have been paused.",
            Absence::Withdrew | Absence::Dropped => "You have withdrawn.",
        };
        format!("{why} You can come back, and you keep your points.")
    }

    fn between_matches(&self, index: usize) -> (Outlook, String) {
        match self.terms.format {
            Format::RoundRobin { cycles } => self.round_robin_outlook(index, cycles),
            Format::Swiss { rounds } => self.swiss_outlook(index, rounds),
            Format::Timed { .. } => (Outlook::Waiting, AWAITS_OPPONENT.into()),
        }
    }

    fn round_robin_outlook(&self, index: usize, cycles: u64) -> (Outlook, String) {
        let count = self.entrants.len();
        let round = self.entrants[index].round;
        if !self.has_round_left(&self.entrants[index], cycles) {
            (Outlook::Done, NO_MATCH_LEFT.into())
        } else if round > 0 && schedule::opponent(count, round - 1, index).is_none() {
            let text =
                "You have a bye: no opponent in this round. Your next match opens by itself.";
            (Outlook::Bye, text.into())
        } else {
            (Outlook::Waiting, AWAITS_OPPONENT.into())
        }
    }

    fn swiss_outlook(&self, index: usize, rounds: u64) -> (Outlook, String) {
        let entrant = &self.entrants[index];
        let round = self.progress.round;
        let next = round + 1;

        if entrant.bye == Some(round) {
            let bye =
                format!("You have a bye: no opponent in round {round}, and {MATCH_POINTS} points.");
            let then =
                if round < rounds { "Your next match opens by itself." } else { NO_MATCH_LEFT };
            (Outlook::Bye, format!("{bye} {then}"))
        } else if self.progress.pairs.iter().any(|pair| pair.contains(&index)) {
            (Outlook::Waiting, AWAITS_OPPONENT.into())
        } else if round == rounds {
            let late = if entrant.matches_done() == 0 { "The last round has begun. " } else { "" };
            (Outlook::Done, format!("{late}{NO_MATCH_LEFT}"))
        } else if round > 0 && entrant.matches_done() == 0 {
            let text = format!("Round {round} has begun without you. You play from round {next}.");
            (Outlook::Waiting, format!("{text} Your match opens by itself."))
        } else {
            let text = format!("Waiting for round {next} of {rounds}. Your match opens by itself.");
            (Outlook::Waiting, text)
        }
    }
}

pub(super) fn ordinal(number: u64) -> String {
    let suffix = match (number % 100, number % 10) {
        (11..=13, _) => "th",
        (_, 1) => "st",
        (_, 2) => "nd",
        (_, 3) => "rd",
        _ => "th",
    };
    format!("{number}{suffix}")
}
