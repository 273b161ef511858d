//! Where line mode goes when a game has ended.

use nimatron_protocol::{GameRef, Request, State};

use super::view::{Exit, LineView, Phase};
use crate::terminal::shared;
use crate::{Error, Next, Table};

impl LineView<'_> {
    /// Moves on from a game that ended some time ago, so that the next may have begun or ended too.
    pub fn catch_up(&mut self, finished: &State) -> Result<(), Error> {
        let next = self.session.seated_tables().find(|table| follows(table.state(), finished));
        if let Some(next) = next.map(Table::state).cloned() {
            return self.open_game(&next);
        }

        let tournament = tournament_of(finished);
        match Next::after(finished) {
            Next::SecondLeg if tournament.is_none() => {
                self.console.print("The second game is over too. Type history for its result.")?;
                self.go_on(Next::AnotherMatch)
            }
            Next::SecondLeg | Next::TournamentMatch => {
                let is_followed = tournament == self.tournament.as_ref();
                self.go_on(if is_followed { Next::TournamentMatch } else { Next::Nothing })
            }
            next => self.go_on(next),
        }
    }

    /// Moves on from a game that has ended.
    pub fn go_on(&mut self, next: Next) -> Result<(), Error> {
        match next {
            _ if self.class.is_some() => self.back_to_class(),
            Next::SecondLeg => {
                self.phase = Phase::Finding;
                self.console.print("Now the same deal from the other seat.")
            }
            Next::TournamentMatch => {
                self.phase = Phase::Finding;
                if self.placing().is_some() {
                    // The server says what comes next.
                    return Ok(());
                }
                self.console.print("Waiting for your next match.")
            }
            Next::AnotherMatch => {
                self.console.print("Type ratings for the leaderboard.")?;
                self.ask_to_play_again()
            }
            Next::Rematch => self.ask_to_play_again(),
            Next::Nothing if self.tournament.is_some() => {
                self.phase = Phase::Finding;
                Ok(())
            }
            Next::Task | Next::Nothing => {
                self.exit = Some(Exit::Done);
                Ok(())
            }
        }
    }

    fn ask_to_play_again(&mut self) -> Result<(), Error> {
        self.phase = Phase::AskingAgain;
        self.reviewed = None;
        self.prompt()
    }

    /// A person who came for this opponent stays at the table, where they can still talk.
    pub fn give_up_rematch(&mut self, why: &str) -> Result<(), Error> {
        self.console.print(format!("No rematch: {why}"))?;
        if !self.console.is_interactive || matches!(self.new_game, Request::Seek(_)) {
            return self.seek_again_or_leave();
        }

        match self.state().and_then(shared::rematch_of) {
            Some(earlier) if self.phase == Phase::AtTable => {
                self.session.send(Request::Watch(GameRef::new(earlier)));
                Ok(())
            }
            _ => self.prompt(),
        }
    }

    /// A player who came for any opponent seeks the next, and any other is done.
    pub fn seek_again_or_leave(&mut self) -> Result<(), Error> {
        self.list_unfinished()?;
        if !matches!(self.new_game, Request::Seek(_)) {
            self.exit = Some(Exit::Done);
            return Ok(());
        }

        self.session.send(self.new_game.clone());
        self.wait_for_game();
        Ok(())
    }
}

/// The code of the tournament that a game belongs to.
pub(super) fn tournament_of(state: &State) -> Option<&String> {
    state.rated.as_ref()?.tournament.as_ref()
}

/// Whether a game is the second leg after an earlier one, or a later game of the same tournament.
fn follows(state: &State, earlier: &State) -> bool {
    match tournament_of(earlier) {
        Some(code) => tournament_of(state) == Some(code),
        None => state.rated.is_some() && state.rematch_of.as_ref() == Some(&earlier.game),
    }
}
