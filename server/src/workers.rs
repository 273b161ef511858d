//! Answers the hub's questions without holding it up.
//!
//! Whatever a tiny budget settles is answered on the spot. The rest goes to one of three threads,
//! so that neither the AI's moves nor look-ups wait behind someone's long analysis. The queues are
//! bounded by what feeds them: a question a table, and one a connection.

use std::sync::mpsc;

use nimatron_engine::Budget;
use tokio::sync::mpsc::UnboundedSender;

use crate::questions::{Answer, Question};
use crate::store::{Reader, Store, StoreError};

const ON_THE_SPOT_STEPS: u64 = 20_000;

pub(crate) struct Workers {
    answers: UnboundedSender<Answer>,
    thinker: mpsc::Sender<Question>,
    analyst: mpsc::Sender<Question>,
    librarian: mpsc::Sender<Question>,
}

impl Workers {
    /// The threads end when this is dropped.
    pub fn start(
        store: &Store,
        steps: u64,
        answers: UnboundedSender<Answer>,
    ) -> Result<Self, StoreError> {
        let spawn = || Ok::<_, StoreError>(spawn(store.reader()?, steps, answers.clone()));
        Ok(Self { thinker: spawn()?, analyst: spawn()?, librarian: spawn()?, answers })
    }

    pub fn put(&self, question: Question) {
        let mut budget = Budget::new(ON_THE_SPOT_STEPS);
        let (answer, lane) = match &question {
            Question::Think(thinking) => (thinking.answer(&mut budget), &self.thinker),
            Question::For { asker, query } => (
                query.compute(&mut budget).map(|found| Answer::For { asker: asker.clone(), found }),
                if query.is_hard_work() { &self.analyst } else { &self.librarian },
            ),
        };
        // Neither send fails before the server has stopped.
        match answer.filter(|_| !budget.ran_out()) {
            Some(answer) => drop(self.answers.send(answer)),
            None => drop(lane.send(question)),
        }
    }
}

fn spawn(reader: Reader, steps: u64, answers: UnboundedSender<Answer>) -> mpsc::Sender<Question> {
    let (sender, questions) = mpsc::channel::<Question>();
    std::thread::spawn(move || {
        for question in questions.iter().take_while(|_| !answers.is_closed()) {
            if let Some(answer) = question.answer(&reader, &mut Budget::new(steps)) {
                drop(answers.send(answer));
            }
        }
    });
    sender
}
