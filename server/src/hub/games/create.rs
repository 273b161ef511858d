//! Checks a `create` request, and turns it into a new game.

use nimatron_engine::Game;
use nimatron_protocol::{Create, ErrorCode, Level, MAX_SEATS, Refusal, SeatRequest};
use rand::seq::SliceRandom;

use crate::hub::context::Context;
use crate::hub::limits;
use crate::hub::rooms::{NamedSeat, NewGame};
use crate::model::{Occupant, Player, Search, Setup};

pub(in crate::hub) fn checked_game(
    context: &mut Context,
    maker: &Player,
    create: Create,
) -> Result<NewGame, Refusal> {
    let mut seats = create.seats;
    check_seats(&seats)?;
    limits::check_clock(context, create.clock)?;
    let game = Game::start(create.position.into_inner()?, seats.len())?;
    if create.shuffle {
        seats.shuffle(&mut context.rng);
    }

    let occupants = seats.iter().map(|seat| occupant(seat, maker)).collect();
    let setup = Setup {
        maker: Some(maker.clone()),
        nonce: create.nonce,
        public: create.public,
        unlisted: create.unlisted,
        ..Setup::new(game.position().clone(), occupants, create.clock, context.now.unix_ms)
    };
    Ok(NewGame { setup, challenged: named_seats(&seats) })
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

fn check_seats(seats: &[SeatRequest]) -> Result<(), Refusal> {
    if !(2..=MAX_SEATS).contains(&seats.len()) {
        let why = format!("A game has 2 to {MAX_SEATS} seats, not {}.", seats.len());
        return Err(Refusal::new(ErrorCode::BadMessage, why));
    }
    if seats.iter().filter(|&&seat| seat == SeatRequest::Me).count() > 1 {
        return Err(Refusal::new(ErrorCode::BadMessage, "You can take only one seat in a game."));
    }
    let is_pair = seats.len() == 2 && seats.contains(&SeatRequest::Me);
    if seats.contains(&SeatRequest::HotSeat) && !is_pair {
        let why = "A game at one device has two seats: yours, and the other person's.";
        return Err(Refusal::new(ErrorCode::BadMessage, why));
    }
    Ok(())
}

fn occupant(seat: &SeatRequest, maker: &Player) -> Occupant {
    match *seat {
        SeatRequest::Me => Occupant::Player(maker.clone()),
        SeatRequest::Ai { level } => Occupant::Ai(level),
        SeatRequest::HotSeat => Occupant::HotSeat,
        _ => Occupant::Open,
    }
}

fn named_seats(seats: &[SeatRequest]) -> Vec<NamedSeat> {
    let named = |(seat, request): (usize, &SeatRequest)| match request {
        SeatRequest::Player { name } => {
            Some(NamedSeat { seat, name: name.to_string(), found: None })
        }
        _ => None,
    };
    seats.iter().enumerate().filter_map(named).collect()
}
