//! What simulated teachers and pupils ask for, and what must hold of their classes.

use std::collections::{BTreeMap, BTreeSet};

use nimatron_protocol::{
    self as protocol, ClassRole, ClassTask, Ending, Message, Position, TaskAsk, TaskResult,
};
use rand::RngExt;
use rand::rngs::StdRng;
use rand::seq::{IndexedRandom, IteratorRandom};
use serde_json::{Value, json};

use super::ledger::Ledger;
use crate::hub::tests::rig::{about, with};
use crate::model::{Class, PlayerId};
use crate::store::Reader;

/// Every pupil's name starts so, and no player's does.
pub const PUPIL: &str = "Pupil";

/// A class as its messages leave it, for one client.
pub struct ClassView {
    pub class: protocol::Class,
    tasks: BTreeMap<u64, ClassTask>,
}

/// What anyone has sent or seen of one class.
#[derive(Default)]
pub struct SeenClass {
    /// Someone has asked for it, its teacher or one of its pupils to be erased.
    pub may_be_erased: bool,
    tasks: BTreeSet<u64>,
    /// How many tasks have been asked for, without those of a request that is sent again.
    assigned: u64,
    /// The latest result that the teacher was told, by pupil and task.
    results: BTreeMap<(u64, u64), TaskResult>,
}

pub type ClassViews = BTreeMap<String, ClassView>;

/// Mostly does what a client's part in one of its classes calls for.
pub fn next_request(views: &ClassViews, ledger: &mut Ledger, rng: &mut StdRng) -> Option<Value> {
    let attended = views.values().filter(|view| view.class.role == ClassRole::Pupil);
    if let Some(view) = attended.filter(|view| !view.tasks.is_empty()).choose(rng)
        && rng.random_bool(0.7)
    {
        return learn(view, rng);
    }

    let taught = views.values().filter(|view| view.class.role == ClassRole::Teacher);
    if let Some(view) = taught.choose(rng).filter(|_| rng.random_bool(0.7)) {
        return teach(view, ledger, rng);
    }

    // All make for the same class, so that it has several pupils.
    let lasting = ledger.classes.iter().find(|(_, seen)| !seen.may_be_erased);
    Some(match lasting.filter(|_| rng.random_bool(0.97)) {
        Some((class, _)) => {
            json!({"type": "join", "game": class, "as": name(rng), "reclaim": true})
        }
        None => json!({"type": "open_class", "name": "4b", "nonce": rng.random::<u32>()}),
    })
}

fn name(rng: &mut StdRng) -> String {
    format!("{PUPIL} {}", rng.random_range(0..6))
}

fn teach(view: &ClassView, ledger: &mut Ledger, rng: &mut StdRng) -> Option<Value> {
    let class = &view.class;
    let seen = ledger.classes.get_mut(&class.class)?;
    let position = Position::nim([1, 2], Ending::Normal);
    let pupil = class.pupils.choose(rng).map(|one| one.pupil);
    let manage = |change| json!({"type": "manage", "change": change});

    let request = match rng.random_range(0..40) {
        _ if !class.applicants.is_empty() && rng.random() => {
            manage(json!({"kind": "admit", "names": [class.applicants[0].name]}))
        }
        0..12 => {
            let tasks = ["winning_move", "who_wins", "beat_computer"]
                .map(|ask| json!({"ask": ask, "position": position}));
            seen.assigned += tasks.len() as u64;
            json!({"type": "assign", "tasks": tasks})
        }
        12..18 => {
            let by = ["random", "level", "teacher"].choose(rng);
            json!({"type": "pair", "by": by, "position": position})
        }
        18 => json!({"type": "organise"}),
        19 => json!({"type": "organise", "format": "timed", "duration_ms": 60_000}),
        20..22 => json!({"type": "start", "tournament": class.tournament.as_ref()?}),
        22..27 => manage(json!({
            "kind": "settings", "paused": rng.random_bool(0.3), "approval": rng.random_bool(0.3),
        })),
        27..30 => manage(json!({"kind": "close", "tasks": [seen.tasks.iter().choose(rng)?]})),
        30..32 => manage(json!({"kind": "rename", "pupil": pupil?, "name": name(rng)})),
        32..34 => manage(json!({"kind": "release", "pupils": [pupil?]})),
        34..36 => manage(json!({"kind": "end_games"})),
        36 => {
            seen.may_be_erased = true;
            manage(json!({"kind": "remove", "pupil": pupil?}))
        }
        37 => {
            seen.may_be_erased = true;
            manage(json!({"kind": "delete"}))
        }
        _ => json!({"type": "results"}),
    };
    Some(with(request, json!({"class": class.class, "nonce": rng.random::<u32>()})))
}

fn learn(view: &ClassView, rng: &mut StdRng) -> Option<Value> {
    if rng.random_bool(0.03) {
        return Some(about("resign", &json!(view.class.class)));
    }
    let task = view.tasks.values().choose(rng)?;
    let request = match task.problem.ask {
        TaskAsk::WinningMove => {
            json!({"type": "answer", "move": {"heap": 1, "take": rng.random_range(1..3)}})
        }
        TaskAsk::WhoWins => json!({"type": "answer", "mover_wins": rng.random::<bool>()}),
        _ => json!({"type": "play_task"}),
    };
    Some(with(request, json!({"class": task.class, "task": task.task})))
}

/// Takes in a message, if it is about a class.
pub fn hear(views: &mut ClassViews, message: Message, ledger: &mut Ledger) {
    match message {
        Message::Class(class) => {
            ledger.classes.entry(class.class.clone()).or_default();
            views.insert(class.class.clone(), ClassView { class: *class, tasks: BTreeMap::new() });
        }
        Message::Task(task) => {
            ledger.classes.entry(task.class.clone()).or_default().tasks.insert(task.task);
            if let Some(view) = views.get_mut(&task.class) {
                view.tasks.insert(task.task, *task);
            }
        }
        Message::TasksClosed(closed) => {
            if let Some(view) = views.get_mut(&closed.class) {
                view.tasks.retain(|number, _| !closed.tasks.contains(number));
            }
        }
        Message::ClassSettings(changed) => {
            if let Some(view) = views.get_mut(&changed.class) {
                view.class.settings = changed.settings;
            }
        }
        Message::Marked(marked) => {
            let role = views.get(&marked.class).map(|view| view.class.role);
            assert_eq!(role, Some(ClassRole::Teacher), "a result has leaked");
            let seen = ledger.classes.entry(marked.class).or_default();
            seen.results.insert((marked.pupil, marked.progress.task), marked.progress);
            ledger.count("class try");
        }
        _ => {}
    }
}

impl SeenClass {
    /// Checks that the store has every task and try that was seen, and no set twice.
    pub fn check_against(&self, reader: &Reader, code: &str) {
        let class = reader.codes().id(code).unwrap();
        let task_count = reader.task_count(class).unwrap();
        assert!(task_count <= self.assigned, "a retry set {code} its tasks again");
        assert!(self.tasks.last() < Some(&task_count), "{code} lost a seen task");

        for (&(pupil, task), seen) in &self.results {
            let stored = reader.pupil_results(PlayerId::of_pupil(class, pupil), task..task + 1);
            let stored = stored.unwrap().pop().unwrap_or_else(|| panic!("{code} lost a seen try"));
            assert!(stored.tries >= seen.tries, "{code} lost a seen try");
            assert_eq!((stored.correct, &stored.first), (seen.correct, &seen.first));
        }
    }
}

impl ClassView {
    /// The pupil whose name this client has been told that it holds.
    pub fn own_pupil(&self, stored: &Class) -> Option<PlayerId> {
        let name = self.class.you.as_ref().filter(|_| self.class.role == ClassRole::Pupil)?;
        Some(stored.pupils.values().find(|pupil| pupil.name.text == *name)?.id)
    }

    /// Holds once nothing is on its way.
    pub fn check_converged(&self, stored: &Class) {
        match self.class.role {
            ClassRole::Teacher => {
                let names = stored.pupils.values().map(|pupil| &pupil.name.text);
                assert!(names.eq(self.class.pupils.iter().map(|pupil| &pupil.name)));
            }
            ClassRole::Pupil => {
                assert!(self.own_pupil(stored).is_some(), "a pupil has a name that is gone");
                assert!(self.tasks.keys().eq(stored.open_tasks.keys()), "open tasks differ");
                assert_eq!(self.class.settings, stored.details.settings());
            }
            _ => {}
        }
    }
}
