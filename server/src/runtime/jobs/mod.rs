//! What a worker does for each kind of task.

mod explore;
mod history;
mod quiz;
mod review;
mod search;

use nimatron_engine::Budget;
use nimatron_protocol::{LegalMoves, LessonPage, Message, Refusal};

pub(super) use search::quick_search;

use crate::course;
use crate::model::{
    Job, JobOutput, JobResult, ProgressChange, RoomId, Task, no_such_game, no_such_player,
};
use crate::store::Reader;

pub(crate) fn run(job: Job, reader: &Reader, budget: &mut Budget) -> JobResult {
    JobResult { ticket: job.ticket, output: run_task(job.task, reader, budget) }
}

fn run_task(task: Task, reader: &Reader, budget: &mut Budget) -> Result<JobOutput, Refusal> {
    let answer = match task {
        Task::Search(wanted) => return search::search(&wanted, budget),
        Task::LoadRoom(id) => return load_room(reader, id),
        Task::LoadLatestRematch(id) => return load_room(reader, reader.latest_rematch(id)?),
        Task::FindPlayers(names) => {
            let found = names.iter().map(|name| reader.player(name));
            return Ok(JobOutput::NamedPlayers(found.collect::<Result<_, _>>()?));
        }
        Task::History { of, before, limit } => history::games(reader, of, before, limit)?,
        Task::Profile { name, caller } => {
            let profile = reader.profile(&name, caller)?.ok_or_else(|| no_such_player(&name))?;
            Message::Profile(Box::new(profile))
        }
        Task::Moves(page) => history::moves(reader, page)?,
        Task::Review(page) => review::review(reader, page, budget)?,
        Task::Leaderboard { caller } => Message::Leaderboard(Box::new(reader.leaderboard(caller)?)),
        Task::Legal(game) => Message::Legal(
            LegalMoves::builder().legal(game.legal()).rules(game.rules_text()).build(),
        ),
        Task::Progress(player) => Message::Progress(reader.progress(player)?.view()),
        Task::Course(player) => Message::Course(course::outline(&reader.progress(player)?)),
        Task::Lesson { player, query, seed } => {
            return course::open(&query, &reader.progress(player)?, seed).map(studied);
        }
        Task::Attempt(attempt) => return course::attempt(&attempt).map(studied),
        Task::Puzzle(name) => quiz::puzzle(name)?,
        Task::Guess(guess) => return quiz::solution(&guess, budget),
    };
    Ok(answer.into())
}

fn studied(page: LessonPage) -> JobOutput {
    let change = ProgressChange::Studied { bookmark: page.bookmark.clone(), is_done: page.done };
    JobOutput::progressed(&Message::Lesson(Box::new(page)), change)
}

fn load_room(reader: &Reader, id: RoomId) -> Result<JobOutput, Refusal> {
    let room = reader.finished_room(id)?.ok_or_else(|| no_such_game(&reader.codes().code(id)))?;
    Ok(JobOutput::Room(room))
}
