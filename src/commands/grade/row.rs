//! One program's place in the results.

use nimatron_bot::grade::Grade;
use nimatron_bot::{Program, Shell};
use nimatron_engine::Position;
use serde_json::json;

/// A program's name and grade.
pub struct Row {
    pub name: String,
    /// There is none if the run was stopped first.
    pub grade: Option<Grade>,
    /// The command that tries the program on its smallest failure alone.
    pub repeat: Option<String>,
}

impl Row {
    /// `program` is the one that got the grade, if there was one to run.
    pub fn new(name: String, grade: Grade, program: Option<&Program>) -> Self {
        let failure = program.zip(grade.counterexample.as_ref());
        let repeat = failure.map(|(program, wrong)| repeat_command(program, &wrong.position));
        Self { name, grade: Some(grade), repeat }
    }

    pub fn unmarked(name: String) -> Self {
        Self { name, grade: None, repeat: None }
    }

    pub fn is_partial(&self) -> bool {
        self.grade.as_ref().is_none_or(|grade| grade.partial)
    }
}

fn repeat_command(program: &Program, position: &Position) -> String {
    let timeout = if program.timeout == Program::TIMEOUT {
        String::new()
    } else {
        format!(" --timeout {}ms", program.timeout.as_millis())
    };
    let position = Shell::NATIVE.quote(&json!(position).to_string());
    format!("nimatron grade{timeout} --position {position} -- {}", program.quoted())
}
