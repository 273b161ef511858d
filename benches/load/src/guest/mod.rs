//! A guest who does their worst to a server, at little cost to themselves.

mod cases;
mod link;
pub mod requests;
mod tactics;
mod thread;

pub use cases::Case;
pub use tactics::Guest;
pub use thread::GuestThread;
