//! Decides which positions are worth asking, and turns the answers into a score.

use std::collections::BTreeMap;
use std::time::Duration;

use serde::Serialize;

use super::category::{Category, Weights};
use super::paper::{Group, Paper};

/// Each failure to move costs a new start, so a group is closed after this many.
const MOST_FAILURES: u64 = 20;

/// Keeps a sum of fractions from falling just short of a whole number.
const ROUNDING_ERROR: f64 = 1e-9;

/// How a program did in one category.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct CategoryScore {
    /// Which one.
    pub name: Category,
    /// What it counts for.
    pub weight: u32,
    /// Its share of the positions, from 0 to 100 and rounded down.
    pub score: u64,
    /// How many positions the category has.
    pub positions: u64,
    /// How many of them it was given.
    pub tried: u64,
    /// How many of those it got right.
    pub passed: u64,
    /// The same as `score`, from 0 to 1 and not rounded.
    #[serde(skip)]
    pub share: f64,
}

/// The weighted mean of the categories, from 0 to 100. It is rounded down, so that only a
/// faultless program has 100.
pub(super) fn total(categories: &[CategoryScore]) -> u64 {
    let weights: f64 = categories.iter().map(|one| f64::from(one.weight)).sum();
    let earned: f64 = categories.iter().map(|one| f64::from(one.weight) * one.share).sum();
    percent(earned / weights.max(1.0))
}

fn percent(share: f64) -> u64 {
    (share * 100.0 + ROUNDING_ERROR) as u64
}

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

/// The answers so far, by group.
pub(super) struct Scorecard {
    groups: BTreeMap<Group, Counts>,
    time_limit: Option<Duration>,
    /// The time that the answers have taken. Time-outs have a bound of their own.
    spent: Duration,
    /// A position has been left out to save time.
    has_sampled: bool,
}

#[derive(Default)]
struct Counts {
    size: u64,
    /// The positions that were tried, and those that the tried ones stand for.
    covered: u64,
    tried: u64,
    legal: u64,
    right: u64,
    has_timed_out: bool,
    /// The time that its answers have taken since half of the limit was spent.
    spent_late: Duration,
}

impl Counts {
    /// What a count would have come to over all the covered positions.
    fn scaled(&self, count: u64) -> f64 {
        (count * self.covered) as f64 / self.tried.max(1) as f64
    }
}

impl Scorecard {
    pub fn new(paper: &Paper, time_limit: Option<Duration>) -> Self {
        let mut groups: BTreeMap<Group, Counts> = BTreeMap::new();
        for question in &paper.questions {
            groups.entry(question.group).or_default().size += 1;
        }
        Self { groups, time_limit, spent: Duration::ZERO, has_sampled: false }
    }

    /// Whether to try a group's next position. If not, that is accounted for.
    pub fn admits(&mut self, group: Group) -> bool {
        let is_over_time = self.is_over_time(&self.groups[&group]);
        let counts = self.groups.entry(group).or_default();
        if counts.has_timed_out {
            return false;
        }

        let keeps_failing = counts.tried - counts.legal >= MOST_FAILURES;
        if keeps_failing || is_over_time {
            counts.covered += 1;
            self.has_sampled |= !keeps_failing;
            return false;
        }
        true
    }

    /// The groups share the second half of the time limit equally, and each spreads its share over
    /// its positions.
    fn is_over_time(&self, counts: &Counts) -> bool {
        let Some(limit) = self.time_limit else { return false };
        let share = limit / 2 / self.groups.len() as u32;
        counts.spent_late > share.mul_f64(counts.covered as f64 / counts.size as f64)
    }

    pub fn record(&mut self, group: Group, verdict: Verdict, took: Duration) {
        let is_late = self.time_limit.is_some_and(|limit| self.spent >= limit / 2);
        let counts = self.groups.entry(group).or_default();
        counts.covered += 1;
        counts.tried += 1;
        counts.legal += u64::from(matches!(verdict, Verdict::Right | Verdict::Wrong));
        counts.right += u64::from(verdict == Verdict::Right);

        if verdict == Verdict::TimedOut {
            self.close_after_timeout(group);
            return;
        }
        self.spent += took;
        if is_late {
            counts.spent_late += took;
        }
    }

    /// What is too much for a program in Nim would be so with larger heaps too.
    fn close_after_timeout(&mut self, group: Group) {
        let larger = Group { category: Category::Large, ..group };
        let is_nim = !matches!(group.category, Category::Variant(_));
        for (&other, counts) in &mut self.groups {
            counts.has_timed_out |= other == group || (is_nim && other == larger);
        }
    }

    pub fn has_moved(&self) -> bool {
        self.groups.values().any(|counts| counts.legal > 0)
    }

    /// Whether a program has made no legal move, and has had its fair chance to.
    pub fn is_hopeless(&self) -> bool {
        let tried: u64 = self.groups.values().map(|counts| counts.tried).sum();
        let has_timed_out = self.groups.values().any(|counts| counts.has_timed_out);
        !self.has_moved() && (has_timed_out || tried >= MOST_FAILURES)
    }

    pub fn has_sampled(&self) -> bool {
        self.has_sampled
    }

    pub fn scores(&self, paper: &Paper, weights: &Weights) -> Vec<CategoryScore> {
        let score = |category| self.score(category, weights.of(category));
        paper.categories().into_iter().map(score).collect()
    }

    fn score(&self, name: Category, weight: u32) -> CategoryScore {
        let mut score =
            CategoryScore { name, weight, score: 0, positions: 0, tried: 0, passed: 0, share: 0.0 };
        let mut earned = 0.0;
        for (group, counts) in &self.groups {
            let passed = match name {
                Category::Legal => counts.legal,
                _ if group.category == name && group.is_won => counts.right,
                _ => continue,
            };
            score.positions += counts.size;
            score.tried += counts.tried;
            score.passed += passed;
            earned += counts.scaled(passed);
        }

        score.share = earned / score.positions.max(1) as f64;
        score.score = percent(score.share);
        score
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grade::Exam;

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

    /// Marks an imagined program, whose verdicts go by the group, with a minute's limit.
    fn mark(took: Duration, verdict_in: impl Fn(Group) -> Verdict) -> Marked {
        let paper = Exam::default().paper().expect("Nim is a variant");
        let mut card = Scorecard::new(&paper, Some(MINUTE));
        let mut timeouts = 0;
        for question in &paper.questions {
            if !card.is_hopeless() && card.admits(question.group) {
                let verdict = verdict_in(question.group);
                timeouts += u64::from(verdict == Verdict::TimedOut);
                card.record(question.group, verdict, took);
            }
        }

        let scores = card.scores(&paper, &Weights::default());
        let categories = scores.iter().map(|category| category.score).collect();
        let tried = scores[0].tried;
        Marked { total: total(&scores), categories, tried, timeouts, spent: card.spent }
    }

    #[test]
    fn no_way_of_failing_in_misere_costs_the_marks_for_normal_play() {
        for wrong in [Verdict::Wrong, Verdict::Failed, Verdict::TimedOut] {
            let marked = mark(QUICK, |group| if group.is_misere { wrong } else { Verdict::Right });
            assert_eq!(marked.categories[1..4], [100, 0, 0]);
            assert!((40..=85).contains(&marked.total), "{}", marked.total);
            assert!(marked.timeouts <= 3);
        }
    }

    #[test]
    fn having_no_move_for_a_lost_position_costs_only_marks_for_legal_moves() {
        for wrong in [Verdict::Failed, Verdict::TimedOut] {
            let marked = mark(QUICK, |group| if group.is_won { Verdict::Right } else { wrong });
            assert_eq!(marked.categories[1..], [100; 4]);
            assert!((85..100).contains(&marked.categories[0]));
        }
    }

    #[test]
    fn a_program_that_never_moves_has_nothing_and_is_soon_given_up() {
        for (verdict, tried) in [(Verdict::Failed, 20), (Verdict::TimedOut, 1)] {
            let marked = mark(QUICK, |_| verdict);
            assert_eq!((marked.total, marked.tried), (0, tried));
        }
    }

    #[test]
    fn a_slow_program_gets_the_score_of_a_quick_one_in_bounded_time() {
        let misses_the_endgame = |group: Group| match group.category {
            Category::MisereEndgame => Verdict::Wrong,
            _ => Verdict::Right,
        };
        let quick = mark(QUICK, misses_the_endgame);
        assert_eq!(quick.total, 75);

        for took in [20, 500, 9000].map(Duration::from_millis) {
            let slow = mark(took, misses_the_endgame);
            assert_eq!(slow.categories, quick.categories);
            // Each of the nine groups can go one move past its share.
            assert!(slow.tried < quick.tried && slow.spent <= MINUTE + took * 10, "{took:?}");
        }
    }
}
