//! A server whose output nobody reads.

use std::io::{BufRead, BufReader, ErrorKind, Write};
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::process::{Child, Stdio};
use std::sync::mpsc;

use nimatron_server::AdminAccess;
use serde_json::Value;

use crate::rig::*;

/// More lines than the log's queue holds.
const FLOOD: u64 = 6000;

/// A stream for a program's output, which is read only when the test says so. It is a socket, as
/// under systemd, since a test can tell when one of those is full.
struct Pipe {
    reader: BufReader<UnixStream>,
    writer: UnixStream,
}

impl Pipe {
    fn new() -> Self {
        let (reader, writer) = UnixStream::pair().unwrap();
        reader.set_read_timeout(Some(TIMEOUT)).unwrap();
        Self { reader: BufReader::new(reader), writer }
    }

    fn full() -> Self {
        let mut pipe = Self::new();
        pipe.fill();
        pipe
    }

    /// Fills it with blank lines. The program must not be writing meanwhile.
    fn fill(&mut self) {
        self.writer.set_nonblocking(true).unwrap();
        let refusal = std::iter::repeat_with(|| self.writer.write(b"\n")).find_map(Result::err);
        assert_eq!(refusal.unwrap().kind(), ErrorKind::WouldBlock);
        self.writer.set_nonblocking(false).unwrap();
    }

    fn stdio(&self) -> Stdio {
        OwnedFd::from(self.writer.try_clone().unwrap()).into()
    }

    /// Reads up to a line that holds this text, and returns all the lines that are not blank.
    #[track_caller]
    fn read_through(&mut self, text: &str) -> Vec<String> {
        let mut lines = Vec::new();
        for line in (&mut self.reader).lines().map_while(Result::ok) {
            let is_last = line.contains(text);
            if !line.is_empty() {
                lines.push(line);
            }
            if is_last {
                return lines;
            }
        }
        panic!("no line holds {text:?}; the last is {:?}", lines.last())
    }
}

/// A server that writes to the test's pipes, and is killed on drop.
struct Unread {
    child: Child,
    home: Home,
    /// Unless this is dropped in time, the server is killed. One that is stuck would still send
    /// heartbeats, so a failing test would never end.
    _watchdog: mpsc::Sender<()>,
}

impl Unread {
    fn start(flags: &str, stdout: &Pipe, stderr: &Pipe) -> Self {
        let home = Home::new();
        let mut command = home.command(&format!("{SERVE} {flags}"));
        let child = command.stdout(stdout.stdio()).stderr(stderr.stdio()).spawn().unwrap();

        let id = child.id();
        let (watchdog, dropped) = mpsc::channel();
        std::thread::spawn(move || {
            if dropped.recv_timeout(TIMEOUT) == Err(mpsc::RecvTimeoutError::Timeout) {
                signal(id, "KILL");
            }
        });
        Self { child, home, _watchdog: watchdog }
    }

    fn player(&self) -> Peer {
        let access = AdminAccess::read(&self.home.path().join("server")).unwrap();
        Peer::player(&access.address.to_string(), Transport::Tcp, "kim")
    }

    /// Has the server refuse many requests, each of which is a line in a log at `debug`.
    fn flood_log(&self) -> Peer {
        let mut peer = self.player();
        for _ in 0..FLOOD {
            peer.ask(&hello(), "error");
        }
        peer
    }

    fn play_a_game(&self) -> Duel {
        let mut duel = Duel::start(self.player(), self.player(), &[1]);
        duel.play(0..1);
        duel.bob.expect("ended");
        duel
    }

    fn terminate(&self) {
        signal(self.child.id(), "TERM");
    }

    /// Waits for it to end, and returns its exit status.
    fn status(&mut self) -> Option<i32> {
        self.child.wait().unwrap().code()
    }
}

impl Drop for Unread {
    fn drop(&mut self) {
        // It may have ended already.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

#[test]
fn games_go_on_beside_an_unread_log_which_later_says_how_many_lines_it_lost() {
    let mut pipe = Pipe::new();
    let mut server = Unread::start("--log debug --log-json", &pipe, &pipe);
    pipe.read_through("\"ready\"");
    pipe.fill();

    // They stay connected, so that only refusals are lost.
    let _players = server.play_a_game();
    let _flooder = server.flood_log();

    let lines = pipe.read_through("was lost");
    let written = lines.iter().filter(|line| line.contains("\"refused\"")).count() as u64;
    let report: Value = serde_json::from_str(lines.last().unwrap()).unwrap();
    assert_eq!(written + report["lines"].as_u64().unwrap(), FLOOD);

    server.terminate();
    assert_eq!(server.status(), Some(0));
    pipe.read_through("stopped, with every game saved");
}

#[test]
fn an_unread_banner_stops_neither_the_games_nor_the_log_and_comes_out_later() {
    let mut stdout = Pipe::full();
    let mut stderr = Pipe::new();
    let server = Unread::start("", &stdout, &stderr);
    stderr.read_through("ready");

    server.play_a_game();
    assert!(stdout.read_through("For a projector")[0].starts_with("listening on "));
}

#[test]
fn sigterm_ends_a_server_whose_streams_and_queue_are_all_full() {
    let stdout = Pipe::full();
    let mut stderr = Pipe::new();
    let mut server = Unread::start("--log debug", &stdout, &stderr);
    stderr.read_through("ready");
    stderr.fill();
    server.flood_log();

    let mut duel = server.play_a_game();
    server.terminate();
    duel.bob.skip_to("stopping");
    assert_eq!(server.status(), Some(0));
}

#[test]
fn a_fatal_error_is_the_last_line_and_ends_the_server_even_if_nobody_reads_it() {
    let flags = "--tls-cert missing.pem --tls-key missing.pem";
    let mut read = Pipe::new();
    assert_eq!(Unread::start(flags, &read, &read).status(), Some(1));
    assert!(read.read_through("missing.pem")[0].starts_with("error: cannot use"));

    let unread = Pipe::full();
    assert_eq!(Unread::start(flags, &unread, &unread).status(), Some(1));
}
