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
    /// The command of the build, if that is what failed.
    pub build: Option<String>,
    /// A command could not be started, which may be the fault of the machine or of its user.
    #[serde(skip)]
    pub is_unstarted: bool,
}

impl Problem {
    pub(crate) fn new(cause: impl AsRef<str>, output: Vec<String>) -> Self {
        Self { cause: printable(cause.as_ref()).into(), output, build: None, is_unstarted: false }
    }

    /// One with no output.
    pub(crate) fn of(cause: impl AsRef<str>) -> Self {
        Self::new(cause, Vec::new())
    }

    /// A command could not be started, for this reason.
    pub fn unstarted(why: &std::io::Error) -> Self {
        Self { is_unstarted: true, ..Self::of(why.to_string()) }
    }

    /// The line of output that is most likely to name the error. Python and Node write `NameError:`
    /// and the like after its source, and compilers write `error:` once for each.
    fn telling_line(&self) -> Option<&String> {
        // This is only the linker's word that it has failed, after its reason.
        let lines = || self.output.iter().filter(|line| !line.starts_with("collect2:"));
        let exception = lines().rfind(|line| line.contains("Error:"));
        let error = lines().find(|line| line.contains("error:"));
        exception.or(error).or(lines().next_back())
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
