//! The hub knows who is here and decides what happens next. It does no IO and reads no clock.
//!
//! [`Hub`] itself is only a router (`router/`). It gives each request to a component, which owns
//! its fields and returns [events](event::Event), and then hands those events on to the components
//! that they concern. The components that most others need are gathered in a
//! [`Context`](context::Context).

mod accounts;
mod admin;
mod agenda;
mod applicants;
mod caller;
mod chat;
mod classes;
mod coach;
mod connections;
mod context;
mod encoder;
mod event;
mod games;
mod holdings;
mod input;
mod jobs;
mod learning;
mod limits;
mod lobby;
mod matches;
mod memberships;
mod output;
mod players;
mod presets;
mod retries;
mod rooms;
mod router;
mod seeks;
mod sign_in;
mod subscriptions;
mod sweep;
#[cfg(test)]
mod tests;
mod timers;
mod tournaments;

pub(crate) use input::{Input, Now};
pub(crate) use output::Output;
pub(crate) use router::{Counts, Hub};
