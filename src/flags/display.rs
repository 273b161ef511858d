//! The flags that choose between the full screen and line mode.

use std::io::{self, IsTerminal};

use nimatron_client::screen::Look;

/// Full screen or line mode.
#[derive(clap::Args)]
pub struct Display {
    /// Line mode, for scripts and screen readers: each event is a whole line
    #[arg(long)]
    plain: bool,

    /// Draw the full screen with ASCII alone
    #[arg(long)]
    ascii: bool,

    /// On the full screen, ring the bell when it is your turn
    #[arg(long)]
    bell: bool,
}

/// How play is shown in the terminal.
pub enum Mode {
    FullScreen(Look),
    Lines,
}

impl Display {
    /// The full screen, unless line mode was asked for or there is no terminal that can show it.
    pub fn mode(&self) -> Mode {
        let is_terminal = io::stdin().is_terminal() && io::stdout().is_terminal();
        let is_dumb = std::env::var("TERM").is_ok_and(|name| name == "dumb");
        if self.plain || !is_terminal || is_dumb {
            return Mode::Lines;
        }

        let mut look = Look::detect();
        look.ascii |= self.ascii;
        look.bell = self.bell;
        Mode::FullScreen(look)
    }
}
