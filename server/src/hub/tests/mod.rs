//! The real hub and store on a virtual clock. Each test is a list of what players do and hear.

mod ai_games;
mod bounds;
mod build;
mod chat;
mod clocks;
mod coach;
mod fairness;
mod games;
mod guesses;
mod hello;
mod help;
mod history;
mod host;
mod lobby;
mod matches;
mod origins;
mod rematch;
mod retries;
mod rig;
mod seeks;
mod simulation;
mod tournaments;
mod watchers;
