//! How soon a task reaches a class, and whether an answer costs more in a larger one.

use std::time::Instant;

use anyhow::{Context, Result, bail, ensure};
use futures::future::try_join_all;
use nimatron_protocol::{Class, Incoming, Message};
use serde_json::json;

use super::Plan;
use crate::connection::{Connection, Transport};
use crate::report::{Figure, figure};
use crate::subject::{Kind, Subject};

/// They are set one at a time, and every pupil answers each.
const TASKS: usize = 20;

struct Classroom {
    subject: Subject,
    code: String,
    teacher: Connection,
    pupils: Vec<Connection>,
}

/// What a lesson has cost.
#[derive(Default)]
struct Cost {
    /// The longest that a task took to reach the last pupil.
    slowest_ms: f64,
    /// The most by which a task took longer than two of its own commits.
    past_commits_ms: f64,
    answer_cpu_us: f64,
    answer_bytes: f64,
}

pub async fn measure(plan: &Plan) -> Result<Vec<Figure>> {
    let few = cost(plan, plan.size(Class::MAX_PUPILS / 4)).await?;
    let many = cost(plan, plan.size(Class::MAX_PUPILS)).await?;
    Ok(vec![
        figure("ms for the slowest task to reach 500", many.slowest_ms),
        figure("ms past two commits, at most", many.past_commits_ms).at_most(50.0),
        figure("µs an answer, of 125 pupils", few.answer_cpu_us),
        figure("µs an answer, of 500 pupils", many.answer_cpu_us),
        figure("growth (1 is in step, 4 is the square)", many.answer_cpu_us / few.answer_cpu_us)
            .at_most(1.5),
        figure("bytes to the teacher an answer, of 125", few.answer_bytes),
        figure("bytes to the teacher an answer, of 500", many.answer_bytes),
        figure("their growth", many.answer_bytes / few.answer_bytes).at_most(1.5),
    ])
}

async fn cost(plan: &Plan, pupils: usize) -> Result<Cost> {
    let mut room = Classroom::open(plan, pupils).await?;
    let tasks = plan.size(TASKS);
    let answers = (tasks * pupils) as f64;

    let mut cost = Cost::default();
    for task in 0..tasks {
        let before = room.subject.saved()?.context("no commits")?;
        let reach_ms = room.assign().await?;
        let after = room.subject.saved()?.context("no commits")?;
        let commit_ms = 1e3 * after.mean_commit_since(&before);
        cost.slowest_ms = cost.slowest_ms.max(reach_ms);
        cost.past_commits_ms = cost.past_commits_ms.max(reach_ms - 2.0 * commit_ms);

        let before = room.subject.usage()?;
        cost.answer_bytes += room.answer(task).await? as f64 / answers;
        cost.answer_cpu_us += (room.subject.usage()?.cpu_us - before.cpu_us) / answers;
    }
    Ok(cost)
}

impl Classroom {
    async fn open(plan: &Plan, size: usize) -> Result<Self> {
        let subject = plan.launcher.start(Kind::Server, Transport::WebSocket)?;
        let mut teacher = subject.connect().await?;
        let code = match teacher.ask(&json!({"type": "open_class", "name": "4b"})).await? {
            Message::Class(class) => class.class,
            other => bail!("no class, but {other:?}"),
        };

        let mut pupils = Vec::new();
        for _ in 0..size {
            let mut pupil = subject.connect().await?;
            let answer = pupil.ask(&json!({"type": "join", "game": code})).await?;
            ensure!(matches!(answer, Message::Class(_)), "a pupil was sent {answer:?}");
            pupils.push(pupil);
        }
        // The last arrivals reach the teacher a little later.
        while !matches!(
            teacher.receive_message().await?,
            Message::Class(class) if class.pupils.len() == size
        ) {}
        Ok(Self { subject, code, teacher, pupils })
    }

    /// Sets a task, and gives the milliseconds until the last pupil has it.
    async fn assign(&mut self) -> Result<f64> {
        let position = json!({"variant": "nim", "ending": "normal", "heaps": [3, 5, 7]});
        let tasks = json!([{"ask": "winning_move", "position": position}]);
        let request = json!({"type": "assign", "class": self.code, "tasks": tasks});

        let start = Instant::now();
        self.teacher.send(request.to_string()).await?;
        for pupil in &mut self.pupils {
            let message = pupil.receive_message().await?;
            ensure!(matches!(message, Message::Task(_)), "a pupil was sent {message:?}");
        }
        let reach_ms = start.elapsed().as_secs_f64() * 1e3;

        while !matches!(self.teacher.receive_message().await?, Message::Task(_)) {}
        Ok(reach_ms)
    }

    /// Has all the pupils answer at once, and gives the bytes that this sends the teacher.
    async fn answer(&mut self, task: usize) -> Result<usize> {
        let count = self.pupils.len();
        let answers = self.pupils.iter_mut().enumerate().map(async |(number, pupil)| {
            let played = json!({"heap": 0, "take": 1 + number % 3});
            let request =
                json!({"type": "answer", "class": self.code, "task": task, "move": played});
            let answer = pupil.ask(&request).await?;
            ensure!(matches!(answer, Message::Answered(_)), "a pupil was sent {answer:?}");
            Ok(())
        });
        let (_, bytes) =
            tokio::try_join!(try_join_all(answers), read_marks(&mut self.teacher, count))?;
        Ok(bytes)
    }
}

/// Reads until the teacher has heard of this many tries, and gives the bytes that were read.
async fn read_marks(teacher: &mut Connection, mut tries: usize) -> Result<usize> {
    let mut bytes = 0;
    while tries > 0 {
        let text = teacher.receive().await?;
        bytes += text.len();
        if matches!(Incoming::decode(&text)?.message, Message::Marked(_)) {
            tries -= 1;
        }
    }
    Ok(bytes)
}
