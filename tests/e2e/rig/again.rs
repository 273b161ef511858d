//! Other ways to start a server: once more on its data, or under a shell's limits.

use super::{Home, Process, Server};

const SERVE: &str = "serve --listen 127.0.0.1:0";

impl Server {
    /// Starts a server that has ended again, on the same data and a new port.
    pub fn start_again(&mut self) {
        self.process = self.home.start(&format!("{SERVE} {}", self.flags));
        self.address = self.process.listening();
    }

    /// See [`Home::start_after`].
    #[cfg(unix)]
    pub fn start_after(home: Home, shell: &str) -> Self {
        let mut process = home.start_after(shell, SERVE);
        Self { address: process.listening(), process, home, flags: String::new() }
    }
}

#[cfg(unix)]
impl Home {
    /// Has a shell run `shell`, followed by the program. Its log joins its standard output.
    pub fn start_after(&self, shell: &str, args: &str) -> Process {
        let program = self.command(args);
        let mut command = std::process::Command::new("sh");
        command.args(["-c", &format!("{shell} \"$0\" \"$@\" 2>&1")]);
        command.arg(program.get_program()).args(program.get_args());
        for (name, value) in program.get_envs() {
            match value {
                Some(value) => command.env(name, value),
                None => command.env_remove(name),
            };
        }
        Process::start(command)
    }
}
