//! The session and its calls, fed with messages written by hand.

mod calls;
mod games;
mod resuming;
mod rig;
