//! A real terminal, in a tmux server of its own.

use std::process::Command;
use std::time::{Duration, Instant};

use tempfile::TempDir;

use super::{Home, PATIENCE};

pub struct Terminal(TempDir);

impl Terminal {
    /// Runs the program in a shell, which afterwards shows its status and the terminal's modes.
    pub fn start(home: &Home, args: &str) -> Self {
        let terminal = Self(tempfile::tempdir().unwrap());
        let program = format!(
            "env -i TERM=$TERM LANG=C.UTF-8 USER=kim NIMATRON_HOME={} NIMATRON_LISTEN=127.0.0.1:0 {} {args}",
            home.path().display(),
            env!("CARGO_BIN_EXE_nimatron"),
        );
        let script = format!(
            "sh -c 'echo $$ >pid; exec {program}'; echo status $? $(stty -a | grep -o '.icanon'); read line"
        );
        terminal.tmux(&[
            "new-session",
            "-d",
            "-x",
            "80",
            "-y",
            "24",
            "-c",
            terminal.0.path().to_str().unwrap(),
            "sh",
            "-c",
            &script,
        ]);
        terminal
    }

    pub fn tmux(&self, args: &[&str]) -> String {
        let mut command = Command::new("tmux");
        command.args(["-u", "-f", "/dev/null", "-S"]).arg(self.0.path().join("socket")).args(args);
        String::from_utf8(command.output().unwrap().stdout).unwrap()
    }

    /// Presses keys, by tmux's names for them.
    pub fn press(&self, keys: &str) {
        self.tmux(&["send-keys"].into_iter().chain(keys.split(' ')).collect::<Vec<_>>());
    }

    /// Waits for text to be on the screen, and returns the screen. A terminal can only be polled.
    #[track_caller]
    pub fn shows(&self, text: &str) -> String {
        let since = Instant::now();
        loop {
            let screen = self.tmux(&["capture-pane", "-p"]);
            if screen.contains(text) {
                return screen;
            }
            assert!(since.elapsed() < PATIENCE, "no {text:?} in:\n{screen}");
            std::thread::sleep(Duration::from_millis(20));
        }
    }

    pub fn signal(&self, name: &str) {
        let kill = format!("kill -{name} $(cat pid)");
        assert!(
            Command::new("sh")
                .args(["-c", &kill])
                .current_dir(self.0.path())
                .status()
                .unwrap()
                .success()
        );
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        self.tmux(&["kill-server"]);
    }
}
