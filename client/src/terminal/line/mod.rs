//! Line mode: each event is a whole line, for scripts and screen readers.

mod class;
mod commands;
mod console;
mod course;
mod narrate;
mod next_game;
mod people;
mod play;
mod queries;
mod quiz;
mod shown_class;
mod tournament;
mod updates;
mod view;
mod watchers;

pub use course::course;
pub use play::play;
pub use quiz::quiz;
pub use view::Exit;
