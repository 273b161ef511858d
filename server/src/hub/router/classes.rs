//! Routes the requests about a class, and about the sets that a teacher makes for one.

use nimatron_protocol::{Assign, ErrorCode, Refusal, Request, SavedSet, TaskRef};

use super::Hub;
use super::rooms::Target;
use crate::hub::caller::Caller;
use crate::hub::classes::{self, TaskGame};
use crate::hub::coach;
use crate::hub::event::Handled;
use crate::hub::jobs::NextStep;
use crate::hub::rooms::{Action, NewGame, NewRoom};
use crate::model::{ClassReading, Question, StoreJob, Task, check_title};

/// No step of the course has a name as long as this.
const MOST_STEP_BYTES: usize = 64;

impl Hub {
    pub(super) fn route_class_request(&mut self, caller: &Caller, request: Request) -> Handled {
        let Self { context, rooms, .. } = self;
        let player = caller.player.id;
        match request {
            // A pupil.
            Request::Roster(named) => {
                let room = rooms.find_class(context, caller, &named.class)?;
                classes::roster(context, room, caller)
            }
            Request::Answer(answer) => {
                let may_have_help = coach::check_help_allowed(context, rooms, player).is_ok();
                let room = rooms.find_class(context, caller, &answer.class)?;
                classes::answer(context, room, caller, answer, may_have_help)
            }
            Request::PlayTask(named) => self.play_task(caller, &named),

            // A teacher.
            Request::ReadRoster(list) => {
                context.defer(caller, Task::ReadRoster(list.text), NextStep::Answer)
            }
            Request::OpenClass(asked) => self.make_once(
                caller,
                NewRoom::Class(Box::new(classes::checked_class(player, asked)?)),
            ),
            Request::Manage(manage) => {
                let room = rooms.find_taught(context, caller, &manage.class)?;
                classes::manage(context, room, caller, manage.change)
            }
            Request::Assign(set) => {
                let class = rooms.find_taught(context, caller, &set.class)?.class().id;
                // A task that is a game says which seat wins.
                coach::check_help_allowed(context, rooms, player)?;
                classes::assign(context, rooms.classes.require(class)?, caller, set)
            }
            Request::Pair(round) => {
                let room = rooms.find_taught(context, caller, &round.class)?;
                classes::pair(context, room, caller, round)
            }

            // What a teacher reads from the store.
            Request::Results(query) => self.read_class(
                caller,
                &query.class,
                ClassReading::Results { set: query.set, from: query.from },
            ),
            Request::Tasks(query) => {
                self.read_class(caller, &query.class, ClassReading::Tasks { from: query.from })
            }
            Request::Export(query) => {
                let reading =
                    ClassReading::Export { by: query.by.unwrap_or_default(), from: query.from };
                self.read_class(caller, &query.class, reading)
            }
            Request::ClassChat(query) => {
                self.read_class(caller, &query.class, ClassReading::Chat { before: query.before })
            }

            // Sets.
            Request::Draft(query) => coach::draft(context, rooms, caller, query),
            Request::SavedSets => context.defer(caller, Task::SavedSets(player), NextStep::Answer),
            Request::SavedSet(named) => context.defer(
                caller,
                Task::SavedSet { player, title: named.title },
                NextStep::Answer,
            ),
            Request::SaveSet(set) => context.defer_to_store(
                caller,
                StoreJob::SaveSet { player, set: checked_set(set)? },
                NextStep::Answer,
            ),
            Request::DeleteSet(named) => context.defer_to_store(
                caller,
                StoreJob::DeleteSet { player, title: named.title },
                NextStep::Answer,
            ),

            _ => Err(Refusal::new(ErrorCode::UnknownType, "There is no such request.")),
        }
    }

    fn read_class(&mut self, caller: &Caller, code: &str, reading: ClassReading) -> Handled {
        let class = self.rooms.find_taught(&self.context, caller, code)?.class().id;
        self.context.defer(caller, Task::ReadClass { class, reading }, NextStep::Answer)
    }

    fn play_task(&mut self, caller: &Caller, named: &TaskRef) -> Handled {
        let room = self.rooms.find_class(&self.context, caller, &named.class)?;
        match classes::task_game(&self.context, room, caller, named.task)? {
            (_, TaskGame::Running(game)) => self.act(caller, Target::Numbered(game), Action::Watch),
            (pupil, TaskGame::New(setup)) => {
                let caller = caller.acting_for(pupil);
                let new = NewGame { setup: *setup, challenged: Vec::new() };
                self.make_once(&caller, NewRoom::Game(Box::new(new)))
            }
        }
    }
}

/// A set is checked in full only when it is drafted or assigned.
fn checked_set(mut set: SavedSet) -> Result<SavedSet, Refusal> {
    set.title = check_title(&set.title)?;
    Assign::check_size(set.tasks.len())?;
    for task in &set.tasks {
        if let Some(position) = &task.position {
            Question::check_position(position.get()?)?;
        }
        if task.step.as_ref().is_some_and(|step| step.len() > MOST_STEP_BYTES) {
            return Err(Refusal::new(
                ErrorCode::BadMessage,
                "The course has no step of that name.",
            ));
        }
    }
    Ok(set)
}
