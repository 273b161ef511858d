//! The views that can be asked for.

use nimatron_protocol::{Explore, SeatName};

/// A view that another asks the app to open. Most must first be fetched from the server.
#[derive(Clone, PartialEq)]
pub(super) enum Destination {
    NewGame(Purpose),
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

/// What the form for a new game has been opened for.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Purpose {
    /// A game with any friends and computers that are chosen on the form.
    AnyGame,
    /// The same, with a friend to begin with.
    Friends,
    /// A challenge to the player with this name.
    Challenge(SeatName),
    /// Two people at this keyboard.
    HotSeat,
    /// A position for the analysis board.
    Analysis,
}
