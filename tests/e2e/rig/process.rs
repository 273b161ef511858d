//! A running program that can be typed at and read line by line.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};

use super::PATIENCE;

pub struct Process {
    child: Child,
    out: Receiver<String>,
    err: Receiver<String>,
    transcript: String,
}

#[derive(Debug)]
pub struct Finished {
    pub status: Option<i32>,
    pub out: String,
    pub err: String,
}

fn lines(pipe: impl Read + Send + 'static) -> Receiver<String> {
    let (sender, lines) = mpsc::channel();
    std::thread::spawn(move || {
        BufReader::new(pipe).lines().map_while(Result::ok).try_for_each(|line| sender.send(line))
    });
    lines
}

fn rest(lines: &Receiver<String>, mut text: String) -> String {
    loop {
        match lines.recv_timeout(PATIENCE) {
            Ok(line) => text += &(line + "\n"),
            Err(RecvTimeoutError::Disconnected) => return text,
            Err(RecvTimeoutError::Timeout) => panic!("the program did not end, after:\n{text}"),
        }
    }
}

impl Process {
    pub fn start(mut command: Command) -> Self {
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn().unwrap();
        let (out, err) = (lines(child.stdout.take().unwrap()), lines(child.stderr.take().unwrap()));
        Self { child, out, err, transcript: String::new() }
    }

    pub fn write(&mut self, text: &str) {
        // A program may rightly end before it has read everything.
        drop(self.child.stdin.as_mut().unwrap().write_all(text.as_bytes()));
    }

    /// Reads standard output up to a line that holds this text.
    #[track_caller]
    pub fn expect(&mut self, text: &str) -> String {
        while let Ok(line) = self.out.recv_timeout(PATIENCE) {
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

    /// Ends the input, and waits for the program to end.
    pub fn finish(&mut self) -> Finished {
        drop(self.child.stdin.take());
        let (out, err) =
            (rest(&self.out, std::mem::take(&mut self.transcript)), rest(&self.err, String::new()));
        Finished { status: self.child.wait().unwrap().code(), out, err }
    }

    pub fn kill(&mut self) {
        drop(self.child.kill());
        drop(self.child.wait());
    }

    pub fn id(&self) -> u32 {
        self.child.id()
    }

    #[cfg(unix)]
    pub fn signal(&self, name: &str) {
        let kill = format!("kill -{name} {}", self.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.kill();
    }
}
