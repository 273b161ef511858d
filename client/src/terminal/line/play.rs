//! The loop that passes events and typed lines to line mode.

use std::time::Instant;

use nimatron_protocol::Request;

use super::console::Console;
use super::view::{Exit, LineView, Phase};
use super::watchers::WatcherNews;
use crate::terminal::first_game::FirstGame;
use crate::terminal::shared;
use crate::{Error, Event, GameSetup, PlayContext, Session, words};

/// Plays on a client that has just connected, until the player leaves.
///
/// An unfinished game that fits the setup is resumed.
pub async fn play(context: PlayContext<'_>, setup: &GameSetup) -> Result<Exit, Error> {
    let PlayContext { client, welcome, slot, address, fallback_address, hosting, explain } =
        context;
    let session = Session::new(welcome);
    let first_game = FirstGame::find(client, &session, &welcome.games, setup).await?;

    let mut view = LineView {
        client,
        session,
        console: Console::open(),
        new_game: first_game.new_game.clone(),
        address,
        fallback_address,
        phase: Phase::Starting,
        tournament: None,
        is_muted: false,
        watcher_news: WatcherNews::default(),
        explains_ai: explain,
        warns_host: hosting,
        last_hint: None,
        reviewed: None,
        exit: None,
    };
    view.console.print(format!("You are playing as {}.", welcome.name))?;
    announce(&view, &first_game)?;
    if first_game.is_listed_anyway {
        view.console.print(words::LISTED_ANYWAY)?;
    }
    first_game.send(&mut view.session);

    loop {
        view.client.flush(&mut view.session);
        slot.set_game(view.session.game_to_resume())?;
        if let Some(exit) = view.exit {
            return Ok(exit);
        }

        let wants_line = view.wants_line();
        tokio::select! {
            biased;
            event = view.client.next() => handle_event(&mut view, event?).await?,
            line = view.console.read(), if wants_line => match line {
                Some(line) => view.handle_line(&line).await?,
                None => view.leave(Exit::InputEnded)?,
            },
        }
    }
}

/// Says so if the player goes to a game that exists, or passes over unfinished ones for a new one.
fn announce(view: &LineView<'_>, first_game: &FirstGame) -> Result<(), Error> {
    match &first_game.existing {
        Some(code) if view.session.has_seat(code) => {
            view.console.print("Back to your unfinished game.")
        }
        Some(_) => view.console.print("Taking the last seat in an open game."),
        None if matches!(first_game.new_game, Request::Join(_) | Request::Watch(_)) => Ok(()),
        None => view.list_unfinished(),
    }
}

async fn handle_event(view: &mut LineView<'_>, event: Event) -> Result<(), Error> {
    match event {
        Event::Message { message, re } => {
            let before = view.state().cloned();
            let update = view.session.receive(message, re, Instant::now());
            view.handle_update(&update, before.as_ref()).await
        }
        Event::Lost(why) => view.console.print(shared::connection_lost(&why)),
        Event::Restored => view.console.print("Connected again."),
    }
}
