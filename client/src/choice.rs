//! Which game a player asks for, as changes to one of the server's presets.

use std::str::FromStr;

use nimatron_protocol::{Ending, MAX_NUMBER, Position, Preset};
use serde_json::{Map, Value, json};

const RANDOM_PRESET: &str = "random";

/// The heaps that a player asks for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Heaps {
    /// Whatever the server deals.
    Random,
    /// These sizes.
    Sizes(Vec<u64>),
}

impl FromStr for Heaps {
    type Err = String;

    /// Reads `random`, or sizes as in `3,5,7`, `3 5 7`, `3-5-7` or `[3, 5, 7]`.
    fn from_str(text: &str) -> Result<Self, String> {
        if text.trim().eq_ignore_ascii_case(RANDOM_PRESET) {
            return Ok(Self::Random);
        }
        let listed = text.trim().trim_matches(['[', ']', '(', ')']);
        let words = listed
            .split(|c: char| c.is_whitespace() || ",;/，、".contains(c))
            .filter(|word| !word.is_empty());
        let size = |(word, part): (&str, &str)| match part.parse::<u64>() {
            Ok(_) if part.len() == 3 && part.starts_with('0') => {
                Err("write large heaps without separators, as in 1000".to_owned())
            }
            Ok(size) if size <= MAX_NUMBER => Ok(size),
            _ => Err(format!("a heap is a whole number from 0 to {MAX_NUMBER}, not \"{word}\"")),
        };
        let parts = words.flat_map(|word| word.split('-').map(move |part| (word, part)));
        let sizes = parts.map(size).collect::<Result<Vec<_>, _>>()?;
        if sizes.is_empty() {
            Err("give sizes such as 3,5,7, or random".into())
        } else {
            Ok(Self::Sizes(sizes))
        }
    }
}

/// A game, as changes to one of the server's presets. What is left out stays as the preset has it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct GameChoice {
    /// The preset's name. Without one: the usual game of `variant`, or the default game.
    pub preset: Option<String>,
    /// The variant.
    pub variant: Option<String>,
    /// The heaps.
    pub heaps: Option<Heaps>,
    /// The ending.
    pub ending: Option<Ending>,
    /// Other fields of the position, such as `takes` or `k`.
    pub rules: Map<String, Value>,
    /// A position to change, instead of a preset.
    pub position: Option<Position>,
}

impl GameChoice {
    /// The position that this choice means, or a sentence on why it means none.
    pub fn resolve(&self, presets: &[Preset]) -> Result<Position, String> {
        let named = |name: &str| {
            presets.iter().find(|preset| preset.name.eq_ignore_ascii_case(name.trim()))
        };
        let list = |name_of: fn(&Preset) -> &str| {
            let mut names: Vec<&str> = presets.iter().map(name_of).collect();
            names.dedup();
            names.join(", ")
        };
        let of_variant = |preset: &&Preset| {
            self.variant.as_ref().is_none_or(|name| {
                preset.position.board.variant().eq_ignore_ascii_case(name.trim())
            })
        };
        let same_ending = |preset: &&Preset| {
            self.variant.is_some()
                && self.ending == Some(preset.position.ending)
                && preset.name.ends_with("-misere")
        };
        let base = match (&self.position, &self.preset) {
            (Some(position), _) => position,
            (_, Some(name)) => {
                &named(name)
                    .ok_or_else(|| {
                        format!(
                            "there is no preset \"{name}\"; try {}",
                            list(|preset| &preset.name)
                        )
                    })?
                    .position
            }
            _ => {
                let mut fitting = presets.iter().filter(of_variant);
                let usual = fitting.clone().find(same_ending).or(fitting.next());
                &usual
                    .ok_or_else(|| {
                        let name = self.variant.as_deref().unwrap_or_default();
                        format!(
                            "there is no variant \"{name}\"; try {}",
                            list(|preset| preset.position.board.variant())
                        )
                    })?
                    .position
            }
        };
        let (mut position, variant) = (json!(base), base.board.variant());
        let mut rules = match &self.heaps {
            Some(Heaps::Sizes(sizes)) => sized(&position, sizes),
            Some(Heaps::Random) => {
                let dealt = named(RANDOM_PRESET).ok_or("this server deals no random heaps")?;
                sized(&position, &merged(&dealt.position.board.heaps(), base.board.heaps().len()))
            }
            None => Map::new(),
        };
        rules.extend(self.rules.clone());
        for (name, value) in rules {
            *position
                .get_mut(&name)
                .ok_or_else(|| format!("{variant} has no \"{name}\" to set"))? = value;
            // A forced opening belongs to its preset, and not to other counts.
            position.as_object_mut().map(|fields| fields.remove("opening"));
        }
        if let Some(ending) = self.ending {
            position["ending"] = json!(ending);
        }
        serde_json::from_value(position).map_err(|why| why.to_string())
    }

    pub(crate) fn is_dealt(&self) -> bool {
        let random_preset =
            self.preset.as_ref().is_some_and(|name| name.eq_ignore_ascii_case(RANDOM_PRESET));
        self.heaps.as_ref().map_or(random_preset, |heaps| *heaps == Heaps::Random)
    }
}

/// The fields that give a position these heaps. A `limit` opens at the heap less one.
fn sized(position: &Value, sizes: &[u64]) -> Map<String, Value> {
    let fields = match *sizes {
        [size] if position.get("target").is_some() => vec![("target", json!(size))],
        [size] if position.get("limit").is_some() => {
            vec![("heaps", json!(sizes)), ("limit", json!(size.saturating_sub(1)))]
        }
        _ => vec![("heaps", json!(sizes))],
    };
    fields.into_iter().map(|(name, value)| (name.into(), value)).collect()
}

/// A game that usually has one heap or two keeps that many, and gets the whole deal in them.
fn merged(dealt: &[u64], usual: usize) -> Vec<u64> {
    match usual {
        1 | 2 => (0..usual).map(|heap| dealt.iter().skip(heap).step_by(usual).sum()).collect(),
        _ => dealt.into(),
    }
}
