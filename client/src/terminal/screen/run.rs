//! The loop that joins the app to the terminal and to a server.

use std::path::PathBuf;
use std::time::Instant;

use nimatron_protocol::{Explore, LessonQuery, Message, Opponent, PuzzleQuery, Request, Welcome};

use super::app::App;
use super::backend::Backend;
use super::context::Context;
use super::destination::{Destination, Purpose};
use super::preferences::Preferences;
use super::{Left, Look};
use crate::terminal::first_game::FirstGame;
use crate::{Client, Error, Event, GameSetup, PlayContext, Start, calls, words};

const NAME_ADVICE: &str = "Press F2 to choose again, or to link this terminal if that is you.";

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
    /// The course, at the step to go on with.
    Lesson,
    /// An unfinished game with friends, or else the form that asks which game to host.
    Hosting,
    /// The same for two people at this keyboard.
    HotSeat,
    /// The course, at a step.
    Step(LessonQuery),
    /// The analysis board, with a line on it.
    Analysis(Box<Explore>),
}

/// The terminal, taken over until this is dropped or the program panics.
pub struct Screen {
    pub(super) backend: Backend,
    /// The look that the terminal alone calls for.
    terminal_look: Look,
    preferences: Preferences,
    /// Where those are kept.
    preferences_file: Option<PathBuf>,
}

impl Screen {
    /// Takes over the terminal.
    pub fn open(look: Look) -> Result<Self, Error> {
        Ok(Self {
            backend: Backend::open(look)?,
            terminal_look: look,
            preferences: Preferences { bell: look.bell, ..Preferences::default() },
            preferences_file: None,
        })
    }

    /// Keeps the look and the last set-up in a file, and starts from what it holds. Whatever the
    /// screen was opened with, beyond [`Look::detect`], is kept too.
    pub fn remember_in(&mut self, file: PathBuf) {
        self.preferences = Preferences::load(&file);
        self.preferences_file = Some(file);
        self.terminal_look = Look::detect();

        let mut preferences = self.preferences.clone();
        preferences.adopt(self.backend.look, self.terminal_look);
        self.set_preferences(&preferences);
    }

    fn set_preferences(&mut self, preferences: &Preferences) {
        self.backend.look = preferences.look(self.terminal_look);
        if self.preferences == *preferences {
            return;
        }
        self.preferences = preferences.clone();
        if let Some(file) = &self.preferences_file {
            // A game must not end because a preference cannot be kept.
            let _ = preferences.save(file);
        }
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
        cx.terminal_look = self.terminal_look;
        cx.preferences = self.preferences.clone();
        cx.coach.notation = self.preferences.notation;
        let name_notice = words::name_taken(welcome).map(|why| format!("{why} {NAME_ADVICE}"));
        cx.notice = notice.or(name_notice);

        let mut app = App::new(cx);
        let mut first_request = open(&mut app, opening, client, welcome).await?;

        loop {
            app.refresh();
            client.flush(&mut app.cx.session);
            slot.keep_up_with(&app.cx.session)?;
            app.cx.preferences.notation = app.cx.coach.notation;
            self.set_preferences(&app.cx.preferences);
            if let Some(left) = app.left {
                return Ok(left);
            }

            if std::mem::take(&mut app.cx.bell_is_due) {
                self.backend.ring()?;
            }
            self.backend.set_title(app.window_title())?;
            self.backend.draw(|canvas| app.draw(canvas))?;

            tokio::select! {
                input = self.backend.input_or_suspend(app.may_suspend()) => {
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
        Opening::Lobby => resume(app, client, welcome, Start::Seek(Opponent::Any)).await,
        Opening::Game(setup) => {
            let first_game = FirstGame::find(client, welcome, &setup).await?;
            let request = first_game.send(&mut app.cx.session);
            if first_game.is_listed_anyway {
                app.cx.notify(words::LISTED_ANYWAY);
            }
            Ok(Some(request))
        }
        Opening::Hosting => {
            resume_or_ask(app, client, welcome, Start::Invite, Purpose::Friends).await
        }
        Opening::HotSeat => {
            resume_or_ask(app, client, welcome, Start::HotSeat, Purpose::HotSeat).await
        }
        Opening::Quiz(query) => {
            app.open_quiz(client.call(calls::puzzle(query)).await?);
            Ok(None)
        }
        Opening::Lesson => {
            app.open_lesson(client.call(calls::lesson(LessonQuery::default())).await?);
            Ok(None)
        }
        Opening::Step(query) => {
            app.open_lesson(client.call(calls::lesson(query)).await?);
            Ok(None)
        }
        Opening::Analysis(line) => {
            app.go(Destination::Analysis(line));
            Ok(None)
        }
    }
}

/// Goes back to the most pressing of the unfinished games that could have started in this way, if any.
async fn resume(
    app: &mut App,
    client: &mut Client,
    welcome: &Welcome,
    start: Start,
) -> Result<Option<Request>, Error> {
    let first_game = FirstGame::find(client, welcome, &GameSetup::new(start)).await?;
    Ok(first_game.existing.is_some().then(|| first_game.send(&mut app.cx.session)))
}

/// The same, but with no such game it opens the form for a new one.
async fn resume_or_ask(
    app: &mut App,
    client: &mut Client,
    welcome: &Welcome,
    start: Start,
    purpose: Purpose,
) -> Result<Option<Request>, Error> {
    let request = resume(app, client, welcome, start).await?;
    if request.is_none() {
        app.go(Destination::NewGame(purpose));
    }
    Ok(request)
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
            let has_a_way_on = update.game_to_end_first().is_some() || update.class().is_some();
            let is_final = answered.is_some() && !has_a_way_on;
            match update.message {
                Message::Error(refusal) if is_final => return Err(refusal.into()),
                _ => app.receive(&update),
            }
        }
        Event::Lost(why) => app.connection_lost(why),
        Event::Restored => app.connection_restored(),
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
