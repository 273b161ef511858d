//! A class's tasks: setting them, taking answers to them, and closing them.
//!
//! A worker marks an answer, the store adds it to the pupil's other tries, and only then is anyone
//! told. The teacher gets one short message for each try.

use nimatron_protocol::{
    Answered, Assign, ErrorCode, Marked, Message, Refusal, SavedSet, TaskAnswer, TaskResult,
    TasksClosed,
};

use super::room::{ClassRoom, Purpose};
use crate::hub::caller::Caller;
use crate::hub::context::Context;
use crate::hub::event::Handled;
use crate::hub::jobs::{ForPupil, NextStep, Pending};
use crate::hub::rooms::NewSet;
use crate::hub::timers::Timer;
use crate::model::{
    AssignedTask, ClassRecord, Given, PlayerId, PupilTry, Question, Search, StoreJob, Task, Try,
    check_title,
};

/// A large set goes to a large class in parts of about this many messages, so that it neither holds
/// up the hub nor overfills the outboxes.
const MESSAGES_A_PART: usize = 2500;
const PART_GAP_MS: u64 = 20;

/// No step of the course has a name as long as this.
const MOST_STEP_BYTES: usize = 64;

/// Checks that a set is small enough to save. It is checked in full when it is drafted or assigned.
pub(in crate::hub) fn checked_set(mut set: SavedSet) -> Result<SavedSet, Refusal> {
    set.title = check_title(&set.title)?;
    Assign::check_size(set.tasks.len())?;
    for task in &set.tasks {
        if let Some(position) = &task.position {
            Question::check_position(position.get()?)?;
        }
        if task.step.as_ref().is_some_and(|step| step.len() > MOST_STEP_BYTES) {
            let why = "The course has no step of that name.";
            return Err(Refusal::new(ErrorCode::BadMessage, why));
        }
    }
    Ok(set)
}

/// Has a worker check a set's tasks, after which comes [`add_set`].
pub(in crate::hub) fn assign(
    context: &mut Context,
    room: &ClassRoom,
    caller: &Caller,
    asked: Assign,
) -> Handled {
    Assign::check_size(asked.tasks.len())?;
    let title = asked.title.as_deref().map(check_title).transpose()?;
    let set = NewSet { class: room.class.id, title, homework: asked.homework, nonce: asked.nonce };
    let check = Task::Search(Search::CheckTasks(asked.tasks));
    context.defer(caller, check, NextStep::Assign(Box::new(set)))
}

pub(in crate::hub) fn add_set(
    context: &mut Context,
    room: &mut ClassRoom,
    caller: &Caller,
    set: NewSet,
    questions: Vec<Question>,
) -> Handled {
    if room.class.details.has_served(set.nonce) {
        return room.answer_teacher(context, caller);
    }
    room.check_growth(context, 0, questions.len())?;

    let first = room.class.details.task_count;
    let task = |(number, question)| AssignedTask {
        number,
        question,
        set: first,
        set_title: set.title.clone(),
        homework: set.homework,
        at_ms: context.now.unix_ms,
    };
    let tasks = Vec::from_iter((first..).zip(questions).map(task));
    room.class.details.task_count += tasks.len() as u64;
    room.class.details.note_served(set.nonce);
    room.class.open_tasks.extend(tasks.iter().map(|task| (task.number, task.clone())));

    room.save_details(context);
    room.save(context, ClassRecord::Assigned(tasks));
    room.update_memory(context);
    room.answer_teacher(context, caller)?;
    announce(context, room);
    Ok(Vec::new())
}

/// Sends the next part of the tasks that are still to be sent.
pub(in crate::hub) fn announce(context: &mut Context, room: &mut ClassRoom) {
    let mut audience = room.pupil_connections(context);
    audience.extend(context.subscriptions.watchers(room.class.id));

    let tasks_a_part = MESSAGES_A_PART.div_ceil(audience.len().max(1));
    let mut unsent = room.class.open_tasks.range(room.first_unsent..).map(|(_, task)| task);
    for task in unsent.by_ref().take(tasks_a_part) {
        let message = Message::Task(Box::new(task.view(room.code())));
        context.output.send(audience.iter().copied(), &message);
    }

    room.first_unsent = unsent.next().map_or(room.class.details.task_count, |task| task.number);
    if room.first_unsent < room.class.details.task_count {
        context.timers.set(Timer::Tasks(room.class.id), context.now.mono_ms + PART_GAP_MS);
    }
}

pub(super) fn close(context: &mut Context, room: &mut ClassRoom, mut numbers: Vec<u64>) -> Handled {
    numbers.iter().try_for_each(|&number| room.class.check_task_exists(number))?;
    numbers.retain(|number| room.class.open_tasks.remove(number).is_some());
    if numbers.is_empty() {
        return Ok(Vec::new());
    }

    let closed = TasksClosed::builder().class(room.code()).tasks(numbers.clone()).build();
    let closed = Message::TasksClosed(closed);
    context.output.send(room.pupil_connections(context), &closed);
    room.tell_teacher(context, &closed);
    room.save(context, ClassRecord::Closed(numbers));
    room.update_memory(context);
    Ok(room.abort_games(|purpose| match purpose {
        Purpose::Task(number) => !room.class.open_tasks.contains_key(&number),
        Purpose::Round | Purpose::Tournament => false,
    }))
}

/// Checks that the caller is a pupil who may try a task now, and gives that pupil and the task.
pub(super) fn require_open_task<'a>(
    context: &Context,
    room: &'a ClassRoom,
    caller: &Caller,
    number: u64,
) -> Result<(PlayerId, &'a AssignedTask), Refusal> {
    let not_a_pupil =
        || Refusal::new(ErrorCode::NotAllowed, "Only the class's pupils can answer its tasks.");
    let pupil = room.pupil_of(context, caller.player.id).ok_or_else(not_a_pupil)?;
    let task = room.class.open_task(number)?;
    room.class.check_not_paused()?;
    Ok((pupil, task))
}

/// Has a worker mark an answer, after which comes [`save_answer`].
pub(in crate::hub) fn answer(
    context: &mut Context,
    room: &ClassRoom,
    caller: &Caller,
    asked: TaskAnswer,
    may_have_help: bool,
) -> Handled {
    let (_, task) = require_open_task(context, room, caller, asked.task)?;
    let malformed =
        |how: &str| Refusal::new(ErrorCode::BadMessage, format!("This task is answered {how}."));
    let given = match (&task.question, asked.played, asked.mover_wins) {
        (Question::WinningMove(_), Some(played), None) => Given::Move(played.into_inner()?),
        (Question::WinningMove(_), None, Some(false)) => Given::MoverWins(false),
        (Question::WhoWins(_), None, Some(mover_wins)) => Given::MoverWins(mover_wins),
        (Question::WinningMove(_), ..) => {
            return Err(malformed("with a \"move\", or with \"mover_wins\" as false if none wins"));
        }
        (Question::WhoWins(_), ..) => return Err(malformed("with \"mover_wins\" alone")),
        (Question::BeatComputer { .. }, ..) => {
            return Err(malformed("in the game that \"play_task\" begins"));
        }
        (Question::Lesson { .. }, ..) => return Err(malformed("with \"lesson\" and \"attempt\"")),
    };

    let game = task.question.game().expect("a task's position has been checked");
    let search = Search::Mark { game, given, explains: may_have_help };
    let next = NextStep::SaveTry { class: room.class.id, task: task.number };
    context.defer(caller, Task::Search(search), next)
}

pub(in crate::hub) fn save_answer(
    context: &mut Context,
    room: &mut ClassRoom,
    caller: &Caller,
    task: u64,
    marked: Try,
    text: String,
) -> Handled {
    // The task may have been closed meanwhile, or the pupil removed.
    let (pupil, _) = require_open_task(context, room, caller, task)?;
    let to = ForPupil { class: room.class.id, pupil, reply_to: Some(caller.reply_to.clone()) };
    save_try(context, room, to, task, marked, text);
    Ok(Vec::new())
}

/// Saves a try that no `answer` has brought: the end of a game, or an attempt at a lesson.
pub(super) fn save_unasked(
    context: &mut Context,
    room: &mut ClassRoom,
    pupil: PlayerId,
    task: u64,
    marked: Try,
    text: &str,
) {
    if room.class.pupils.contains_key(&pupil) && room.class.open_tasks.contains_key(&task) {
        let to = ForPupil { class: room.class.id, pupil, reply_to: None };
        save_try(context, room, to, task, marked, text.into());
    }
}

/// Has the store add a try at an open task, after which comes [`tell_of_try`].
fn save_try(
    context: &mut Context,
    room: &mut ClassRoom,
    to: ForPupil,
    task: u64,
    marked: Try,
    text: String,
) {
    let now_ms = context.now.unix_ms;
    let busy_since_ms = room.busy_since_ms.insert(to.pupil, now_ms).unwrap_or(now_ms);
    let time_ms = now_ms.saturating_sub(busy_since_ms.max(room.class.open_tasks[&task].at_ms));

    let owner = context.players.owner(to.pupil);
    let is_correct = marked.is_correct;
    let job =
        StoreJob::SaveTry(PupilTry { class: to.class, pupil: to.pupil, task, marked, time_ms });
    context.start_store_job(owner, job, Pending::Try { to, is_correct, text });
}

pub(in crate::hub) fn tell_of_try(
    context: &mut Context,
    to: &ForPupil,
    is_correct: bool,
    text: String,
    result: TaskResult,
    is_new: bool,
) {
    let class = context.codes.code(to.class);
    if is_new {
        let pupil = to.pupil.pupil_number();
        let marked = Marked::builder().class(&class).pupil(pupil).progress(result.clone()).build();
        let teacher = context.subscriptions.watchers(to.class);
        context.output.send(teacher, &Message::Marked(Box::new(marked)));
    }

    let answered = Answered::builder()
        .class(class)
        .task(result.task)
        .correct(is_correct)
        .text(text)
        .progress(for_pupil(result));
    let answered = Message::Answered(Box::new(answered.build()));
    match &to.reply_to {
        Some(reply_to) => context.output.answer(reply_to, &answered),
        None => context.output.send(context.players.connections(to.pupil), &answered),
    }
}

/// A result as its pupil is shown it. A kind of mistake is a hint, and the first answer may be that
/// of an earlier holder of the name.
pub(super) fn for_pupil(mut result: TaskResult) -> TaskResult {
    result.mistakes.clear();
    result.first = None;
    result
}
