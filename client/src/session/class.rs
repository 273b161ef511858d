//! A class in which we are a pupil, or wait to be one.

use std::collections::BTreeMap;

use nimatron_protocol::{Class, ClassRole, ClassTask, GameRef, Message, Request};

/// A class as the server last described it, with its open tasks and the one that we are at.
#[derive(Clone, Debug)]
pub struct Attended {
    class: Class,
    tasks: BTreeMap<u64, ClassTask>,
    /// How many of the tasks that follow a `class` message are still to come.
    awaited: usize,
    chosen: Option<Chosen>,
}

/// A task that the pupil has turned to. It stands until the teacher sets the class newer work.
#[derive(Clone, Copy, Debug)]
struct Chosen {
    task: u64,
    latest_set: Option<u64>,
}

impl Attended {
    pub(super) fn new(class: Class, earlier: Option<&Self>) -> Self {
        let awaited = if class.role == ClassRole::Pupil { class.open_tasks } else { 0 };
        let chosen = earlier.and_then(|earlier| earlier.chosen);
        Self { class, tasks: BTreeMap::new(), awaited, chosen }
    }

    /// The class.
    pub fn class(&self) -> &Class {
        &self.class
    }

    /// Whether the teacher has let us in.
    pub fn is_admitted(&self) -> bool {
        self.class.role == ClassRole::Pupil
    }

    /// Whether all the open tasks have come.
    pub fn is_complete(&self) -> bool {
        self.awaited == 0
    }

    /// The open tasks, in order.
    pub fn tasks(&self) -> impl DoubleEndedIterator<Item = &ClassTask> + Clone {
        self.tasks.values()
    }

    /// The task to show: the one that we have turned to, or else [`Attended::suggested`].
    pub fn current(&self) -> Option<&ClassTask> {
        let chosen = self.chosen.filter(|chosen| chosen.latest_set >= self.latest_set());
        chosen.and_then(|chosen| self.tasks.get(&chosen.task)).or_else(|| self.suggested())
    }

    /// The first unsolved task of the lesson's latest set, or else of any.
    pub fn suggested(&self) -> Option<&ClassTask> {
        if !self.is_complete() {
            return None;
        }
        let latest_set = self.latest_set();
        let unsolved = || self.tasks().filter(|task| !is_solved(task));
        unsolved().find(|task| Some(task.set) == latest_set).or_else(|| unsolved().next())
    }

    /// Turns to the first unsolved task after this one, or else to the suggested one. It passes on
    /// to homework only if the suggested task is homework too.
    pub fn go_on_from(&mut self, number: u64) {
        self.chosen = None;
        let mut later = self.tasks.range(number + 1..).map(|(_, task)| task);
        let Some(next) = later.find(|task| !is_solved(task)) else { return };

        let suggests_homework = self.suggested().is_some_and(|task| task.homework);
        if !next.homework || suggests_homework {
            self.choose(next.task);
        }
    }

    /// Turns to an open task, and says whether there is one of that number.
    pub fn choose(&mut self, task: u64) -> bool {
        let is_open = self.tasks.contains_key(&task);
        if is_open {
            self.chosen = Some(Chosen { task, latest_set: self.latest_set() });
        }
        is_open
    }

    fn latest_set(&self) -> Option<u64> {
        self.tasks().rev().find(|task| !task.homework).map(|task| task.set)
    }

    pub(super) fn update(&mut self, message: &Message) {
        match message {
            Message::Task(task) => {
                self.awaited = self.awaited.saturating_sub(1);
                self.tasks.insert(task.task, (**task).clone());
            }
            Message::TasksClosed(closed) => {
                for number in &closed.tasks {
                    // A task that is closed before it has been sent is never sent.
                    if self.tasks.remove(number).is_none() {
                        self.awaited = self.awaited.saturating_sub(1);
                    }
                }
            }
            Message::Answered(answered) => {
                if let Some(task) = self.tasks.get_mut(&answered.task) {
                    task.progress = Some(answered.progress.clone());
                }
            }
            Message::ClassSettings(changed) => self.class.settings = changed.settings,
            _ => {}
        }
    }

    /// What a new connection sends to be shown the class again, or to wait for the teacher again.
    pub(super) fn resume(&self) -> Request {
        match &self.class.you {
            Some(name) if !self.is_admitted() => {
                Request::Join(GameRef::as_pupil(&self.class.class, name))
            }
            _ => Request::Watch(GameRef::new(&self.class.class)),
        }
    }
}

fn is_solved(task: &ClassTask) -> bool {
    task.progress.as_ref().is_some_and(|progress| progress.solved)
}
