//! A grade as text, and as JSON.

use std::time::Duration;

use nimatron_bot::Program;
use nimatron_bot::grade::{Counterexample, Grade};
use nimatron_client::words::counted;
use nimatron_engine::{Game, Position};
use serde_json::{Value, json};

/// How many of a position's winning moves are shown.
const LISTED_MOVES: usize = 3;

pub fn json(grade: &Grade, program: &Program) -> Value {
    let mut report = json!(grade);
    if let Some(wrong) = &grade.counterexample {
        report["counterexample"]["repeat"] = repeat_command(program, &wrong.position).into();
    }
    report
}

pub fn lines(grade: &Grade, program: &Program) -> Vec<String> {
    let mut lines = totals(grade);
    for habit in &grade.habits {
        lines.push(String::new());
        lines.push(format!("A usual mistake: {habit}"));
    }

    if let Some(wrong) = &grade.counterexample {
        lines.push(String::new());
        lines.push(format!("The smallest failure: {}.", describe_game(&wrong.position)));
        lines.extend(details(wrong).iter().map(|line| format!("  {line}")));
        lines.push(String::new());
        lines.push(format!("Repeat it: {}", repeat_command(program, &wrong.position)));
    }
    lines
}

fn totals(grade: &Grade) -> Vec<String> {
    let verdict = if grade.perfect { "Perfect" } else { "Not perfect" };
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
    if grade.untried > 0 {
        lines.push(format!("Stopped early, with {} untried.", counted(grade.untried, "position")));
    }
    lines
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
    lines.push("Why:".into());
    lines.extend(wrong.reasons.iter().map(|reason| format!("  {reason}")));
    lines
}

/// The command that tries the program on this position alone.
fn repeat_command(program: &Program, position: &Position) -> String {
    let default_timeout = Program::new(Vec::new()).timeout;
    let timeout = if program.timeout == default_timeout {
        String::new()
    } else {
        format!(" --timeout {}ms", program.timeout.as_millis())
    };
    format!("nimatron grade{timeout} --position '{}' -- {}", json!(position), program.quoted())
}
