//! Makes sets of tasks, and checks that each task can be marked.

use nimatron_engine::{Ask, Board, Budget, Game, PositionSpec, Preset, Puzzle};
use nimatron_protocol::{
    Assign, Draft, DraftQuery, DraftTask, ErrorCode, Message, NewTask, Position, Refusal, TaskAsk,
};
use rand::RngExt;

use crate::course;
use crate::model::Question;

const MOST_DEALT: usize = 50;

/// How many of its winning moves a key gives for a task.
const LISTED_MOVES: usize = 6;

/// A low level has few positions, so a deal gives up after this many draws for each task.
const DRAWS_A_TASK: usize = 20;

/// What a set's tasks ask. They share one budget.
pub(super) fn questions(tasks: &[NewTask], budget: &mut Budget) -> Result<Vec<Question>, Refusal> {
    Assign::check_size(tasks.len())?;
    let checked = |(number, task): (u64, &NewTask)| {
        let about_task = |why: Refusal| Refusal::new(why.code, format!("Task {number}: {why}"));
        question(task, budget).map_err(about_task)
    };
    (1..).zip(tasks).map(checked).collect()
}

fn question(task: &NewTask, budget: &mut Budget) -> Result<Question, Refusal> {
    let malformed = |why: &str| Refusal::new(ErrorCode::BadMessage, why);
    if task.ask == TaskAsk::Lesson {
        let step = task.step.as_deref().ok_or_else(|| malformed("A lesson needs a \"step\"."))?;
        return course::question(step);
    }

    let position = task.position.as_ref().ok_or_else(|| malformed("It needs a \"position\"."))?;
    let position = position.get()?.clone();
    Question::check_position(&position)?;
    let game = Game::new(position.clone())?;
    if game.is_over() && task.ask != TaskAsk::WhoWins {
        return Err(Refusal::new(ErrorCode::BadPosition, "There is no move in this position."));
    }

    // Marking an answer needs no more than this does.
    let mover_wins = game.explain(2, budget)?.mover_wins;
    match task.ask {
        TaskAsk::WinningMove => Ok(Question::WinningMove(position)),
        TaskAsk::WhoWins => Ok(Question::WhoWins(position)),
        TaskAsk::BeatComputer => Ok(Question::BeatComputer { position, pupil_starts: mover_wins }),
        _ => Err(malformed("Its \"ask\" is winning_move, who_wins, beat_computer or lesson.")),
    }
}

pub(super) fn draft(query: DraftQuery, budget: &mut Budget) -> Result<Message, Refusal> {
    let tasks = match query {
        DraftQuery::Tasks { tasks } => tasks,
        DraftQuery::Text { text, position, ask } => {
            read(&text, position.map(|given| given.into_inner()).transpose()?, ask)?
        }
        DraftQuery::Deal { variant, level, count, ask } => deal(&variant, level, count, ask)?,
        _ => return Err(Refusal::new(ErrorCode::BadMessage, "There is no such source.")),
    };

    let mut drafted = Vec::new();
    for question in questions(&tasks, &mut Budget::new(budget.steps_left()))? {
        let solution = solution(&question, budget)?;
        drafted.push(
            DraftTask::builder().problem(question.problem()).maybe_solution(solution).build(),
        );
    }
    Ok(Message::Draft(Draft::builder().tasks(drafted).build()))
}

fn read(text: &str, like: Option<Position>, ask: TaskAsk) -> Result<Vec<NewTask>, Refusal> {
    like.iter().try_for_each(Question::check_position)?;
    let mut rules = PositionSpec::default();
    rules.position = like;
    let presets = Preset::all(&mut rand::rng());
    let games = nimatron_sheets::read_positions(text, &rules, &presets, Assign::MAX_TASKS)
        .map_err(|why| Refusal::new(ErrorCode::BadPosition, why))?;
    let task = |game: &Game| NewTask::builder().ask(ask).position(game.position().clone()).build();
    Ok(games.iter().map(task).collect())
}

/// Some of the quiz's puzzles, no two with the same position.
fn deal(
    variant: &str,
    level: u64,
    count: usize,
    ask: Option<TaskAsk>,
) -> Result<Vec<NewTask>, Refusal> {
    Board::check_variant(variant)?;
    if !(1..=MOST_DEALT).contains(&count) {
        let why = format!("A deal has 1 to {MOST_DEALT} tasks.");
        return Err(Refusal::new(ErrorCode::BadMessage, why));
    }

    let mut puzzles: Vec<Puzzle> = Vec::new();
    for _ in 0..count * DRAWS_A_TASK {
        let puzzle = Puzzle::new(variant, level, Puzzle::seed(rand::rng().random(), None))?;
        // The quiz asks who wins of as many lost positions as won ones, and for a move only of won.
        let fits = ask.is_none_or(|ask| (ask == TaskAsk::WhoWins) == (puzzle.ask == Ask::WhoWins));
        if fits && puzzles.iter().all(|dealt| dealt.position != puzzle.position) {
            puzzles.push(puzzle);
        }
        if puzzles.len() == count {
            break;
        }
    }

    let task = |puzzle: Puzzle| {
        let own = if puzzle.ask == Ask::WhoWins { TaskAsk::WhoWins } else { TaskAsk::WinningMove };
        NewTask::builder().ask(ask.unwrap_or(own)).position(puzzle.position).build()
    };
    Ok(puzzles.into_iter().map(task).collect())
}

/// A task's answer, for a teacher's key.
fn solution(question: &Question, budget: &mut Budget) -> Result<Option<String>, Refusal> {
    let Some(game) = question.game() else { return Ok(None) };
    let analysis = game.analyse(budget)?;
    let listed = analysis.winning_moves.iter().take(LISTED_MOVES).map(ToString::to_string);
    let moves = Vec::from_iter(listed).join(", or ");
    let others = if analysis.more || analysis.winning_moves.len() > LISTED_MOVES {
        " Other moves may win too."
    } else {
        ""
    };

    Ok(Some(match (question, analysis.mover_wins) {
        (_, true) if game.is_over() => "Yes: the other player has made the last move.".into(),
        (Question::WhoWins(_), true) => format!("Yes. To win, {moves}.{others}"),
        (Question::WhoWins(_), false) => "No. Every move loses.".into(),
        (_, true) => format!("To win, {moves}.{others}"),
        (_, false) => "No first move wins.".into(),
    }))
}
