//! The real hub and store on a virtual clock. Each test is a list of what players do and hear.

mod clocks;
mod games;
mod hello;
mod lobby;
mod rematch;
mod rig;
mod seeks;
