//! The views that can be asked for.

use nimatron_protocol::{Explore, SeatName};

/// A view that another asks the app to open. Most must first be fetched from the server.
#[derive(Clone, PartialEq)]
pub(super) enum Destination {
    NewGame(Company),
    /// The form for a challenge to the player with this name, if they take challenges.
    Challenge(String),
    NewTournament,
    /// The player's own name, devices and settings.
    Account,
    /// The profile of the player with this name, or with none, our own.
    Profile(Option<String>),
    Quiz,
    /// The list of lessons.
    Course,
    /// The step of the course with this name.
    Lesson(String),
    Analysis(Box<Explore>),
    History,
    Leaderboard,
    /// The review of the game with this code.
    Review(String),
}

impl Destination {
    pub fn analysis(line: Explore) -> Self {
        Self::Analysis(Box::new(line))
    }
}

/// Whom a new game is for.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Company {
    /// Any friends and computers that are chosen on the form.
    Any,
    /// The same, with a friend to begin with.
    Friends,
    Challenged(SeatName),
    /// Two people at this keyboard.
    HotSeat,
    /// Nobody: the position is for the analysis board.
    Analysis,
}
