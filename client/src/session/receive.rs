//! How the server's messages change what a session knows.

use std::time::Instant;

use nimatron_protocol::{
    ClassRole, GameRef, Message, OriginKind, Placing, Request, State, Status, Tournament,
};

use super::class::Attended;
use super::offers::Offer;
use super::update::{Change, Update};
use super::{RENEWED_SEEK_ID, Session, origin};

impl Session {
    /// Stops the clocks as they are shown, since there is no knowing how they run during a break.
    pub fn connection_lost(&mut self, now: Instant) {
        self.games.pause_clocks(now);
    }

    /// Forgets the offers. The server sends those that still stand again.
    pub fn connection_restored(&mut self) {
        self.offers.clear();
    }

    /// Takes in a message that arrived at the time `now`, and says what it means.
    pub fn receive(&mut self, message: Message, re: Option<u64>, now: Instant) -> Update {
        let answered = re.and_then(|id| self.unanswered.remove(&id));
        let is_for_call = answered.as_ref().is_some_and(|outgoing| outgoing.is_for_call);
        let request = match answered {
            Some(outgoing) => Some(outgoing.request),
            None if re == Some(RENEWED_SEEK_ID) => self.seek.take().map(Request::Seek),
            None => None,
        };
        let mut update = Update { message, request, is_for_call, change: Change::Other };

        self.note(&update.message);
        let begins_set = self.begins_set(&update.message);
        self.update_class(&update);
        update.change = match &update.message {
            _ if begins_set => Change::NewSet,
            Message::Tournament(tournament) => self.update_tournament(tournament),
            Message::Placing(placing) => self.update_placing(placing),
            Message::Watched(watched) => self.games.update(&watched.game, &update.message, now),
            _ => self.update_game(&update, now),
        };
        if let Some(request) = &update.request {
            self.apply_answer(request, &update.message);
        }
        update
    }

    /// Takes in what a message says of anything but the state of a game or a tournament.
    fn note(&mut self, message: &Message) {
        match message {
            Message::Renamed(renamed) => self.name.clone_from(&renamed.name),
            Message::Lobby(lobby) => self.lobby.clone_from(lobby),
            Message::RematchOffer(offer) => {
                self.chat.add_rematch(&offer.game, &offer.rematch_of);
                self.add_offer(Offer::Rematch(offer.clone()));
            }
            Message::Challenge(challenge) => self.add_offer(Offer::Challenge(challenge.clone())),
            Message::OfferEnded(ended) => self.offers.retain(|offer| offer.game() != ended.game),
            Message::Said(said) => {
                let ply = self.table(&said.game).map_or(0, |table| table.state().ply);
                self.chat.add_line(said.clone(), ply);
            }
            Message::State(state) => {
                if let Some(earlier) = &state.rematch_of {
                    self.chat.add_rematch(&state.game, earlier);
                }
            }
            _ => {}
        }
    }

    /// The tasks that follow a `class` message are no news, and nor is homework.
    fn begins_set(&self, message: &Message) -> bool {
        let Message::Task(task) = message else { return false };
        let is_unasked = self.class(&task.class).is_some_and(Attended::is_complete);
        is_unasked && task.task == task.set && !task.homework
    }

    fn update_class(&mut self, update: &Update) {
        let Some(code) = update.class() else { return };
        match &update.message {
            _ if update.left_class().is_some() => {
                self.classes.remove(code);
                self.games.forget_class(code);
                self.tournaments.retain(|_, tournament| tournament.class.as_deref() != Some(code));
            }
            Message::Class(class) if class.role != ClassRole::Teacher => {
                let attended = Attended::new((**class).clone(), self.classes.get(code));
                self.classes.insert(code.into(), attended);
                // A pupil who comes late hears of the class's tournament only by watching it.
                if let Some(tournament) = &class.tournament
                    && !self.tournaments.contains_key(tournament)
                {
                    self.send_for_call(Request::Watch(GameRef::new(tournament)));
                }
            }
            message => {
                if let Some(attended) = self.classes.get_mut(code) {
                    attended.update(message);
                }
            }
        }
    }

    /// A server of the first release does not say when an offer lapses, so only its latest is kept.
    fn add_offer(&mut self, offer: Offer) {
        self.offers.retain(|earlier| earlier.game() != offer.game() && !self.is_first_release);
        self.offers.push(offer);
    }

    fn update_game(&mut self, update: &Update, now: Instant) -> Change {
        let Some(code) = update.game() else { return Change::Other };
        let change = self.games.update(code, &update.message, now);

        match (change, &update.message) {
            (Change::Seated, Message::State(state)) => self.note_new_seat(state, update),
            (Change::Finished, _) => self.match_seeks.retain(|code, _| self.games.knows(code)),
            _ => {}
        }
        if change == Change::Seated || matches!(update.message, Message::Ended(_)) {
            self.offers.retain(|offer| offer.game() != code);
        }
        change
    }

    /// Ends the seek that a new game has matched, and keeps it for as long as that match lasts.
    fn note_new_seat(&mut self, state: &State, update: &Update) {
        let first_leg =
            state.rematch_of.as_ref().filter(|_| origin::may_be(state, OriginKind::Match));
        let seek = if let Some(seek) = first_leg.and_then(|code| self.match_seeks.get(code)) {
            Some(seek.clone())
        } else if update.request.is_none() && self.may_end_seek(state) {
            self.seek.take()
        } else {
            None
        };

        if let Some(seek) = seek {
            self.set_match_seek(&state.game, seek);
        }
    }

    /// Whether a game that is new to us may have come from our seek. If the first leg of a match
    /// was over during a break, the second is all that we see of it.
    pub(super) fn may_end_seek(&self, state: &State) -> bool {
        let is_outside_tournament =
            state.rated.as_ref().is_some_and(|rated| rated.tournament.is_none());
        let follows_unseen_game =
            state.rematch_of.as_ref().is_some_and(|earlier| !self.games.knows(earlier));
        origin::may_be(state, OriginKind::Seek) || (is_outside_tournament && follows_unseen_game)
    }

    fn update_tournament(&mut self, now: &Tournament) -> Change {
        let progress = |tournament: &Tournament| {
            (tournament.status, tournament.matches_done, tournament.entrant_count())
        };
        let before = if now.status == Status::Over {
            self.tournaments.remove(&now.tournament)
        } else {
            self.tournaments.insert(now.tournament.clone(), now.clone())
        };

        match before {
            Some(before) if progress(&before) == progress(now) => Change::Other,
            _ => Change::TournamentAdvanced,
        }
    }

    fn update_placing(&mut self, now: &Placing) -> Change {
        match self.placings.insert(now.tournament.clone(), now.clone()) {
            Some(before) if before.text == now.text => Change::Other,
            _ => Change::NewOutlook,
        }
    }

    /// Does what an answer means only because of the request that it answers.
    fn apply_answer(&mut self, request: &Request, answer: &Message) {
        match (request, answer) {
            (Request::Move(play), Message::Error(_)) => {
                if let Some(table) = self.games.followed_mut(&play.game) {
                    table.refused();
                }
            }
            // An offer that cannot be declined has lapsed.
            (Request::Resign(named), Message::Error(_)) => {
                self.offers.retain(|offer| offer.game() != named.game);
            }
            (_, Message::Error(_)) => {}
            // The seek has taken a seat at an open table.
            (Request::Seek(_), Message::State(_)) => self.seek = None,
            (Request::Seek(seek), _) => {
                self.seek = Some(seek.clone());
                self.may_have_seek = true;
            }
            (Request::Cancel, _) => {
                self.seek = None;
                self.may_have_seek = false;
            }
            // Whoever withdraws before the start has no placing. Anyone else is sent theirs again.
            (Request::Resign(_), Message::Tournament(left)) => {
                self.placings.remove(&left.tournament);
            }
            (Request::Lobby(query), _) => self.follows_lobby = query.follow != Some(false),
            (Request::Unwatch(named), _) => {
                let code = named.game.to_ascii_uppercase();
                self.games.stop_watching(&code);
                self.tournaments.remove(&code);
            }
            // We have given up a seat before the start, and are sent no more about that game.
            (Request::Resign(_), Message::State(state)) => self.games.stop_watching(&state.game),
            _ => {}
        }
    }
}
