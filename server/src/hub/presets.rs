//! Requests about the engine's presets, which are well-known games by name.

use nimatron_engine::{Game, PositionSpec, Preset};
use nimatron_protocol::{Build, Built, Message, Position, Presets};

use super::caller::Caller;
use super::context::Context;
use super::event::Handled;

pub(super) fn list(context: &mut Context, caller: &Caller) -> Handled {
    let presets = Presets::builder().presets(Preset::all(&mut context.rng)).build();
    context.answer(caller, &Message::Presets(presets))
}

/// Builds a position from a preset and a player's changes. The work is in proportion to the size
/// of the request.
pub(super) fn build(context: &mut Context, caller: &Caller, request: Build) -> Handled {
    let spec = PositionSpec::try_from(request)?;
    let game = Game::new(spec.resolve(&Preset::all(&mut context.rng))?)?;
    let built = Built::builder()
        .position(game.position().clone())
        .rules(game.rules_text())
        .dealt(spec.is_dealt())
        .build();
    context.answer(caller, &Message::Built(built))
}

/// A variant's usual game, which is its first preset.
pub(super) fn usual_position(context: &mut Context, variant: &str) -> Position {
    let mut positions = Preset::all(&mut context.rng).into_iter().map(|preset| preset.position);
    positions.find(|position| position.board.variant() == variant).unwrap_or_default()
}
