//! The commands that build and run a submission.

/// In a word of a command, this stands for the submission's path.
pub(super) const PLACEHOLDER: &str = "{}";

/// How to build and run a submission. In any word, `{}` stands for its path.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Recipe {
    /// A command that runs once, first.
    pub build: Option<Vec<String>>,
    /// The command that plays.
    pub run: Vec<String>,
}

impl Recipe {
    /// Each command is a program and its arguments.
    pub fn new(build: Option<Vec<String>>, run: Vec<String>) -> Self {
        Self { build, run }
    }

    /// The words of both commands.
    pub(super) fn words(&self) -> impl Iterator<Item = &String> {
        self.build.iter().flatten().chain(&self.run)
    }

    /// The commands for the submission at this path.
    pub(super) fn filled_in(&self, path: &str) -> Self {
        let fill = |command: &Vec<String>| {
            command.iter().map(|word| word.replace(PLACEHOLDER, path)).collect()
        };
        Self { build: self.build.as_ref().map(fill), run: fill(&self.run) }
    }
}
