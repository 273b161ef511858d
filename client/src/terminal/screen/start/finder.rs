//! The screen on which a player chooses a server that was found, or types its address.

use crossterm::event::KeyCode;
use ratatui::text::{Line, Span};

use super::title::draw_title_page;
use crate::Address;
use crate::terminal::screen::canvas::Canvas;
use crate::terminal::screen::input::Input;
use crate::terminal::screen::keys::KeyHint;
use crate::terminal::screen::layout::cut_top;
use crate::terminal::screen::look::STRONG;
use crate::terminal::screen::widgets::{Field, Item, Menu};

const NONE_FOUND: &str = "No server answered. Nobody may be hosting, or this network may block \
                          multicast; the host's screen shows the address to type.";

/// The servers that were found, and the address that is being typed.
#[derive(Default)]
pub struct Finder {
    is_search_over: bool,
    servers: Vec<Item<Address>>,
    menu: Menu<Address>,
    typed: Field,
    notice: Option<String>,
}

impl Finder {
    pub fn is_searching(&self) -> bool {
        !self.is_search_over
    }

    pub fn is_typing(&self) -> bool {
        !self.typed.text.is_empty()
    }

    /// Ends the search, which has found these names and addresses.
    pub fn set_servers(&mut self, servers: Vec<(String, Address)>) {
        self.is_search_over = true;
        for (name, address) in servers {
            self.servers.push(Item::new(format!("{name}  {address}"), address));
        }
    }

    /// Returns the address that the input has chosen, if any.
    pub fn input(&mut self, input: Input) -> Option<Address> {
        self.notice = None;
        if self.typed.input(input) {
            return None;
        }
        if input != Input::Key(KeyCode::Enter) || self.typed.is_blank() {
            return self.menu.input(&self.servers, input);
        }

        match self.typed.text.parse() {
            Ok(address) => Some(address),
            Err(why) => {
                self.notice = Some(format!("That is no address: {why}."));
                None
            }
        }
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        let keys = [KeyHint::up_down("move"), KeyHint::enter("join"), KeyHint::escape("back")];
        let mut area = draw_title_page(canvas, self.notice.as_deref(), &keys);

        if self.is_searching() {
            canvas.paragraph(cut_top(&mut area, 2), "Looking for servers on this network…");
        } else if self.servers.is_empty() {
            canvas.paragraph(cut_top(&mut area, 4), NONE_FOUND);
        } else {
            canvas.paragraph(cut_top(&mut area, 1), "Servers on this network:");
        }

        let height = area.height.saturating_sub(2).min(self.servers.len() as u16);
        if height > 0 {
            self.menu.draw(&self.servers, canvas, cut_top(&mut area, height));
            cut_top(&mut area, 1);
        }

        let label = if self.servers.is_empty() { "Address: " } else { "Or type an address: " };
        let mut line = Line::from(Span::styled(label, STRONG));
        line.extend(self.typed.spans(38));
        canvas.put(area, line);
    }
}
