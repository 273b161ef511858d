//! The waiting seeks, indexed so that a match is found without looking at those that cannot fit.
//!
//! Each seek is filed under every description that it fits, and a newcomer looks only under the
//! descriptions that it would accept. The oldest seek found wins.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use nimatron_protocol::{Clock, Ending, Opponent, Position};

use super::ConnId;
use crate::identity::Player;

pub(super) struct Seeker {
    pub player: Player,
    pub game: Wanted,
    pub clock: Option<Clock>,
    pub opponent: Opponent,
    pub rated: bool,
}

pub(super) enum Wanted {
    Exactly(Position),
    /// This position, or another that was dealt at random under the same rules.
    Dealt(Position),
    AnyOf(Vec<&'static str>),
}

/// How a seek stands on one matter.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Stance<Named, Within> {
    Names(Named),
    /// It names nothing, and takes whatever comes.
    Open(Within),
    /// Either of the above.
    Any(Within),
}

#[derive(Clone, PartialEq, Eq, Hash)]
enum NamedGame {
    Position(Arc<Position>),
    Deal(String, Ending),
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct Shelf {
    is_bot: bool,
    wants_bot: bool,
    rated: bool,
    game: Stance<NamedGame, String>,
    clock: Stance<Clock, ()>,
}

#[derive(Clone, Copy, PartialEq)]
enum Side {
    Filed,
    Sought,
}

impl Seeker {
    fn shelves(&self, side: Side) -> Vec<Shelf> {
        let games = match &self.game {
            Wanted::Exactly(position) => stances(
                side,
                Some(NamedGame::Position(Arc::new(position.clone()))),
                position.board.variant().to_owned(),
            ),
            Wanted::Dealt(position) => {
                let variant = position.board.variant().to_owned();
                stances(side, Some(NamedGame::Deal(variant.clone(), position.ending)), variant)
            }
            Wanted::AnyOf(variants) => variants
                .iter()
                .flat_map(|&variant| stances(side, None, variant.to_owned()))
                .collect(),
        };
        let accepted: &[bool] = match self.opponent {
            Opponent::Human => &[false],
            Opponent::Bot => &[true],
            _ => &[false, true],
        };
        let mut shelves = Vec::new();
        for &other in accepted {
            let own = self.player.bot;
            let (is_bot, wants_bot) = if side == Side::Filed { (own, other) } else { (other, own) };
            for clock in stances(side, self.clock, ()) {
                let shelf = |game| Shelf {
                    is_bot,
                    wants_bot,
                    rated: self.rated,
                    game,
                    clock: clock.clone(),
                };
                shelves.extend(games.iter().cloned().map(shelf));
            }
        }
        shelves
    }
}

fn stances<N, W: Clone>(side: Side, named: Option<N>, within: W) -> Vec<Stance<N, W>> {
    match (side, named) {
        (Side::Filed, Some(named)) => vec![Stance::Names(named), Stance::Any(within)],
        (Side::Filed, None) => vec![Stance::Open(within.clone()), Stance::Any(within)],
        (Side::Sought, Some(named)) => vec![Stance::Names(named), Stance::Open(within)],
        (Side::Sought, None) => vec![Stance::Any(within)],
    }
}

#[derive(Default)]
pub(super) struct SeekPool {
    seekers: HashMap<ConnId, (u64, Seeker)>,
    shelves: HashMap<Shelf, BTreeMap<u64, ConnId>>,
    next_ticket: u64,
}

impl SeekPool {
    pub fn len(&self) -> usize {
        self.seekers.len()
    }

    pub fn has(&self, conn: ConnId) -> bool {
        self.seekers.contains_key(&conn)
    }

    pub fn insert(&mut self, conn: ConnId, seeker: Seeker) {
        self.next_ticket += 1;
        for shelf in seeker.shelves(Side::Filed) {
            self.shelves.entry(shelf).or_default().insert(self.next_ticket, conn);
        }
        self.seekers.insert(conn, (self.next_ticket, seeker));
    }

    pub fn remove(&mut self, conn: ConnId) -> Option<Seeker> {
        let (ticket, seeker) = self.seekers.remove(&conn)?;
        for shelf in seeker.shelves(Side::Filed) {
            if let Some(filed) = self.shelves.get_mut(&shelf) {
                filed.remove(&ticket);
                if filed.is_empty() {
                    self.shelves.remove(&shelf);
                }
            }
        }
        Some(seeker)
    }

    /// Takes out the oldest seek of another player that agrees with this one.
    pub fn take_match(&mut self, seeker: &Seeker) -> Option<Seeker> {
        let oldest_on = |shelf: &Shelf| {
            let mut filed = self.shelves.get(shelf)?.iter();
            filed.find(|(_, conn)| self.seekers[conn].1.player.id != seeker.player.id)
        };
        let (_, &conn) = seeker.shelves(Side::Sought).iter().filter_map(oldest_on).min()?;
        self.remove(conn)
    }
}
