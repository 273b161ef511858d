//! Why a position is won or lost.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;

use crate::coach::figures::counted;
use crate::solve::search::Search;
use crate::{Board, Budget, Ending, Figure, Game, Move, TooHard};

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
    /// Whether the difference matters in this very position, and not only later.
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
    /// The move and why it wins.
    pub text: String,
    /// The figures of the position after it.
    pub figures: Vec<Figure>,
}

/// A variant's own part of an explanation.
#[derive(Default)]
pub(crate) struct Reasoning {
    pub reasons: Vec<String>,
    pub figures: Vec<Figure>,
    pub twist: Option<Twist>,
    /// What a lost position is like, to follow "That leaves".
    pub lost: String,
}

impl Reasoning {
    /// For a verdict that has no shorter reason than trying everything.
    pub fn searched(why: &str) -> Self {
        let reasons = vec![format!("{why}, so every line of play was searched to its end.")];
        Self { reasons, lost: "a position in which every reply loses".into(), ..Self::default() }
    }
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
        let (ending, players, search) =
            (self.position().ending, self.seats(players), &mut Search::new(budget));
        let reason = |board: &Board, search: &mut Search| match players {
            2 => board.rules().explain(ending, search),
            _ => Ok(board.rules().explain_forecast(ending, players).unwrap_or_else(|| {
                Reasoning::searched("No formula covers this game for so many players")
            })),
        };
        let board = &self.position().board;
        let mover_wins = self.wins(players, search)?;
        let Reasoning { mut reasons, figures, twist, .. } = reason(board, search)?;
        reasons.retain(|_| !self.is_over());
        if players > 2 && !self.is_over() {
            let last_mover = self.rules().forecast(ending, players, search)?.last_mover;
            reasons.push(preference(last_mover, ending));
        }
        let winning = match self.first_win(players, search)? {
            Some(played) => {
                let after = reason(&board.after(&played), search)?;
                let text = match players {
                    2 => format!("{}. That leaves {}.", sentence(&played), after.lost),
                    _ => format!("{}.", sentence(&played)),
                };
                Some(WinningMove { played, text, figures: after.figures })
            }
            None => None,
        };
        Ok(Explanation {
            mover_wins,
            summary: summary(mover_wins, self.is_over(), players),
            reasons,
            figures,
            twist,
            winning,
        })
    }
}

/// A move as the start of a sentence.
pub(crate) fn sentence(played: &Move) -> String {
    let mut text = played.to_string();
    text[..1].make_ascii_uppercase();
    text
}

fn summary(mover_wins: bool, is_over: bool, players: usize) -> String {
    let fate = if mover_wins { "wins" } else { "loses" };
    match (is_over, players, mover_wins) {
        (true, ..) => format!("No move is left, so the player to move {fate}."),
        (_, 2, true) => "The player to move wins, with best play.".into(),
        (_, 2, false) => "The player to move loses, against best play.".into(),
        _ => format!(
            "The player to move {fate}, if all {players} players keep to the preference rule."
        ),
    }
}

fn preference(last_mover: usize, ending: Ending) -> String {
    let rule = match ending {
        Ending::Normal => {
            "each player wants the last move, or else wants it to fall as soon after them as it can"
        }
        Ending::Misere => {
            "each player wants the last move to fall as soon after them as it can, and never to them"
        }
    };
    let who = match last_mover {
        0 => "the player to move".into(),
        seats => format!("the player {} after the mover", counted(seats as u64, "seat")),
    };
    format!(
        "The preference rule: {rule}. Under it, {who} moves last. Players who err or gang up can change that."
    )
}
