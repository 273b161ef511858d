//! Answers the hub's questions without holding it up.
//!
//! Whatever a tiny budget settles is answered on the spot. The rest goes to one of four threads, so
//! that no quick kind of work waits behind a slow one. On each, addresses are served in turn. The
//! queues are bounded by what feeds them: a question a table, and one a connection.

use std::collections::VecDeque;
use std::net::IpAddr;
use std::sync::mpsc;

use nimatron_engine::Budget;
use tokio::sync::mpsc::UnboundedSender;

use crate::questions::{Answer, Query, Question};
use crate::store::{Reader, Store, StoreError};

const ON_THE_SPOT_STEPS: u64 = 20_000;

pub(crate) struct Workers {
    answers: UnboundedSender<Answer>,
    thinker: mpsc::Sender<Question>,
    analyst: mpsc::Sender<Question>,
    historian: mpsc::Sender<Question>,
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
        Ok(Self {
            thinker: spawn()?,
            analyst: spawn()?,
            historian: spawn()?,
            librarian: spawn()?,
            answers,
        })
    }

    pub fn put(&self, question: Question) {
        let mut budget = Budget::new(ON_THE_SPOT_STEPS);
        let (answer, lane) = match &question {
            Question::Think(thinking) => (thinking.answer(&mut budget), &self.thinker),
            Question::For { asker, query, .. } => (
                query.compute(&mut budget).map(|found| Answer::For { asker: asker.clone(), found }),
                match query {
                    Query::Assess(..) | Query::Analyse { .. } | Query::Hint { .. } => &self.analyst,
                    Query::Moves(_) | Query::Review(_) => &self.historian,
                    _ => &self.librarian,
                },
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
        let mut turns = Turns(VecDeque::new());
        let next = || {
            let first = if turns.0.is_empty() { Some(questions.recv().ok()?) } else { None };
            for question in first.into_iter().chain(questions.try_iter()) {
                let from =
                    if let Question::For { from, .. } = question { Some(from) } else { None };
                turns.push(from, question);
            }
            turns.pop()
        };
        for question in std::iter::from_fn(next).take_while(|_| !answers.is_closed()) {
            if let Some(answer) = question.answer(&reader, &mut Budget::new(steps)) {
                drop(answers.send(answer));
            }
        }
    });
    sender
}

/// A queue for each address, so that one with many questions delays another by one at most.
struct Turns<T>(VecDeque<(Option<IpAddr>, VecDeque<T>)>);

impl<T> Turns<T> {
    fn push(&mut self, from: Option<IpAddr>, item: T) {
        match self.0.iter_mut().find(|(address, _)| *address == from) {
            Some((_, queue)) => queue.push_back(item),
            None => self.0.push_back((from, [item].into())),
        }
    }

    fn pop(&mut self) -> Option<T> {
        let (from, mut queue) = self.0.pop_front()?;
        let item = queue.pop_front();
        self.0.extend((!queue.is_empty()).then_some((from, queue)));
        item
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn addresses_take_turns() {
        let mut turns = Turns(VecDeque::new());
        for (host, item) in [(1, 'a'), (1, 'b'), (1, 'c'), (2, 'x'), (2, 'y')] {
            turns.push(Some([10, 0, 0, host].into()), item);
        }
        assert_eq!(std::iter::from_fn(|| turns.pop()).collect::<String>(), "axbyc");
    }
}
