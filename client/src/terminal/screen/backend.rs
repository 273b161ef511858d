//! The real terminal: taking it over, reading it, and giving it back.

use std::io::{self, Stdout, Write};
use std::sync::Once;
use std::sync::atomic::{AtomicBool, Ordering};

use crossterm::event::{
    self, Event, EventStream, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton,
    MouseEvent, MouseEventKind,
};
use crossterm::{cursor, execute, terminal};
use futures::StreamExt;
use ratatui::Terminal;
use ratatui::backend::CrosstermBackend;
use ratatui::layout::Position;

use super::Look;
use super::canvas::{Canvas, ClickTarget, clicked};
use super::input::Input;

/// Whether the terminal is in raw mode, on its alternate screen.
static IS_TAKEN: AtomicBool = AtomicBool::new(false);

/// The terminal, which is restored when this is dropped or the program panics.
pub(super) struct Backend {
    terminal: Terminal<CrosstermBackend<Stdout>>,
    events: EventStream,
    /// What can be clicked in the latest frame.
    targets: Vec<ClickTarget>,
    pub look: Look,
}

impl Backend {
    pub fn open(look: Look) -> io::Result<Self> {
        restore_on_panic();
        let terminal = Terminal::new(CrosstermBackend::new(io::stdout()))?;
        // Made first, so that its drop undoes whatever is done before a failure below.
        let backend = Self { terminal, events: EventStream::new(), targets: Vec::new(), look };

        IS_TAKEN.store(true, Ordering::SeqCst);
        terminal::enable_raw_mode()?;
        execute!(io::stdout(), terminal::EnterAlternateScreen, event::EnableMouseCapture)?;
        Ok(backend)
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
        while let Some(event) = self.events.next().await {
            let input = match event? {
                Event::Key(key) => key_input(key),
                Event::Mouse(mouse) => self.mouse_input(mouse),
                Event::Resize(..) => Some(Input::Resize),
                _ => None,
            };
            if let Some(input) = input {
                return Ok(input);
            }
        }
        Err(io::ErrorKind::UnexpectedEof.into())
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
    match (key.modifiers, key.code) {
        (KeyModifiers::CONTROL, KeyCode::Char('c')) => Some(Input::Interrupt),
        (KeyModifiers::CONTROL, _) => None,
        (_, code) => Some(Input::Key(code)),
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

fn restore() {
    if IS_TAKEN.swap(false, Ordering::SeqCst) {
        // A terminal that cannot be written has gone, and needs no restoring.
        let _ = execute!(
            io::stdout(),
            event::DisableMouseCapture,
            terminal::LeaveAlternateScreen,
            cursor::Show
        );
        let _ = terminal::disable_raw_mode();
    }
}
