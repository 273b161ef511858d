//! What line mode keeps beside its session.

use nimatron_protocol::{Hinted, Outlook, Request, State, Status, Tournament};

use super::console::Console;
use super::narrate;
use super::shown_class::ShownClass;
use super::watchers::WatcherNews;
use crate::calls::ReviewedGame;
use crate::terminal::news::NewsFinder;
use crate::terminal::shared;
use crate::{Client, Error, GameSetup, Session, Table};

/// How line mode ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Exit {
    /// The game is over, or the player chose to leave.
    Done,
    /// The input ended while a game was unfinished.
    InputEnded,
}

/// What line mode is waiting for.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Phase {
    /// The answer to its first request, without which it has nothing to show.
    Starting,
    /// A game. The next one that a seek or a match gives us becomes the current one.
    Finding,
    /// The end of the current game.
    AtTable,
    /// The player's word on whether to play again.
    AskingAgain,
    /// The name under which to join a class.
    Naming,
    /// An answer to a task, or the teacher.
    InClass,
}

/// Shows one game of a session at a time, as lines of text.
pub(super) struct LineView<'a> {
    pub client: &'a mut Client,
    pub session: Session,
    pub console: Console,
    pub news_finder: NewsFinder,
    /// The game that the player's flags describe.
    pub setup: &'a GameSetup,
    /// The request for a new game of that kind.
    pub new_game: Request,
    /// What friends should type to reach the server.
    pub address: Option<String>,
    /// What takes the place of `address` while the server has none to give.
    pub fallback_address: Option<String>,
    pub phase: Phase,
    /// The code of the tournament whose standings are shown.
    pub tournament: Option<String>,
    /// That tournament, from its end until its result has been printed.
    pub ended_tournament: Option<Box<Tournament>>,
    /// The player has asked to pause or to resume, and is to be answered even if nothing changes.
    pub awaits_placing: bool,
    /// The class that the player has come for.
    pub class: Option<ShownClass>,
    pub is_muted: bool,
    pub watcher_news: WatcherNews,
    /// Each move of the AI is shown with its reasoning.
    pub explains_ai: bool,
    /// Leaving would stop the server, and the player has not yet been warned of that.
    pub warns_host: bool,
    pub last_hint: Option<Hinted>,
    /// The game that `retry` refers to.
    pub reviewed: Option<ReviewedGame>,
    /// Once this is set, the loop ends.
    pub exit: Option<Exit>,
}

impl LineView<'_> {
    /// The state of the current game.
    pub fn state(&self) -> Option<&State> {
        self.session.current().map(Table::state)
    }

    /// Whether a request is still to be answered.
    pub fn is_busy(&self) -> bool {
        self.session.pending_requests().next().is_some()
    }

    /// Whether to read a line now. A person may type at any time, but a script's lines are kept for
    /// its turns.
    pub fn wants_line(&self) -> bool {
        let is_asked = self.phase == Phase::AskingAgain
            || self.is_asked_in_class()
            || self.placing().is_some_and(|placing| placing.outlook == Outlook::Out)
            || self.session.current().is_some_and(Table::awaits_our_move);
        !self.is_busy() && (is_asked || self.console.is_interactive)
    }

    /// A line for any change in the current game's watchers that the player has not been told of.
    pub fn take_watcher_news(&mut self) -> Option<String> {
        let state = self.session.current()?.state();
        self.watcher_news.take(state, self.session.has_chat())
    }

    /// Prints what is being waited for, after any news of the watchers.
    pub fn prompt(&mut self) -> Result<(), Error> {
        let news = self.take_watcher_news();
        self.console.print_all(news)?;

        match self.state() {
            _ if matches!(self.phase, Phase::Naming | Phase::InClass) => Ok(()),
            _ if self.phase == Phase::AskingAgain => {
                self.console.print("Play again? (yes or no, or review)")
            }
            Some(state) if state.status == Status::Playing => {
                self.console.print(narrate::turn(state))
            }
            _ if let Some(placing) = self.placing() => self.console.print(&placing.text),
            state => {
                let awaited = state
                    .filter(|state| state.status == Status::Waiting)
                    .and_then(shared::who_must_accept);
                self.console.print(awaited.as_deref().unwrap_or("Waiting for an opponent."))
            }
        }
    }

    /// Leaves the current game behind, and waits for the next.
    pub fn wait_for_game(&mut self) {
        self.session.set_current(None);
        self.phase = Phase::Finding;
    }

    /// Names the player's unfinished games, which a new game leaves alone.
    pub fn list_unfinished(&self) -> Result<(), Error> {
        let codes: Vec<&str> = self.session.seated_codes().collect();
        if codes.is_empty() {
            return Ok(());
        }
        self.console.print(format!(
            "Still unfinished: {}. To return to a game, use --join with its code.",
            codes.join(", ")
        ))
    }

    /// Ends line mode, with the exit `mid_game` if the current game is an unfinished one of ours.
    pub fn leave(&mut self, mid_game: Exit) -> Result<(), Error> {
        match self.state() {
            Some(State { game, .. }) if self.session.has_seat(game) => {
                self.console.print(format!(
                    "Game {game} is saved. Run the same command to return to it."
                ))?;
                self.exit = Some(mid_game);
            }
            _ => self.exit = Some(Exit::Done),
        }
        Ok(())
    }
}
