//! Makes the game that the flags describe, with no server to ask.

use nimatron_client::GameChoice;
use nimatron_engine::{Game, PositionSpec, Preset};

/// The user's choice of game, with the presets that it starts from.
pub struct ChosenGame {
    pub rules: PositionSpec,
    pub presets: Vec<Preset>,
}

impl ChosenGame {
    pub fn new(choice: &GameChoice) -> Self {
        Self { rules: choice.spec(), presets: Preset::all(&mut rand::rng()) }
    }

    /// The chosen game, or a sentence on why there is no such game.
    pub fn game(&self) -> Result<Game, String> {
        self.rules.resolve(&self.presets).and_then(Game::new).map_err(|why| why.to_string())
    }
}
