//! Makes the game that the flags describe, with no server to ask.

use nimatron_client::{GameChoice, Heaps};
use nimatron_engine::{Game, Preset};

/// The user's choice of game, with the presets that it starts from.
pub struct Setup {
    choice: GameChoice,
    presets: Vec<Preset>,
}

impl Setup {
    pub fn new(choice: GameChoice) -> Self {
        Self { choice, presets: Preset::all(&mut rand::rng()) }
    }

    /// The chosen game, or a sentence on why there is no such game.
    pub fn game(&self) -> Result<Game, String> {
        self.resolve(&self.choice)
    }

    /// The same game on other heaps.
    pub fn game_with_heaps(&self, heaps: Heaps) -> Result<Game, String> {
        let mut choice = self.choice.clone();
        choice.heaps = Some(heaps);
        self.resolve(&choice)
    }

    fn resolve(&self, choice: &GameChoice) -> Result<Game, String> {
        let position = choice.spec().resolve(&self.presets);
        position.and_then(Game::new).map_err(|why| why.to_string())
    }
}
