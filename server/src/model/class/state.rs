//! A class's state, and the limits on it.

use std::collections::{BTreeMap, VecDeque};

use nimatron_protocol::{ClassSettings, ErrorCode, Help, Refusal, SettingChanges};
use serde::{Deserialize, Serialize};

use super::{AssignedTask, Pupil, PupilName};
use crate::model::{PlayerId, RequestKind, RetryKey, RoomId, check_title_fits};

/// All of one pupil's results must fit in a message.
const MOST_TASKS: u64 = 2000;

/// A pupil who arrives is sent all the open tasks at once.
const MOST_OPEN_TASKS: usize = 1000;

const REMEMBERED_NONCES: usize = 64;

// About how much memory a class takes, and each of its pupils and open tasks.
const CLASS_BYTES: usize = 4096;
const PUPIL_BYTES: usize = 512;
const TASK_BYTES: usize = 1024;

#[derive(Debug, PartialEq)]
pub(crate) struct Class {
    pub id: RoomId,
    pub details: Details,
    pub pupils: BTreeMap<PlayerId, Pupil>,
    pub open_tasks: BTreeMap<u64, AssignedTask>,
}

/// What is saved of a class beside its pupils and tasks. This is a stored format.
#[serde_with::skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Details {
    pub name: String,
    pub teacher: PlayerId,
    /// Pupils choose among the names that it has, and cannot bring their own.
    pub has_roster: bool,
    pub is_locked: bool,
    pub needs_approval: bool,
    pub is_paused: bool,
    pub allows_chat: bool,
    pub help: Help,
    /// Its latest tournament.
    pub tournament: Option<RoomId>,
    /// How many pupils and tasks it has ever had, which are the numbers of the next.
    pupil_count: u64,
    pub task_count: u64,
    /// The nonces of the teacher's latest requests, so that one which is sent again does nothing.
    nonces: VecDeque<u64>,
}

/// A class that a player has asked for.
pub(crate) struct NewClass {
    pub name: String,
    pub teacher: PlayerId,
    pub roster: Vec<PupilName>,
    pub nonce: Option<u64>,
}

impl NewClass {
    pub fn retry_key(&self) -> Option<RetryKey> {
        Some(RetryKey { request: RequestKind::OpenClass, player: self.teacher, nonce: self.nonce? })
    }
}

impl Class {
    pub fn new(id: RoomId, new: NewClass) -> Self {
        let details = Details {
            name: new.name,
            teacher: new.teacher,
            has_roster: !new.roster.is_empty(),
            is_locked: false,
            needs_approval: false,
            is_paused: false,
            allows_chat: true,
            help: Help::default(),
            tournament: None,
            pupil_count: 0,
            task_count: 0,
            nonces: VecDeque::new(),
        };
        let mut class = Self { id, details, pupils: BTreeMap::new(), open_tasks: BTreeMap::new() };
        for name in new.roster {
            class.add_pupil(name);
        }
        class
    }

    /// About how much memory a class takes that has this many pupils and open tasks.
    pub fn bytes_with(pupils: usize, open_tasks: usize) -> usize {
        CLASS_BYTES + PUPIL_BYTES * pupils + TASK_BYTES * open_tasks
    }

    pub fn bytes(&self) -> usize {
        Self::bytes_with(self.pupils.len(), self.open_tasks.len())
    }

    /// Checks that it can have this many more pupils and open tasks.
    pub fn check_growth(&self, pupils: usize, tasks: usize) -> Result<(), Refusal> {
        nimatron_protocol::Class::check_size(self.pupils.len() + pupils)?;
        let why = if self.details.pupil_count + pupils as u64 > PlayerId::PUPILS_OF_A_CLASS {
            "This class has had all the pupils that one can have. Open a new class.".into()
        } else if self.details.task_count + tasks as u64 > MOST_TASKS {
            format!("A class can be set {MOST_TASKS} tasks in all. Open a new class for more.")
        } else if self.open_tasks.len() + tasks > MOST_OPEN_TASKS {
            format!("A class has at most {MOST_OPEN_TASKS} open tasks. Close some first.")
        } else {
            return Ok(());
        };
        Err(Refusal::new(ErrorCode::LimitReached, why))
    }

    pub fn add_pupil(&mut self, name: PupilName) -> PlayerId {
        let id = PlayerId::of_pupil(self.id, self.details.pupil_count);
        self.details.pupil_count += 1;
        self.pupils.insert(id, Pupil { id, name, holder: None });
        id
    }

    pub fn pupil_named(&self, name: &PupilName) -> Option<&Pupil> {
        self.pupils.values().find(|pupil| pupil.name == *name)
    }

    pub fn pupil_numbered(&self, number: u64) -> Option<&Pupil> {
        if number >= self.details.pupil_count {
            return None;
        }
        self.pupils.get(&PlayerId::of_pupil(self.id, number))
    }

    pub fn open_task(&self, number: u64) -> Result<&AssignedTask, Refusal> {
        self.check_task_exists(number)?;
        self.open_tasks.get(&number).ok_or_else(|| {
            Refusal::new(ErrorCode::GameOver, "That task is closed, and takes no more answers.")
        })
    }

    pub fn check_task_exists(&self, number: u64) -> Result<(), Refusal> {
        if number >= self.details.task_count {
            return Err(Refusal::new(ErrorCode::NoSuchTask, "The class has no such task."));
        }
        Ok(())
    }

    /// The open tasks that are this step of the course.
    pub fn tasks_of_step(&self, step: &str) -> impl Iterator<Item = &AssignedTask> {
        let is_step = move |own: &str| own.eq_ignore_ascii_case(step.trim());
        self.open_tasks.values().filter(move |task| task.question.step().is_some_and(is_step))
    }

    pub fn check_not_paused(&self) -> Result<(), Refusal> {
        if self.details.is_paused {
            return Err(self.disabled("has paused the class"));
        }
        Ok(())
    }

    pub fn check_chat_allowed(&self) -> Result<(), Refusal> {
        self.check_not_paused()?;
        if !self.details.allows_chat {
            return Err(self.disabled("has turned chat off"));
        }
        Ok(())
    }

    pub fn check_help_allowed(&self) -> Result<(), Refusal> {
        self.check_not_paused()?;
        match self.details.help {
            Help::Always => Ok(()),
            Help::BetweenTasks if self.open_tasks.is_empty() => Ok(()),
            Help::BetweenTasks => Err(self.disabled("allows no help while a task is open")),
            _ => Err(self.disabled("has turned help off")),
        }
    }

    fn disabled(&self, what: &str) -> Refusal {
        Refusal::new(ErrorCode::Disabled, format!("Your teacher in {} {what}.", self.details.name))
    }
}

impl Details {
    pub fn settings(&self) -> ClassSettings {
        ClassSettings::builder()
            .locked(self.is_locked)
            .approval(self.needs_approval)
            .paused(self.is_paused)
            .chat(self.allows_chat)
            .help(self.help)
            .build()
    }

    pub fn change_settings(&mut self, changes: SettingChanges) {
        self.is_locked = changes.locked.unwrap_or(self.is_locked);
        self.needs_approval = changes.approval.unwrap_or(self.needs_approval);
        self.is_paused = changes.paused.unwrap_or(self.is_paused);
        self.allows_chat = changes.chat.unwrap_or(self.allows_chat);
        self.help = changes.help.unwrap_or(self.help);
    }

    pub fn has_served(&self, nonce: Option<u64>) -> bool {
        nonce.is_some_and(|nonce| self.nonces.contains(&nonce))
    }

    pub fn note_served(&mut self, nonce: Option<u64>) {
        self.nonces.extend(nonce);
        if self.nonces.len() > REMEMBERED_NONCES {
            self.nonces.pop_front();
        }
    }
}

/// Trims what a class or a set is to be called, or says what is wrong with it.
pub(crate) fn check_title(asked: &str) -> Result<String, Refusal> {
    let title = asked.trim();
    check_title_fits(title, "A class or a set has a name of")?;
    Ok(title.into())
}
