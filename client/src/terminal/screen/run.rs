//! The loop that joins the app to the terminal and to a server.

use std::time::Instant;

use nimatron_protocol::{GameRef, Message, PuzzleQuery, Request, Welcome};

use super::app::App;
use super::backend::Backend;
use super::context::{Context, Destination};
use super::{Left, Look};
use crate::terminal::first_game::FirstGame;
use crate::{Client, Error, Event, GameSetup, PlayContext, calls, words};

/// What to show first on a server.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Opening {
    /// The lobby, or an unfinished game if there is one.
    Lobby,
    /// A game that fits a setup, unfinished or new.
    Game(Box<GameSetup>),
    /// The quiz, from this question on.
    Quiz(PuzzleQuery),
    /// A page on how to win, and then the quiz.
    Lesson,
}

/// The terminal, taken over until this is dropped or the program panics.
pub struct Screen {
    pub(super) backend: Backend,
}

impl Screen {
    /// Takes over the terminal.
    pub fn open(look: Look) -> Result<Self, Error> {
        Ok(Self { backend: Backend::open(look)? })
    }

    /// Plays on a client that has just connected, until the player leaves.
    ///
    /// A refusal of the opening is an error, since there is then nothing to show.
    pub async fn play(
        &mut self,
        context: PlayContext<'_>,
        opening: Opening,
        notice: Option<String>,
    ) -> Result<Left, Error> {
        let PlayContext { client, welcome, slot, address, fallback_address, hosting, explain } =
            context;
        let mut cx = Context::new(welcome, address);
        cx.fallback_address = fallback_address;
        cx.is_hosting = hosting;
        cx.explains_ai = explain;
        cx.bell_is_on = self.backend.look.bell;
        cx.notice = notice;

        let mut app = App::new(cx);
        let mut first_request = open(&mut app, opening, client, welcome).await?;

        loop {
            app.refresh();
            client.flush(&mut app.cx.session);
            slot.set_game(app.cx.session.game_to_resume())?;
            if let Some(left) = app.left {
                return Ok(left);
            }

            if std::mem::take(&mut app.cx.bell_is_due) {
                self.backend.ring()?;
            }
            self.backend.draw(|canvas| app.draw(canvas))?;

            tokio::select! {
                input = self.backend.input() => {
                    app.advance(Instant::now());
                    app.input(input?);
                }
                event = client.next() => {
                    app.advance(Instant::now());
                    handle_event(&mut app, event?, &mut first_request)?;
                }
                () = wait_until(app.next_wake()) => app.advance(Instant::now()),
            }
        }
    }
}

/// Opens the first view. If that is a game, it returns the request whose answer will open it.
async fn open(
    app: &mut App,
    opening: Opening,
    client: &mut Client,
    welcome: &Welcome,
) -> Result<Option<Request>, Error> {
    match opening {
        Opening::Lobby => {
            let Some(code) = welcome.games.last() else { return Ok(None) };
            let request = Request::Join(GameRef::new(code));
            app.cx.send(request.clone());
            Ok(Some(request))
        }
        Opening::Game(setup) => {
            let session = &mut app.cx.session;
            let first_game = FirstGame::find(client, session, &welcome.games, &setup).await?;
            let request = first_game.send(session);
            if first_game.is_listed_anyway {
                app.cx.notify(words::LISTED_ANYWAY);
            }
            Ok(Some(request))
        }
        Opening::Quiz(query) => {
            app.open_quiz(client.call(calls::puzzle(query)).await?);
            Ok(None)
        }
        Opening::Lesson => {
            app.open_quiz(client.call(calls::puzzle(PuzzleQuery::default())).await?);
            app.go(Destination::Lesson);
            Ok(None)
        }
    }
}

/// Passes an event to the app, unless it refuses the first request and leaves nowhere to go.
fn handle_event(
    app: &mut App,
    event: Event,
    first_request: &mut Option<Request>,
) -> Result<(), Error> {
    match event {
        Event::Message { message, re } => {
            let update = app.cx.session.receive(message, re, app.cx.now);
            let answered = first_request.take_if(|first| update.request.as_ref() == Some(first));
            let is_final = answered.is_some() && update.game_to_end_first().is_none();
            match update.message {
                Message::Error(refusal) if is_final => return Err(refusal.into()),
                _ => app.receive(&update),
            }
        }
        Event::Lost(why) => app.why_disconnected = Some(why),
        Event::Restored => app.why_disconnected = None,
    }
    Ok(())
}

/// Waits until a time, or with none, for ever.
async fn wait_until(time: Option<Instant>) {
    match time {
        Some(time) => tokio::time::sleep_until(time.into()).await,
        None => std::future::pending().await,
    }
}
