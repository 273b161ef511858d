//! Holds a program against the solver, and finds the smallest position that it gets wrong.

mod exam;
mod habits;
mod mistake;
mod shrink;
mod subject;

use std::io;
use std::time::{Duration, Instant};

use nimatron_engine::{Accuracy, Game};
use serde::Serialize;

pub use exam::{Exam, Paper};
pub use habits::Habit;
pub use mistake::Counterexample;

use crate::Program;
use habits::OtherEnding;
use mistake::{Mistake, Solved};
use subject::Subject;

/// Each failure to move costs a new start, so grading ends after this many.
const MOST_FAILURES: u64 = 20;

/// How a program did.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Grade {
    /// It kept every won position, and had a legal move in every lost one.
    pub perfect: bool,
    /// Of the positions that it got wrong, one with the fewest stones.
    pub counterexample: Option<Counterexample>,
    /// How many positions it was given.
    pub positions: u64,
    /// How many more it would have been given, had it not failed to move.
    pub untried: u64,
    /// Won positions kept.
    pub accuracy: Accuracy,
    /// Positions in which it gave no legal move.
    pub failures: u64,
    /// The median time of an answer, in microseconds.
    pub median_move_us: u64,
    /// The longest; often the first, which includes the program's start.
    pub slowest_move_us: u64,
    /// The usual mistakes that its answers show.
    pub habits: Vec<Habit>,
}

/// Tries a program on each position of a paper, calling `advance` after each.
///
/// It fails only if the program cannot be started, or no position of the paper can be solved.
pub async fn grade(
    program: &Program,
    paper: &Paper,
    mut advance: impl FnMut(),
) -> io::Result<Grade> {
    let mut subject = Subject::start(program)?;
    let mut answers = Answers::default();
    let mut untried = paper.size();

    for game in paper.small.iter().chain(&paper.large) {
        untried -= 1;
        advance();
        answers.try_position(&mut subject, game).await;
        if answers.should_stop() {
            break;
        }
    }

    answers.times.sort_unstable();
    let Some(&slowest) = answers.times.last() else {
        return Err(io::Error::other(
            "no formula covers that position, and it is too large to search",
        ));
    };
    let median = answers.times[answers.times.len() / 2];
    let habits = habits::find(&answers.mistakes, &answers.other_ending);

    // The small positions come first, and only a mistake in a large one is worth shrinking.
    let any_is_small =
        answers.mistakes.first().is_some_and(|first| paper.small.contains(&first.game));
    let smallest =
        answers.mistakes.into_iter().min_by_key(|mistake| mistake.game.position().board.stones());
    let smallest = match smallest {
        Some(mistake) if !any_is_small => Some(shrink::shrink(&mut subject, mistake).await),
        other => other,
    };
    subject.finish().await;

    Ok(Grade {
        perfect: smallest.is_none(),
        counterexample: smallest.map(Mistake::explain),
        positions: answers.times.len() as u64,
        untried,
        accuracy: answers.accuracy,
        failures: answers.failures,
        median_move_us: median.as_micros() as u64,
        slowest_move_us: slowest.as_micros() as u64,
        habits,
    })
}

/// What a program's answers so far add up to.
#[derive(Default)]
struct Answers {
    /// How long each took.
    times: Vec<Duration>,
    accuracy: Accuracy,
    other_ending: OtherEnding,
    /// The wrong ones, in the order in which they were given.
    mistakes: Vec<Mistake>,
    /// How many of those were no legal move.
    failures: u64,
}

impl Answers {
    /// Gives the program a position, unless it is too hard to judge an answer to.
    async fn try_position(&mut self, subject: &mut Subject<'_>, game: &Game) {
        let Ok(solved) = Solved::new(game) else { return };

        let began = Instant::now();
        let answer = subject.ask(game).await;
        self.times.push(began.elapsed());

        match &answer {
            Ok(played) => self.other_ending.count(game, played),
            Err(_) => self.failures += 1,
        }
        let mistake = solved.find_mistake(answer);
        if solved.is_won {
            self.accuracy += Accuracy { kept: mistake.is_none().into(), chances: 1 };
        }
        self.mistakes.extend(mistake);
    }

    /// Whether going on would take too long.
    fn should_stop(&self) -> bool {
        self.failures == MOST_FAILURES || self.mistakes.last().is_some_and(Mistake::is_timeout)
    }
}
