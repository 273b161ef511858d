//! What follows a game.

use nimatron_protocol::State;

/// What comes after a game, for the player whose view of it is given.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Next {
    /// The server starts the second leg of the match by itself.
    SecondLeg,
    /// The server starts the player's next match in the tournament, if there is one.
    TournamentMatch,
    /// A rated match is over, and the player may seek another.
    AnotherMatch,
    /// The player may offer a rematch.
    Rematch,
    /// The game is not over, or was only watched.
    Nothing,
    /// The game was a try at a task, to which the pupil goes back.
    Task,
}

impl Next {
    /// What comes after this game.
    pub fn after(state: &State) -> Self {
        let (Some(result), Some(_)) = (&state.result, state.you) else { return Self::Nothing };
        match &state.rated {
            None if state.task.is_some() => Self::Task,
            None => Self::Rematch,
            Some(rated) if rated.leg == 1 && !result.winners.is_empty() => Self::SecondLeg,
            Some(rated) if rated.tournament.is_some() => Self::TournamentMatch,
            Some(_) => Self::AnotherMatch,
        }
    }
}
