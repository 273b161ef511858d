//! Puts a paper's positions to a program.

use std::future::pending;
use std::io;
use std::time::{Duration, Instant};

use nimatron_engine::Accuracy;
use tokio::time::timeout;

use super::category::Weights;
use super::habits::{self, OtherEnding};
use super::mistake::Mistake;
use super::paper::{Paper, Question};
use super::result::Grade;
use super::score;
use super::scorecard::{Scorecard, Verdict};
use super::shrink::shrink;
use super::subject::Subject;
use crate::Program;

/// Shrinking a mistake may take the time limit divided by this.
const SHRINKING_PART: u32 = 6;

/// Tries a program on each position of a paper, calling `advance` after each.
///
/// It fails only if the program cannot be started, or no position of the paper can be solved.
pub async fn grade(program: &Program, paper: &Paper, advance: impl FnMut()) -> io::Result<Grade> {
    Marking::default().grade(program, paper, pending::<()>(), advance).await
}

/// How answers are turned into a score, and how long they may take in all.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Marking {
    /// What each category counts for.
    pub weights: Weights,
    /// A program that needs longer than this is given only a sample of the positions.
    pub time_limit: Option<Duration>,
}

impl Marking {
    /// The same as [`grade`]. If `stop` completes first, the grade is partial.
    pub async fn grade(
        &self,
        program: &Program,
        paper: &Paper,
        stop: impl Future,
        advance: impl FnMut(),
    ) -> io::Result<Grade> {
        if paper.size() == 0 {
            let why = "no formula covers that position, and it is too large to search";
            return Err(io::Error::other(why));
        }

        let subject = Subject::start(program)?;
        let mut grading = Grading::new(paper, self);
        let partial = tokio::select! {
            () = grading.run(subject, advance) => false,
            _ = stop => true,
        };

        let grade = grading.into_grade();
        Ok(Grade { partial, perfect: grade.perfect && !partial, ..grade })
    }
}

/// What a program's answers so far add up to.
struct Grading<'a> {
    paper: &'a Paper,
    marking: &'a Marking,
    scorecard: Scorecard<'a>,
    /// How long each answer took.
    times: Vec<Duration>,
    accuracy: Accuracy,
    other_ending: OtherEnding,
    /// The wrong answers, in the order in which they were given.
    mistakes: Vec<Mistake>,
    /// One of them came while every smaller position was being tried, so none need be shrunk.
    has_smallest_mistake: bool,
    /// Otherwise, the smallest of them after shrinking.
    shrunk: Option<Mistake>,
}

impl<'a> Grading<'a> {
    fn new(paper: &'a Paper, marking: &'a Marking) -> Self {
        Self {
            paper,
            marking,
            scorecard: Scorecard::new(paper, marking.time_limit),
            times: Vec::new(),
            accuracy: Accuracy::default(),
            other_ending: OtherEnding::default(),
            mistakes: Vec::new(),
            has_smallest_mistake: false,
            shrunk: None,
        }
    }

    /// Asks each question, and then shrinks the smallest mistake. It can be cancelled.
    async fn run(&mut self, mut subject: Subject<'_>, mut advance: impl FnMut()) {
        while let Some(question) = self.scorecard.next_question() {
            self.ask(&mut subject, question).await;
            advance();
        }

        if !self.has_smallest_mistake
            && let Some(smallest) = self.smallest_mistake().cloned()
        {
            let limit = self.marking.time_limit.unwrap_or(Duration::MAX) / SHRINKING_PART;
            // If time runs out, the mistake stays as small as it has become by then.
            let _ = timeout(limit, shrink(&mut subject, self.shrunk.insert(smallest))).await;
        }
        subject.finish().await;
    }

    async fn ask(&mut self, subject: &mut Subject<'_>, question: &Question) {
        let Question { solved, group, is_drawn } = question;
        let began = Instant::now();
        let answer = subject.ask(&solved.game).await;
        let took = began.elapsed();
        self.times.push(took);

        if let Ok(played) = &answer {
            self.other_ending.count(&solved.game, played);
        }
        let mistake = solved.find_mistake(answer);
        if solved.is_won {
            self.accuracy += Accuracy { kept: mistake.is_none().into(), chances: 1 };
        }

        self.scorecard.record(*group, verdict(mistake.as_ref()), took);
        self.has_smallest_mistake |= mistake.is_some() && !is_drawn && self.scorecard.is_in_order();
        self.mistakes.extend(mistake);
    }

    fn smallest_mistake(&self) -> Option<&Mistake> {
        self.mistakes.iter().min_by_key(|mistake| mistake.game.position().board.stones())
    }

    fn into_grade(mut self) -> Grade {
        self.times.sort_unstable();
        let micros = |time: Option<&Duration>| time.map_or(0, |time| time.as_micros() as u64);
        let failures = || self.mistakes.iter().filter_map(|mistake| mistake.failure.as_ref());
        let smallest = self.shrunk.as_ref().or(self.smallest_mistake());
        let categories = self.scorecard.scores(&self.marking.weights);
        let untried = self.paper.size() - self.times.len() as u64;

        Grade {
            score: score::total(&categories),
            categories,
            perfect: smallest.is_none() && untried == 0,
            problem: failures().next().map(|failure| failure.problem()),
            counterexample: smallest.map(Mistake::explain),
            positions: self.times.len() as u64,
            untried,
            sampled: self.scorecard.is_short_of_time(),
            partial: false,
            accuracy: self.accuracy,
            failures: failures().count() as u64,
            median_move_us: micros(self.times.get(self.times.len() / 2)),
            slowest_move_us: micros(self.times.last()),
            habits: habits::find(&self.mistakes, &self.other_ending),
        }
    }
}

fn verdict(mistake: Option<&Mistake>) -> Verdict {
    match mistake {
        None => Verdict::Right,
        Some(mistake) if mistake.is_timeout() => Verdict::TimedOut,
        Some(mistake) if mistake.failure.is_some() => Verdict::Failed,
        Some(_) => Verdict::Wrong,
    }
}
