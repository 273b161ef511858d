//! Nimatron's headless player.

mod player;

pub use player::{Plan, Report, Tally, play};
