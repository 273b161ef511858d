//! Who is to play in an arena, and who cannot.

use std::io;

use nimatron_client::Route;
use nimatron_protocol::Organise;

use super::organiser::Organiser;
use super::player::Entrant;
use super::progress::Progress;
use super::results::Results;
use crate::{Brain, PlayError};

/// The entrants of an arena.
#[derive(Default)]
pub struct Entrants {
    players: Vec<Entrant>,
    /// The names of those who cannot play, each with the reason.
    set_aside: Vec<(String, String)>,
}

impl Entrants {
    /// Adds a player, unless its program cannot be started.
    pub fn enter(&mut self, name: String, brain: Brain) -> io::Result<()> {
        let first_copy = brain.start_first()?;
        self.players.push(Entrant { name, brain, first_copy });
        Ok(())
    }

    /// Adds one who does not play, and stands at the foot of the results with this reason.
    pub fn set_aside(&mut self, name: String, reason: String) {
        self.set_aside.push((name, reason));
    }

    /// How many are to play.
    pub fn players(&self) -> usize {
        self.players.len()
    }

    /// Makes a tournament on these terms, and plays it out.
    ///
    /// If `stop` completes first, the results are partial. Either way, no process is left running.
    pub async fn play(
        self,
        route: Route,
        terms: Organise,
        stop: impl Future,
        on_progress: impl FnMut(Progress),
    ) -> Result<Results, PlayError> {
        let mut organiser = Organiser::start(&route, terms, self.players).await?;
        let followed = tokio::select! {
            followed = organiser.follow(on_progress) => followed,
            _ = stop => Ok(()),
        };
        organiser.stop_players().await;
        followed?;

        let mut results = organiser.results().await?;
        results.add_absentees(self.set_aside);
        Ok(results)
    }

    /// The results of an arena that was stopped before it began.
    pub fn unplayed(self) -> Results {
        let mut results = Results::unplayed();
        results.add_absentees(self.set_aside);
        results
    }
}
