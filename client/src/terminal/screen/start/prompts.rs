//! Runs each of the first screens until it has its answer.

use std::pin::pin;

use crossterm::event::KeyCode;
use ratatui::text::{Line, Text};

use super::choice::{Choice, ChoiceMenu};
use super::finder::Finder;
use super::title::draw_title_page;
use crate::terminal::screen::Screen;
use crate::terminal::screen::input::Input;
use crate::terminal::screen::keys::KeyHint;
use crate::terminal::screen::widgets::Field;
use crate::{Address, Error};

impl Screen {
    /// Offers the first choice; `None` if the player would rather quit.
    pub async fn choose(&mut self, notice: Option<&str>) -> Result<Option<Choice>, Error> {
        let mut menu = ChoiceMenu::default();
        loop {
            self.backend.draw(|canvas| menu.draw(canvas, notice))?;

            let input = self.backend.input().await?.as_shortcut();
            if goes_back(input) || input == Input::Key(KeyCode::Char('q')) {
                return Ok(None);
            }
            if let Some(choice) = menu.input(input) {
                return Ok(Some(choice));
            }
        }
    }

    /// Has the player choose among the servers that a search names, or type an address.
    ///
    /// With `takes_only_one`, a search that finds exactly one server needs no choice. The answer is
    /// `None` if the player goes back.
    pub async fn find(
        &mut self,
        search: impl Future<Output = Vec<(String, Address)>>,
        takes_only_one: bool,
    ) -> Result<Option<Address>, Error> {
        let mut finder = Finder::default();
        let mut search = pin!(search);
        loop {
            self.backend.draw(|canvas| finder.draw(canvas))?;

            tokio::select! {
                servers = &mut search, if finder.is_searching() => {
                    if let [(_, address)] = &servers[..] && takes_only_one && !finder.is_typing() {
                        return Ok(Some(address.clone()));
                    }
                    finder.set_servers(servers);
                }
                input = self.backend.input() => {
                    let input = input?;
                    if goes_back(input) {
                        return Ok(None);
                    }
                    if let Some(address) = finder.input(input) {
                        return Ok(Some(address));
                    }
                }
            }
        }
    }

    /// Has the player type an answer; `None` if they go back.
    pub async fn ask(&mut self, question: &str) -> Result<Option<String>, Error> {
        let mut field = Field::default();
        loop {
            self.backend.draw(|canvas| {
                let keys = [KeyHint::enter("go on"), KeyHint::escape("back")];
                let area = draw_title_page(canvas, None, &keys);
                let mut text = Text::raw(question);
                text.extend([Line::default(), Line::from(field.spans(area.width))]);
                canvas.paragraph(area, text);
            })?;

            let input = self.backend.input().await?;
            if goes_back(input) {
                return Ok(None);
            }
            if input == Input::Key(KeyCode::Enter) {
                return Ok(Some(field.text.trim().into()));
            }
            field.input(input);
        }
    }

    /// Shows what is being waited for, until the next screen is drawn.
    pub fn show(&mut self, text: &str) -> Result<(), Error> {
        self.backend.draw(|canvas| {
            let area = draw_title_page(canvas, None, &[]);
            canvas.put(area, Line::raw(text).centered());
        })?;
        Ok(())
    }
}

fn goes_back(input: Input) -> bool {
    matches!(input, Input::Interrupt | Input::Key(KeyCode::Esc))
}
