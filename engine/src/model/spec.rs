//! A position as a player describes it: a game to start from, and changes to it.

use serde_json::{Map, Value, json};

use super::changes::Changes;
use super::fields::quoted;
use crate::variants::no_such_variant;
use crate::{BadPosition, Ending, Position, Preset};

/// The name of the preset that is dealt, and the value of `heaps` that asks for a deal.
const RANDOM: &str = "random";

/// A position, described as changes to a preset, to a variant's usual game or to another position.
///
/// The changes start from the first of `position`, `preset` and `variant` that is given, or else
/// from the first preset.
///
/// ```
/// use nimatron_engine::rand::SeedableRng;
/// use nimatron_engine::rand::rngs::StdRng;
/// use nimatron_engine::{Fibonacci, PositionSpec, Preset};
///
/// let mut spec = PositionSpec::default();
/// spec.preset = Some("fibonacci".into());
/// spec.changes.insert("heaps".into(), vec![30].into());
///
/// let position = spec.resolve(&Preset::all(&mut StdRng::seed_from_u64(1)))?;
/// assert_eq!(position.board, Fibonacci { heaps: vec![30], limit: 29 }.into());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct PositionSpec {
    /// The position to start from. Beside a `preset`, it is that preset as it was dealt before.
    pub position: Option<Position>,
    /// The name of the preset to start from, in any letter case.
    pub preset: Option<String>,
    /// The name of the variant whose usual game to start from, in any letter case.
    pub variant: Option<String>,
    /// New values for fields of the position, such as `ending` or `takes`. `heaps` may also be
    /// `"random"`, and in the counting game it gives what is left to count.
    pub changes: Map<String, Value>,
}

impl PositionSpec {
    /// The position that this describes. Like any other, it is checked when it becomes a
    /// [`Game`](crate::Game).
    ///
    /// A field that is not changed stays as it is, unless the variant ties it to one that is.
    pub fn resolve(&self, presets: &[Preset]) -> Result<Position, BadPosition> {
        let base = self.base(presets).map_err(BadPosition)?;
        let changes = self.changes_to(base, presets).map_err(BadPosition)?;

        let mut position = json!(base);
        changes.write_into(&mut position);
        Position::read(&position)
    }

    /// Whether the heaps are a random deal, so that any other deal would suit the player as well.
    pub fn is_dealt(&self) -> bool {
        let is_random_preset = self.preset.as_ref().is_some_and(|name| is_named(name, RANDOM));
        let keeps_heaps = match (self.changes.get("heaps"), &self.position) {
            (None, _) => true,
            (Some(heaps), Some(position)) => *heaps == json!(position.board.heaps()),
            (Some(_), None) => false,
        };
        self.asks_for_deal() || (is_random_preset && keeps_heaps)
    }

    fn asks_for_deal(&self) -> bool {
        let heaps = self.changes.get("heaps").and_then(Value::as_str);
        heaps.is_some_and(|word| is_named(word, RANDOM))
    }

    /// The position that the changes start from.
    fn base<'a>(&'a self, presets: &'a [Preset]) -> Result<&'a Position, String> {
        if let Some(position) = &self.position {
            return Ok(position);
        }
        let preset = match (&self.preset, &self.variant) {
            (Some(name), _) => find_preset(presets, name)?,
            (None, Some(variant)) => self.usual_preset(presets, variant)?,
            (None, None) => presets.first().ok_or("There is no preset to start from.")?,
        };
        Ok(&preset.position)
    }

    /// A variant's first preset, or for misère play its `VARIANT-misere` if it has one.
    fn usual_preset<'a>(&self, presets: &'a [Preset], variant: &str) -> Result<&'a Preset, String> {
        let first = presets
            .iter()
            .find(|preset| is_named(variant, preset.position.board.variant()))
            .ok_or_else(|| no_such_variant(variant))?;
        if self.changes.get("ending") != Some(&json!(Ending::Misere)) {
            return Ok(first);
        }
        let misere = format!("{}-misere", first.position.board.variant());
        Ok(presets.iter().find(|preset| preset.name == misere).unwrap_or(first))
    }

    /// The player's changes, with any deal made and with all that they imply.
    fn changes_to(&self, base: &Position, presets: &[Preset]) -> Result<Changes, String> {
        let variant = base.board.variant();
        if self.changes.get("variant").is_some_and(|changed| changed != variant) {
            return Err(format!("A change cannot make {variant} into another variant."));
        }

        // Every variant has heaps of some kind, and says for itself what changing them means.
        let known = json!(base);
        let is_unknown = |name: &&String| *name != "heaps" && known.get(name).is_none();
        if let Some(name) = self.changes.keys().find(is_unknown) {
            return Err(format!("The variant {variant} has no {} to set.", quoted(name)));
        }

        let heaps = base.board.heaps();
        let mut fields = self.changes.clone();
        if self.asks_for_deal() {
            let dealt = find_preset(presets, RANDOM)?.position.board.heaps();
            fields.insert("heaps".into(), fit_deal(&dealt, heaps.len()).into());
        }

        let mut changes = Changes::new(fields);
        if changes.heaps()?.is_some_and(|sizes| sizes == *heaps) {
            changes.remove("heaps");
        }
        base.board.rules().complete(&mut changes)?;
        Ok(changes)
    }
}

fn is_named(typed: &str, name: &str) -> bool {
    typed.trim().eq_ignore_ascii_case(name)
}

fn find_preset<'a>(presets: &'a [Preset], name: &str) -> Result<&'a Preset, String> {
    presets.iter().find(|preset| is_named(name, &preset.name)).ok_or_else(|| {
        let names: Vec<&str> = presets.iter().map(|preset| preset.name.as_str()).collect();
        format!("There is no preset {}; try {}.", quoted(name), names.join(", "))
    })
}

/// A game of one heap or two keeps that many, and gets all the stones of the deal in them.
fn fit_deal(dealt: &[u64], heap_count: usize) -> Vec<u64> {
    if !(1..=2).contains(&heap_count) {
        return dealt.to_vec();
    }
    (0..heap_count).map(|heap| dealt.iter().skip(heap).step_by(heap_count).sum()).collect()
}
