//! Poses puzzles and marks guesses. A puzzle is made again from its name whenever it is needed.

use std::fmt::Display;

use nimatron_engine::{Ask, Budget, Game, Mistake, Puzzle, Refutation};
use nimatron_protocol::{ErrorCode, Guess, Message, Move, Posed, PuzzleQuery, Refusal, Solution};

use crate::model::{JobOutput, ProgressChange, PuzzleName, check_puzzle_seed};

/// What is made of a guess.
#[derive(Default)]
struct Marking {
    correct: bool,
    text: String,
    mistake: Option<Mistake>,
    refutation: Option<Refutation>,
}

impl Marking {
    fn right(answer: impl Display) -> Self {
        Self { correct: true, text: format!("Right: {answer}."), ..Self::default() }
    }
}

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

fn mark_verdict(game: &Game, guessed: bool, budget: &mut Budget) -> Result<Marking, Refusal> {
    let options = game.options(budget)?;
    let truth = if options.mover_wins { "you can force a win" } else { "every move loses" };
    if guessed == options.mover_wins {
        return Ok(Marking::right(truth));
    }

    let mut sentences = vec![format!("No: {truth}.")];
    let mistake = game.mistake_in_verdict(guessed, budget);
    sentences.extend(mistake.map(|mistake| mistake.text(game, None)));

    let mut refutation = None;
    if let Some(example) = options.options.first().filter(|_| guessed) {
        refutation = game.refute(&example.played, budget)?;
        sentences.extend(refutation.as_ref().map(refutation_text));
    }
    Ok(Marking { correct: false, text: sentences.join(" "), mistake, refutation })
}

fn mark_move(game: &Game, played: &Move, budget: &mut Budget) -> Result<Marking, Refusal> {
    game.check(played)?;
    let Some(refutation) = game.refute(played, budget)? else {
        return Ok(Marking::right(played));
    };

    let mistake = game.mistake(played, budget);
    let mut sentences = vec!["No.".to_owned()];
    sentences.extend(mistake.map(|mistake| mistake.text(game, Some(played))));
    sentences.push(refutation_text(&refutation));
    Ok(Marking { correct: false, text: sentences.join(" "), mistake, refutation: Some(refutation) })
}

fn refutation_text(Refutation { played, reply, .. }: &Refutation) -> String {
    match reply {
        Some(reply) => format!(
            "If you {played}, then on the new board your opponent can {reply}, and go on to win."
        ),
        None => format!("If you {played}, you have made the last move, which loses."),
    }
}

fn answered_with(field: &str) -> Refusal {
    Refusal::new(ErrorCode::BadMessage, format!("This puzzle is answered with {field} alone."))
}
