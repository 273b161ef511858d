//! What a player asks for at the start, and the request that gets it.

use std::str::FromStr;

use nimatron_protocol::{
    Board, Clock, Create, ErrorCode, Follow, GameRef, Level, Listing, Lobby, Message, Opponent,
    Position, Request, SeatKind, SeatRequest, Seek, State, Status,
};

use crate::{Client, Error, GameChoice};

/// Who starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum First {
    /// The player who sets the game up.
    Me,
    /// Someone else.
    Opponent,
    /// By lot.
    Random,
}

impl FromStr for First {
    type Err = String;

    /// Reads the name in any letter case.
    fn from_str(text: &str) -> Result<Self, String> {
        match text.trim().to_lowercase().as_str() {
            "me" => Ok(Self::Me),
            "opponent" => Ok(Self::Opponent),
            "random" => Ok(Self::Random),
            _ => Err("use me, opponent or random".into()),
        }
    }
}

/// How to come by a game.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Start {
    /// Be matched with someone.
    Seek(Opponent),
    /// Play the server's AI.
    Ai(Level),
    /// Make a game, and pass its code to a friend.
    Invite,
    /// Make a game with these seats, in order of play.
    Seats(Vec<SeatRequest>),
    /// Take a seat in the game with this code, or enter that tournament.
    Join(String),
    /// Watch the game with this code.
    Watch(String),
}

/// Everything that a player can say about the game that they want.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct GameSetup {
    /// How to come by it.
    pub start: Start,
    /// Which game.
    pub game: GameChoice,
    /// Who starts: by default the player against the AI, and otherwise by lot.
    pub first: Option<First>,
    /// Without one, the game is untimed.
    pub clock: Option<Clock>,
    /// With [`Start::Ai`] or [`Start::Invite`]: how many play.
    pub players: usize,
    /// List the open seats in the lobby.
    pub public: bool,
    /// With [`Start::Seek`]: a rated match, on the server's deal of the game's variant.
    pub rated: bool,
}

impl GameSetup {
    /// Any game that comes about in this way.
    pub fn new(start: Start) -> Self {
        Self {
            start,
            game: GameChoice::default(),
            first: None,
            clock: None,
            players: 2,
            public: false,
            rated: false,
        }
    }

    /// The position asked for, as the server builds it; `None` if any will do.
    pub async fn position(&self, client: &mut Client) -> Result<Option<Position>, Error> {
        if self.game == GameChoice::default() {
            return Ok(None);
        }
        match client.ask(self.game.request()).await {
            Ok(Message::Built(built)) => Ok(Some(built.position)),
            Ok(_) => Err(Error::Unexpected),
            Err(Error::Refused(refusal)) if refusal.code == ErrorCode::UnknownType => {
                self.game.resolve_for_old_server(client).await.map(Some)
            }
            Err(error) => Err(error),
        }
    }

    /// The request that gets the game, given its [`GameSetup::position`].
    pub fn request(&self, position: Option<Position>) -> Request {
        let against = |other, usual_first| {
            let (first, mut seats) =
                (self.first.unwrap_or(usual_first), vec![other; self.players.saturating_sub(1)]);
            seats.insert(if first == First::Opponent { seats.len() } else { 0 }, SeatRequest::Me);
            (seats, first)
        };
        let (seats, first) = match &self.start {
            Start::Join(code) => return Request::Join(GameRef::new(code)),
            Start::Watch(code) => return Request::Watch(GameRef::new(code)),
            Start::Seek(opponent) => return self.seek(*opponent, position),
            &Start::Ai(level) => against(SeatRequest::Ai { level }, First::Me),
            Start::Invite => against(SeatRequest::Open, First::Random),
            Start::Seats(seats) => (seats.clone(), self.first.unwrap_or(First::Me)),
        };
        let create = Create::builder()
            .position(position.unwrap_or_default())
            .seats(seats)
            .public(self.public);
        Request::Create(create.shuffle(first == First::Random).maybe_clock(self.clock).build())
    }

    fn seek(&self, opponent: Opponent, mut position: Option<Position>) -> Request {
        let variants = match position.take_if(|_| self.rated) {
            Some(sample) => Some(vec![sample.board.variant().into()]),
            None => position
                .is_none()
                .then(|| Board::VARIANTS.iter().map(|&name| name.into()).collect()),
        };
        let seek = Seek::builder()
            .maybe_position(position)
            .dealt(self.game.spec().is_dealt())
            .rated(self.rated);
        Request::Seek(
            seek.maybe_variants(variants).maybe_clock(self.clock).opponent(opponent).build(),
        )
    }

    /// A game to go to instead of making a request: one of the unfinished `games` that fits, or for
    /// a player who will take any game, a listed one that waits for its last player.
    pub(crate) async fn at_hand(
        &self,
        client: &mut Client,
        games: &[String],
        position: Option<&Position>,
    ) -> Result<Option<String>, Error> {
        for code in games.iter().rev() {
            if let Message::State(state) = client.ask(Request::Watch(GameRef::new(code))).await?
                && self.is_met_by(&state, position)
            {
                return Ok(Some(state.game));
            }
        }
        if *self != Self::new(Start::Seek(Opponent::Any)) {
            return Ok(None);
        }
        match client.ask(Request::Lobby(Follow::builder().follow(false).build())).await? {
            Message::Lobby(lobby) => {
                Ok(last_seat(&lobby, |code| games.iter().any(|ours| ours == code)))
            }
            _ => Err(Error::Unexpected),
        }
    }

    /// Whether an unfinished game is one that this wish could have made, and so should be resumed.
    fn is_met_by(&self, state: &State, position: Option<&Position>) -> bool {
        let has_ai =
            |level| state.seats.iter().any(|seat| seat.kind == SeatKind::Ai && seat.level == level);
        let has_rival = state.seats.iter().filter(|seat| seat.kind != SeatKind::Ai).count() > 1;
        let has_seats = |count| state.seats.len() == count;
        let right_company = match &self.start {
            Start::Seek(_) if self.rated => return state.rated.is_some(),
            Start::Seats(seats) => {
                let computers =
                    seats.iter().filter(|seat| matches!(seat, SeatRequest::Ai { .. })).count();
                has_seats(seats.len())
                    && has_rival == seats.contains(&SeatRequest::Open)
                    && computers
                        == state.seats.iter().filter(|seat| seat.kind == SeatKind::Ai).count()
            }
            Start::Seek(_) => has_rival || *self == Self::new(Start::Seek(Opponent::Any)),
            Start::Invite => has_rival && has_seats(self.players),
            &Start::Ai(level) => has_ai(Some(level)) && !has_rival && has_seats(self.players),
            Start::Join(_) | Start::Watch(_) => false,
        };
        let right_game = position.zip(state.start.as_ref()).is_none_or(|(asked, start)| {
            asked == start
                || self.game.spec().is_dealt()
                    && (asked.ending, asked.board.variant())
                        == (start.ending, start.board.variant())
        });
        let in_play =
            state.you.and_then(|you| state.seats.get(you)).is_some_and(|seat| seat.out.is_none());
        let right_clock = self.clock.is_none_or(|clock| state.clock == Some(clock));
        let right_order = match self.first {
            Some(First::Me) => state.you == Some(0),
            Some(First::Opponent) => state.you != Some(0),
            _ => true,
        } || state.rematch_of.is_some()
            || matches!(self.start, Start::Seek(_));
        state.status != Status::Over
            && right_order
            && in_play
            && right_company
            && right_game
            && right_clock
    }
}

/// The request for a game from a position on, in which the player moves first against `hard`.
pub(crate) fn retry(position: Position, players: usize) -> Request {
    GameSetup { players, ..GameSetup::new(Start::Ai(Level::Hard)) }.request(Some(position))
}

/// The oldest listed game, other than ours, whose players are all there but for one open seat.
pub(crate) fn last_seat(lobby: &Lobby, is_ours: impl Fn(&str) -> bool) -> Option<String> {
    let missing = |listing: &Listing| listing.seats.iter().filter(|seat| !seat.connected).count();
    lobby
        .open
        .iter()
        .rfind(|listing| missing(listing) == 1 && !is_ours(&listing.game))
        .map(|listing| listing.game.clone())
}
