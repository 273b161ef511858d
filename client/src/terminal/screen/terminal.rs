//! The real terminal: taking it over, reading it, and giving it back.

use std::io::{self, Stdout, Write};
use std::sync::Once;
use std::sync::atomic::{AtomicBool, Ordering};

use crossterm::event::{
    self, Event, EventStream, KeyCode, KeyEventKind, KeyModifiers, MouseButton, MouseEventKind,
};
use crossterm::{cursor, execute, terminal};
use futures::StreamExt;
use ratatui::backend::CrosstermBackend;
use ratatui::layout::{Position, Rect};

use super::Look;
use super::canvas::Canvas;
use super::context::Input;

static TAKEN: AtomicBool = AtomicBool::new(false);

pub(super) struct Terminal {
    inner: ratatui::Terminal<CrosstermBackend<Stdout>>,
    events: EventStream,
    /// What a click means where, as last drawn.
    targets: Vec<(Rect, Input)>,
    pub look: Look,
}

impl Terminal {
    pub fn open(look: Look) -> io::Result<Self> {
        static HOOK: Once = Once::new();
        HOOK.call_once(|| {
            let usual = std::panic::take_hook();
            std::panic::set_hook(Box::new(move |panic| {
                give_back();
                usual(panic);
            }));
        });
        let inner = ratatui::Terminal::new(CrosstermBackend::new(io::stdout()))?;
        let taken = Self { inner, events: EventStream::new(), targets: Vec::new(), look };
        TAKEN.store(true, Ordering::SeqCst);
        terminal::enable_raw_mode()?;
        execute!(io::stdout(), terminal::EnterAlternateScreen, event::EnableMouseCapture)?;
        Ok(taken)
    }

    pub fn draw(&mut self, paint: impl FnOnce(&mut Canvas)) -> io::Result<()> {
        self.inner
            .draw(|frame| self.targets = Canvas::paint(frame.buffer_mut(), self.look, paint))
            .map(drop)
    }

    pub fn ring(&self, rings: bool) -> io::Result<()> {
        if rings { io::stdout().write_all(b"\x07") } else { Ok(()) }
    }

    /// Waits for something that matters. It can be cancelled without losing an input.
    pub async fn input(&mut self) -> io::Result<Input> {
        loop {
            let input = match self.events.next().await.ok_or(io::ErrorKind::UnexpectedEof)?? {
                // Windows reports a key's release too.
                Event::Key(key) if key.kind == KeyEventKind::Release => None,
                Event::Key(key) if key.modifiers == KeyModifiers::CONTROL => {
                    (key.code == KeyCode::Char('c')).then_some(Input::Interrupt)
                }
                Event::Key(key) => Some(Input::Key(key.code)),
                Event::Mouse(mouse) => match mouse.kind {
                    MouseEventKind::Down(MouseButton::Left) => {
                        let at = Position::new(mouse.column, mouse.row);
                        self.targets
                            .iter()
                            .rfind(|(area, _)| area.contains(at))
                            .map(|&(_, input)| input)
                    }
                    MouseEventKind::ScrollUp => Some(Input::Key(KeyCode::Up)),
                    MouseEventKind::ScrollDown => Some(Input::Key(KeyCode::Down)),
                    _ => None,
                },
                Event::Resize(..) => Some(Input::Redraw),
                _ => None,
            };
            if let Some(input) = input {
                return Ok(input);
            }
        }
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        give_back();
    }
}

fn give_back() {
    if TAKEN.swap(false, Ordering::SeqCst) {
        // A terminal that cannot be written has gone, and needs no restoring.
        drop(execute!(
            io::stdout(),
            event::DisableMouseCapture,
            terminal::LeaveAlternateScreen,
            cursor::Show
        ));
        drop(terminal::disable_raw_mode());
    }
}
