//! Small submissions, and ways to run a folder of them.

use std::fs::File;
use std::io::Write;

use serde_json::Value;

use crate::rig::*;

/// It takes one stone from the first heap that has any.
pub const LEGAL: &str =
    r#"while read -r t; do t=${t#*\"heap\":}; echo "{\"heap\":${t%%,*},\"take\":1}"; done"#;

/// Few positions, in all of which [`LEGAL`] can move. All of Nim's take seconds to mark.
pub const FEW_POSITIONS: &str = "--variant fibonacci --ending normal --large 0";

/// Starts a command on the folder `in`. Each of `more` is one argument.
pub fn start(home: &Home, args: &str, more: &[&str]) -> Process {
    Process::start(home.command(&format!("{args} --each in")).args(more))
}

/// The grades of the folder `in`, each of which must be there whatever its score.
#[track_caller]
pub fn grades(home: &Home, flags: &str, more: &[&str]) -> Vec<Value> {
    let done = start(home, &format!("grade --json {flags}"), more).finish();
    done.assert_status(0);
    json_lines(&done.out)
}

#[track_caller]
pub fn assert_holds(text: &Value, part: &str) {
    assert!(text.as_str().is_some_and(|text| text.contains(part)), "{text} lacks {part}");
}

/// A named pipe. A program opens it for reading, which shows that it has come so far and then that
/// it lives.
pub struct Pipe(pub String);

impl Pipe {
    pub fn new(home: &Home) -> Self {
        home.shell("mkfifo pipe");
        Self(home.path().join("pipe").to_str().unwrap().into())
    }

    pub fn wait_for_reader(&self) -> File {
        let path = self.0.clone();
        in_time(move || File::options().write(true).open(path).unwrap())
    }

    /// Nobody reads what is written, so the write ends only when every reader has.
    pub fn wait_for_no_reader(mut pipe: File) {
        assert!(in_time(move || pipe.write_all(&vec![0; 4 << 20]).is_err()));
    }
}
