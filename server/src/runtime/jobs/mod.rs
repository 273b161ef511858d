//! What a worker does for each kind of task.

mod explore;
mod export;
mod history;
mod marking;
mod quiz;
mod results;
mod review;
mod search;
mod sets;

use nimatron_engine::Budget;
use nimatron_protocol::{
    Attempt, ErrorCode, LegalMoves, LessonPage, MAX_NUMBER, Message, Names, Refusal,
};
use siphasher::sip::SipHasher24;

pub(super) use search::quick_search;

use crate::course;
use crate::model::{
    ClassReading, Given, Job, JobOutput, JobResult, ProgressChange, RoomId, Task, no_such_game,
    no_such_player,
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
        Task::Moves(page) => history::moves(reader, &page)?,
        Task::Review(page) => review::review(reader, &page, budget)?,
        Task::Leaderboard { caller } => Message::Leaderboard(Box::new(reader.leaderboard(caller)?)),
        Task::Tournaments { before } => Message::Tournaments(reader.tournaments(before)?),
        Task::Legal(game) => Message::Legal(
            LegalMoves::builder().legal(game.legal()).rules(game.rules_text()).build(),
        ),
        Task::Progress(player) => Message::Progress(reader.progress(player)?.view()),
        Task::Course(player) => Message::Course(course::outline(&reader.progress(player)?)),
        Task::Lesson { player, query, seed } => {
            return course::open(&query, &reader.progress(player)?, seed)
                .map(|page| lesson_output(page, None));
        }
        Task::Attempt(attempt) => {
            return course::attempt(&attempt).map(|page| lesson_output(page, Some(&attempt)));
        }
        Task::Puzzle(name) => quiz::puzzle(name)?,
        Task::Guess(guess) => return quiz::solution(&guess, budget),
        Task::ReadRoster(text) => {
            let names = nimatron_sheets::read_roster(&text)
                .map_err(|why| Refusal::new(ErrorCode::BadName, why))?;
            Message::Names(Names::builder().names(names).build())
        }
        Task::Draft(query) => sets::draft(query, budget)?,
        Task::ReadClass { class, reading } => read_class(reader, class, reading)?,
        Task::Levels(class) => return results::levels(reader, class).map(JobOutput::Levels),
        Task::SavedSets(player) => Message::SavedSets(reader.saved_sets(player)?),
        Task::SavedSet { player, title } => {
            let missing = || Refusal::new(ErrorCode::NoSuchTask, "You have no set of that name.");
            Message::SavedSet(reader.saved_set(player, &title)?.ok_or_else(missing)?)
        }
    };
    Ok(answer.into())
}

fn read_class(reader: &Reader, class: RoomId, reading: ClassReading) -> Result<Message, Refusal> {
    // The store takes no larger number.
    let bounded = |number: u64| number.min(MAX_NUMBER);
    Ok(match reading {
        ClassReading::Results { set, from } => {
            Message::Results(results::by_pupil(reader, class, set.map(bounded), from.unwrap_or(0))?)
        }
        ClassReading::Tasks { from } => {
            Message::Tasks(results::by_task(reader, class, from.map_or(0, bounded))?)
        }
        ClassReading::Export { by, from } => {
            Message::Exported(export::export(reader, class, by, from.map(bounded))?)
        }
        ClassReading::Chat { before } => {
            Message::ClassChat(reader.class_chat(class, before.map_or(MAX_NUMBER, bounded))?)
        }
    })
}

/// A lesson's page, with the change that it makes to the learner's progress.
fn lesson_output(page: LessonPage, attempt: Option<&Attempt>) -> JobOutput {
    // To a class, an attempt is a try at a step if it is wrong, or if it finishes the step.
    let is_wrong = page.feedback.as_ref().is_some_and(|feedback| !feedback.correct);
    let is_try = is_wrong || page.done;
    let attempt = attempt.filter(|_| is_try).map(|attempt| Given::Attempt(digest(attempt)));

    let change =
        ProgressChange::Studied { bookmark: page.bookmark.clone(), is_done: page.done, attempt };
    JobOutput::progressed(&Message::Lesson(Box::new(page)), change)
}

fn digest(attempt: &Attempt) -> u64 {
    SipHasher24::new().hash(serde_json::json!(attempt).to_string().as_bytes())
}

fn load_room(reader: &Reader, id: RoomId) -> Result<JobOutput, Refusal> {
    let room = reader.finished_room(id)?.ok_or_else(|| no_such_game(&reader.codes().code(id)))?;
    Ok(JobOutput::Room(room))
}
