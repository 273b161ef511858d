//! What a client knows about its player's games, and what it can ask the server. Nothing here does
//! IO: messages and the time go in, and requests come out.

pub(crate) mod call;
pub mod calls;
pub(crate) mod chat;
pub(crate) mod choice;
mod games;
pub(crate) mod next;
pub(crate) mod offers;
pub(crate) mod origin;
mod paging;
pub(crate) mod pending;
mod resume;
pub(crate) mod setup;
pub(crate) mod table;
#[cfg(test)]
mod tests;
pub(crate) mod update;

use std::collections::BTreeMap;
use std::time::Instant;

use nimatron_protocol::{
    GameRef, Lobby, MAX_NUMBER, Message, Missed, Move, OriginKind, PastGame, RematchOffer, Request,
    Seek, State, Status, Tournament, Welcome,
};

use chat::{Chat, ChatLine};
use games::Games;
use next::Next;
use offers::Offer;
use table::Table;
use update::{Change, Update};

/// The `id` with which a seek is sent again after a break. Only its refusal is passed on with it.
pub(crate) const RENEWED_SEEK_ID: u64 = MAX_NUMBER;

/// One player's games, seek, offers and tournaments, as the server last described them.
///
/// Queue requests with [`Session::send`], have [`Client::flush`](crate::Client::flush) send them,
/// and pass every message to [`Session::receive`]. Line mode, the full screen and the bot runner
/// all work in this way.
#[derive(Default)]
pub struct Session {
    /// The player's name.
    name: String,
    /// The server is of the first release, which knows none of the requests that came later.
    is_first_release: bool,
    /// Requests that wait for the next flush.
    queued: Vec<Outgoing>,
    /// Requests that have been sent, by their ids.
    unanswered: BTreeMap<u64, Outgoing>,
    games: Games,
    /// The seek that the server has taken and not yet matched.
    seek: Option<Seek>,
    /// Whether the server may still hold a seek of ours. It can outlast `seek`, since the game that
    /// seemed to match it may have come from a seek on another connection of the same player.
    may_have_seek: bool,
    /// The seek that led to each rated game, by the game's code.
    match_seeks: BTreeMap<String, Seek>,
    /// The offers that we have not yet answered.
    offers: Vec<Offer>,
    chat: Chat,
    /// The unfinished tournaments that we are in or watch, by their codes.
    tournaments: BTreeMap<String, Tournament>,
    lobby: Lobby,
    follows_lobby: bool,
    is_chat_off: bool,
}

/// A request that has not been answered.
struct Outgoing {
    request: Request,
    /// A [`Pending`](crate::Pending) call sent it, and the answer is meant for that call.
    is_for_call: bool,
}

/// Starting, and sending requests.
impl Session {
    /// The session of a player who has just signed in.
    pub fn new(welcome: &Welcome) -> Self {
        let mut session = Self { name: welcome.name.clone(), ..Self::default() };
        session.is_first_release = welcome.server.is_none();
        session.games.expect(&welcome.games);
        session.is_chat_off = welcome.disabled.iter().any(|feature| feature == "chat");
        session
    }

    /// Queues a request. Its answer will come as an [`Update`] that holds the request.
    pub fn send(&mut self, request: Request) {
        self.queued.push(Outgoing { request, is_for_call: false });
    }

    /// The same, unless that very request is still to be answered, as after a double tap.
    pub fn send_once(&mut self, request: Request) {
        if self.pending_requests().all(|pending| *pending != request) {
            self.send(request);
        }
    }

    /// Asks for the games that ended while we were away. Give the answer to [`Session::unseen`].
    pub fn ask_for_missed_games(&mut self) {
        if !self.is_first_release {
            self.send(Request::Missed);
        }
    }

    fn send_for_call(&mut self, request: Request) {
        self.queued.push(Outgoing { request, is_for_call: true });
    }

    /// Hands each queued request to `send`, which returns the `re` that its answer will have.
    pub fn flush(&mut self, mut send: impl FnMut(Request) -> u64) {
        for outgoing in std::mem::take(&mut self.queued) {
            let id = send(outgoing.request.clone());
            self.unanswered.insert(id, outgoing);
        }
    }

    /// Notes a request that has been sent without being queued here.
    pub(crate) fn record_sent(&mut self, id: u64, request: Request) {
        self.unanswered.insert(id, Outgoing { request, is_for_call: false });
    }

    /// The requests that are still to be answered, the oldest first.
    pub fn pending_requests(&self) -> impl Iterator<Item = &Request> {
        self.unanswered.values().chain(&self.queued).map(|outgoing| &outgoing.request)
    }

    /// Plays a move in one of our games.
    pub fn play(&mut self, code: &str, played: Move) {
        if let Some(table) = self.games.followed_mut(code) {
            let request = table.play(played);
            self.send(request);
        }
    }

    /// Ends our seek, if we may have one.
    pub fn cancel_seek(&mut self) {
        if std::mem::take(&mut self.may_have_seek) {
            self.send(Request::Cancel);
        }
    }

    /// Asks for another game like a finished one: a rematch, or a rated match on the same terms.
    pub fn play_again(&mut self, finished: &State) {
        match Next::after(finished) {
            Next::Rematch => self.send_once(Request::Rematch(GameRef::new(&finished.game))),
            Next::AnotherMatch => {
                let remembered = self.match_seeks.get(&finished.game).cloned();
                self.send_once(Request::Seek(remembered.unwrap_or_else(|| seek_like(finished))));
            }
            Next::SecondLeg | Next::TournamentMatch | Next::Nothing => {}
        }
    }

    /// Notes the seek that [`Session::play_again`] sends after a rated match, for a match that
    /// began before this session did.
    pub fn set_match_seek(&mut self, code: &str, seek: Seek) {
        if seek.rated {
            self.match_seeks.insert(code.into(), seek);
        }
    }
}

/// Receiving messages.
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
        update.change = match &update.message {
            Message::Tournament(tournament) => self.update_tournament(tournament),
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
    fn may_end_seek(&self, state: &State) -> bool {
        let is_outside_tournament =
            state.rated.as_ref().is_some_and(|rated| rated.tournament.is_none());
        let follows_unseen_game =
            state.rematch_of.as_ref().is_some_and(|earlier| !self.games.knows(earlier));
        origin::may_be(state, OriginKind::Seek) || (is_outside_tournament && follows_unseen_game)
    }

    fn update_tournament(&mut self, now: &Tournament) -> Change {
        let progress = |tournament: &Tournament| {
            (tournament.status, tournament.matches_done, tournament.standings.len())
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

/// Reading what is known.
impl Session {
    /// The player's name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// A game that we play or watch. Of the finished ones, it has the latest and the current one.
    pub fn table(&self, code: &str) -> Option<&Table> {
        self.games.get(code)
    }

    /// The unfinished games in which we have a seat.
    pub fn seated_tables(&self) -> impl Iterator<Item = &Table> {
        self.games.seated_tables()
    }

    /// The codes of those games, and of any in the `welcome` whose state is still to come.
    pub fn seated_codes(&self) -> impl Iterator<Item = &str> {
        self.games.seated_codes()
    }

    /// Whether we have a seat in the unfinished game with this code.
    pub fn has_seat(&self, code: &str) -> bool {
        self.games.has_seat(code)
    }

    /// The game that the player is looking at.
    pub fn current(&self) -> Option<&Table> {
        self.games.current()
    }

    /// Says which game the player is looking at, so that it is kept after it has ended.
    pub fn set_current(&mut self, code: Option<&str>) {
        self.games.set_current(code);
    }

    /// The unfinished game that a new start of the program should come back to.
    pub fn game_to_resume(&self) -> Option<&str> {
        let current = self.current().map(|table| table.state().game.as_str());
        current.filter(|code| self.has_seat(code)).or_else(|| self.seated_codes().next())
    }

    /// Whether the server has profiles, link codes and challenges. The first release has none.
    pub(crate) fn has_accounts(&self) -> bool {
        !self.is_first_release
    }

    /// Whether the host allows chat.
    pub fn has_chat(&self) -> bool {
        !self.is_chat_off
    }

    /// How many games we are bound to finish: those in progress, and the second legs to follow.
    pub fn games_to_finish(&self) -> u64 {
        let games = |table: &Table| match &table.state().rated {
            Some(rated) if rated.leg == 1 => 2,
            _ => 1,
        };
        self.seated_tables().map(games).sum()
    }

    /// The seek that the server has taken and not yet matched.
    pub fn seek(&self) -> Option<&Seek> {
        self.seek.as_ref()
    }

    /// The open offer of a rematch of the finished game with this code.
    pub fn offer_after(&self, code: &str) -> Option<&RematchOffer> {
        self.offers.iter().filter_map(Offer::as_rematch).find(|offer| offer.rematch_of == code)
    }

    /// The challenges and the offers of a rematch that we have not answered, the oldest first.
    pub fn offers(&self) -> &[Offer] {
        &self.offers
    }

    /// Those of the missed games whose ends this session has not seen for itself.
    pub fn unseen<'a>(&self, missed: &'a Missed) -> Vec<&'a PastGame> {
        missed.games.iter().filter(|past| !self.games.has_seen_end(&past.listing.game)).collect()
    }

    /// What has been said at a game, and at those that it is a rematch of, the oldest first.
    pub(crate) fn chat(&self, code: &str) -> Vec<ChatLine<'_>> {
        self.chat.lines(code)
    }

    /// An unfinished tournament that we are in or watch.
    pub fn tournament(&self, code: &str) -> Option<&Tournament> {
        self.tournaments.get(code)
    }

    /// The lobby as it was last sent. It is empty until someone asks for it.
    pub fn lobby(&self) -> &Lobby {
        &self.lobby
    }
}

/// A seek for a rated match with the variant and the clock of a game.
fn seek_like(state: &State) -> Seek {
    Seek::builder()
        .rated(true)
        .variants(vec![state.position.board.variant().into()])
        .maybe_clock(state.clock)
        .build()
}
