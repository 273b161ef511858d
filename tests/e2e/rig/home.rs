//! One user's files, and ways to run the program as that user.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

use super::{Finished, PROGRAM, Process};

/// Where a server keeps its store, unless it is given `--data`.
const STORE: &str = "server/nimatron.db";

/// A temporary folder that is both `NIMATRON_HOME` and the working directory. The user is `kim`.
pub struct Home(TempDir);

impl Home {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// A home whose server will find this store.
    pub fn with_store(bytes: impl AsRef<[u8]>) -> Self {
        let home = Self::new();
        home.write(STORE, bytes);
        home
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    /// Writes a file, and any folders that it is in.
    pub fn write(&self, file: impl AsRef<Path>, contents: impl AsRef<[u8]>) {
        let path = self.path().join(file);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
    }

    pub fn read(&self, file: impl AsRef<Path>) -> String {
        fs::read_to_string(self.path().join(file)).unwrap()
    }

    pub fn read_bytes(&self, file: impl AsRef<Path>) -> Vec<u8> {
        fs::read(self.path().join(file)).unwrap()
    }

    pub fn read_json(&self, file: impl AsRef<Path>) -> Value {
        serde_json::from_str(&self.read(file)).unwrap()
    }

    /// The file of its server's store.
    pub fn store(&self) -> PathBuf {
        self.path().join(STORE)
    }

    /// Opens its server's store, as another program might.
    pub fn open_store(&self) -> rusqlite::Connection {
        rusqlite::Connection::open(self.store()).unwrap()
    }

    /// The file of the first identity that is saved for the server with this id.
    pub fn identity_file(&self, id: &str) -> PathBuf {
        self.path().join(format!("players/{id}/1/identity.json"))
    }

    /// The program with these space-separated arguments, and none of the caller's settings.
    pub fn command(&self, args: &str) -> Command {
        self.command_through(&[], args)
    }

    /// The same, but run by another command, such as `nsenter` with its flags.
    pub fn command_through(&self, wrapper: &[&str], args: &str) -> Command {
        let mut words = wrapper.iter().copied().chain([PROGRAM]).chain(args.split_whitespace());
        let mut command = Command::new(words.next().unwrap());
        command.args(words).current_dir(self.path());

        for (name, _) in std::env::vars().filter(|(name, _)| name.starts_with("NIMATRON_")) {
            command.env_remove(name);
        }
        command.env("NIMATRON_HOME", self.path()).env("USER", "kim");
        command
    }

    pub fn start(&self, args: &str) -> Process {
        Process::start(self.command(args))
    }

    /// Starts the program with these arguments, then `--` and the command of a bot.
    pub fn start_with_program(&self, args: &str, program: &[&str]) -> Process {
        Process::start(self.command(args).arg("--").args(program))
    }

    /// Has a shell run `script`, followed by the program. Its log joins its standard output.
    #[cfg(unix)]
    pub fn start_after(&self, script: &str, args: &str) -> Process {
        let script = format!("{script} \"$0\" \"$@\" 2>&1");
        Process::start(self.command_through(&["sh", "-c", &script], args))
    }

    /// Runs the program to its end on this input.
    pub fn run(&self, args: &str, input: &str) -> Finished {
        let mut process = self.start(args);
        process.write(input);
        process.finish()
    }

    /// The standard output of a run with no input, which must succeed.
    #[track_caller]
    pub fn output(&self, args: &str) -> String {
        let done = self.run(args, "");
        done.assert_status(0);
        done.out
    }

    /// The same with `--json`.
    #[track_caller]
    pub fn json_output(&self, args: &str) -> Value {
        serde_json::from_str(&self.output(&format!("{args} --json"))).unwrap()
    }

    /// Runs a shell script in this folder. It must succeed.
    #[track_caller]
    pub fn shell(&self, script: &str) {
        let output =
            Command::new("sh").args(["-c", script]).current_dir(self.path()).output().unwrap();
        assert!(output.status.success(), "{script}: {output:?}");
    }
}
