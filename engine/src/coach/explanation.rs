//! Why a position is won or lost.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use serde_with::skip_serializing_none;

use super::method::{Method, sentences};
use super::methods::common::{self, CommonStep};
use super::methods::several::SeveralStep;
use crate::model::words::capitalised;
use crate::solve::search::Search;
use crate::{Budget, Ending, Figure, Game, Move, TooHard};

/// The reasoning behind a verdict, in sentences and in figures.
#[skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Explanation {
    /// Whether the player to move wins.
    pub mover_wins: bool,
    /// The verdict, as a sentence.
    pub summary: String,
    /// Why, a sentence at a time.
    pub reasons: Vec<String>,
    /// The same in pictures.
    pub figures: Vec<Figure>,
    /// In misère: where the play departs from normal play.
    pub twist: Option<Twist>,
    /// One winning move, if there is any.
    pub winning: Option<WinningMove>,
}

/// How misère play differs from normal play.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Twist {
    /// Whether the difference matters in this very position, and not only later. If it does, the
    /// text is to be read before the reasons.
    pub now: bool,
    /// What differs, and why.
    pub text: String,
}

/// A winning move, and what it leaves.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct WinningMove {
    /// The move.
    #[serde(rename = "move")]
    pub played: Move,
    /// How to find it, a step at a time. These follow on from the explanation's reasons.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub finding: Vec<String>,
    /// The move and why it wins.
    pub text: String,
    /// The figures of the position after it.
    pub figures: Vec<Figure>,
}

impl Game {
    /// Explains the position, in a game of `players`.
    ///
    /// ```
    /// use nimatron_engine::{Budget, Ending, Figure, Game, Position};
    ///
    /// let game = Game::new(Position::nim([3, 4, 5], Ending::Normal))?;
    /// let explanation = game.explain(2, &mut Budget::default())?;
    /// assert!(matches!(&explanation.figures[0], Figure::Columns(columns) if columns.sum == 2));
    /// assert_eq!(explanation.winning.unwrap().played.to_string(), "take 2 from row 1");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn explain(&self, players: usize, budget: &mut Budget) -> Result<Explanation, TooHard> {
        let players = self.clamp_players(players);
        let search = &mut Search::new(budget);
        let mover_wins = self.seat_wins(0, players, search)?;
        let method = self.method(players, search)?;

        let twist = method.twist.as_ref();
        Ok(Explanation {
            mover_wins,
            summary: self.summary(mover_wins, players),
            reasons: sentences(&method.verdict),
            twist: twist.map(|step| Twist { now: method.is_twisted_now, text: step.sentence() }),
            winning: self.explain_move(&method, players, search)?,
            figures: method.figures,
        })
    }

    /// The steps of an explanation as JSON with their sentences, in order. This is for
    /// the engine's own tests, and the steps may change in any release.
    #[doc(hidden)]
    pub fn steps(&self, players: usize, budget: &mut Budget) -> Result<Vec<Value>, TooHard> {
        let Method { twist, verdict, finding, .. } =
            self.method(self.clamp_players(players), &mut Search::new(budget))?;
        let mut steps = Vec::new();
        for step in twist.iter().chain(&verdict).chain(&finding) {
            let mut data = step.to_json();
            data["sentence"] = step.sentence().into();
            steps.push(data);
        }
        Ok(steps)
    }

    fn method(&self, players: usize, search: &mut Search) -> Result<Method, TooHard> {
        let mut method = match players {
            2 => self.rules().method(self.ending(), search)?,
            _ => self.method_for_several(players, search)?,
        };
        if self.is_over() {
            method.verdict.clear();
        }
        if self.is_over() && self.ending() == Ending::Misere {
            method.twist_now(CommonStep::LastMoveLost);
        }
        if self.is_over() || !self.seat_wins(0, players, search)? {
            method.finding.clear();
        }
        Ok(method)
    }

    fn method_for_several(&self, players: usize, search: &mut Search) -> Result<Method, TooHard> {
        let ending = self.ending();
        let mut method = match self.rules().method_for_several(ending, players, search)? {
            Some(method) => method,
            None => common::searched(self.first_win(players, search)?),
        };
        if !self.is_over() {
            let seat = self.rules().forecast(ending, players, search)?.last_mover;
            method.begin_with(SeveralStep::Preference { ending, players });
            method.add_to_verdict(SeveralStep::LastMover { seat });
        }
        Ok(method)
    }

    /// The move that a method arrives at, if it arrives at one.
    fn explain_move(
        &self,
        method: &Method,
        players: usize,
        search: &mut Search,
    ) -> Result<Option<WinningMove>, TooHard> {
        let Some(played) = method.played() else {
            return Ok(None);
        };
        let after = self.after_legal(&played);
        let next_method = after.method(players, search)?;

        let command = capitalised(&played);
        // What is left is described by this method's rule only if the same rule decides it.
        let loss = method.loss().filter(|_| method.loss() == next_method.loss());
        let text = match loss {
            _ if after.is_over() => format!("{command}. That is the last move."),
            _ if players > 2 => format!("{command}."),
            Some(loss) => format!("{command}. That leaves {loss}."),
            None => format!("{command}. That leaves a lost position."),
        };
        let finding = sentences(&method.finding);
        Ok(Some(WinningMove { played, finding, text, figures: next_method.figures }))
    }

    fn summary(&self, mover_wins: bool, players: usize) -> String {
        let outcome = if mover_wins { "wins" } else { "loses" };
        if self.is_over() {
            format!("No move is left, so the player to move {outcome}.")
        } else if players > 2 {
            format!("The player to move {outcome}, if all {players} play as the coach expects.")
        } else if mover_wins {
            "The player to move wins, with best play.".into()
        } else {
            "The player to move loses, against best play.".into()
        }
    }
}
