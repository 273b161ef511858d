//! A real terminal, in a tmux server of its own.

use std::process::Command;

use super::waiting::comes_about;
use super::{Home, PROGRAM};

/// A terminal of 80 by 24.
pub struct Terminal {
    /// It holds tmux's socket, and a file with the program's process id.
    folder: Home,
}

impl Terminal {
    /// Runs the program in a shell, which afterwards shows its status and the terminal's modes.
    pub fn start(home: &Home, args: &str) -> Self {
        let program = Self::command(home, args);
        Self::run(&format!("{program}; echo status $? $(stty -a | grep -o '.icanon'); read line"))
    }

    /// A shell's command that runs the program.
    pub fn command(home: &Home, args: &str) -> String {
        let home = home.path().display();
        format!(
            "sh -c 'echo $$ >pid; exec env -i TERM=$TERM LANG=C.UTF-8 USER=kim \
             NIMATRON_HOME={home} NIMATRON_LISTEN=127.0.0.1:0 {PROGRAM} {args}'"
        )
    }

    /// Runs a shell script.
    pub fn run(script: &str) -> Self {
        let terminal = Self { folder: Home::new() };
        let folder = terminal.folder.path().to_str().unwrap();
        terminal.tmux(&["new-session", "-d", "-x80", "-y24", "-c", folder, "sh", "-c", script]);
        terminal
    }

    /// Runs a command of tmux's, and returns its output.
    pub fn tmux(&self, args: &[&str]) -> String {
        let output = Command::new("tmux")
            .args(["-u", "-f", "/dev/null", "-S"])
            .arg(self.folder.path().join("socket"))
            .args(args)
            .output()
            .unwrap();
        String::from_utf8(output.stdout).unwrap()
    }

    /// Presses keys, by tmux's names for them.
    pub fn press(&self, keys: &str) {
        let mut args = vec!["send-keys"];
        args.extend(keys.split(' '));
        self.tmux(&args);
    }

    /// Waits for text to be on the screen, and returns the screen. A terminal can only be polled.
    #[track_caller]
    pub fn shows(&self, text: &str) -> String {
        let mut screen = String::new();
        let is_shown = comes_about(|| {
            screen = self.tmux(&["capture-pane", "-p"]);
            screen.contains(text)
        });
        assert!(is_shown, "no {text:?} in:\n{screen}");
        screen
    }

    pub fn title(&self) -> String {
        self.tmux(&["display", "-p", "#{pane_title}"]).trim().into()
    }

    pub fn signal(&self, name: &str) {
        self.folder.shell(&format!("kill -{name} $(cat pid)"));
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        self.tmux(&["kill-server"]);
    }
}
