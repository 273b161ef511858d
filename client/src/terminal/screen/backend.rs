//! The real terminal: taking it over, reading it, and giving it back.

use std::io::{self, Stdout, Write};
use std::mem::ManuallyDrop;
use std::panic::AssertUnwindSafe;
use std::sync::Once;
use std::sync::atomic::{AtomicBool, Ordering};

use crossterm::event::{
    self, Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEvent,
    MouseEventKind,
};
use crossterm::style::Print;
use crossterm::{cursor, execute, terminal};
use ratatui::Terminal;
use ratatui::backend::CrosstermBackend;
use ratatui::layout::Position;

use super::Look;
use super::canvas::{Canvas, ClickTarget, clicked};
use super::events::Events;
use super::input::Input;

/// Whether the terminal is in raw mode, on its alternate screen.
static IS_TAKEN: AtomicBool = AtomicBool::new(false);

/// Xterm's commands that save the window's title, and bring it back. Other terminals ignore them.
const SAVE_TITLE: &str = "\x1b[22;0t";
const RESTORE_TITLE: &str = "\x1b[23;0t";

/// The terminal, which is restored when this is dropped or the program panics.
pub(super) struct Backend {
    /// Its own drop would panic on a terminal that has closed.
    terminal: ManuallyDrop<Terminal<CrosstermBackend<Stdout>>>,
    /// The wrapper keeps the public `Screen` unwind-safe, as it was released.
    events: AssertUnwindSafe<Events>,
    /// What can be clicked in the latest frame.
    targets: Vec<ClickTarget>,
    /// The window's title, as it was last set.
    title: &'static str,
    pub look: Look,
}

impl Backend {
    pub fn open(look: Look) -> io::Result<Self> {
        restore_on_panic();
        // Made first, so that its drop undoes whatever is done before a failure below.
        let backend = Self {
            terminal: ManuallyDrop::new(Terminal::new(CrosstermBackend::new(io::stdout()))?),
            events: AssertUnwindSafe(Events::start()?),
            targets: Vec::new(),
            title: "",
            look,
        };
        take_over()?;
        Ok(backend)
    }

    /// Sets the title of the terminal's window or tab.
    pub fn set_title(&mut self, title: &'static str) -> io::Result<()> {
        if std::mem::replace(&mut self.title, title) == title {
            return Ok(());
        }
        execute!(io::stdout(), terminal::SetTitle(title))
    }

    pub fn draw(&mut self, draw: impl FnOnce(&mut Canvas)) -> io::Result<()> {
        self.terminal.draw(|frame| {
            self.targets = Canvas::render(frame.buffer_mut(), self.look, draw);
        })?;
        Ok(())
    }

    /// Rings the bell with the next frame.
    pub fn ring(&self) -> io::Result<()> {
        io::stdout().write_all(b"\x07")
    }

    /// Waits for an event that matters. It can be cancelled without losing an input.
    pub async fn input(&mut self) -> io::Result<Input> {
        self.input_or_suspend(true).await
    }

    /// The same. Unless Ctrl-Z `may_suspend` the program, it is an input like any other.
    pub async fn input_or_suspend(&mut self, may_suspend: bool) -> io::Result<Input> {
        loop {
            let input = match self.events.next().await? {
                Event::Key(key) => key_input(key),
                Event::Mouse(mouse) => self.mouse_input(mouse),
                Event::Resize(..) => Some(Input::Resize),
                _ => None,
            };
            match input {
                Some(Input::Suspend) if may_suspend => {
                    self.suspend()?;
                    return Ok(Input::Resize);
                }
                Some(input) => return Ok(input),
                None => {}
            }
        }
    }

    /// Gives the terminal back and stops, until the shell continues us. The next frame is drawn whole.
    #[cfg(unix)]
    fn suspend(&mut self) -> io::Result<()> {
        use rustix::process::{Signal, kill_current_process_group};

        restore();
        kill_current_process_group(Signal::TSTP)?;
        take_over()?;

        self.title = "";
        let size = self.terminal.size()?;
        self.terminal.resize(size.into())
    }

    /// Only Unix has job control.
    #[cfg(not(unix))]
    fn suspend(&mut self) -> io::Result<()> {
        Ok(())
    }

    fn mouse_input(&self, mouse: MouseEvent) -> Option<Input> {
        match mouse.kind {
            MouseEventKind::Down(MouseButton::Left) => {
                clicked(&self.targets, Position::new(mouse.column, mouse.row))
            }
            MouseEventKind::ScrollUp => Some(Input::Key(KeyCode::Up)),
            MouseEventKind::ScrollDown => Some(Input::Key(KeyCode::Down)),
            _ => None,
        }
    }
}

impl Drop for Backend {
    fn drop(&mut self) {
        restore();
    }
}

fn key_input(key: KeyEvent) -> Option<Input> {
    // Windows reports a key's release too.
    if key.kind == KeyEventKind::Release {
        return None;
    }
    // It also reports AltGr as Ctrl and Alt together, with the character that was typed.
    let input = Input::Key(key.code);
    if key.modifiers != KeyModifiers::CONTROL {
        return Some(input);
    }

    // With Ctrl, it gives the letter as Caps Lock and the keyboard's layout would have it.
    match input.as_shortcut() {
        Input::Key(KeyCode::Char('c')) => Some(Input::Interrupt),
        Input::Key(KeyCode::Char('z')) if cfg!(unix) => Some(Input::Suspend),
        Input::Key(KeyCode::Char('u')) => Some(Input::Erase),
        _ => None,
    }
}

/// Has a panic restore the terminal before it prints its message.
fn restore_on_panic() {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let usual_hook = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            restore();
            usual_hook(panic);
        }));
    });
}

fn take_over() -> io::Result<()> {
    IS_TAKEN.store(true, Ordering::SeqCst);
    terminal::enable_raw_mode()?;
    execute!(
        io::stdout(),
        Print(SAVE_TITLE),
        terminal::EnterAlternateScreen,
        event::EnableMouseCapture
    )
}

fn restore() {
    if IS_TAKEN.swap(false, Ordering::SeqCst) {
        // A terminal that cannot be written has gone, and needs no restoring.
        let _ = execute!(
            io::stdout(),
            event::DisableMouseCapture,
            terminal::LeaveAlternateScreen,
            Print(RESTORE_TITLE),
            cursor::Show
        );
        let _ = terminal::disable_raw_mode();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keys_are_understood_as_windows_reports_them() {
        let pressed =
            |letter, modifiers| key_input(KeyEvent::new(KeyCode::Char(letter), modifiers));
        for letter in "cCсС".chars() {
            assert_eq!(pressed(letter, KeyModifiers::CONTROL), Some(Input::Interrupt), "{letter}");
        }
        assert_eq!(pressed('X', KeyModifiers::CONTROL), None);

        let alt_gr = KeyModifiers::CONTROL | KeyModifiers::ALT;
        assert_eq!(pressed('{', alt_gr), Some(Input::Key(KeyCode::Char('{'))));

        let released =
            KeyEvent::new_with_kind(KeyCode::Enter, KeyModifiers::NONE, KeyEventKind::Release);
        assert_eq!(key_input(released), None);
    }
}
