//! The counting game, which is one heap of a subtraction game counted upwards.

use std::borrow::Cow;

use schemars::JsonSchema;
use serde::Serialize;
use serde_json::Value;

use super::heaps;
use crate::coach::explanation::Reasoning;
use crate::model::changes::Changes;
use crate::model::fields::Fields;
use crate::model::rules::{Rules, Theory, Variant};
use crate::solve::formulas::countdown::Countdown;
use crate::solve::search::{Forecast, Search};
use crate::{Board, Ending, MAX_PLAYERS, Move, MoveRange, Period, Span, TooHard};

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
    fn forced(&self) -> Option<u64> {
        self.opening.filter(|_| self.said == 0)
    }

    /// The game once any forced opening has been said.
    fn countdown(&self) -> Countdown {
        Countdown { left: self.target - self.forced().unwrap_or(self.said), step: self.step }
    }

    fn next(&self) -> Span {
        self.forced().map_or(Span(self.said + 1, self.target.min(self.said + self.step)), |say| {
            Span(say, say)
        })
    }

    fn reasoning(&self, ending: Ending, players: usize) -> Reasoning {
        let mut reasoning = self.countdown().explain(ending, players);
        reasoning.reasons.splice(
            ..0,
            self.forced().map(|say| {
                format!("The first player must say {say}. Then, with the second player to move:")
            }),
        );
        reasoning
    }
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

    fn usual(heaps: &[u64]) -> Vec<Self> {
        let &[left] = heaps else { return Vec::new() };
        let said = |step| if left < 1000 { step - 3 } else { 0 };
        [3, 4, 6]
            .map(|step| Self { target: left + said(step), step, said: said(step), opening: None })
            .into()
    }
}

impl Rules for Count {
    fn board(&self) -> Board {
        self.clone().into()
    }

    fn validate(&self) -> Result<(), String> {
        heaps::validate_number("target", self.target, 0)?;
        heaps::validate_number("step", self.step, 1)?;
        let most = self.step.min(self.target);
        match self.opening {
            _ if self.said > self.target => {
                Err(format!("{} is past the target, {}.", self.said, self.target))
            }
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
        format!(
            "Count up to {} in turns{start}: say a number 1 to {} higher than the last.",
            self.target, self.step
        )
    }

    fn finale(&self) -> [String; 2] {
        [format!("saying {}", self.target), format!("says {}", self.target)]
    }

    fn heaps(&self) -> Cow<'_, [u64]> {
        Cow::Owned(vec![self.target.saturating_sub(self.said)])
    }

    fn legal(&self) -> Vec<MoveRange> {
        Vec::from_iter(self.has_move().then(|| MoveRange::Say { say: self.next() }))
    }

    fn check(&self, played: &Move) -> Result<(), String> {
        match (played, self.next()) {
            _ if !self.has_move() => Err(format!("The count has reached {}.", self.target)),
            (&Move::Say { say }, next) if next.contains(say) => Ok(()),
            (Move::Say { say }, Span(least, most)) if least == most => {
                Err(format!("You must say {least}; you said {say}."))
            }
            (Move::Say { say }, Span(least, most)) => {
                Err(format!("Say a number from {least} to {most}; you said {say}."))
            }
            _ => Err("A move in this game is a number to \"say\".".into()),
        }
    }

    fn apply(&mut self, played: &Move) {
        if let Move::Say { say } = *played {
            self.said = say;
        }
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
        Ok(vec![if self.forced().is_some() { (value == 0).into() } else { value }])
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
        let next_loses = self.countdown().value() == u64::from(ending == Ending::Misere);
        Ok(next_loses == self.forced().is_some())
    }

    fn winning_moves(
        &self,
        ending: Ending,
        most: usize,
        search: &mut Search,
    ) -> Result<Vec<Move>, TooHard> {
        self.moves_to(&[(ending == Ending::Misere).into()], most, search)
    }

    fn forecast(
        &self,
        ending: Ending,
        players: usize,
        _: &mut Search,
    ) -> Result<Forecast, TooHard> {
        let countdown = self.countdown();
        let rest =
            || countdown.forecast(ending, players, |take| Move::Say { say: self.said + take });
        Ok(match self.forced() {
            Some(_) if countdown.left == 0 => Forecast { last_mover: 0, best: None },
            Some(_) => Forecast { last_mover: (rest().last_mover + 1) % players, best: None },
            None => rest(),
        })
    }

    fn explain(&self, ending: Ending, _: &mut Search) -> Result<Reasoning, TooHard> {
        Ok(self.reasoning(ending, 2))
    }

    fn explain_forecast(&self, ending: Ending, players: usize) -> Option<Reasoning> {
        Some(self.reasoning(ending, players))
    }

    fn resized(&self, heaps: &[u64]) -> Option<Board> {
        Some(Self { target: *heaps.first()?, step: self.step, said: 0, opening: None }.into())
    }

    fn period(&self, _: &mut Search) -> Option<Period> {
        Some(Period { start: 0, length: self.step + 1 })
    }
}
