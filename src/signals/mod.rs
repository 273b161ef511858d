//! The ways in which a person or a supervisor asks the program to stop.

#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

#[cfg(unix)]
pub use unix::{
    finish_requested, stop_in_any_way, stop_or_hangup, stop_requested, survive_file_size_limit,
};
#[cfg(windows)]
pub use windows::{
    finish_requested, stop_in_any_way, stop_or_hangup, stop_requested, survive_file_size_limit,
};
