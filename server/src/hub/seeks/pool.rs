//! The waiting seeks, indexed so that a match is found without looking at those that cannot fit.
//!
//! A key describes a seek: who it is from and for, its game and its clock. A seek is listed under
//! every key that describes it, and a new seek looks only under the keys that it would accept.
//!
//! Take the clock. A seek for 3+2 is listed under "3+2" and under "any clock", and one that names no
//! clock under "no clock named" and "any clock". A new seek for 3+2 looks under "3+2" and "no clock
//! named", and a new one that names no clock looks under "any clock". The game works the same way.

use std::collections::hash_map::Entry;
use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use nimatron_engine::DealRules;
use nimatron_protocol::{Clock, Opponent, Position};

use crate::model::{ConnectionId, Footprint, Player, PlayerId};

/// A player, and what they seek.
pub(super) struct Seeker {
    pub connection: ConnectionId,
    pub player: Player,
    pub game: Wanted,
    pub clock: Option<Clock>,
    pub opponent: Opponent,
    pub rated: bool,
    /// The footprint of the game that the seek would lead to.
    pub footprint: Footprint,
}

/// The game that a seek asks for.
pub(super) enum Wanted {
    Exactly(Position),
    /// This position, or another that was dealt at random under the same rules.
    Dealt(Position),
    /// Any game of these variants.
    AnyOf(Vec<&'static str>),
}

#[derive(Default)]
pub(super) struct Pool {
    waiting: HashMap<ConnectionId, Waiting>,
    /// The seeks under each key, by their numbers, and so the oldest first.
    index: HashMap<Key, BTreeMap<u64, Listed>>,
    next_number: u64,
}

struct Waiting {
    number: u64,
    seeker: Seeker,
}

#[derive(Clone, Copy)]
struct Listed {
    connection: ConnectionId,
    player: PlayerId,
}

#[derive(PartialEq, Eq, Hash)]
struct Key {
    from_bot: bool,
    for_bot: bool,
    rated: bool,
    variant: String,
    game: Choice<NamedGame>,
    clock: Choice<Clock>,
}

/// What a key says of a seek's game, or of its clock.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Choice<T> {
    Named(T),
    NoneNamed,
    /// Either of the above.
    Any,
}

#[derive(Clone, PartialEq, Eq, Hash)]
enum NamedGame {
    Position(Arc<Position>),
    Deal(Arc<DealRules>),
}

/// What a seek's keys are wanted for.
#[derive(Clone, Copy)]
enum Purpose {
    /// To list it: the keys that describe it.
    Listing,
    /// To find its match: the keys that it accepts.
    Searching,
}

impl Pool {
    pub fn len(&self) -> usize {
        self.waiting.len()
    }

    pub fn get(&self, connection: ConnectionId) -> Option<&Seeker> {
        self.waiting.get(&connection).map(|waiting| &waiting.seeker)
    }

    pub fn insert(&mut self, seeker: Seeker) {
        let connection = seeker.connection;
        let number = self.next_number;
        self.next_number += 1;

        let listed = Listed { connection, player: seeker.player.id };
        for key in seeker.keys(Purpose::Listing) {
            self.index.entry(key).or_default().insert(number, listed);
        }
        self.waiting.insert(connection, Waiting { number, seeker });
    }

    pub fn remove(&mut self, connection: ConnectionId) -> Option<Seeker> {
        let Waiting { number, seeker } = self.waiting.remove(&connection)?;
        for key in seeker.keys(Purpose::Listing) {
            if let Entry::Occupied(mut list) = self.index.entry(key) {
                list.get_mut().remove(&number);
                if list.get().is_empty() {
                    list.remove();
                }
            }
        }
        Some(seeker)
    }

    /// Takes out the oldest seek of another player that agrees with this one.
    pub fn take_match(&mut self, seeker: &Seeker) -> Option<Seeker> {
        let keys = seeker.keys(Purpose::Searching);
        let lists = keys.iter().filter_map(|key| self.index.get(key));
        let oldest_of_each = lists
            .filter_map(|list| list.iter().find(|(_, listed)| listed.player != seeker.player.id));
        let (_, oldest) = oldest_of_each.min_by_key(|&(number, _)| number)?;
        self.remove(oldest.connection)
    }
}

impl Seeker {
    fn keys(&self, purpose: Purpose) -> Vec<Key> {
        let games = choices(self.game.named(), purpose);
        let clocks = choices(self.clock, purpose);

        let mut keys = Vec::new();
        for &other_is_bot in self.accepted_bot_flags() {
            let (from_bot, for_bot) = match purpose {
                Purpose::Listing => (self.player.bot, other_is_bot),
                Purpose::Searching => (other_is_bot, self.player.bot),
            };
            for variant in self.game.variants() {
                for game in &games {
                    keys.extend(clocks.iter().map(|clock| Key {
                        from_bot,
                        for_bot,
                        rated: self.rated,
                        variant: variant.to_owned(),
                        game: game.clone(),
                        clock: clock.clone(),
                    }));
                }
            }
        }
        keys
    }

    /// The values of [`Player::bot`] that an opponent may have.
    fn accepted_bot_flags(&self) -> &'static [bool] {
        match self.opponent {
            Opponent::Human => &[false],
            Opponent::Bot => &[true],
            _ => &[false, true],
        }
    }
}

impl Wanted {
    fn variants(&self) -> Vec<&str> {
        match self {
            Self::Exactly(position) | Self::Dealt(position) => vec![position.board.variant()],
            Self::AnyOf(variants) => variants.clone(),
        }
    }

    fn named(&self) -> Option<NamedGame> {
        match self {
            Self::Exactly(position) => Some(NamedGame::Position(Arc::new(position.clone()))),
            Self::Dealt(position) => Some(NamedGame::Deal(Arc::new(position.deal_rules()))),
            Self::AnyOf(_) => None,
        }
    }
}

fn choices<T>(named: Option<T>, purpose: Purpose) -> Vec<Choice<T>> {
    match (purpose, named) {
        (Purpose::Listing, Some(named)) => vec![Choice::Named(named), Choice::Any],
        (Purpose::Listing, None) => vec![Choice::NoneNamed, Choice::Any],
        (Purpose::Searching, Some(named)) => vec![Choice::Named(named), Choice::NoneNamed],
        (Purpose::Searching, None) => vec![Choice::Any],
    }
}
