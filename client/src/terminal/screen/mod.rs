//! The full-screen client.
//!
//! The state (`app`, and a file for each of the `views`) does no IO: inputs and messages go in, and
//! requests come out. Drawing only reads it. This file is the loop that joins it to the world.

mod app;
mod board;
mod board_panel;
mod canvas;
mod coach;
mod context;
mod dialog;
mod look;
mod menu;
mod picker;
mod start;
mod terminal;
#[cfg(test)]
mod tests;
mod views;

use std::collections::HashMap;
use std::time::Instant;

use nimatron_protocol::{GameRef, Message, PuzzleQuery, Request};

use app::App;
use context::Input;
pub use look::Look;
pub use start::Choice;
use terminal::Terminal;

use crate::{Error, Event, GameSetup, PlayContext};

/// What to show first on a server.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Opening {
    /// The lobby, or an unfinished game if there is one.
    Lobby,
    /// A game that fits a wish, unfinished or new.
    Game(Box<GameSetup>),
    /// The quiz, from this question on.
    Quiz(PuzzleQuery),
    /// A page on how to win, and then the quiz.
    Lesson,
}

/// How a player left a server.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Left {
    /// Back to whatever came before.
    Back,
    /// Out of the program.
    Quit,
}

/// The terminal, taken over until this is dropped or the program panics.
pub struct Screen {
    terminal: Terminal,
}

impl Screen {
    /// Takes over the terminal.
    pub fn open(look: Look) -> Result<Self, Error> {
        Ok(Self { terminal: Terminal::open(look)? })
    }

    /// Plays on a client that has just connected, until the player leaves.
    ///
    /// A refusal of the opening is an error, since there is then nothing to show.
    pub async fn play(
        &mut self,
        sitting: PlayContext<'_>,
        opening: Opening,
        notice: Option<String>,
    ) -> Result<Left, Error> {
        let mut app = App::new(sitting.welcome, sitting.address, sitting.hosting, sitting.explain);
        (app.cx.notice, app.cx.bell) = (notice, self.terminal.look.bell);
        let PlayContext { client, welcome, slot, .. } = sitting;
        let first = match opening {
            Opening::Lobby => welcome.games.last().map(|code| Request::Join(GameRef::new(code))),
            Opening::Quiz(query) => Some(Request::Puzzle(query)),
            Opening::Lesson => {
                app.teaches = true;
                Some(Request::Puzzle(PuzzleQuery::default()))
            }
            Opening::Game(wish) => {
                let position = wish.position(client).await?;
                let at_hand = wish.at_hand(client, &welcome.games, position.as_ref()).await?;
                Some(at_hand.map_or_else(
                    || wish.request(position),
                    |code| Request::Join(GameRef::new(code)),
                ))
            }
        };
        let mut asked: HashMap<u64, Request> =
            first.into_iter().map(|request| (client.send(request.clone()), request)).collect();
        let opening_id = asked.keys().next().copied();
        loop {
            asked.extend(
                app.take_requests()
                    .into_iter()
                    .map(|request| (client.send(request.clone()), request)),
            );
            slot.set_game(app.unfinished())?;
            if let Some(left) = app.left {
                return Ok(left);
            }
            self.terminal.ring(std::mem::take(&mut app.cx.rings))?;
            self.terminal.draw(|canvas| app.draw(canvas))?;
            let wake = app.next_wake();
            let happened = tokio::select! {
                input = self.terminal.input() => Err(input?),
                event = client.next() => Ok(event?),
                () = tokio::time::sleep_until(wake.unwrap_or_else(Instant::now).into()), if wake.is_some() => Err(Input::Redraw),
            };
            app.advance(Instant::now());
            match happened {
                Ok(Event::Message { message: Message::Error(refusal), re })
                    if re.is_some() && re == opening_id =>
                {
                    return Err(refusal.into());
                }
                Ok(Event::Message { message, re }) => {
                    app.heard(message, re.and_then(|id| asked.remove(&id)))
                }
                Ok(Event::Lost(why)) => app.lost = Some(why),
                Ok(Event::Restored) => app.lost = None,
                Err(input) => app.input(input),
            }
        }
    }
}
