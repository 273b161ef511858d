//! Servers, programs and connections for tests. Every wait is for an event, with a time limit.

mod duel;
mod home;
mod load;
mod peer;
mod postgres;
mod process;
mod relay;
mod requests;
mod server;
pub mod sockets;
mod stand_in;
#[cfg(unix)]
pub mod tmux;
mod waiting;

use std::path::{Path, PathBuf};

use serde_json::Value;

pub use duel::Duel;
pub use home::Home;
pub use load::{Load, kill_count};
pub use peer::{Peer, TRANSPORTS, Transport};
#[cfg(target_os = "linux")]
pub use postgres::{PASSWORD, Postgres, url_at};
#[cfg(unix)]
pub use process::signal;
pub use process::{Finished, Process};
pub use relay::{Relay, Silence};
#[cfg(unix)]
pub use requests::hello;
pub use requests::{invite, invite_to_start, join, nim, resign, take, watch};
pub use server::{SERVE, Server};
pub use stand_in::StandIn;
pub use waiting::{TIMEOUT, in_time, side_by_side, wait_until};

/// The program that is tested.
pub const PROGRAM: &str = env!("CARGO_BIN_EXE_nimatron");

/// The path of a file of the project.
pub fn source(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// The text of a file of the project.
pub fn read_source(path: &str) -> String {
    std::fs::read_to_string(source(path)).unwrap()
}

/// A line of the compose file such as `command: ["serve"]`, from the service's own block.
pub fn compose_list(service: &str, key: &str) -> Vec<String> {
    let file = read_source("docker-compose.yml");
    let (_, block) = file.split_once(&format!("\n  {service}:")).unwrap();
    let list = block.lines().find_map(|line| line.trim().strip_prefix(key)).unwrap();
    serde_json::from_str(list).unwrap()
}

/// Reads a text that has one JSON value on each line.
pub fn json_lines(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// Checks that each of these is a whole line of the output, however far it is indented.
#[track_caller]
pub fn assert_has_lines(out: &str, lines: &[&str]) {
    for line in lines {
        assert!(out.lines().any(|printed| printed.trim() == *line), "{line}\n{out}");
    }
}

/// The Python example, after one change to its text.
pub fn changed_example(right: &str, wrong: &str) -> String {
    let text = read_source("examples/program.py");
    assert!(text.contains(right));
    text.replace(right, wrong)
}
