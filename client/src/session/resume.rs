//! Remembers what a new link must be told, to carry on where the old one broke. It does no IO.

use std::collections::{BTreeMap, BTreeSet};

use nimatron_protocol::{
    Chat, Create, Follow, GameRef, MAX_NUMBER, Message, Organise, Request, Seek, Status,
};

pub(crate) struct Resume {
    unanswered: BTreeMap<u64, Request>,
    /// The seek that the server has taken and not yet matched.
    seek: Option<Seek>,
    /// The unfinished games that we follow, and whether we have a seat in each.
    games: BTreeMap<String, bool>,
    /// The unfinished tournaments that we follow.
    tournaments: BTreeSet<String>,
    follows_lobby: bool,
}

impl Resume {
    pub fn new(games: &[String]) -> Self {
        let games = games.iter().map(|code| (code.clone(), true)).collect();
        let (unanswered, tournaments) = Default::default();
        Self { unanswered, seek: None, games, tournaments, follows_lobby: false }
    }

    /// Notes a request, and encodes it.
    pub fn sending(&mut self, id: u64, mut request: Request) -> String {
        if let Request::Create(Create { nonce, .. })
        | Request::Organise(Organise { nonce, .. })
        | Request::Chat(Chat { nonce, .. }) = &mut request
        {
            nonce.get_or_insert_with(|| rand::random_range(0..=MAX_NUMBER));
        }
        let encoded = request.encode(Some(&id.into()));
        self.unanswered.insert(id, request);
        encoded
    }

    pub fn received(&mut self, message: &Message, re: Option<u64>) {
        match (re.and_then(|id| self.unanswered.remove(&id)), message) {
            (_, Message::Error(_)) => {}
            (Some(Request::Seek(seek)), _) => self.seek = Some(seek),
            (Some(Request::Cancel), _) => self.seek = None,
            (Some(Request::Lobby(lobby)), _) => self.follows_lobby = lobby.follow != Some(false),
            (Some(Request::Unwatch(named)), _) => {
                self.games
                    .retain(|code, seated| *seated || !code.eq_ignore_ascii_case(&named.game));
                self.tournaments.retain(|code| !code.eq_ignore_ascii_case(&named.game));
            }
            (Some(Request::Resign(_)), Message::State(state)) if state.you.is_none() => {
                self.games.remove(&state.game);
            }
            (_, Message::State(state)) if state.status == Status::Over => {
                self.games.remove(&state.game);
            }
            (_, Message::State(state)) => {
                let is_new = self.games.insert(state.game.clone(), state.you.is_some()).is_none();
                let is_owed = (state.rated.as_ref())
                    .is_some_and(|rated| rated.leg > 1 || rated.tournament.is_some());
                if is_new && re.is_none() && state.you.is_some() && !is_owed {
                    self.seek = None;
                }
            }
            (_, Message::Ended(ended)) => {
                self.games.remove(&ended.game);
            }
            (_, Message::Tournament(news)) if news.status == Status::Over => {
                self.tournaments.remove(&news.tournament);
            }
            (_, Message::Tournament(news)) => {
                self.tournaments.insert(news.tournament.clone());
            }
            _ => {}
        }
    }

    /// A game that we have never heard of, and that no other request explains, is our seek's match.
    /// Returns the ids of the seeks that now will get no answer from the server.
    pub fn forget_matched_seek(&mut self, listed: &[String]) -> Vec<u64> {
        let seats_us = |request: &&Request| {
            matches!(request, Request::Create(_) | Request::Join(_) | Request::Rematch(_))
        };
        let new = listed.iter().filter(|code| !self.games.contains_key(*code)).count();
        if new <= self.unanswered.values().filter(seats_us).count() {
            return Vec::new();
        }
        self.seek = None;
        let seeks =
            self.unanswered.extract_if(.., |_, request| matches!(request, Request::Seek(_)));
        seeks.map(|(id, _)| id).collect()
    }

    /// What to send first on a new link, whose `welcome` listed these games.
    pub fn requests(&mut self, listed: &[String]) -> Vec<String> {
        // `watch` gives the result of a game that ended while we were away, seated in it or not.
        let unlisted = self.games.keys().filter(|code| !listed.contains(code));
        let mut standing: Vec<Request> = unlisted
            .chain(&self.tournaments)
            .map(|code| Request::Watch(GameRef::new(code)))
            .collect();
        self.games.extend(listed.iter().map(|code| (code.clone(), true)));
        let replaced = self
            .unanswered
            .values()
            .any(|request| matches!(request, Request::Seek(_) | Request::Cancel));
        standing.extend(self.seek.clone().filter(|_| !replaced).map(Request::Seek));
        standing.extend(self.follows_lobby.then(|| Request::Lobby(Follow::default())));
        let again = self.unanswered.iter().map(|(&id, request)| request.encode(Some(&id.into())));
        standing.iter().map(|request| request.encode(None)).chain(again).collect()
    }
}
