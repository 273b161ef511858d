//! What a client knows about its player's games, and what it can ask the server. Nothing here does
//! IO: messages and the time go in, and requests come out.

pub(crate) mod call;
pub mod calls;
pub(crate) mod chat;
pub(crate) mod choice;
pub(crate) mod class;
mod games;
pub(crate) mod next;
pub(crate) mod offers;
pub(crate) mod origin;
mod paging;
pub(crate) mod pending;
mod receive;
mod resume;
pub(crate) mod setup;
pub(crate) mod table;
#[cfg(test)]
mod tests;
mod tournament_calls;
pub(crate) mod update;

use std::collections::BTreeMap;

use nimatron_protocol::{
    GameRef, Lobby, MAX_NUMBER, Missed, Move, PastGame, Placing, RematchOffer, Request, Seek,
    Standing, State, Tournament, Welcome,
};

use chat::{Chat, ChatLine};
use class::Attended;
use games::Games;
use next::Next;
use offers::Offer;
use table::Table;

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
    /// Our own part in each tournament that we have been told of, by its code.
    placings: BTreeMap<String, Placing>,
    /// The classes that we have joined or watched as a pupil, by their codes.
    classes: BTreeMap<String, Attended>,
    lobby: Lobby,
    follows_lobby: bool,
    is_chat_off: bool,
    /// What invites have in place of the server's key.
    pass: Option<String>,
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
        session.pass.clone_from(&welcome.pass);
        session.games.expect(&welcome.games);
        session.is_chat_off = welcome.disabled.iter().any(|feature| feature == "chat");
        session
    }

    /// Queues a request. Its answer will come as an [`Update`](crate::Update) that holds the request.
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
            Next::SecondLeg | Next::TournamentMatch | Next::Task | Next::Nothing => {}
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

    /// Whether the server has what the first release lacks, such as profiles, link codes,
    /// challenges and the course.
    pub(crate) fn has_later_features(&self) -> bool {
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

    /// The unfinished tournament of a class that we attend.
    pub(crate) fn class_tournament(&self, class: &str) -> Option<&Tournament> {
        self.tournaments.values().find(|tournament| tournament.class.as_deref() == Some(class))
    }

    /// Where we stand in a tournament that we have entered, and what comes next for us.
    pub fn placing(&self, code: &str) -> Option<&Placing> {
        self.placings.get(code)
    }

    /// The same for the tournament that a game belongs to.
    pub(crate) fn placing_at(&self, state: &State) -> Option<&Placing> {
        self.placing(state.rated.as_ref()?.tournament.as_ref()?)
    }

    /// Our results in a tournament, if we have entered it.
    pub fn own_standing<'a>(&'a self, tournament: &'a Tournament) -> Option<&'a Standing> {
        let name = self.name_in(tournament.class.as_deref());
        let listed = tournament.standings.iter().find(|standing| standing.name == name);
        let is_cut_short = tournament.entrant_count() > tournament.standings.len() as u64;
        let placing = self.placing(&tournament.tournament).filter(|_| is_cut_short);
        listed.or(placing.map(|placing| &placing.standing))
    }

    /// On a server with a key: the secret that takes its place in invites.
    pub fn pass(&self) -> Option<&str> {
        self.pass.as_deref()
    }

    /// A class that we have joined or watched as a pupil, or wait to be let into.
    pub fn class(&self, code: &str) -> Option<&Attended> {
        self.classes.get(code)
    }

    /// The same, to turn to one of its tasks.
    pub fn class_mut(&mut self, code: &str) -> Option<&mut Attended> {
        self.classes.get_mut(code)
    }

    /// Whether the teacher of any of those has paused it.
    pub fn is_paused(&self) -> bool {
        self.classes.values().any(|one| one.is_admitted() && one.class().settings.paused)
    }

    /// Our name in a room: as a pupil if it is a class's, and otherwise our own.
    pub fn name_in(&self, class: Option<&str>) -> &str {
        let attended = class.and_then(|code| self.class(code));
        attended.and_then(|one| one.class().you.as_deref()).unwrap_or(&self.name)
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
