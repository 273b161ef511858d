//! Turns a `create` request into the set-up of a game.

use nimatron_engine::Game;
use nimatron_protocol::{Create, ErrorCode, Level, MAX_SEATS, Refusal, SeatRequest};
use rand::seq::SliceRandom;

use crate::hub::context::Context;
use crate::hub::limits;
use crate::model::{Occupant, Player, Search, Setup};

pub(in crate::hub) fn checked_setup(
    context: &mut Context,
    maker: &Player,
    create: Create,
) -> Result<Setup, Refusal> {
    let mut seats = occupants(&create.seats, maker)?;
    limits::check_clock(context, create.clock)?;
    let game = Game::start(create.position.into_inner()?, seats.len())?;
    if create.shuffle {
        seats.shuffle(&mut context.rng);
    }

    Ok(Setup {
        maker: Some(maker.clone()),
        nonce: create.nonce,
        public: create.public,
        unlisted: create.unlisted,
        ..Setup::new(game.position().clone(), seats, create.clock, context.now.unix_ms)
    })
}

/// A `hard` seat promises perfect play. If the game has one, this search finds out whether the
/// promise can be kept, so that the seat can be labelled from the start.
pub(in crate::hub) fn solvability_check(setup: &Setup) -> Result<Option<Search>, Refusal> {
    if !setup.seats.contains(&Occupant::Ai(Level::Hard)) {
        return Ok(None);
    }
    let game = Game::new(setup.position.clone())?;
    Ok(Some(Search::IsSolved { game, players: setup.seats.len() }))
}

fn occupants(seats: &[SeatRequest], maker: &Player) -> Result<Vec<Occupant>, Refusal> {
    if !(2..=MAX_SEATS).contains(&seats.len()) {
        let why = format!("A game has 2 to {MAX_SEATS} seats, not {}.", seats.len());
        return Err(Refusal::new(ErrorCode::BadMessage, why));
    }
    if seats.iter().filter(|&&seat| seat == SeatRequest::Me).count() > 1 {
        return Err(Refusal::new(ErrorCode::BadMessage, "You can take only one seat in a game."));
    }

    let occupant = |seat: &SeatRequest| match *seat {
        SeatRequest::Me => Occupant::Player(maker.clone()),
        SeatRequest::Ai { level } => Occupant::Ai(level),
        _ => Occupant::Open,
    };
    Ok(seats.iter().map(occupant).collect())
}
