//! Kayles, the take-and-break game with the code 0.77.

use rand::Rng;
use schemars::JsonSchema;
use serde::Serialize;

use super::pins::PinGame;
use crate::model::fields::Fields;
use crate::model::rules::{Named, Variant};
use crate::{Ending, OctalCode};

/// Knock down one pin, or two that stand side by side.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, JsonSchema)]
pub struct Kayles {
    /// The pins in each unbroken row. A row that is split becomes two, left then right.
    pub heaps: Vec<u64>,
}

impl Variant for Kayles {
    fn read(fields: &mut Fields) -> Result<Self, String> {
        Ok(Self { heaps: fields.numbers("heaps")? })
    }

    fn presets(_: &mut dyn Rng) -> Vec<Named<Self>> {
        vec![Named::new("kayles", "Kayles", Self { heaps: vec![4, 11] }, Ending::Normal)]
    }

    fn usual(heaps: &[u64]) -> Vec<Self> {
        vec![Self { heaps: heaps.into() }]
    }
}

impl PinGame for Kayles {
    fn code(&self) -> OctalCode {
        OctalCode::KAYLES
    }

    fn rows(&self) -> &[u64] {
        &self.heaps
    }

    fn rows_mut(&mut self) -> &mut Vec<u64> {
        &mut self.heaps
    }

    fn name(&self) -> String {
        "Kayles".into()
    }

    fn move_text(&self) -> String {
        "Knock down one pin, or two that stand side by side; a gap splits a row in two.".into()
    }
}
