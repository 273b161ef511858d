//! One pupil's tries at one task. This is a stored format.

use nimatron_protocol::{GivenAnswer, Mistake, Move, TaskResult, Totals};
use serde::{Deserialize, Serialize};

use crate::model::{RoomId, json_bytes};

/// A pupil counts as stuck after this many tries, if none was right.
const STUCK_TRIES: u64 = 2;

/// A larger move is left out of a result, so that all of a pupil's results fit in a message.
const MOST_MOVE_BYTES: usize = 256;

/// What a pupil has given as an answer.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Given {
    Move(Move),
    MoverWins(bool),
    /// They have played this game against the AI.
    Game(RoomId),
    /// They have sent the `attempt` at a lesson that has this digest.
    Attempt(u64),
}

/// An answer that has been marked.
pub(crate) struct Try {
    pub given: Given,
    pub is_correct: bool,
    pub mistake: Option<Mistake>,
}

/// What is kept of all the tries. The time and the mistakes count only until the task is solved.
#[derive(Serialize, Deserialize)]
pub(crate) struct Tries {
    first: Given,
    latest: Given,
    count: u64,
    is_first_correct: bool,
    is_solved: bool,
    time_ms: u64,
    mistakes: Vec<Mistake>,
}

impl Tries {
    pub fn new(first: Try, time_ms: u64) -> Self {
        Self {
            first: first.given.clone(),
            latest: first.given,
            count: 1,
            is_first_correct: first.is_correct,
            is_solved: first.is_correct,
            time_ms,
            mistakes: Vec::from_iter(first.mistake),
        }
    }

    /// Counts another try, unless it repeats the latest. Says whether it was counted.
    pub fn add(&mut self, new: Try, time_ms: u64) -> bool {
        if new.given == self.latest {
            return false;
        }

        self.latest = new.given;
        self.count += 1;
        if !self.is_solved {
            self.time_ms += time_ms;
            if let Some(kind) = new.mistake
                && !self.mistakes.contains(&kind)
            {
                self.mistakes.push(kind);
            }
        }
        self.is_solved |= new.is_correct;
        true
    }

    pub fn result(&self, task: u64) -> TaskResult {
        let first = match &self.first {
            Given::Move(played) if json_bytes(played) > MOST_MOVE_BYTES => None,
            Given::Move(played) => Some(GivenAnswer::builder().played(played.clone()).build()),
            &Given::MoverWins(wins) => Some(GivenAnswer::builder().mover_wins(wins).build()),
            Given::Game(_) | Given::Attempt(_) => None,
        };
        TaskResult::builder()
            .task(task)
            .correct(self.is_first_correct)
            .tries(self.count)
            .solved(self.is_solved)
            .stuck(!self.is_solved && self.count >= STUCK_TRIES)
            .time_ms(self.time_ms)
            .maybe_first(first)
            .mistakes(self.mistakes.clone())
            .build()
    }
}

pub(crate) fn totals(results: &[TaskResult]) -> Totals {
    let mut totals = Totals::default();
    for result in results {
        let has = |kind| u64::from(result.mistakes.contains(&kind));
        totals.answered += 1;
        totals.right_first += u64::from(result.correct);
        totals.solved += u64::from(result.solved);
        totals.tries += result.tries;
        totals.time_ms += result.time_ms;
        totals.other_ending += has(Mistake::OtherEnding);
        totals.wrong_row += has(Mistake::WrongRow);
        totals.wrong_count += has(Mistake::WrongCount);
    }
    totals
}
