//! The screens before there is a server: what to do, and where.

use std::pin::pin;

use crossterm::event::KeyCode;
use ratatui::layout::{Constraint, Rect};
use ratatui::text::{Line, Span, Text};

use super::Screen;
use super::canvas::{Canvas, Key, bottom, enter, escape, letter, top};
use super::context::Input;
use super::dialog::Field;
use super::look::{ACCENT, BAD, FAINT, STRONG};
use super::menu::{Item, Menu};
use crate::{Address, Error};

/// What a player who has just started the program would like.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Choice {
    /// Play the computer.
    Computer,
    /// Host a game on this network.
    Host,
    /// Join one.
    Join,
    /// Learn.
    Learn,
}

pub(super) fn choices() -> [Item<Choice>; 4] {
    [
        Item::new('1', "Play the computer", Choice::Computer),
        Item::new('2', "Host a game on this network", Choice::Host),
        Item::new('3', "Join a game", Choice::Join),
        Item::new('4', "Learn how to win", Choice::Learn),
    ]
}

/// Draws the title, and returns the room below it.
fn title_page(canvas: &mut Canvas, notice: Option<&str>, keys: &[Key]) -> Rect {
    let mut whole = canvas.area();
    canvas.keys(bottom(&mut whole, 1), keys);
    let mut area = whole.centered(Constraint::Max(60), Constraint::Max(21));
    let stones = [1, 3, 5].map(|count| Line::styled(vec!["●"; count].join(" "), ACCENT));
    let words = [
        Line::default(),
        Line::styled("N I M A T R O N", STRONG),
        Line::styled("play, learn and program Nim", FAINT),
    ];
    canvas.put(top(&mut area, 8), Text::from_iter(stones.into_iter().chain(words)).centered());
    canvas.prose(bottom(&mut area, 3), Line::styled(notice.unwrap_or_default(), BAD));
    area
}

pub(super) fn draw_choices(canvas: &mut Canvas, menu: &Menu<Choice>, notice: Option<&str>) {
    let area =
        title_page(canvas, notice, &[("↑↓", "move", None), enter("choose"), letter("q", "quit")]);
    menu.draw(&choices(), canvas, area.centered_horizontally(Constraint::Max(34)));
}

/// Choosing a server that was found, or typing its address.
#[derive(Default)]
pub(super) struct Finder {
    /// `None` while the search goes on.
    pub found: Option<Vec<Item<Address>>>,
    menu: Menu<Address>,
    typed: Field,
    notice: Option<String>,
}

impl Finder {
    pub fn input(&mut self, input: Input) -> Option<Address> {
        self.notice = None;
        if input == Input::Key(KeyCode::Enter) && !self.typed.0.trim().is_empty() {
            return self
                .typed
                .0
                .parse()
                .map_err(|why| self.notice = Some(format!("That is no address: {why}.")))
                .ok();
        }
        if self.typed.input(input) { None } else { self.menu.input(self.found.as_deref()?, input) }
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        let mut area = title_page(
            canvas,
            self.notice.as_deref(),
            &[("↑↓", "move", None), enter("join"), escape("back")],
        );
        let (news, height) = match self.found.as_deref() {
            None => ("Looking for servers on this network…", 2),
            Some([]) => (
                "No server answered. Nobody may be hosting, or this network may block multicast; the host's screen shows the address to type.",
                4,
            ),
            Some(_) => ("Servers on this network:", 1),
        };
        canvas.prose(top(&mut area, height), news);
        let items = self.found.as_deref().unwrap_or_default();
        let room = area.height.saturating_sub(2).min(items.len() as u16);
        self.menu.draw(items, canvas, top(&mut area, room));
        top(&mut area, room.min(1));
        let label = Span::styled(
            if items.is_empty() { "Address: " } else { "Or type an address: " },
            STRONG,
        );
        canvas.put(area, Line::from([vec![label], self.typed.spans(38)].concat()));
    }
}

impl Screen {
    /// Offers the first choice; `None` if the player would rather quit.
    pub async fn choose(&mut self, notice: Option<&str>) -> Result<Option<Choice>, Error> {
        let mut menu = Menu::default();
        loop {
            self.terminal.draw(|canvas| draw_choices(canvas, &menu, notice))?;
            match self.terminal.input().await? {
                Input::Interrupt | Input::Key(KeyCode::Esc | KeyCode::Char('q')) => {
                    return Ok(None);
                }
                input => match menu.input(&choices(), input) {
                    None => {}
                    chosen => return Ok(chosen),
                },
            }
        }
    }

    /// Has the player choose among the servers that a search names, or type an address.
    ///
    /// With `hasty`, a search that finds exactly one needs no choice. `None` if the player goes back.
    pub async fn find(
        &mut self,
        search: impl Future<Output = Vec<(String, Address)>>,
        hasty: bool,
    ) -> Result<Option<Address>, Error> {
        let (mut finder, mut search) = (Finder::default(), pin!(search));
        loop {
            self.terminal.draw(|canvas| finder.draw(canvas))?;
            tokio::select! {
                found = &mut search, if finder.found.is_none() => match &found[..] {
                    [(_, address)] if hasty && finder.typed.0.is_empty() => return Ok(Some(address.clone())),
                    _ => finder.found = Some(found.into_iter().map(|(name, address)| Item::new(None, format!("{name}  {address}"), address)).collect()),
                },
                input = self.terminal.input() => match input? {
                    Input::Interrupt | Input::Key(KeyCode::Esc) => return Ok(None),
                    input => if let Some(address) = finder.input(input) { return Ok(Some(address)) },
                },
            }
        }
    }

    /// Has the player type an answer; `None` if they go back.
    pub async fn ask(&mut self, question: &str) -> Result<Option<String>, Error> {
        let mut field = Field::default();
        loop {
            self.terminal.draw(|canvas| {
                let area = title_page(canvas, None, &[enter("go on"), escape("back")]);
                canvas.prose(
                    area,
                    vec![Line::raw(question), Line::default(), Line::from(field.spans(area.width))],
                );
            })?;
            match self.terminal.input().await? {
                Input::Interrupt | Input::Key(KeyCode::Esc) => return Ok(None),
                Input::Key(KeyCode::Enter) => return Ok(Some(field.0.trim().into())),
                input => field.input(input),
            };
        }
    }

    /// Says what is being waited for, until the next screen is drawn.
    pub fn show(&mut self, news: &str) -> Result<(), Error> {
        Ok(self.terminal.draw(|canvas| {
            let area = title_page(canvas, None, &[]);
            canvas.put(area, Line::raw(news).centered());
        })?)
    }
}
