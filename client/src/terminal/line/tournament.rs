//! What line mode prints of a tournament, and the entrant's commands.

use nimatron_protocol::{GameRef, Outlook, Placing, Request, Status, Tournament, TournamentRef};

use super::next_game::tournament_of;
use super::view::{Exit, LineView};
use crate::{Change, Error, Update, standings};

impl LineView<'_> {
    /// The player's part in the tournament that is followed.
    pub fn placing(&self) -> Option<&Placing> {
        self.session.placing(self.tournament.as_ref()?)
    }

    /// Shows the standings when they change, but not in the middle of a game.
    pub fn handle_tournament(
        &mut self,
        tournament: &Tournament,
        update: &Update,
    ) -> Result<(), Error> {
        let is_followed = self.tournament.as_ref() == Some(&tournament.tournament);
        let own_class = self.class.as_ref().map(|shown| &shown.code);
        let is_of_own_class = own_class.is_some() && own_class == tournament.class.as_ref();

        if is_of_own_class && !is_followed {
            return self.follow_in_class(tournament);
        }
        if update.answers_game_request() && !is_of_own_class {
            self.follow(tournament);
        } else if !is_followed || update.change != Change::TournamentAdvanced {
            return Ok(());
        }

        let is_in_a_game = self.state().is_some_and(|state| state.status != Status::Over);
        let is_at_tasks = is_of_own_class && self.session.own_standing(tournament).is_none();
        if tournament.status == Status::Over {
            self.ended_tournament = Some(Box::new(tournament.clone()));
        } else if !is_in_a_game && !is_at_tasks {
            self.console.print_all(standings::tournament(tournament))?;
        }
        Ok(())
    }

    fn follow(&mut self, tournament: &Tournament) {
        self.session.cancel_seek();
        self.tournament = Some(tournament.tournament.clone());
        // One of its games may have come ahead of it.
        let playing_in = self.state().and_then(tournament_of);
        if playing_in != self.tournament.as_ref() {
            self.wait_for_game();
        }
    }

    /// A pupil stays at their tasks between its matches.
    fn follow_in_class(&mut self, tournament: &Tournament) -> Result<(), Error> {
        if tournament.status == Status::Over {
            return Ok(());
        }
        let code = &tournament.tournament;
        self.tournament = Some(code.clone());
        if tournament.takes_entries() && self.session.own_standing(tournament).is_none() {
            self.console
                .print(format!("Your class has a tournament. To play, type: join {code}"))?;
        }
        Ok(())
    }

    /// Says what comes next. A game speaks for itself, and the final place follows the standings.
    pub fn handle_placing(&mut self, placing: &Placing, update: &Update) -> Result<(), Error> {
        let is_followed = self.tournament.as_ref() == Some(&placing.tournament);
        let is_news = update.change == Change::NewOutlook || self.awaits_placing;
        if !is_followed || !is_news || matches!(placing.outlook, Outlook::Playing | Outlook::Over) {
            return Ok(());
        }

        self.awaits_placing = false;
        self.console.print(&placing.text)?;
        if placing.outlook == Outlook::Out {
            self.console.print("To come back, type: resume")?;
        }
        Ok(())
    }

    /// Prints the result of a tournament that has ended, once all has been said of its last match.
    pub fn show_tournament_end(&mut self) -> Result<(), Error> {
        if self.news_finder.awaits_rating() {
            return Ok(());
        }
        let Some(tournament) = self.ended_tournament.take() else { return Ok(()) };

        self.console.print_all(standings::tournament(&tournament))?;
        let placing = self.session.placing(&tournament.tournament);
        let final_place = placing.filter(|placing| placing.outlook == Outlook::Over);
        self.console.print_all(final_place.map(|placing| &placing.text))?;
        if self.class.is_none() {
            self.exit = Some(Exit::Done);
        }
        Ok(())
    }

    pub fn pause_request(&mut self) -> Result<Request, Error> {
        Ok(Request::Pause(TournamentRef::new(self.expect_placing()?)))
    }

    pub fn resume_request(&mut self) -> Result<Request, Error> {
        Ok(Request::Join(GameRef::new(self.expect_placing()?)))
    }

    /// Has the next placing printed whatever it says, and gives its tournament's code.
    fn expect_placing(&mut self) -> Result<&str, Error> {
        let Some(code) = &self.tournament else {
            let why = "You are in no tournament. To enter one, type: join CODE";
            return Err(Error::Setup(why.into()));
        };
        self.awaits_placing = true;
        Ok(code)
    }
}
