//! Works out the coach's answers, with the engine alone.

use nimatron_engine::{Ask, Budget, Game, Mark, Puzzle};
use nimatron_protocol::{
    Analysed, ErrorCode, Guess, Hinted, MAX_NUMBER, Message, Posed, PuzzleQuery, Refusal, Solution,
};

/// A position to explain for this many players, or with `None` only to solve.
pub(crate) fn analysis(
    game: &Game,
    explain_for: Option<usize>,
    budget: &mut Budget,
) -> Result<Message, Refusal> {
    // The explanation comes first, since the search for a Grundy value may use up what is left.
    let explanation = explain_for.map(|players| game.explain(players, budget)).transpose()?;
    let analysed = Analysed::builder()
        .analysis(game.analyse(budget)?)
        .maybe_position(explain_for.map(|_| game.position().clone()));
    Ok(Message::Analysis(Box::new(analysed.maybe_explanation(explanation).build())))
}

/// A turn that a player wants help with.
pub(crate) struct Turn {
    pub code: String,
    pub ply: u64,
    pub game: Game,
    pub players: usize,
}

pub(crate) fn hint(turn: &Turn, step: u8, budget: &mut Budget) -> Result<Message, Refusal> {
    let hint = turn.game.hint(step, turn.players, budget)?;
    Ok(Message::Hint(Box::new(Hinted::builder().game(&turn.code).ply(turn.ply).hint(hint).build())))
}

fn generate(named: &PuzzleQuery) -> Result<(PuzzleQuery, u64, Puzzle, Game), Refusal> {
    let variant = named.variant.as_deref().unwrap_or("nim");
    let level = named.level.unwrap_or(1).clamp(1, Puzzle::TOP_LEVEL);
    let Some(seed @ ..=MAX_NUMBER) = named.seed else {
        return Err(Refusal::new(
            ErrorCode::BadMessage,
            format!("A puzzle has a \"seed\" of up to {MAX_NUMBER}."),
        ));
    };
    let puzzle = Puzzle::new(variant, level, seed)?;
    let game = Game::new(puzzle.position.clone())?;
    Ok((
        PuzzleQuery::builder().variant(variant).level(level).seed(seed).build(),
        level,
        puzzle,
        game,
    ))
}

pub(crate) fn puzzle(named: &PuzzleQuery) -> Result<Message, Refusal> {
    let (named, _, puzzle, game) = generate(named)?;
    let posed = Posed::builder().puzzle(named).top_level(Puzzle::TOP_LEVEL).posed(puzzle);
    Ok(Message::Puzzle(Box::new(posed.legal(game.legal()).build())))
}

pub(crate) fn solution(guess: &Guess, budget: &mut Budget) -> Result<Message, Refusal> {
    let (_, level, puzzle, game) = generate(&guess.puzzle)?;
    let mut explanation = game.explain(2, budget)?;
    let truth = if explanation.mover_wins { "you can force a win" } else { "every move loses" };
    let (correct, text) = match (puzzle.ask, &guess.played, guess.mover_wins) {
        (_, None, None) => (false, "Here is the answer.".into()),
        (Ask::WhoWins, None, Some(wins)) if wins == explanation.mover_wins => {
            (true, format!("Right: {truth}."))
        }
        (Ask::WhoWins, None, Some(_)) => (false, format!("No: {truth}.")),
        (Ask::WinningMove, Some(played), None) => {
            let played = played.get()?;
            let reply = game.after(played)?.winning_move(2, budget)?;
            let correct = game.judge(played, 2, budget) == Mark::Kept;
            // Another winning move, shown beside theirs, would read as a correction.
            explanation.winning.take_if(|winning| correct && winning.played != *played);
            (
                correct,
                match reply {
                    _ if correct => format!("Right: {played}."),
                    Some(reply) => format!("No: after that, your opponent can {reply} and win."),
                    None => "No: that is the last move, and here the last move loses.".into(),
                },
            )
        }
        (Ask::WhoWins, ..) => {
            return Err(Refusal::new(
                ErrorCode::BadMessage,
                "This puzzle is answered with \"mover_wins\" alone.",
            ));
        }
        _ => {
            return Err(Refusal::new(
                ErrorCode::BadMessage,
                "This puzzle is answered with a \"move\" alone.",
            ));
        }
    };
    let solution = Solution::builder().correct(correct).text(text).explanation(explanation);
    Ok(Message::Solution(Box::new(
        solution.next_level((level + u64::from(correct)).min(Puzzle::TOP_LEVEL)).build(),
    )))
}
