//! Poses puzzles and marks guesses. Nothing is stored: a puzzle is made again from its seed.

use nimatron_engine::{Ask, Budget, Game, Mark, Puzzle};
use nimatron_protocol::{
    ErrorCode, Explanation, Guess, MAX_NUMBER, Message, Move, Posed, PuzzleQuery, Refusal, Solution,
};

/// A puzzle, with all that names it.
struct Generated {
    /// The query, with every field filled in.
    query: PuzzleQuery,
    level: u64,
    puzzle: Puzzle,
    game: Game,
}

/// Whether a guess was right, and the same in words.
struct Marking {
    correct: bool,
    text: String,
}

pub(super) fn puzzle(query: &PuzzleQuery) -> Result<Message, Refusal> {
    let generated = generate(query)?;
    let posed = Posed::builder()
        .puzzle(generated.query)
        .top_level(Puzzle::TOP_LEVEL)
        .posed(generated.puzzle)
        .legal(generated.game.legal())
        .build();
    Ok(Message::Puzzle(Box::new(posed)))
}

pub(super) fn solution(guess: &Guess, budget: &mut Budget) -> Result<Message, Refusal> {
    let Generated { level, puzzle, game, .. } = generate(&guess.puzzle)?;
    let mut explanation = game.explain(2, budget)?;

    let marking = match (puzzle.ask, &guess.played, guess.mover_wins) {
        (_, None, None) => Marking { correct: false, text: "Here is the answer.".into() },
        (Ask::WhoWins, None, Some(mover_wins)) => mark_verdict(mover_wins, &explanation),
        (Ask::WinningMove, Some(played), None) => {
            let played = played.get()?;
            let marking = mark_move(&game, played, budget)?;
            if marking.correct {
                // Another winning move, shown beside theirs, would read as a correction.
                explanation.winning.take_if(|winning| winning.played != *played);
            }
            marking
        }
        (Ask::WhoWins, ..) => return Err(answered_with("\"mover_wins\"")),
        _ => return Err(answered_with("a \"move\"")),
    };

    let next_level = if marking.correct { Puzzle::TOP_LEVEL.min(level + 1) } else { level };
    let solution = Solution::builder()
        .correct(marking.correct)
        .text(marking.text)
        .explanation(explanation)
        .next_level(next_level)
        .build();
    Ok(Message::Solution(Box::new(solution)))
}

fn generate(query: &PuzzleQuery) -> Result<Generated, Refusal> {
    let variant = query.variant.as_deref().unwrap_or("nim");
    let level = query.level.unwrap_or(1).clamp(1, Puzzle::TOP_LEVEL);
    let Some(seed @ ..=MAX_NUMBER) = query.seed else {
        let why = format!("A puzzle has a \"seed\" of up to {MAX_NUMBER}.");
        return Err(Refusal::new(ErrorCode::BadMessage, why));
    };

    let puzzle = Puzzle::new(variant, level, seed)?;
    let game = Game::new(puzzle.position.clone())?;
    let query = PuzzleQuery::builder().variant(variant).level(level).seed(seed).build();
    Ok(Generated { query, level, puzzle, game })
}

fn mark_verdict(mover_wins: bool, explanation: &Explanation) -> Marking {
    let truth = if explanation.mover_wins { "you can force a win" } else { "every move loses" };
    let correct = mover_wins == explanation.mover_wins;
    let text = if correct { format!("Right: {truth}.") } else { format!("No: {truth}.") };
    Marking { correct, text }
}

fn mark_move(game: &Game, played: &Move, budget: &mut Budget) -> Result<Marking, Refusal> {
    let reply = game.after(played)?.winning_move(2, budget)?;
    let correct = game.judge(played, 2, budget) == Mark::Kept;
    let text = match reply {
        _ if correct => format!("Right: {played}."),
        Some(reply) => format!("No: after that, your opponent can {reply} and win."),
        None => "No: that is the last move, and here the last move loses.".into(),
    };
    Ok(Marking { correct, text })
}

fn answered_with(field: &str) -> Refusal {
    Refusal::new(ErrorCode::BadMessage, format!("This puzzle is answered with {field} alone."))
}
