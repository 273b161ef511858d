//! Chooses which positions a program is given, and adds up its answers.
//!
//! The positions are given in order, the smallest first. Where that would take too long, the rest
//! of a group is *put off*. Afterwards the program is given a random sample of what was put off,
//! and its share of the sample stands for all of that.

use std::collections::{BTreeMap, VecDeque};
use std::slice;
use std::time::Duration;

use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

use super::category::{Category, Weights};
use super::paper::{Group, Paper, Question};
use super::score::{CategoryScore, percent};

/// Each failure to move costs a new start, so the rest of a group is put off after this many.
const FAILURES_IN_ORDER: u64 = 5;
/// A group's sample ends after this many more.
const FAILURES_IN_A_SAMPLE: u64 = 15;

/// A program that has made no legal move is given up after this many positions. Half of them are
/// a sample, in case it fails only in the smallest.
const FAILURES_WITH_NO_MOVE: u64 = 20;

/// What a program has made of a position.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Verdict {
    Right,
    /// A legal move that throws a win away.
    Wrong,
    /// No legal move.
    Failed,
    /// No move in the time allowed.
    TimedOut,
}

pub(super) struct Scorecard<'a> {
    paper: &'a Paper,
    groups: BTreeMap<Group, GroupRecord<'a>>,
    /// The positions that have been neither given nor put off.
    in_order: slice::Iter<'a, Question>,
    /// The groups that are still to have their turn in this round of sampling.
    round: VecDeque<Group>,
    is_sampling: bool,
    rng: StdRng,
    time_limit: Duration,
    /// The time that the answers have taken. Time-outs have a bound of their own.
    spent: Duration,
}

#[derive(Default)]
struct GroupRecord<'a> {
    size: u64,
    in_order: Counts,
    sample: Counts,
    /// What has been put off, and is not in the sample.
    put_off: Vec<&'a Question>,
    /// It gets no more positions, and those that are left count as wrong.
    has_timed_out: bool,
}

#[derive(Clone, Copy, Default)]
struct Counts {
    tried: u64,
    legal: u64,
    right: u64,
}

impl Counts {
    fn failures(self) -> u64 {
        self.tried - self.legal
    }
}

impl GroupRecord<'_> {
    fn total(&self, count: fn(Counts) -> u64) -> u64 {
        count(self.in_order) + count(self.sample)
    }

    /// What that total would have come to over the whole group.
    fn estimate(&self, count: fn(Counts) -> u64) -> f64 {
        let unseen = if self.has_timed_out { 0 } else { self.put_off.len() as u64 };
        let guessed = (unseen * count(self.sample)) as f64 / self.sample.tried.max(1) as f64;
        self.total(count) as f64 + guessed
    }

    fn wants_a_larger_sample(&self) -> bool {
        !self.put_off.is_empty()
            && !self.has_timed_out
            && self.sample.failures() < FAILURES_IN_A_SAMPLE
    }
}

impl<'a> Scorecard<'a> {
    pub fn new(paper: &'a Paper, time_limit: Option<Duration>) -> Self {
        let mut groups: BTreeMap<Group, GroupRecord> = BTreeMap::new();
        for question in &paper.questions {
            groups.entry(question.group).or_default().size += 1;
        }
        Self {
            paper,
            groups,
            in_order: paper.questions.iter(),
            round: VecDeque::new(),
            is_sampling: false,
            rng: StdRng::seed_from_u64(paper.size()),
            time_limit: time_limit.unwrap_or(Duration::MAX),
            spent: Duration::ZERO,
        }
    }

    /// The position to give next. Its verdict must be recorded before another is asked for.
    pub fn next_question(&mut self) -> Option<&'a Question> {
        let records = || self.groups.values();
        let has_moved = records().any(|record| record.total(|counts| counts.legal) > 0);
        let tried: u64 = records().map(|record| record.total(|counts| counts.tried)).sum();
        if !has_moved && tried >= FAILURES_WITH_NO_MOVE {
            return None;
        }

        let is_late = self.spent >= self.time_limit / 2;
        if is_late || (!has_moved && tried >= FAILURES_WITH_NO_MOVE / 2) {
            for question in &mut self.in_order {
                self.groups.entry(question.group).or_default().put_off.push(question);
            }
        }
        self.next_in_order().or_else(|| self.next_of_a_sample())
    }

    fn next_in_order(&mut self) -> Option<&'a Question> {
        for question in &mut self.in_order {
            let record = self.groups.entry(question.group).or_default();
            if record.has_timed_out || record.in_order.failures() >= FAILURES_IN_ORDER {
                record.put_off.push(question);
            } else {
                return Some(question);
            }
        }
        None
    }

    /// The groups take turns. The first round is played whatever the time.
    fn next_of_a_sample(&mut self) -> Option<&'a Question> {
        self.round.retain(|group| self.groups[group].wants_a_larger_sample());
        if self.round.is_empty() && (!self.is_sampling || self.spent < self.time_limit) {
            let wanting = self.groups.iter().filter(|(_, record)| record.wants_a_larger_sample());
            self.round = wanting.map(|(&group, _)| group).collect();
            self.is_sampling = true;
        }

        let put_off = &mut self.groups.get_mut(&self.round.pop_front()?)?.put_off;
        Some(put_off.swap_remove(self.rng.random_range(0..put_off.len())))
    }

    pub fn record(&mut self, group: Group, verdict: Verdict, took: Duration) {
        let record = self.groups.entry(group).or_default();
        let counts = if self.is_sampling { &mut record.sample } else { &mut record.in_order };
        counts.tried += 1;
        counts.legal += u64::from(matches!(verdict, Verdict::Right | Verdict::Wrong));
        counts.right += u64::from(verdict == Verdict::Right);

        if verdict == Verdict::TimedOut {
            self.close_after_timeout(group);
        } else {
            self.spent += took;
        }
    }

    /// Closes the group, and the same group with large heaps, where the program would time out too.
    /// If it has never moved in this variant, every group of the variant is closed.
    fn close_after_timeout(&mut self, group: Group) {
        let variant = group.category.variant();
        let larger = Group { category: Category::Large, ..group };
        let mut of_variant: Vec<_> = self
            .groups
            .iter_mut()
            .filter(|(other, _)| other.category.variant() == variant)
            .collect();

        let has_moved =
            of_variant.iter().any(|(_, record)| record.total(|counts| counts.legal) > 0);
        for (other, record) in &mut of_variant {
            record.has_timed_out |= !has_moved || **other == group || **other == larger;
        }
    }

    /// Whether the positions are still being given in order, so that no sample has begun.
    pub fn is_in_order(&self) -> bool {
        !self.is_sampling
    }

    /// Whether the time limit has kept some position from being given.
    pub fn is_short_of_time(&self) -> bool {
        self.spent >= self.time_limit
            && self.groups.values().any(GroupRecord::wants_a_larger_sample)
    }

    pub fn scores(&self, weights: &Weights) -> Vec<CategoryScore> {
        let score = |category| self.score(category, weights.of(category));
        self.paper.categories().into_iter().map(score).collect()
    }

    fn score(&self, name: Category, weight: u32) -> CategoryScore {
        let mut score =
            CategoryScore { name, weight, score: 0, positions: 0, tried: 0, passed: 0, share: 0.0 };
        let mut earned = 0.0;
        for (group, record) in &self.groups {
            let passed: fn(Counts) -> u64 = match name {
                Category::Legal => |counts| counts.legal,
                _ if group.category == name && group.is_won => |counts| counts.right,
                _ => continue,
            };
            score.positions += record.size;
            score.tried += record.total(|counts| counts.tried);
            score.passed += record.total(passed);
            earned += record.estimate(passed);
        }

        score.share = earned / score.positions.max(1) as f64;
        score.score = percent(score.share);
        score
    }
}

#[cfg(test)]
mod tests {
    use super::Verdict::{Failed, Right, TimedOut, Wrong};
    use super::*;
    use crate::grade::{Exam, score};

    const QUICK: Duration = Duration::from_micros(100);
    const MINUTE: Duration = Duration::from_secs(60);

    struct Marked {
        total: u64,
        /// Legal, normal, misère, its endgame, and large.
        categories: Vec<u64>,
        tried: u64,
        timeouts: u64,
        spent: Duration,
    }

    /// Marks an imagined program with a minute's limit.
    fn mark_on(exam: &Exam, took: Duration, verdict_on: impl Fn(&Question) -> Verdict) -> Marked {
        let paper = exam.paper().expect("its variants exist");
        let mut card = Scorecard::new(&paper, Some(MINUTE));
        let mut timeouts = 0;
        while let Some(question) = card.next_question() {
            let verdict = verdict_on(question);
            timeouts += u64::from(verdict == TimedOut);
            card.record(question.group, verdict, took);
        }

        let scores = card.scores(&Weights::default());
        let categories = scores.iter().map(|category| category.score).collect();
        let tried = scores[0].tried;
        Marked { total: score::total(&scores), categories, tried, timeouts, spent: card.spent }
    }

    /// A program that is right except where it is `wrong`.
    fn mark(took: Duration, wrong: Verdict, is_wrong: impl Fn(&Question) -> bool) -> Marked {
        mark_on(&Exam::default(), took, |question| if is_wrong(question) { wrong } else { Right })
    }

    fn stones(question: &Question) -> u128 {
        question.solved.game.position().board.stones().into()
    }

    #[test]
    fn no_way_of_failing_in_misere_costs_the_marks_for_normal_play() {
        for wrong in [Wrong, Failed, TimedOut] {
            let marked = mark(QUICK, wrong, |question| question.group.is_misere);
            assert_eq!(marked.categories[1..4], [100, 0, 0]);
            assert!((40..=85).contains(&marked.total), "{}", marked.total);
            assert!(marked.timeouts <= 3);
        }
    }

    #[test]
    fn having_no_move_for_a_lost_position_costs_only_marks_for_legal_moves() {
        for wrong in [Failed, TimedOut] {
            let marked = mark(QUICK, wrong, |question| !question.group.is_won);
            assert_eq!(marked.categories[1..], [100; 4]);
            assert!((85..100).contains(&marked.categories[0]));
        }
    }

    #[test]
    fn a_program_that_never_moves_has_nothing_and_is_soon_given_up() {
        for (verdict, tried) in [(Failed, 20), (TimedOut, 1)] {
            let marked = mark(QUICK, verdict, |_| true);
            assert_eq!((marked.total, marked.tried), (0, tried));
        }
    }

    #[test]
    fn crashing_earns_about_what_a_wrong_move_would_wherever_the_fault_lies() {
        let faults: [fn(&Question) -> bool; 3] =
            [|one| stones(one) > 12, |one| stones(one) < 7, |one| stones(one) > 1 << 40];
        for is_wrong in faults {
            let exact = mark(QUICK, Wrong, is_wrong);
            let sampled = mark(QUICK, Failed, is_wrong);
            for (sampled, exact) in sampled.categories.iter().zip(&exact.categories).skip(1) {
                assert!(sampled.abs_diff(*exact) <= 5, "{sampled} for {exact}");
            }
        }
    }

    #[test]
    fn a_slow_program_gets_about_the_score_of_a_quick_one_in_bounded_time() {
        let is_wrong = |question: &Question| question.group.is_won && stones(question) > 10;
        let quick = mark(QUICK, Wrong, is_wrong);

        for (ms, error) in [(20, 2), (200, 10), (9000, 30)] {
            let took = Duration::from_millis(ms);
            let slow = mark(took, Wrong, is_wrong);
            assert!(slow.total.abs_diff(quick.total) <= error, "{} at {took:?}", slow.total);
            // Each of the nine groups can go one move past the limit.
            assert!(slow.tried < quick.tried && slow.spent <= MINUTE + took * 9, "{took:?}");
            assert_eq!(mark(took, Wrong, |_| false).total, 100);
        }
    }

    #[test]
    fn silence_in_one_variant_costs_one_timeout_and_no_marks_in_another() {
        let exam =
            Exam { variants: vec!["kayles".into(), "nim".into()], large: 0, ..Exam::default() };
        let is_nim = |question: &Question| question.group.category.variant() == "nim";
        let marked = mark_on(&exam, QUICK, |one| if is_nim(one) { Right } else { TimedOut });
        assert_eq!(marked.categories[1..], [100, 100, 100, 0]);
        assert_eq!(marked.timeouts, 1);
    }
}
