//! Holds a program against the solver, gives it a score, and finds the smallest position that it
//! gets wrong.

mod category;
mod exam;
mod habits;
mod mistake;
mod paper;
mod result;
mod score;
mod shrink;
mod sitting;
mod subject;

pub use category::{Category, Weights};
pub use exam::Exam;
pub use habits::Habit;
pub use mistake::Counterexample;
pub use paper::Paper;
pub use result::Grade;
pub use score::CategoryScore;
pub use sitting::{Marking, grade};
