//! A step of the course. The server says what it shows, and marks each answer.

mod draw;
mod state;

pub use state::LessonView;
