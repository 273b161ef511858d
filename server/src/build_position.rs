//! Answers a `build` request, with the engine alone.

use nimatron_engine::rand::Rng;
use nimatron_engine::{Game, PositionSpec, Preset};
use nimatron_protocol::{Build, Built, Message, Refusal};

/// The `built` message for a request. The work is in proportion to the size of the request.
pub(crate) fn build_position(request: Build, rng: &mut dyn Rng) -> Result<Message, Refusal> {
    let spec = PositionSpec::try_from(request)?;
    let game = Game::new(spec.resolve(&Preset::all(rng))?)?;

    let built = Built::builder()
        .position(game.position().clone())
        .rules(game.rules_text())
        .dealt(spec.is_dealt())
        .build();
    Ok(Message::Built(built))
}
