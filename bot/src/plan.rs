//! What a bot is asked to do, and what it reports.

use std::fmt;

use nimatron_client::GameSetup;
use nimatron_client::words::counted;
use nimatron_protocol::{Level, State, Tournament};

use crate::program::Process;
use crate::{Failure, Program};

/// What chooses the moves.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Brain {
    /// The engine.
    Level(Level),
    /// A program, of which one copy runs for each game in progress.
    Program(Program),
}

impl Brain {
    /// Starts a program's first copy, so that a wrong command is found before any game depends on
    /// it. One that was handed in is not started until it has a core.
    pub(crate) fn start_first(&self) -> std::io::Result<Option<Process>> {
        match self {
            Self::Program(program) if program.handed_in.is_none() => {
                program.start_first().map(Some)
            }
            _ => Ok(None),
        }
    }
}

/// What a bot is to do.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Plan {
    /// The games to find. One that joins by code plays that game, and any rematches within
    /// `games`; or that tournament, to its end.
    // A released field cannot be renamed, since it can have no alias.
    pub wish: GameSetup,
    /// The variants to seek, where the setup names no game. Without them, it seeks every one.
    pub variants: Option<Vec<String>>,
    /// What chooses the moves.
    pub brain: Brain,
    /// How many games to play; `None` for no end, or for the one game that is joined.
    /// A rated match that has begun is played out regardless.
    pub games: Option<u64>,
    /// How many games to seek to be in at a time.
    pub at_once: usize,
    /// Makes a level's choices repeatable.
    pub seed: Option<u64>,
    /// After its program has failed this many games in a row, it takes no new game and leaves any
    /// tournament.
    pub most_failures: Option<u32>,
}

impl Plan {
    /// The usual value of [`Plan::most_failures`].
    pub const MOST_FAILURES: u32 = 3;

    /// Plays such games perfectly, one at a time.
    pub fn new(setup: GameSetup) -> Self {
        Self {
            wish: setup,
            variants: None,
            brain: Brain::Level(Level::Hard),
            games: None,
            at_once: 1,
            seed: None,
            most_failures: Some(Self::MOST_FAILURES),
        }
    }
}

/// Something that a bot reports to its owner.
#[derive(Debug)]
#[non_exhaustive]
pub enum Report<'a> {
    /// A game has ended.
    Finished(&'a State),
    /// The program has failed a turn, and forfeits the game with this code.
    Forfeit(&'a str, &'a Failure),
    /// The bot is in this tournament.
    Entered(&'a Tournament),
    /// Its tournament is over.
    Placed(&'a Tournament),
    /// Anything else worth a line in a log.
    Note(String),
}

/// Why a bot cannot play.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum PlayError {
    /// Its program cannot be started.
    #[error("{0}")]
    Program(std::io::Error),
    /// The server has refused it, or is gone for good.
    #[error(transparent)]
    Client(#[from] nimatron_client::Error),
    /// Its program has failed [`Plan::most_failures`] games in a row.
    #[error("the program failed {} in a row, so the bot has stopped", counted((*.0).into(), "game"))]
    KeepsFailing(u32),
}

/// The results so far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tally {
    /// Games won.
    pub won: u64,
    /// Games lost.
    pub lost: u64,
    /// Games that ended with no winner.
    pub aborted: u64,
}

impl Tally {
    /// All games that have ended.
    pub fn games(&self) -> u64 {
        self.won + self.lost + self.aborted
    }

    /// Adds the result of a game.
    pub(crate) fn count(&mut self, finished: &State) {
        match (&finished.result, finished.you) {
            (Some(result), Some(you)) if result.winners.contains(&you) => self.won += 1,
            (Some(result), _) if !result.winners.is_empty() => self.lost += 1,
            _ => self.aborted += 1,
        }
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let games = counted(self.games(), "game");
        write!(f, "{games}, {} won, {} lost", self.won, self.lost)?;
        if self.aborted > 0 {
            write!(f, ", {} aborted", self.aborted)?;
        }
        Ok(())
    }
}
