//! What line mode prints, and which game it shows, when a message comes.

use nimatron_protocol::{GameRef, Message, OriginKind, Refusal, Request, State, Status};

use super::narrate;
use super::next_game::tournament_of;
use super::view::{Exit, LineView, Phase};
use super::watchers::WatcherNews;
use crate::session::origin;
use crate::terminal::shared;
use crate::{Change, Error, Invite, Next, Update, words};

/// When we learn of a change in a game.
#[derive(Clone, Copy)]
enum Timing {
    /// As it happens, from a `moved` or an `ended`.
    Live,
    /// From a whole `state`, as on opening the game or after a break.
    Late,
}

impl LineView<'_> {
    /// Shows an update. `before` is the current game as it was before the update.
    pub async fn handle_update(
        &mut self,
        update: &Update,
        before: Option<&State>,
    ) -> Result<(), Error> {
        let is_answer = update.request.is_some();
        let current = before.map(|state| state.game.as_str());

        if update.is_listed_anyway() {
            self.console.print(words::LISTED_ANYWAY)?;
        }
        if let Some(code) = update.class() {
            return self.handle_class_update(code, update).await;
        }
        match &update.message {
            Message::Error(refusal) => self.handle_refusal(refusal, update),
            Message::Notice(notice) => self.console.print(&notice.text),
            Message::Address(new) => self.change_address(new.address.clone()),
            Message::Seeking if is_answer => {
                self.phase = Phase::Finding;
                self.console.print("Waiting for an opponent.")
            }
            Message::Said(said) if is_answer || !self.is_muted => {
                self.console.print(format!("{} says: {}", said.name, said.text))
            }
            Message::Watched(watched) if current == Some(&watched.game) => {
                let news = self.take_urgent_watcher_news();
                self.console.print_all(news)
            }
            Message::Tournament(tournament) => self.handle_tournament(tournament, update),
            Message::Placing(placing) => self.handle_placing(placing, update),
            Message::State(state) if self.is_challenge_on_the_side(state, update) => {
                self.console.print_all(shared::who_must_accept(state))?;
                self.prompt()
            }
            Message::State(state) if self.should_open(state, update) => {
                if matches!(update.request, Some(Request::Seek(_))) {
                    self.console.print("Taking the last seat in an open game.")?;
                }
                self.open_game(state)
            }
            Message::Ended(_) if is_answer && update.game() != current => {
                self.console.print("You have declined.")?;
                self.prompt()
            }
            _ if current.is_none() || update.game() != current => Ok(()),
            Message::Moved(moved) => {
                if let Some(before) = before.filter(|_| self.explains_ai) {
                    self.explain_move(before, moved).await?;
                }
                self.show_changes(before, Timing::Live)
            }
            Message::Ended(_) => self.show_changes(before, Timing::Live),
            Message::State(_) => self.show_changes(before, Timing::Late),
            _ => Ok(()),
        }
    }

    /// Takes the server's new address, and prints the invite again if the current game has one.
    fn change_address(&mut self, given: Option<String>) -> Result<(), Error> {
        let address = given.or(self.fallback_address.clone());
        if address == self.address {
            return Ok(());
        }
        self.address = address;

        let Some(state) = self.state().filter(|_| self.phase == Phase::AtTable) else {
            return Ok(());
        };
        self.console.print_all(narrate::new_invite(state, self.invite_to(state)))
    }

    fn invite_to(&self, state: &State) -> Option<Invite> {
        let address = self.address.as_ref().filter(|_| state.status == Status::Waiting)?;
        Some(Invite::new(address, Some(&state.game)).with_pass(self.session.pass()))
    }

    /// Whether the player has just made a challenge from a game that goes on meanwhile.
    fn is_challenge_on_the_side(&self, state: &State, update: &Update) -> bool {
        let is_playing = self.state().is_some_and(|current| current.status == Status::Playing);
        is_playing
            && matches!(update.request, Some(Request::Create(_)))
            && state.came_from(OriginKind::Challenge)
    }

    /// Whether a game should become the current one.
    fn should_open(&self, state: &State, update: &Update) -> bool {
        if update.answers_game_request() {
            return true;
        }
        let is_current = self.state().is_some_and(|current| current.game == state.game);
        let is_pairing =
            origin::may_be(state, OriginKind::Seek) || origin::may_be(state, OriginKind::Match);
        let is_new =
            (update.change == Change::Seated && is_pairing) || update.change == Change::Started;
        let is_found = self.phase == Phase::Finding && is_new;
        let is_for_pupil = self.class.is_some() && shared::is_set_by_teacher(state, update);
        !is_current && (is_found || is_for_pupil || self.is_scheduled(state))
    }

    /// Whether the server has started a game for us in the match or the tournament that we are in.
    fn is_scheduled(&self, state: &State) -> bool {
        let Some(rated) = &state.rated else { return false };
        if !self.session.has_seat(&state.game) || !origin::may_be(state, OriginKind::Match) {
            return false;
        }

        let follows_current =
            self.state().is_some_and(|current| state.rematch_of.as_ref() == Some(&current.game));
        let is_in_our_tournament = match (&self.new_game, &rated.tournament) {
            (_, Some(code)) if self.tournament.as_ref() == Some(code) => true,
            // The game may come ahead of the answer to that `join`.
            (Request::Join(joined), Some(code)) => joined.game.trim().eq_ignore_ascii_case(code),
            _ => false,
        };
        follows_current || is_in_our_tournament
    }

    pub fn open_game(&mut self, state: &State) -> Result<(), Error> {
        self.session.cancel_seek();
        self.session.set_current(Some(&state.game));
        self.phase = Phase::AtTable;
        self.watcher_news = WatcherNews::default();

        // A player who comes back to such a game need not have named its tournament.
        let tournament = tournament_of(state);
        if tournament.is_some() && self.session.has_seat(&state.game) {
            self.tournament = tournament.cloned();
        }
        self.show_changes(None, Timing::Late)
    }

    /// News of the watchers that cannot wait, unless it would break into a move that is being typed.
    fn take_urgent_watcher_news(&mut self) -> Option<String> {
        let table = self.session.current()?;
        if self.console.is_interactive && table.awaits_our_move() {
            return None;
        }
        self.watcher_news.take_urgent(table.state(), self.session.has_chat())
    }

    /// Prints how the current game differs from `before`, and with no `before`, all of it.
    fn show_changes(&mut self, before: Option<&State>, timing: Timing) -> Result<(), Error> {
        if self.phase != Phase::AtTable {
            return Ok(());
        }
        let turn_of = |state: &State| (state.ply, state.turn);
        let news = if before.map(turn_of) == self.state().map(turn_of) {
            self.take_urgent_watcher_news()
        } else {
            self.take_watcher_news()
        };

        let Some(table) = self.session.current() else { return Ok(()) };
        let state = table.state();
        self.console.print_all(narrate::changes(before, table, self.invite_to(state), news))?;

        if state.you.is_none() && before.is_some_and(|before| before.you.is_some()) {
            self.exit = Some(Exit::Done);
            return self.console.print("You have left the table.");
        }
        if state.result.is_none() {
            return Ok(());
        }
        let never_started = before.is_some_and(|before| before.status == Status::Waiting);
        self.show_end(&state.clone(), never_started, timing)
    }

    /// Prints the result of the current game, and moves on to what follows it.
    fn show_end(
        &mut self,
        state: &State,
        never_started: bool,
        timing: Timing,
    ) -> Result<(), Error> {
        let Some(result) = &state.result else { return Ok(()) };
        if never_started && self.class.is_some() {
            return self.back_to_class();
        }
        if never_started && shared::rematch_of(state).is_some() {
            return self.give_up_rematch(&shared::why_no_rematch(state));
        }
        let verdict = words::verdict(state, result);
        self.console.print_result(&verdict, &words::why(state, state.you, result))?;
        if never_started {
            return self.seek_again_or_leave();
        }

        self.console.print_all(words::match_result(state))?;
        self.console.print_all(words::why_unrated(state))?;
        match timing {
            Timing::Live => self.go_on(Next::after(state)),
            Timing::Late => self.catch_up(state),
        }
    }

    fn handle_refusal(&mut self, refusal: &Refusal, update: &Update) -> Result<(), Error> {
        if let Some(code) = update.game_to_end_first() {
            return self.lead_to_game(code, refusal);
        }

        match (&update.request, self.phase) {
            (Some(Request::Chat(chat)), _) => {
                self.console.print(&refusal.message)?;
                self.console.print(format!("Not sent: say {}", chat.text))
            }
            // The player did not ask for these, and can do without them.
            (Some(Request::Missed | Request::Profile(_)), _) => Ok(()),
            (Some(Request::Watch(_)), _) if update.is_for_call => Ok(()),
            (Some(Request::Rematch(_)), _) => self.give_up_rematch(&refusal.message),
            // It crossed with the end of the game.
            (Some(Request::Move(_) | Request::Resign(_)), Phase::Finding | Phase::AskingAgain) => {
                Ok(())
            }
            // No game is coming, so there is nothing to wait for.
            (Some(Request::Seek(_)), _) | (_, Phase::Starting) => Err(refusal.clone().into()),
            _ => {
                self.console.print(&refusal.message)?;
                self.prompt()
            }
        }
    }

    /// Shows the way to the game that must end before the player may play the AI.
    fn lead_to_game(&mut self, code: &str, refusal: &Refusal) -> Result<(), Error> {
        // A script's moves are not meant for that game.
        if self.phase == Phase::Starting && !self.console.is_interactive {
            return Err(refusal.clone().into());
        }

        self.console.print(&refusal.message)?;
        if self.phase == Phase::Starting {
            self.session.send(Request::Join(GameRef::new(code)));
            return self.console.print("Here is that game. Play on, or type resign to give it up.");
        }
        self.console.print(format!("To go to that game, type: join {code}"))?;
        self.prompt()
    }
}
