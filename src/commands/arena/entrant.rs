//! An entrant as the command line gives it.

use std::str::FromStr;

use nimatron_bot::Brain;
use nimatron_protocol::Level;

use crate::flags::{self, CommandLine};

/// A level or a command, perhaps with a name in front: `hard`, or `new=node v2.js`.
#[derive(Clone)]
pub struct Entrant {
    name: Option<String>,
    command: Vec<String>,
}

impl FromStr for Entrant {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (name, command) = match text.split_once('=') {
            Some((name, command)) if is_name(name) => (Some(name.into()), command),
            _ => (None, text),
        };

        let CommandLine(command) = command.parse()?;
        Ok(Self { name, command })
    }
}

fn is_name(text: &str) -> bool {
    !text.is_empty() && text.chars().all(|c| c.is_alphanumeric() || "-_.".contains(c))
}

impl Entrant {
    /// The built-in level that this is, unless it is a program.
    pub fn level(&self) -> Option<Level> {
        match &self.command[..] {
            [word] => word.parse().ok(),
            _ => None,
        }
    }

    /// Its name and what chooses its moves, as the arena takes them.
    pub fn player(&self, timeout: &flags::Timeout) -> (String, Brain) {
        let name = self.name.clone();
        if let Some(level) = self.level() {
            return (name.unwrap_or_else(|| level.to_string()), Brain::Level(level));
        }
        let program = timeout.program(self.command.clone());
        (name.unwrap_or_else(|| program.name()), Brain::Program(program))
    }
}
