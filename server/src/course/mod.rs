//! The course: its lessons, which are the files in `lessons/`, and what each step shows and does.
//!
//! Nothing here is kept between requests. A bookmark says what a learner has done in a step, and
//! the step's page is worked out afresh from that.

mod attempt;
mod games;
mod outline;
mod questions;
mod refutation;
mod step;
mod tables;
#[cfg(test)]
mod tests;
mod view;

pub(crate) use attempt::{attempt, open, question};
pub(crate) use outline::outline;
