//! The loop that passes events and typed lines to line mode.

use std::time::Instant;

use nimatron_protocol::Request;

use super::console::Console;
use super::people::NAME_ADVICE;
use super::view::{Exit, LineView, Phase};
use super::watchers::WatcherNews;
use crate::terminal::first_game::FirstGame;
use crate::terminal::news::NewsFinder;
use crate::terminal::shared;
use crate::{Error, Event, GameSetup, Heaps, PlayContext, Session, words};

/// Plays on a client that has just connected, until the player leaves.
///
/// An unfinished game that fits the setup is resumed.
pub async fn play(context: PlayContext<'_>, setup: &GameSetup) -> Result<Exit, Error> {
    let PlayContext { client, welcome, slot, address, fallback_address, hosting, explain } =
        context;
    let first_game = FirstGame::find(client, welcome, setup).await?;

    let mut view = LineView {
        client,
        session: Session::new(welcome),
        news_finder: NewsFinder::default(),
        setup,
        console: Console::open(),
        new_game: first_game.new_game.clone(),
        address,
        fallback_address,
        phase: Phase::Starting,
        tournament: None,
        ended_tournament: None,
        awaits_placing: false,
        class: None,
        is_muted: false,
        watcher_news: WatcherNews::default(),
        explains_ai: explain,
        warns_host: hosting,
        last_hint: None,
        reviewed: None,
        exit: None,
    };
    view.console.print(format!("You are playing as {}.", welcome.name))?;
    if let Some(why) = words::name_taken(welcome) {
        view.console.print(format!("{why} {NAME_ADVICE}"))?;
    }
    announce(&view, &first_game)?;
    if let Some(Heaps::Sizes(sizes)) = &setup.game.heaps
        && first_game.existing.is_none()
        && view.console.is_interactive
    {
        view.console.print(format!("You have asked for {}.", words::rows(sizes)))?;
    }
    if first_game.is_listed_anyway {
        view.console.print(words::LISTED_ANYWAY)?;
    }
    view.session.ask_for_missed_games();
    first_game.send(&mut view.session);

    loop {
        view.client.flush(&mut view.session);
        slot.keep_up_with(&view.session)?;
        if let Some(exit) = view.exit {
            return Ok(exit);
        }

        view.show_task().await?;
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
        Some(_) => view.console.print("Back to your unfinished game."),
        None if matches!(first_game.new_game, Request::Join(_) | Request::Watch(_)) => Ok(()),
        None => view.list_unfinished(),
    }
}

async fn handle_event(view: &mut LineView<'_>, event: Event) -> Result<(), Error> {
    match event {
        Event::Message { message, re } => {
            let before = view.state().cloned();
            let update = view.session.receive(message, re, Instant::now());
            if let Some(news) = view.news_finder.read(&update, &mut view.session) {
                view.print_news(news)?;
            }
            view.handle_update(&update, before.as_ref()).await?;
            view.show_tournament_end()
        }
        Event::Lost(why) => {
            view.session.connection_lost(Instant::now());
            view.console.print(shared::connection_lost(&why))
        }
        Event::Restored => {
            shared::note_restored(&mut view.session);
            view.console.print("Connected again.")
        }
    }
}
