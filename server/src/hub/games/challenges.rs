//! Who may be challenged, and how much.

use std::net::IpAddr;

use nimatron_protocol::{ErrorCode, OriginKind, Refusal};

use crate::config::Limits;
use crate::hub::caller::Caller;
use crate::hub::context::Context;
use crate::hub::rooms::{NamedSeat, NewGame};
use crate::model::{Limiter, Occupant, Player, PlayerId, Setup, Table, no_such_player};

/// How many unanswered challenges one player may have made to another.
const MOST_FROM_ONE_PLAYER: usize = 3;

pub(super) struct Challenges {
    /// The challenges from an address to a player that have ended without being accepted.
    failed: Limiter<(IpAddr, PlayerId)>,
}

impl Challenges {
    pub fn new(limits: &Limits) -> Self {
        Self { failed: Limiter::per_minute(limits.failed_challenges) }
    }

    /// Checks that a player can be sent one more. `offered` is the games that wait for them now.
    pub fn check<'a>(
        &self,
        context: &Context,
        caller: &Caller,
        invited: &Player,
        offered: impl Iterator<Item = &'a Table>,
    ) -> Result<(), Refusal> {
        let open: Vec<&Table> =
            offered.filter(|table| table.setup.origin() == OriginKind::Challenge).collect();
        let from_caller = open.iter().filter(|table| table.is_made_by(caller.player.id)).count();
        let addresses = open.iter().filter_map(|table| address_of(context, table));
        let from_address = addresses.filter(|&address| address == caller.address).count();

        let limits = &context.config.limits;
        let has_address_share =
            limits.has_address_limits() && 2 * from_address >= limits.challenges;
        let name = &invited.name;
        let why = if from_caller >= MOST_FROM_ONE_PLAYER {
            format!("{name} has not answered your other challenges yet.")
        } else if open.len() >= limits.challenges || has_address_share {
            format!("{name} has too many challenges to answer. Try again later.")
        } else if self.failed.is_exhausted(&(caller.address, invited.id), context.now.mono_ms) {
            format!("{name} has had enough challenges for a minute.")
        } else {
            return Ok(());
        };
        Err(Refusal::new(ErrorCode::LimitReached, why))
    }

    /// Counts a game that has ended against its maker's address, if it was an unaccepted challenge.
    pub fn game_ended(&mut self, context: &Context, table: &Table) {
        if table.setup.origin() == OriginKind::Challenge
            && let Some(address) = address_of(context, table)
        {
            for player in table.invited() {
                self.failed.count((address, player.id), context.now.mono_ms);
            }
        }
    }
}

fn address_of(context: &Context, table: &Table) -> Option<IpAddr> {
    context.memory.owner(table.id).map(|owner| owner.address)
}

/// A new game's set-up, with a seat kept for each player whom it names.
pub(super) fn keep_seats(new: NewGame, maker: PlayerId) -> Result<Setup, Refusal> {
    let NewGame { mut setup, challenged } = new;
    for NamedSeat { seat, name, found } in challenged {
        let found = found.ok_or_else(|| no_such_player(&name))?;
        let player = found.player;
        if player.id == maker {
            return Err(Refusal::new(ErrorCode::BadMessage, "You cannot challenge yourself."));
        }
        if setup.invited().any(|invited| invited.id == player.id) {
            let why = format!("{} can have only one seat in a game.", player.name);
            return Err(Refusal::new(ErrorCode::BadMessage, why));
        }
        if !found.takes_challenges {
            return Err(not_taken(&player));
        }
        setup.seats[seat] = Occupant::Kept(player);
    }
    Ok(setup)
}

pub(super) fn not_taken(player: &Player) -> Refusal {
    Refusal::new(ErrorCode::NotAllowed, format!("{} takes no challenges.", player.name))
}
