//! The tasks that need only the engine: the AI's moves, analyses, hints, marking and the like.

use nimatron_engine::{Budget, Game};
use nimatron_protocol::{Analysed, ErrorCode, Hinted, Message, Move, Refusal};
use rand::SeedableRng;
use rand::rngs::SmallRng;

use super::explore::{explore, tabulate};
use super::{marking, sets};
use crate::model::{AiTurn, HintTurn, JobOutput, Search};

/// The steps of a quick search, which are enough for most.
const QUICK_STEPS: u64 = 20_000;

pub(super) fn search(search: &Search, budget: &mut Budget) -> Result<JobOutput, Refusal> {
    Ok(match search {
        Search::AiMove(turn) => JobOutput::Move(ai_move(turn, budget)?),
        Search::QuickAiMove(turn) => quickly(|budget| ai_move(turn, budget))
            .transpose()?
            .map_or(JobOutput::TooSlow, JobOutput::Move),
        Search::IsSolved { game, players } => JobOutput::IsSolved(game.is_solved(*players, budget)),
        Search::Analyse { game, explain_for } => analysis(game, *explain_for, budget)?.into(),
        Search::Hint { turn, step } => hint(turn, *step, budget)?.into(),
        Search::Explore(asked) => explore(asked.clone(), budget)?.into(),
        Search::Tabulate { game, rows, largest } => tabulate(game, *rows, *largest, budget)?.into(),
        Search::CheckTasks(tasks) => JobOutput::Questions(sets::questions(tasks, budget)?),
        Search::Mark { game, given, explains } => {
            marking::mark_task(game, given, *explains, budget)?
        }
    })
}

/// The result of a search, if a tiny budget is enough for it.
pub(in crate::runtime) fn quick_search(wanted: &Search) -> Option<Result<JobOutput, Refusal>> {
    quickly(|budget| search(wanted, budget))
}

fn quickly<T>(work: impl FnOnce(&mut Budget) -> T) -> Option<T> {
    let mut budget = Budget::new(QUICK_STEPS);
    let done = work(&mut budget);
    (!budget.ran_out()).then_some(done)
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
