//! Poses puzzles and marks guesses. A puzzle is made again from its name whenever it is needed.

use nimatron_engine::{Ask, Budget, Game, Puzzle};
use nimatron_protocol::{ErrorCode, Guess, Message, Posed, PuzzleQuery, Refusal, Solution};

use super::marking::{Marking, mark_move, mark_verdict};
use crate::model::{JobOutput, ProgressChange, PuzzleName, check_puzzle_seed};

pub(super) fn puzzle(name: PuzzleName) -> Result<Message, Refusal> {
    let PuzzleName { variant, level, seed } = name;
    let puzzle = Puzzle::new(&variant, level, seed)?;
    let posed = Posed::builder()
        .puzzle(PuzzleQuery::builder().variant(variant).level(level).seed(seed).build())
        .top_level(Puzzle::TOP_LEVEL)
        .legal(Game::new(puzzle.position.clone())?.legal())
        .posed(puzzle)
        .build();
    Ok(Message::Puzzle(Box::new(posed)))
}

pub(super) fn solution(guess: &Guess, budget: &mut Budget) -> Result<JobOutput, Refusal> {
    let name = PuzzleName {
        variant: guess.puzzle.variant.clone().unwrap_or_else(|| "nim".into()),
        level: guess.puzzle.level.unwrap_or(1).clamp(1, Puzzle::TOP_LEVEL),
        seed: check_puzzle_seed(guess.puzzle.seed)?,
    };
    let puzzle = Puzzle::new(&name.variant, name.level, name.seed)?;
    let game = Game::new(puzzle.position)?;
    let mut explanation = game.explain(2, budget)?;

    let Marking { correct, text, mistake, refutation } =
        match (puzzle.ask, &guess.played, guess.mover_wins) {
            (_, None, None) => Marking { text: "Here is the answer.".into(), ..Marking::default() },
            (Ask::WhoWins, None, Some(mover_wins)) => mark_verdict(&game, mover_wins, budget)?,
            (Ask::WinningMove, Some(played), None) => {
                let played = played.get()?;
                let marking = mark_move(&game, played, budget)?;
                // Another winning move, shown beside theirs, would read as a correction.
                explanation.winning.take_if(|winning| marking.correct && winning.played != *played);
                marking
            }
            (Ask::WhoWins, ..) => return Err(answered_with("\"mover_wins\"")),
            _ => return Err(answered_with("a \"move\"")),
        };

    let next_level = Puzzle::TOP_LEVEL.min(name.level + u64::from(correct));
    let solution = Solution::builder()
        .correct(correct)
        .text(text)
        .maybe_mistake(mistake)
        .maybe_refutation(refutation)
        .explanation(explanation)
        .next_level(next_level)
        .build();
    let change = ProgressChange::Guessed { puzzle: name, is_correct: correct, mistake, next_level };
    Ok(JobOutput::progressed(&Message::Solution(Box::new(solution)), change))
}

fn answered_with(field: &str) -> Refusal {
    Refusal::new(ErrorCode::BadMessage, format!("This puzzle is answered with {field} alone."))
}
