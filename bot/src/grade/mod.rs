//! Compares a program with the solver, gives it a score, and finds the smallest position that it
//! gets wrong.

mod category;
mod exam;
mod grading;
mod habits;
mod mistake;
mod paper;
mod result;
mod score;
mod scorecard;
mod shrink;
mod subject;

pub use category::{Category, Weights};
pub use exam::Exam;
pub use grading::{Marking, grade};
pub use habits::Habit;
pub use mistake::Counterexample;
pub use paper::Paper;
pub use result::Grade;
pub use score::CategoryScore;
