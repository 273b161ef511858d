//! What a new connection must send, to carry on where the old one broke.

use nimatron_protocol::{Follow, GameRef, OriginKind, Request, State, Status, Welcome};

use super::Session;
use super::class::Attended;

impl Session {
    /// The ids of the unanswered seeks that were matched just before a break, judging by the states
    /// that followed the new `welcome`. They must not be sent again, and so get no answer.
    pub(crate) fn seeks_matched_by(&self, states: &[State]) -> Vec<u64> {
        let new_games = || states.iter().filter(|state| !self.has_seat(&state.game));
        let has_met_another = new_games().any(|state| self.may_end_seek(state));
        let has_sat_down = new_games()
            .any(|state| state.came_from(OriginKind::Invite) && state.status == Status::Playing);

        let is_matched = |request: &Request| match request {
            Request::Seek(seek) => has_met_another || (seek.open_tables && has_sat_down),
            _ => false,
        };
        self.unanswered().filter(|(_, request)| is_matched(request)).map(|(id, _)| id).collect()
    }

    /// The requests that restore what the server forgets with a connection: the games and
    /// tournaments that it watched, its classes, its seek, and whether it followed the lobby.
    pub(crate) fn resume(&mut self, welcome: &Welcome) -> Vec<Request> {
        let mut requests = Vec::new();

        // `watch` also gives the result of one of our own games that ended while we were away.
        let missing = self.games.followed_codes().filter(|code| !welcome.games.contains(code));
        for code in missing.chain(self.tournaments.keys()) {
            requests.push(Request::Watch(GameRef::new(code)));
        }
        requests.extend(self.classes.values().map(Attended::resume));
        self.games.expect(&welcome.games);

        let is_seek_replaced = self
            .pending_requests()
            .any(|request| matches!(request, Request::Seek(_) | Request::Cancel));
        if let Some(seek) = &self.seek
            && !is_seek_replaced
        {
            // If this seek took a seat and its answer were lost too, nothing would show that it had.
            let mut seek = seek.clone();
            seek.open_tables = false;
            requests.push(Request::Seek(seek));
        }

        if self.follows_lobby {
            requests.push(Request::Lobby(Follow::default()));
        }
        requests
    }

    /// The requests that were sent and not answered, each with its id, the oldest first.
    pub(crate) fn unanswered(&self) -> impl Iterator<Item = (u64, &Request)> {
        self.unanswered.iter().map(|(&id, outgoing)| (id, &outgoing.request))
    }
}
