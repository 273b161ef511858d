//! How commands listen, find servers and connect to them.

pub mod built_in;
pub mod discovery;
pub mod listen;
mod login;
mod target;
mod watcher;

pub use login::{Connected, Login};
pub use target::Target;
pub use watcher::AddressWatcher;
