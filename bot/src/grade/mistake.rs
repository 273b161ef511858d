//! Judges a program's answer, and explains a wrong one.

use nimatron_engine::{Budget, Game, Mark, Move, Position, TooHard};
use serde::Serialize;
use serde_json::{Value, json};

use crate::program::{Failure, Fault};

/// This many steps of search are enough for any position that a formula covers.
const JUDGING_STEPS: u64 = 2_000_000;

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

/// What a move does to its player's chances in a game of two.
pub(super) fn judge(game: &Game, played: &Move) -> Mark {
    game.judge(played, 2, &mut Budget::new(JUDGING_STEPS))
}

/// A position whose winner is known, so that an answer to it can be judged.
#[derive(Clone, Debug)]
pub(super) struct Solved {
    pub game: Game,
    /// Whether the player to move wins.
    pub is_won: bool,
}

impl Solved {
    pub fn new(game: Game) -> Result<Self, TooHard> {
        let is_won = game.mover_wins(2, &mut Budget::new(JUDGING_STEPS))?;
        Ok(Self { game, is_won })
    }

    /// The mistake in an answer, if there is one.
    pub fn find_mistake(&self, answer: Result<Move, Failure>) -> Option<Mistake> {
        let played = match &answer {
            Ok(played) if judge(&self.game, played) != Mark::Mistake => return None,
            Ok(played) => json!(played),
            Err(Failure { fault: Fault::Illegal(played, _), .. }) => played.clone(),
            Err(_) => Value::Null,
        };
        Some(Mistake {
            game: self.game.clone(),
            was_won: self.is_won,
            played,
            failure: answer.err(),
        })
    }
}

/// A move that throws a win away, or a failure to give a legal move.
#[derive(Clone)]
pub(super) struct Mistake {
    pub game: Game,
    pub was_won: bool,
    /// The answer, legal or not. It is null if there was none in JSON.
    pub played: Value,
    pub failure: Option<Failure>,
}

impl Mistake {
    /// Whether the program used up its time.
    pub fn is_timeout(&self) -> bool {
        self.failure.as_ref().is_some_and(|failure| failure.fault.is_timeout())
    }

    pub fn explain(&self) -> Counterexample {
        let Self { game, played, failure, .. } = self.clone();
        let problem = match (&failure, Move::read(&played)) {
            (Some(failure), _) => format!("The program {}.", failure.fault),
            (None, Ok(read)) => format!("It played {played} ({read}), which throws the win away."),
            (None, Err(why)) => why.to_string(),
        };
        let analysis = game.analyse(&mut Budget::default());

        Counterexample {
            position: game.position().clone(),
            played,
            winning_moves: analysis.map(|analysis| analysis.winning_moves).unwrap_or_default(),
            problem,
            reasons: reasons(&game),
            stderr: failure.map(|failure| failure.stderr).unwrap_or_default(),
        }
    }
}

/// The sentences of the engine's explanation that bear on this very position.
fn reasons(game: &Game) -> Vec<String> {
    let Ok(explanation) = game.explain(2, &mut Budget::default()) else { return Vec::new() };

    let twist = explanation.twist.filter(|twist| twist.now);
    let mut sentences = Vec::from_iter(twist.map(|twist| twist.text));
    sentences.extend(explanation.reasons);
    if let Some(winning) = explanation.winning {
        sentences.extend(winning.finding);
        sentences.push(winning.text);
    }
    sentences
}
