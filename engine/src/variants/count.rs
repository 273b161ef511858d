//! The counting game, which is one heap of a subtraction game counted upwards.

use std::borrow::Cow;

use rand::Rng;
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::Value;

use super::heaps;
use crate::coach::method::Method;
use crate::coach::methods::countdown::{self, Place};
use crate::model::changes::Changes;
use crate::model::fields::Fields;
use crate::model::rules::{LastMove, Named, Rules, Variant};
use crate::solve::formulas::countdown::Countdown;
use crate::solve::search::{Forecast, Search};
use crate::solve::theory::{Theory, ValueSource};
use crate::{Ending, MAX_PLAYERS, Move, MoveRange, Period, Span, TooHard};

/// Take turns to say a higher number, up to a target.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, JsonSchema)]
pub struct Count {
    /// The number that ends the game.
    pub target: u64,
    /// The most that one move adds.
    pub step: u64,
    /// The latest number; 0 at the start.
    pub said: u64,
    /// The number that the first move must say.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub opening: Option<u64>,
}

impl Count {
    /// The number that must be said next, if the opening is forced and still to come.
    fn forced(&self) -> Option<u64> {
        self.opening.filter(|_| self.said == 0)
    }

    /// The game once any forced opening has been said.
    fn countdown(&self) -> Countdown {
        let said = self.forced().unwrap_or(self.said);
        Countdown { left: self.target - said, step: self.step }
    }

    /// The numbers that may be said next.
    fn next(&self) -> Span {
        match self.forced() {
            Some(say) => Span(say, say),
            None => Span(self.said + 1, self.target.min(self.said + self.step)),
        }
    }

    fn method_for(&self, ending: Ending, players: usize) -> Method {
        let place = match self.forced() {
            Some(say) => Place::Opening { say },
            None => Place::Count { said: self.said },
        };
        countdown::method(self.countdown(), place, ending, players)
    }
}

/// The Grundy value of a countdown that is lost.
fn losing_value(ending: Ending) -> u64 {
    u64::from(ending == Ending::Misere)
}

impl Variant for Count {
    fn read(fields: &mut Fields) -> Result<Self, String> {
        Ok(Self {
            target: fields.number("target")?,
            step: fields.number("step")?,
            said: fields.number("said")?,
            opening: fields.optional("opening")?,
        })
    }

    fn presets(_: &mut dyn Rng) -> Vec<Named<Self>> {
        let to_21 = Self { target: 21, step: 3, said: 0, opening: Some(1) };
        let to_100 = Self { target: 100, step: 10, said: 0, opening: None };
        vec![
            Named::new("21", "21", to_21, Ending::Misere),
            Named::new("100", "100", to_100, Ending::Normal),
        ]
    }

    fn usual(heaps: &[u64]) -> Vec<Self> {
        let &[left] = heaps else {
            return Vec::new();
        };
        let with_step = |step| {
            // Some counts are under way. A large one is not, since its target might not fit.
            let said = if left < 1000 { step - 3 } else { 0 };
            Self { target: left + said, step, said, opening: None }
        };
        [3, 4, 6].map(with_step).into()
    }
}

impl Rules for Count {
    fn validate(&self) -> Result<(), String> {
        heaps::validate_number("The target", self.target, 0)?;
        heaps::validate_number("The step", self.step, 1)?;
        if self.said > self.target {
            return Err(format!("{} is past the target, {}.", self.said, self.target));
        }

        let most = self.step.min(self.target);
        match self.opening {
            Some(say) if !(1..=most).contains(&say) => {
                Err(format!("The opening is from 1 to {most}, not {say}."))
            }
            _ => Ok(()),
        }
    }

    fn max_players(&self) -> usize {
        MAX_PLAYERS
    }

    fn title(&self) -> String {
        format!("Count to {}", self.target)
    }

    fn describe(&self) -> String {
        let start = self.forced().map(|say| format!(", starting with {say}")).unwrap_or_default();
        let rise = if self.step == 1 { "1".into() } else { format!("1 to {}", self.step) };
        format!(
            "Count up to {} in turns{start}: say a number {rise} higher than the last.",
            self.target
        )
    }

    fn last_move(&self) -> LastMove {
        LastMove { doing: format!("saying {}", self.target), does: format!("says {}", self.target) }
    }

    fn heaps(&self) -> Cow<'_, [u64]> {
        Cow::Owned(vec![self.target.saturating_sub(self.said)])
    }

    fn legal(&self) -> Vec<MoveRange> {
        if self.has_move() { vec![MoveRange::Say { say: self.next() }] } else { Vec::new() }
    }

    fn possible_moves(&self) -> Vec<MoveRange> {
        let unsaid = MoveRange::Say { say: Span(self.said + 1, self.target) };
        if self.has_move() { vec![unsaid] } else { Vec::new() }
    }

    fn check(&self, played: &Move) -> Result<(), String> {
        if !self.has_move() {
            return Err(format!("The count has reached {}.", self.target));
        }
        let Move::Say { say } = *played else {
            return Err("A move in this game is a number to \"say\".".into());
        };
        match self.next() {
            next if next.contains(say) => Ok(()),
            Span(least, most) if least == most => {
                Err(format!("You must say {least}; you said {say}."))
            }
            Span(least, most) => {
                Err(format!("Say a number from {least} to {most}; you said {say}."))
            }
        }
    }

    fn apply(&mut self, played: &Move) {
        if let Move::Say { say } = *played {
            self.said = say;
        }
    }

    fn forget_deal(&mut self) {
        self.target = 0;
        self.said = 0;
    }

    /// A count's one heap is what is left to count, so it sets the target. A forced opening belongs
    /// to its own count, and goes when the target or the step changes.
    fn complete(&self, changes: &mut Changes) -> Result<(), String> {
        if let Some(sizes) = changes.heaps()? {
            let [left] = sizes[..] else {
                return Err(format!("A count has one number to reach, not {}.", sizes.len()));
            };
            changes.remove("heaps");
            changes.imply("target", self.said.saturating_add(left));
        }
        if changes.alters("target", self.target) || changes.alters("step", self.step) {
            changes.imply("opening", Value::Null);
        }
        Ok(())
    }
}

impl Theory for Count {
    fn values(&self, _: &mut Search) -> Result<Vec<u64>, TooHard> {
        let value = self.countdown().value();
        if self.forced().is_some() {
            // The value of a position with one move is the least number other than what it leaves.
            return Ok(vec![u64::from(value == 0)]);
        }
        Ok(vec![value])
    }

    fn moves_to(&self, targets: &[u64], most: usize, _: &mut Search) -> Result<Vec<Move>, TooHard> {
        let say = match self.forced() {
            Some(say) => (self.countdown().value() == targets[0]).then_some(say),
            None => self.countdown().take_to(targets[0]).map(|take| self.said + take),
        };
        Ok(say.into_iter().map(|say| Move::Say { say }).take(most).collect())
    }

    fn is_tame(&self) -> bool {
        self.forced().is_none()
    }

    fn mover_wins(&self, ending: Ending, _: &mut Search) -> Result<bool, TooHard> {
        let countdown_is_lost = self.countdown().value() == losing_value(ending);
        // After a forced opening, it is the opponent who faces the countdown.
        Ok(countdown_is_lost == self.forced().is_some())
    }

    fn winning_moves(
        &self,
        ending: Ending,
        most: usize,
        search: &mut Search,
    ) -> Result<Vec<Move>, TooHard> {
        self.moves_to(&[losing_value(ending)], most, search)
    }

    fn forecast(
        &self,
        ending: Ending,
        players: usize,
        _: &mut Search,
    ) -> Result<Forecast, TooHard> {
        let countdown = self.countdown();
        let to_move = |take| Move::Say { say: self.said + take };
        if self.forced().is_none() {
            return Ok(countdown.forecast(ending, players, to_move));
        }

        let last_mover = match countdown.left {
            0 => 0,
            _ => (countdown.forecast(ending, players, to_move).last_mover + 1) % players,
        };
        Ok(Forecast { last_mover, best: None })
    }

    fn value_source(&self) -> ValueSource {
        match self.forced() {
            Some(_) => ValueSource::WholeGame,
            None => ValueSource::ToGo { divisor: self.step + 1 },
        }
    }

    fn method(&self, ending: Ending, _: &mut Search) -> Result<Method, TooHard> {
        Ok(self.method_for(ending, 2))
    }

    fn method_for_several(
        &self,
        ending: Ending,
        players: usize,
        _: &mut Search,
    ) -> Result<Option<Method>, TooHard> {
        Ok(Some(self.method_for(ending, players)))
    }

    fn resized(&self, heaps: &[u64]) -> Option<Box<dyn Theory>> {
        let &[target] = heaps else { return None };
        Some(Box::new(Self { target, step: self.step, said: 0, opening: None }))
    }

    fn table_note(&self) -> Option<&'static str> {
        Some("The size of a row is what is left to count.")
    }

    fn period(&self, _: &mut Search) -> Option<Period> {
        Some(Period { start: 0, length: self.step + 1 })
    }
}
