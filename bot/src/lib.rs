//! Nimatron's headless players, and the means to measure them.
//!
//! A [`Brain`] chooses moves: a built-in level, or any [`Program`]. [`play`] puts one on a server,
//! [`grade`] compares a program with the solver, and [`arena`] has several play each other.
//! [`course`] makes programs of a folder of handed-in work.

pub mod arena;
pub mod course;
pub mod grade;
mod plan;
mod player;
mod program;
mod rngs;
mod seats;
mod shell;

pub use plan::{Brain, Plan, PlayError, Report, Tally};
pub use player::{play, play_until};
pub use program::{Failure, Problem, Program};
pub use shell::Shell;
