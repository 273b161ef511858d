//! Why a program cannot be graded, or cannot play.

use std::fmt;

use nimatron_protocol::printable;
use serde::Serialize;

/// The most that is quoted of a line of output.
const QUOTED_CHARS: usize = 200;

/// What has gone wrong with a program. It displays on one line.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Problem {
    /// The cause, as a sentence.
    pub cause: String,
    /// What the program or its build wrote about it.
    pub output: Vec<String>,
}

impl Problem {
    pub(crate) fn new(cause: impl AsRef<str>, output: Vec<String>) -> Self {
        Self { cause: printable(cause.as_ref()).into(), output }
    }

    /// One with no output.
    pub fn of(cause: impl AsRef<str>) -> Self {
        Self::new(cause, Vec::new())
    }

    /// The line of output that is most likely to name the error. Python and Node write `NameError:`
    /// and the like after its source, and compilers write `error:` once for each.
    fn telling_line(&self) -> Option<&String> {
        let exception = self.output.iter().rfind(|line| line.contains("Error:"));
        let error = self.output.iter().find(|line| line.contains("error:"));
        exception.or(error).or(self.output.last())
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.cause)?;
        match self.telling_line() {
            Some(line) => write!(f, " It wrote: {:.QUOTED_CHARS$}", line.trim()),
            None => Ok(()),
        }
    }
}
