//! Turns an `organise` request into the terms of a tournament.

use std::ops::RangeInclusive;

use nimatron_engine::{Board, Budget, Game};
use nimatron_protocol::{ErrorCode, Organise, Position, Refusal};
use rand::RngExt;

use crate::config::ms;
use crate::hub::context::Context;
use crate::hub::limits;
use crate::model::{
    Deals, Format, JUDGING_STEPS, Player, RoomId, Terms, check_title_fits, json_bytes,
};

const AT_ONCE: RangeInclusive<u64> = 1..=32;
const STONES_IN_A_DEAL: RangeInclusive<u64> = 6..=100;

/// A fixed game must be about as cheap as a deal, since the hub keeps hundreds and judges each move.
const MOST_FIXED_STONES: u64 = 200;
const MOST_FIXED_BYTES: usize = 512;

pub(in crate::hub) fn checked_terms(
    context: &mut Context,
    maker: &Player,
    organise: Organise,
    class: Option<RoomId>,
) -> Result<Terms, Refusal> {
    limits::check_clock(context, organise.clock)?;
    let name = match &organise.name {
        Some(name) => name.trim().into(),
        None => format!("{}'s tournament", maker.name),
    };
    check_title_fits(&name, "A tournament's name has")?;

    let kind = organise.format.unwrap_or_default();
    let format = Format::checked(kind, organise.cycles, organise.rounds, organise.duration_ms)?;
    let first_moves_ms = 1..=ms(context.config.limits.clock);
    if organise.first_move_ms.is_some_and(|time_ms| !first_moves_ms.contains(&time_ms)) {
        return Err(bad_message(
            "A first move needs some time, and no more than a clock can have.",
        ));
    }

    Ok(Terms {
        name,
        maker: maker.clone(),
        nonce: organise.nonce,
        class,
        format,
        clock: organise.clock.unwrap_or(format.usual_clock()),
        first_move_ms: organise.first_move_ms,
        at_once: checked_at_once(format, organise.at_once.unwrap_or(1))?,
        seed: organise.seed.unwrap_or_else(|| context.rng.random()),
        deals: checked_deals(organise)?,
    })
}

fn checked_at_once(format: Format, at_once: u64) -> Result<u64, Refusal> {
    if !AT_ONCE.contains(&at_once) {
        Err(bad_message(format!("An entrant can play 1 to {} matches at once.", AT_ONCE.end())))
    } else if at_once > 1 && !format.is_round_robin() {
        Err(bad_message("Only in a round robin can an entrant play several matches at once."))
    } else {
        Ok(at_once)
    }
}

fn checked_deals(organise: Organise) -> Result<Deals, Refusal> {
    let Organise { variant, ending, most_stones, position, .. } = organise;
    if let Some(position) = position.map(|position| position.into_inner()).transpose()? {
        let agrees = variant.is_none_or(|variant| variant == position.board.variant())
            && ending.is_none_or(|ending| ending == position.ending);
        if !agrees || most_stones.is_some() {
            return Err(bad_message(
                "A fixed game has its own variant, ending and number of stones.",
            ));
        }
        return fixed_deals(position);
    }

    let variant = variant.unwrap_or_else(|| "nim".into());
    if !Board::VARIANTS.contains(&variant.as_str()) {
        let why = format!("There is no such variant; try {}.", Board::VARIANTS.join(", "));
        return Err(Refusal::new(ErrorCode::BadPosition, why));
    }
    if most_stones.is_some_and(|most| !STONES_IN_A_DEAL.contains(&most)) {
        let (least, most) = STONES_IN_A_DEAL.into_inner();
        return Err(bad_message(format!("Deals can be bounded at {least} to {most} stones.")));
    }
    Ok(Deals { variant, ending, most_stones, position: None })
}

fn fixed_deals(position: Position) -> Result<Deals, Refusal> {
    if json_bytes(&position) > MOST_FIXED_BYTES || position.board.stones() > MOST_FIXED_STONES {
        let why = format!(
            "That game is too large for a tournament. Use fewer rows, and up to \
             {MOST_FIXED_STONES} stones in all."
        );
        return Err(Refusal::new(ErrorCode::BadPosition, why));
    }
    let game = Game::start(position, 2)?;
    if !game.is_solved(2, &mut Budget::new(JUDGING_STEPS / 5)) {
        let why = "That game is too hard for the server to mark its moves. Use a smaller one.";
        return Err(Refusal::new(ErrorCode::TooHard, why));
    }

    let position = game.position();
    Ok(Deals {
        variant: position.board.variant().into(),
        ending: Some(position.ending),
        most_stones: None,
        position: Some(position.clone()),
    })
}

fn bad_message(why: impl std::fmt::Display) -> Refusal {
    Refusal::new(ErrorCode::BadMessage, why)
}
