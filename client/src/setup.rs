//! What a player asks for at the start, and the request that gets it.

use std::str::FromStr;

use nimatron_protocol::{
    Board, Clock, Create, Ending, GameRef, Level, MAX_NUMBER, Message, Opponent, Position, Preset,
    Request, SeatKind, SeatRequest, Seek, State, Status,
};
use serde_json::json;

use crate::{Client, Error};

const RANDOM_PRESET: &str = "random";

/// The heaps that a player asks for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Heaps {
    /// Whatever the server deals.
    Random,
    /// These sizes.
    Sizes(Vec<u64>),
}

impl FromStr for Heaps {
    type Err = String;

    /// Reads `random`, or sizes as in `3,5,7`, `3 5 7`, `3-5-7` or `[3, 5, 7]`.
    fn from_str(text: &str) -> Result<Self, String> {
        if text.trim().eq_ignore_ascii_case(RANDOM_PRESET) {
            return Ok(Self::Random);
        }
        let listed = text.trim().trim_matches(['[', ']', '(', ')']);
        let words = listed
            .split(|c: char| c.is_whitespace() || ",;/，、".contains(c))
            .filter(|word| !word.is_empty());
        let size = |(word, part): (&str, &str)| match part.parse::<u64>() {
            Ok(_) if part.len() == 3 && part.starts_with('0') => {
                Err("write large heaps without separators, as in 1000".to_owned())
            }
            Ok(size) if size <= MAX_NUMBER => Ok(size),
            _ => Err(format!("a heap is a whole number from 0 to {MAX_NUMBER}, not \"{word}\"")),
        };
        let parts = words.flat_map(|word| word.split('-').map(move |part| (word, part)));
        let sizes = parts.map(size).collect::<Result<Vec<_>, _>>()?;
        if sizes.is_empty() {
            Err("give sizes such as 3,5,7, or random".into())
        } else {
            Ok(Self::Sizes(sizes))
        }
    }
}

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

/// A game, as changes to one of the server's presets. What is left out stays as the preset has it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct GameChoice {
    /// The preset's name. Without one: the usual game of `variant`, or the default game.
    pub preset: Option<String>,
    /// The variant.
    pub variant: Option<String>,
    /// The heaps.
    pub heaps: Option<Heaps>,
    /// The ending.
    pub ending: Option<Ending>,
}

impl GameChoice {
    /// The position that this choice means, or a sentence on why it means none.
    pub fn resolve(&self, presets: &[Preset]) -> Result<Position, String> {
        let named = |name: &str| {
            presets.iter().find(|preset| preset.name.eq_ignore_ascii_case(name.trim()))
        };
        let list = |name_of: fn(&Preset) -> &str| {
            let mut names: Vec<&str> = presets.iter().map(name_of).collect();
            names.dedup();
            names.join(", ")
        };
        let of_variant = |preset: &&Preset| {
            self.variant.as_ref().is_none_or(|name| {
                preset.position.board.variant().eq_ignore_ascii_case(name.trim())
            })
        };
        let base = match &self.preset {
            Some(name) => named(name).ok_or_else(|| {
                format!("there is no preset \"{name}\"; try {}", list(|preset| &preset.name))
            })?,
            None => presets.iter().find(of_variant).ok_or_else(|| {
                let name = self.variant.as_deref().unwrap_or_default();
                format!(
                    "there is no variant \"{name}\"; try {}",
                    list(|preset| preset.position.board.variant())
                )
            })?,
        };
        let mut position = json!(base.position);
        match &self.heaps {
            Some(Heaps::Sizes(sizes)) => position["heaps"] = json!(sizes),
            Some(Heaps::Random) => {
                let dealt = named(RANDOM_PRESET).ok_or("this server deals no random heaps")?;
                position["heaps"] = json!(dealt.position)["heaps"].take();
            }
            None => {}
        }
        if let Some(ending) = self.ending {
            position["ending"] = json!(ending);
        }
        serde_json::from_value(position).map_err(|why| why.to_string())
    }

    fn is_dealt(&self) -> bool {
        let random_preset =
            self.preset.as_ref().is_some_and(|name| name.eq_ignore_ascii_case(RANDOM_PRESET));
        self.heaps.as_ref().map_or(random_preset, |heaps| *heaps == Heaps::Random)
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
    /// Take a seat in the game with this code.
    Join(String),
    /// Watch the game with this code.
    Watch(String),
}

/// Everything that a player can say about the game that they want.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Wish {
    /// How to come by it.
    pub start: Start,
    /// Which game.
    pub game: GameChoice,
    /// Who starts: by default the player against the AI, and otherwise by lot.
    pub first: Option<First>,
    /// Without one, the game is untimed.
    pub clock: Option<Clock>,
}

impl Wish {
    /// Any game that comes about in this way.
    pub fn new(start: Start) -> Self {
        Self { start, game: GameChoice::default(), first: None, clock: None }
    }

    /// The position asked for, from the server's presets; `None` if any will do.
    pub async fn position(&self, client: &mut Client) -> Result<Option<Position>, Error> {
        if self.game == GameChoice::default() {
            return Ok(None);
        }
        match client.ask(Request::Presets).await? {
            Message::Presets(listed) => {
                self.game.resolve(&listed.presets).map(Some).map_err(Error::Setup)
            }
            _ => Err(Error::Unexpected),
        }
    }

    /// The request that gets the game, given its [`Wish::position`].
    pub fn request(&self, position: Option<Position>) -> Request {
        let (other, usual_first) = match &self.start {
            Start::Join(code) => return Request::Join(GameRef::new(code)),
            Start::Watch(code) => return Request::Watch(GameRef::new(code)),
            Start::Seek(opponent) => {
                let variants = position
                    .is_none()
                    .then(|| Board::VARIANTS.iter().map(|&name| name.into()).collect());
                let seek = Seek::builder().maybe_position(position).dealt(self.game.is_dealt());
                return Request::Seek(
                    seek.maybe_variants(variants)
                        .maybe_clock(self.clock)
                        .opponent(*opponent)
                        .build(),
                );
            }
            &Start::Ai(level) => (SeatRequest::Ai { level }, First::Me),
            Start::Invite => (SeatRequest::Open, First::Random),
        };
        let first = self.first.unwrap_or(usual_first);
        let mut seats = vec![other];
        seats.insert(usize::from(first == First::Opponent), SeatRequest::Me);
        let create = Create::builder().position(position.unwrap_or_default()).seats(seats);
        Request::Create(create.shuffle(first == First::Random).maybe_clock(self.clock).build())
    }

    /// Whether an unfinished game is one that this wish could have made, and so should be resumed.
    pub fn is_met_by(&self, state: &State, position: Option<&Position>) -> bool {
        let has_ai =
            |level| state.seats.iter().any(|seat| seat.kind == SeatKind::Ai && seat.level == level);
        let has_rival = state.seats.iter().filter(|seat| seat.kind != SeatKind::Ai).count() > 1;
        let right_company = match &self.start {
            Start::Seek(_) => has_rival || *self == Self::new(Start::Seek(Opponent::Any)),
            Start::Invite => has_rival,
            &Start::Ai(level) => has_ai(Some(level)) && !has_rival,
            Start::Join(_) | Start::Watch(_) => false,
        };
        let right_game = position.zip(state.start.as_ref()).is_none_or(|(asked, start)| {
            asked == start
                || self.game.is_dealt()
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
