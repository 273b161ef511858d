//! The tasks that need only the engine: the AI's moves, analyses and hints.

use nimatron_engine::{Budget, Game};
use nimatron_protocol::{Analysed, ErrorCode, Hinted, Message, Move, Refusal};
use rand::SeedableRng;
use rand::rngs::SmallRng;

use crate::model::{AiTurn, HintTurn, JobOutput, Search};

pub(in crate::runtime) fn search(
    search: &Search,
    budget: &mut Budget,
) -> Result<JobOutput, Refusal> {
    Ok(match search {
        Search::AiMove(turn) => JobOutput::Move(ai_move(turn, budget)?),
        Search::IsSolved { game, players } => JobOutput::IsSolved(game.is_solved(*players, budget)),
        Search::Analyse { game, explain_for } => {
            JobOutput::Message(analysis(game, *explain_for, budget)?)
        }
        Search::Hint { turn, step } => JobOutput::Message(hint(turn, *step, budget)?),
    })
}

fn ai_move(turn: &AiTurn, budget: &mut Budget) -> Result<Move, Refusal> {
    let mut rng = SmallRng::seed_from_u64(turn.seed);
    let chosen = turn.game.choose_or_random(turn.level, turn.players, &mut rng, budget);
    chosen.ok_or_else(|| Refusal::new(ErrorCode::GameOver, "The AI has no move to make."))
}

fn analysis(
    game: &Game,
    explain_for: Option<usize>,
    budget: &mut Budget,
) -> Result<Message, Refusal> {
    // The explanation comes first, since the search for a Grundy value may use up what is left.
    let explanation = explain_for.map(|players| game.explain(players, budget)).transpose()?;
    let analysed = Analysed::builder()
        .analysis(game.analyse(budget)?)
        .maybe_position(explanation.is_some().then(|| game.position().clone()))
        .maybe_explanation(explanation)
        .build();
    Ok(Message::Analysis(Box::new(analysed)))
}

fn hint(turn: &HintTurn, step: u8, budget: &mut Budget) -> Result<Message, Refusal> {
    let hint = turn.game.hint(step, turn.players, budget)?;
    let hinted = Hinted::builder().game(&turn.code).ply(turn.ply).hint(hint).build();
    Ok(Message::Hint(Box::new(hinted)))
}
