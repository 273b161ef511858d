//! A grade in words: a page of feedback, and a reason that fits a cell.

use std::time::Duration;

use nimatron_bot::Problem;
use nimatron_bot::grade::{CategoryScore, Counterexample, Grade};
use nimatron_client::standings;
use nimatron_client::words::counted;
use nimatron_engine::{Game, Position};
use serde_json::json;

use super::row::Row;

/// How many of a position's winning moves are shown.
const LISTED_MOVES: usize = 3;

const UNMARKED: &str = "It was not marked, because the marking was stopped.";

pub fn lines(row: &Row) -> Vec<String> {
    let Some(grade) = &row.grade else { return vec![UNMARKED.into()] };
    if let Some(problem) = &grade.problem
        && grade.positions == 0
    {
        return not_run(problem);
    }

    let mut blocks = vec![totals(grade)];
    // A score for one position would say no more than the first line.
    if grade.positions + grade.untried > 1 {
        blocks.push(scores(grade));
    }
    blocks.extend(grade.habits.iter().map(|habit| vec![format!("A usual mistake: {habit}")]));

    if let Some(wrong) = &grade.counterexample {
        let mut block = vec![format!("The smallest failure: {}.", describe_game(&wrong.position))];
        block.extend(indented(&details(wrong)));
        blocks.push(block);
    }
    if let Some(command) = &row.repeat {
        blocks.push(vec![format!("Repeat it: {command}")]);
    }

    let shown_cause = grade.counterexample.as_ref().map(|wrong| &wrong.problem);
    if let Some(problem) = &grade.problem
        && shown_cause != Some(&problem.cause)
    {
        blocks.push(vec![format!("In another position: {problem}")]);
    }
    blocks.join(&String::new())
}

/// Why a program is not perfect, on one line.
pub fn reason(row: &Row) -> Option<String> {
    let Some(grade) = &row.grade else { return Some(UNMARKED.into()) };
    let mut sentences = Vec::from_iter(grade.habits.first().map(ToString::to_string));
    sentences.extend(slowness(grade));
    sentences.extend(grade.problem.as_ref().map(Problem::to_string));

    if sentences.is_empty() {
        let wrong = grade.counterexample.as_ref()?;
        return Some(format!("It throws away a win in {}.", describe_game(&wrong.position)));
    }
    Some(sentences.join(" "))
}

/// How a program did in a category, such as `Right in 40 of 52 positions.`
pub fn tally(category: &CategoryScore) -> String {
    let right = format!("Right in {} of {}", category.passed, counted(category.tried, "position"));
    match category.positions - category.tried {
        0 => format!("{right}."),
        untried => format!("{right}, with {untried} more untried."),
    }
}

fn not_run(problem: &Problem) -> Vec<String> {
    let mut lines = vec!["Score: 0 out of 100".into(), String::new(), problem.cause.clone()];
    lines.extend(problem.build.iter().map(|command| format!("  $ {command}")));
    lines.extend(indented(&problem.output));
    lines
}

fn totals(grade: &Grade) -> Vec<String> {
    let verdict = match grade {
        Grade { partial: true, .. } => "Partial: the grading was stopped",
        Grade { perfect: true, .. } => "Perfect",
        Grade { counterexample: None, .. } => "No mistake",
        _ => "Not perfect",
    };
    let accuracy = grade.accuracy;
    let median = Duration::from_micros(grade.median_move_us);
    let slowest = Duration::from_micros(grade.slowest_move_us);

    let mut lines = vec![
        format!("{verdict}, on {}.", counted(grade.positions, "position")),
        format!("Won positions kept: {} of {} ({accuracy})", accuracy.kept, accuracy.chances),
        format!("Time a move: {median:.1?} as a rule, {slowest:.1?} at most"),
    ];
    if grade.failures > 0 {
        lines.push(format!("No legal move: {}", counted(grade.failures, "position")));
    }
    if let Some(sentence) = slowness(grade) {
        lines.push(sentence);
    } else if grade.untried > 0 {
        lines.push(format!("Stopped early, with {} untried.", counted(grade.untried, "position")));
    }
    lines
}

/// What a program is told if it plays, but too slowly to be given every position.
fn slowness(grade: &Grade) -> Option<String> {
    let tried = grade.positions;
    let all = tried + grade.untried;
    let is_slow = grade.sampled && grade.has_moved();
    is_slow.then(|| format!("It is slow, so its score goes by {tried} of the {all} positions."))
}

fn scores(grade: &Grade) -> Vec<String> {
    let mut rows =
        vec![["Score", "Part", "Weight", "Right", "Tried", "Out of"].map(String::from).to_vec()];
    for category in &grade.categories {
        rows.push(vec![
            category.score.to_string(),
            category.name.title().into(),
            category.weight.to_string(),
            category.passed.to_string(),
            category.tried.to_string(),
            category.positions.to_string(),
        ]);
    }

    let so_far = if grade.partial { " so far" } else { "" };
    let mut lines = vec![format!("Score{so_far}: {} out of 100", grade.score)];
    lines.extend(indented(&standings::aligned(rows)));
    lines
}

fn indented(lines: &[String]) -> Vec<String> {
    lines.iter().map(|line| format!("  {line}")).collect()
}

fn describe_game(position: &Position) -> String {
    match Game::new(position.clone()) {
        Ok(game) => format!("{}, where {}", game.title(), game.goal_text()),
        Err(_) => String::new(),
    }
}

/// The position, what the program did in it, and what would have been right.
fn details(wrong: &Counterexample) -> Vec<String> {
    let mut lines = vec![json!(wrong.position).to_string(), wrong.problem.clone()];
    lines.extend(wrong.stderr.iter().map(|line| format!("stderr: {line}")));

    if wrong.winning_moves.is_empty() {
        lines.push("Right: any legal move, since the position is lost.".into());
        return lines;
    }
    let right: Vec<String> = wrong
        .winning_moves
        .iter()
        .take(LISTED_MOVES)
        .map(|played| format!("{} ({played})", json!(played)))
        .collect();
    lines.push(format!("Right: {}.", right.join(" or ")));
    // A program that gave no move at all has a fault to mend before its strategy.
    if !wrong.played.is_null() {
        lines.push("Why:".into());
        lines.extend(indented(&wrong.reasons));
    }
    lines
}
