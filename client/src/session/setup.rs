//! What a player asks for at the start, and the request that gets it.

use std::str::FromStr;

use nimatron_protocol::{
    Board, Clock, Create, GameRef, Level, Opponent, Position, Request, SeatName, SeatRequest, Seek,
};
use serde::{Deserialize, Serialize};

use super::choice::GameChoice;

/// Who starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum First {
    /// The player who sets the game up.
    Me,
    /// Someone else.
    Opponent,
    /// By lot.
    Random,
}

impl First {
    /// The seats in order of play: the opponents', with the player's own before or after them.
    pub(crate) fn seats_with(self, mut opponents: Vec<SeatRequest>) -> Vec<SeatRequest> {
        let own_seat = if self == Self::Opponent { opponents.len() } else { 0 };
        opponents.insert(own_seat, SeatRequest::Me);
        opponents
    }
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
    /// Take a seat in the game with this code, or enter that tournament or class.
    Join(String),
    /// Watch the game with this code.
    Watch(String),
    /// Challenge the player of this name.
    Challenge(SeatName),
    /// Play someone at this very keyboard.
    HotSeat,
}

/// Everything that a player can say about the game that they want.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct GameSetup {
    /// How to come by it.
    pub start: Start,
    /// Which game.
    pub game: GameChoice,
    /// Who starts: by default the player against the AI or at one keyboard, and otherwise by lot.
    pub first: Option<First>,
    /// Without one, the game is untimed.
    pub clock: Option<Clock>,
    /// With [`Start::Ai`] or [`Start::Invite`]: how many play.
    pub players: usize,
    /// List the open seats in the lobby.
    pub public: bool,
    /// With a start that makes a game: keep it out of the lobby once it has started.
    pub unlisted: bool,
    /// With [`Start::Seek`]: a rated match, on the server's deal of the game's variant.
    pub rated: bool,
    /// With [`Start::Seek`]: the last seat of a public game that fits will do too.
    pub open_tables: bool,
    /// With [`Start::Join`] of a class: the name to have in it, or an empty one to be asked for it.
    pub pupil_name: Option<String>,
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
            unlisted: false,
            rated: false,
            open_tables: false,
            pupil_name: None,
        }
    }

    /// The request that gets the game, given its [`GameSetup::position`].
    pub fn request(&self, position: Option<Position>) -> Request {
        match &self.start {
            Start::Join(code) => Request::Join(match &self.pupil_name {
                Some(name) => GameRef::as_pupil(code, name),
                None => GameRef::new(code),
            }),
            Start::Watch(code) => Request::Watch(GameRef::new(code)),
            Start::Seek(opponent) => Request::Seek(self.seek(*opponent, position)),
            &Start::Ai(level) => {
                self.create_against(SeatRequest::Ai { level }, First::Me, position)
            }
            Start::Invite => self.create_against(SeatRequest::Open, First::Random, position),
            &Start::Challenge(name) => {
                self.create_against(SeatRequest::Player { name }, First::Random, position)
            }
            Start::HotSeat => self.create_against(SeatRequest::HotSeat, First::Me, position),
            Start::Seats(seats) => {
                self.create(seats.clone(), self.first.unwrap_or(First::Me), position)
            }
        }
    }

    /// Creates a game in which all the other seats are of one kind.
    fn create_against(
        &self,
        opponent: SeatRequest,
        usual_first: First,
        position: Option<Position>,
    ) -> Request {
        let first = self.first.unwrap_or(usual_first);
        let opponents = vec![opponent; self.players.saturating_sub(1)];
        self.create(first.seats_with(opponents), first, position)
    }

    fn create(&self, seats: Vec<SeatRequest>, first: First, position: Option<Position>) -> Request {
        let create = Create::builder()
            .position(position.unwrap_or_default())
            .seats(seats)
            .public(self.public)
            .unlisted(self.unlisted)
            .shuffle(first == First::Random)
            .maybe_clock(self.clock)
            .build();
        Request::Create(create)
    }

    fn seek(&self, opponent: Opponent, position: Option<Position>) -> Seek {
        let mut seek = Seek::builder()
            .dealt(self.game.spec().is_dealt())
            .rated(self.rated)
            .open_tables(self.open_tables)
            .maybe_clock(self.clock)
            .opponent(opponent)
            .build();

        match position {
            // The server deals a rated match, so only the variant can be asked for.
            Some(sample) if self.rated => seek.variants = Some(vec![sample.board.variant().into()]),
            Some(position) => seek.position = Some(position.into()),
            None => seek.variants = Some(Board::VARIANTS.iter().map(|&name| name.into()).collect()),
        }
        seek
    }
}
