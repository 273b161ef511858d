//! Holds a program against the solver, and finds the smallest position that it gets wrong.

mod exam;
mod habits;

use std::io;
use std::time::{Duration, Instant};

use nimatron_engine::{Accuracy, Budget, Game, Mark, Move, Position};
use serde::Serialize;
use serde_json::{Value, json};

pub use exam::{Exam, Paper};
pub use habits::Habit;

use crate::program::{Process, Turn};
use crate::{Failure, Fault, Program};

/// Each failure to move costs a new start, so grading ends after this many.
const MOST_FAILURES: usize = 20;

/// How many smaller positions are tried after a large one fails.
const SHRINKING_TRIES: usize = 2000;

/// Enough for any position that a formula covers.
const JUDGING_STEPS: u64 = 2_000_000;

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

/// A position that a program gets wrong.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Counterexample {
    /// The position.
    pub position: Position,
    /// Its answer, legal or not; null if it gave none in JSON.
    pub played: Value,
    /// The right answers; none in a lost position, where any legal move will do.
    pub winning_moves: Vec<Move>,
    /// What it did wrong, as a sentence.
    pub problem: String,
    /// What is right and why, a sentence at a time.
    pub reasons: Vec<String>,
    /// The last lines on its standard error, if it failed to move.
    pub stderr: Vec<String>,
}

/// A wrong move, or a failure to move.
struct Slip {
    game: Game,
    was_won: bool,
    played: Value,
    failure: Option<Failure>,
}

/// Tries a program on each position of a paper, calling `advance` after each.
///
/// It fails only if the program cannot be started, or no position of the paper can be solved.
pub async fn grade(
    program: &Program,
    paper: &Paper,
    mut advance: impl FnMut(),
) -> io::Result<Grade> {
    let mut sitting = Sitting { program, running: Some(program.try_out()?), asked: 0 };
    let (mut accuracy, mut crossed) = (Accuracy::default(), habits::Crossed::default());
    let (mut slips, mut times) = (Vec::<Slip>::new(), Vec::new());
    let (mut failures, mut untried, mut small_slips) = (0, paper.size(), 0);
    for (index, game) in paper.small.iter().chain(&paper.large).enumerate() {
        untried -= 1;
        advance();
        let Ok(was_won) = game.mover_wins(2, &mut Budget::new(JUDGING_STEPS)) else { continue };
        let began = Instant::now();
        let answer = sitting.ask(game).await;
        times.push(began.elapsed());
        let is_slow = answer.as_ref().is_err_and(|failure| failure.fault.is_slow());
        match &answer {
            Ok(played) => crossed.count(game, played),
            Err(_) => failures += 1,
        }
        let slip = Slip::of(game, was_won, answer);
        accuracy += Accuracy { kept: (was_won && slip.is_none()).into(), chances: was_won.into() };
        small_slips += usize::from(slip.is_some() && index < paper.small.len());
        slips.extend(slip);
        if is_slow || failures == MOST_FAILURES {
            break;
        }
    }
    times.sort_unstable();
    let Some(&slowest) = times.last() else {
        return Err(io::Error::other(
            "no formula covers that position, and it is too large to search",
        ));
    };
    let habits = habits::find(&slips, &crossed);
    let mut smallest = slips.into_iter().min_by_key(|slip| slip.game.position().board.stones());
    if let Some(slip) = smallest.take_if(|_| small_slips == 0) {
        smallest = Some(sitting.shrink(slip).await);
    }
    if let Some(mut process) = sitting.running {
        process.finish().await;
    }
    let micros = |time: Duration| time.as_micros() as u64;
    Ok(Grade {
        perfect: smallest.is_none(),
        counterexample: smallest.map(Slip::explain),
        positions: times.len() as u64,
        untried,
        accuracy,
        failures: failures as u64,
        median_move_us: micros(times[times.len() / 2]),
        slowest_move_us: micros(slowest),
        habits,
    })
}

struct Sitting<'a> {
    program: &'a Program,
    running: Option<Process>,
    asked: u64,
}

impl Sitting<'_> {
    async fn ask(&mut self, game: &Game) -> Result<Move, Failure> {
        self.asked += 1;
        let turn = Turn {
            players: 2,
            time_left_ms: self.program.timeout_ms(),
            game: format!("GRADE{}", self.asked),
            ply: 0,
            seat: 0,
            clocks_ms: None,
        };
        let (played, process) = self.program.choose(self.running.take(), game, &turn).await?;
        self.running = Some(process);
        Ok(played)
    }

    /// Takes stones away for as long as the program still goes wrong.
    async fn shrink(&mut self, mut slip: Slip) -> Slip {
        let mut candidates = exam::smaller(slip.game.position()).into_iter();
        for _ in 0..SHRINKING_TRIES {
            let is_slow = slip.failure.as_ref().is_some_and(|failure| failure.fault.is_slow());
            let Some(game) = candidates.next().filter(|_| !is_slow) else { break };
            let Ok(was_won) = game.mover_wins(2, &mut Budget::new(JUDGING_STEPS)) else { continue };
            if let Some(smaller) = Slip::of(&game, was_won, self.ask(&game).await) {
                (candidates, slip) = (exam::smaller(game.position()).into_iter(), smaller);
            }
        }
        slip
    }
}

fn judge(game: &Game, played: &Move) -> Mark {
    game.judge(played, 2, &mut Budget::new(JUDGING_STEPS))
}

impl Slip {
    /// `None` if the answer is right.
    fn of(game: &Game, was_won: bool, answer: Result<Move, Failure>) -> Option<Self> {
        let played = match &answer {
            Ok(played) if judge(game, played) != Mark::Mistake => {
                return None;
            }
            Ok(played) => json!(played),
            Err(Failure { fault: Fault::Illegal(played, _), .. }) => played.clone(),
            Err(_) => Value::Null,
        };
        Some(Self { game: game.clone(), was_won, played, failure: answer.err() })
    }

    fn explain(self) -> Counterexample {
        let Self { game, played, failure, .. } = self;
        let problem = match (&failure, Move::read(&played)) {
            (Some(failure), _) => format!("The program {}.", failure.fault),
            (None, Ok(read)) => format!("It played {played} ({read}), which throws the win away."),
            (None, Err(why)) => why.to_string(),
        };
        let explained = game.explain(2, &mut Budget::default()).ok();
        let reasons = explained.into_iter().flat_map(|why| {
            let twist = why.twist.filter(|twist| twist.now).map(|twist| twist.text);
            let winning = why.winning.map(|winning| winning.text);
            why.reasons.into_iter().chain(twist).chain(winning)
        });
        let analysis = game.analyse(&mut Budget::default());
        Counterexample {
            position: game.position().clone(),
            played,
            winning_moves: analysis.map(|analysis| analysis.winning_moves).unwrap_or_default(),
            problem,
            reasons: reasons.collect(),
            stderr: failure.map(|failure| failure.last_words).unwrap_or_default(),
        }
    }
}
