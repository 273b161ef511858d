//! A running program that can be typed at and read line by line.

use std::borrow::BorrowMut;
use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};

use serde_json::Value;

use super::TIMEOUT;

pub struct Process {
    child: Child,
    out: Receiver<String>,
    err: Receiver<String>,
    /// The standard output that has been read so far.
    transcript: String,
}

/// The exit status of a program that has ended, and all that it wrote.
#[derive(Debug)]
pub struct Finished {
    pub status: Option<i32>,
    pub out: String,
    pub err: String,
}

impl Finished {
    /// Its standard output, as JSON.
    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.out).unwrap_or_else(|why| panic!("{why}: {self:?}"))
    }

    #[track_caller]
    pub fn assert_status(&self, status: i32) {
        assert_eq!(self.status, Some(status), "{self:?}");
    }

    /// Checks that it ended with this status, and that its standard error holds this text.
    #[track_caller]
    pub fn assert_failed(&self, status: i32, why: &str) {
        self.assert_status(status);
        assert!(self.err.contains(why), "no {why:?} in {self:?}");
    }
}

/// Reads a pipe on a thread of its own, so that waiting for a line can have a time limit.
fn lines(pipe: impl Read + Send + 'static) -> Receiver<String> {
    let (sender, lines) = mpsc::channel();
    std::thread::spawn(move || {
        for line in BufReader::new(pipe).lines().map_while(Result::ok) {
            if sender.send(line).is_err() {
                break;
            }
        }
    });
    lines
}

/// Adds all the remaining lines to `text`.
fn read_to_end(lines: &Receiver<String>, mut text: String) -> String {
    loop {
        match lines.recv_timeout(TIMEOUT) {
            Ok(line) => text += &(line + "\n"),
            Err(RecvTimeoutError::Disconnected) => return text,
            Err(RecvTimeoutError::Timeout) => panic!("the program did not end, after:\n{text}"),
        }
    }
}

impl Process {
    /// Takes a command or a borrowed one, as `Command::arg` returns.
    pub fn start(mut command: impl BorrowMut<Command>) -> Self {
        let command = command.borrow_mut();
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn().unwrap();
        let out = lines(child.stdout.take().unwrap());
        let err = lines(child.stderr.take().unwrap());
        Self { child, out, err, transcript: String::new() }
    }

    pub fn write(&mut self, text: &str) {
        // A program may rightly end before it has read everything.
        let _ = self.child.stdin.as_mut().unwrap().write_all(text.as_bytes());
    }

    /// Reads standard output up to a line that holds this text.
    #[track_caller]
    pub fn expect(&mut self, text: &str) -> String {
        while let Ok(line) = self.out.recv_timeout(TIMEOUT) {
            self.transcript += &format!("{line}\n");
            if line.contains(text) {
                return line;
            }
        }
        let errors: Vec<String> = self.err.try_iter().collect();
        panic!("no line holds {text:?} in:\n{}{errors:#?}", self.transcript)
    }

    /// The address in a server's first line.
    #[track_caller]
    pub fn listening(&mut self) -> String {
        self.expect("").strip_prefix("listening on ").unwrap().into()
    }

    /// Waits for line mode to give an invite code.
    #[track_caller]
    pub fn invite_code(&mut self) -> String {
        self.expect("Invite code: ").rsplit(' ').next().unwrap().into()
    }

    /// Ends the input, and waits for the program to end.
    pub fn finish(&mut self) -> Finished {
        drop(self.child.stdin.take());
        let out = read_to_end(&self.out, std::mem::take(&mut self.transcript));
        let err = read_to_end(&self.err, String::new());
        Finished { status: self.child.wait().unwrap().code(), out, err }
    }

    pub fn kill(&mut self) {
        // It may have ended already.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }

    pub fn id(&self) -> u32 {
        self.child.id()
    }

    #[cfg(unix)]
    pub fn signal(&self, name: &str) {
        signal(self.id(), name);
    }
}

#[cfg(unix)]
pub fn signal(process: u32, name: &str) {
    let kill = format!("kill -{name} {process}");
    assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
}

impl Drop for Process {
    fn drop(&mut self) {
        self.kill();
        if std::thread::panicking() {
            let unread = Vec::from_iter(self.out.try_iter().chain(self.err.try_iter()));
            eprintln!("process {} also wrote: {unread:#?}", self.id());
        }
    }
}
