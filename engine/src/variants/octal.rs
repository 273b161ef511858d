//! Any take-and-break game, given by its code.

use rand::Rng;
use schemars::JsonSchema;
use serde::Serialize;

use super::pins::PinGame;
use crate::model::changes::Changes;
use crate::model::fields::Fields;
use crate::model::rules::{Named, Variant};
use crate::{BadPosition, Ending, OctalCode};

/// A game that has a name.
struct Known {
    code: OctalCode,
    preset: &'static str,
    title: &'static str,
    /// The rows that its preset starts with.
    heaps: &'static [u64],
}

const DAWSONS_CHESS: OctalCode = OctalCode::of(&[1, 3, 7]);
const DAWSONS_KAYLES: OctalCode = OctalCode::of(&[0, 7]);
const GUILES: OctalCode = OctalCode::of(&[1, 5]);
const TREBLECROSS: OctalCode = OctalCode::of(&[0, 0, 7]);
const OFFICERS: OctalCode = OctalCode::of(&[6]);

const KNOWN: [Known; 4] = [
    Known {
        code: DAWSONS_CHESS,
        preset: "dawsons-chess",
        title: "Dawson's chess",
        heaps: &[7, 12],
    },
    Known {
        code: DAWSONS_KAYLES,
        preset: "dawsons-kayles",
        title: "Dawson's Kayles",
        heaps: &[6, 13],
    },
    Known { code: TREBLECROSS, preset: "treblecross", title: "Treblecross", heaps: &[9, 15] },
    Known { code: OFFICERS, preset: "officers", title: "Officers", heaps: &[5, 11] },
];

/// The games that are dealt. Each has a short period, so a row of any size is quick to value.
const DEALT: [OctalCode; 3] = [DAWSONS_CHESS, DAWSONS_KAYLES, GUILES];

/// A misère game of these is searched quickly enough for a server to mark each move as it is made.
const MOST_DEALT_MISERE_PINS: u64 = 18;

/// Knock down neighbouring pins, as a code allows.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, JsonSchema)]
pub struct Octal {
    /// Which moves are allowed.
    pub code: OctalCode,
    /// The pins in each unbroken row. A row that is split becomes two, left then right.
    pub heaps: Vec<u64>,
}

impl Variant for Octal {
    fn read(fields: &mut Fields) -> Result<Self, String> {
        let code = fields.text("code")?.parse().map_err(|BadPosition(why)| why)?;
        Ok(Self { code, heaps: fields.numbers("heaps")? })
    }

    fn presets(_: &mut dyn Rng) -> Vec<Named<Self>> {
        let preset = |Known { code, preset, title, heaps }| {
            Named::new(preset, title, Self { code, heaps: heaps.into() }, Ending::Normal)
        };
        KNOWN.map(preset).into()
    }

    fn usual(heaps: &[u64]) -> Vec<Self> {
        DEALT.map(|code| Self { code, heaps: heaps.into() }).into()
    }

    fn most_dealt_stones(ending: Ending) -> Option<u64> {
        (ending == Ending::Misere).then_some(MOST_DEALT_MISERE_PINS)
    }
}

impl PinGame for Octal {
    fn code(&self) -> OctalCode {
        self.code
    }

    fn rows(&self) -> &[u64] {
        &self.heaps
    }

    fn rows_mut(&mut self) -> &mut Vec<u64> {
        &mut self.heaps
    }

    fn name(&self) -> String {
        match KNOWN.iter().find(|known| known.code == self.code.shortest()) {
            Some(known) => known.title.into(),
            None => format!("Take and break ({})", self.code),
        }
    }

    /// Books print a code as `.137` or `·137`, and many keypads have a comma for the point.
    fn complete_changes(&self, changes: &mut Changes) {
        changes.rewrite_text("code", |typed| {
            let typed = typed.trim().replace(['·', ','], ".");
            if typed.starts_with('.') { format!("0{typed}") } else { typed }
        });
    }
}
