//! Turns an `organise` request into the terms of a tournament.

use nimatron_engine::Board;
use nimatron_protocol::{ErrorCode, Organise, Refusal};
use rand::RngExt;

use crate::hub::context::Context;
use crate::hub::limits;
use crate::hub::matches::USUAL_CLOCK;
use crate::model::{Player, RoomId, Terms, check_title_fits};

const MAX_CYCLES: u64 = 10_000;
const MAX_AT_ONCE: u64 = 32;

pub(in crate::hub) fn checked_terms(
    context: &mut Context,
    maker: &Player,
    organise: Organise,
    class: Option<RoomId>,
) -> Result<Terms, Refusal> {
    limits::check_clock(context, organise.clock)?;
    let name = match organise.name {
        Some(name) => name.trim().into(),
        None => format!("{}'s tournament", maker.name),
    };
    let terms = Terms {
        name,
        maker: maker.clone(),
        nonce: organise.nonce,
        class,
        variant: organise.variant.unwrap_or_else(|| "nim".into()),
        ending: organise.ending,
        clock: organise.clock.unwrap_or(USUAL_CLOCK),
        cycles: organise.cycles.unwrap_or(1),
        at_once: organise.at_once.unwrap_or(1),
        seed: organise.seed.unwrap_or_else(|| context.rng.random()),
    };
    check(&terms)?;
    Ok(terms)
}

fn check(terms: &Terms) -> Result<(), Refusal> {
    check_title_fits(&terms.name, "A tournament's name has")?;
    if !(1..=MAX_CYCLES).contains(&terms.cycles) {
        let why = format!("Each pair can meet 1 to {MAX_CYCLES} times.");
        return Err(Refusal::new(ErrorCode::BadMessage, why));
    }
    if !(1..=MAX_AT_ONCE).contains(&terms.at_once) {
        let why = format!("An entrant can play 1 to {MAX_AT_ONCE} matches at once.");
        return Err(Refusal::new(ErrorCode::BadMessage, why));
    }
    if !Board::VARIANTS.contains(&terms.variant.as_str()) {
        let why = format!("There is no such variant; try {}.", Board::VARIANTS.join(", "));
        return Err(Refusal::new(ErrorCode::BadPosition, why));
    }
    Ok(())
}
