//! The session and its calls, fed with messages written by hand.

mod calls;
mod games;
mod refusals;
mod resuming;
mod rig;
mod watchers;
