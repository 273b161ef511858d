//! Routes the requests about a class, and about the sets that a teacher makes for one.

use nimatron_protocol::{ErrorCode, Refusal, Request, TaskRef};

use super::Hub;
use super::rooms::Target;
use crate::hub::caller::Caller;
use crate::hub::classes::{self, TaskGame};
use crate::hub::coach;
use crate::hub::event::Handled;
use crate::hub::jobs::NextStep;
use crate::hub::rooms::{Action, NewGame, NewRoom};
use crate::model::{ClassReading, StoreJob, Task};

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
            Request::OpenClass(asked) => {
                let new = classes::checked_class(player, asked)?;
                self.make_once(caller, NewRoom::Class(Box::new(new)))
            }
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
            Request::Results(query) => {
                let reading = ClassReading::Results { set: query.set, from: query.from };
                self.read_class(caller, &query.class, reading)
            }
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
            Request::SavedSet(named) => {
                let task = Task::SavedSet { player, title: named.title };
                context.defer(caller, task, NextStep::Answer)
            }
            Request::SaveSet(set) => {
                let job = StoreJob::SaveSet { player, set: classes::checked_set(set)? };
                context.defer_to_store(caller, job, NextStep::Answer)
            }
            Request::DeleteSet(named) => {
                let job = StoreJob::DeleteSet { player, title: named.title };
                context.defer_to_store(caller, job, NextStep::Answer)
            }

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
