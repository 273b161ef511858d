//! Why a position is won or lost.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;

use super::reasoning::Reasoning;
use crate::model::words::{capitalised, counted};
use crate::solve::search::Search;
use crate::{Board, Budget, Ending, Figure, Game, Move, TooHard, Twist};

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

        let board = &self.position().board;
        let Reasoning { mut reasons, figures, twist, .. } =
            reasoning(board, self.ending(), players, search)?;
        if self.is_over() {
            reasons.clear();
        } else if players > 2 {
            let last_mover = self.rules().forecast(self.ending(), players, search)?.last_mover;
            reasons.push(preference_rule(last_mover, self.ending()));
        }

        let winning = self.explain_winning_move(players, search)?;
        let summary = self.summary(mover_wins, players);
        Ok(Explanation { mover_wins, summary, reasons, figures, twist, winning })
    }

    fn explain_winning_move(
        &self,
        players: usize,
        search: &mut Search,
    ) -> Result<Option<WinningMove>, TooHard> {
        let Some(played) = self.first_win(players, search)? else {
            return Ok(None);
        };
        let after = self.position().board.after(&played);
        let Reasoning { figures, lost, .. } = reasoning(&after, self.ending(), players, search)?;

        let text = match players {
            2 => format!("{}. That leaves {lost}.", capitalised(&played)),
            _ => format!("{}.", capitalised(&played)),
        };
        Ok(Some(WinningMove { played, text, figures }))
    }

    fn summary(&self, mover_wins: bool, players: usize) -> String {
        let outcome = if mover_wins { "wins" } else { "loses" };
        if self.is_over() {
            format!("No move is left, so the player to move {outcome}.")
        } else if players > 2 {
            format!(
                "The player to move {outcome}, if all {players} players keep to the preference \
                 rule."
            )
        } else if mover_wins {
            "The player to move wins, with best play.".into()
        } else {
            "The player to move loses, against best play.".into()
        }
    }
}

fn reasoning(
    board: &Board,
    ending: Ending,
    players: usize,
    search: &mut Search,
) -> Result<Reasoning, TooHard> {
    if players == 2 {
        return board.rules().explain(ending, search);
    }
    let searched = || Reasoning::searched("No formula covers this game for so many players");
    Ok(board.rules().explain_forecast(ending, players).unwrap_or_else(searched))
}

/// States the preference rule, and who moves last under it.
fn preference_rule(last_mover: usize, ending: Ending) -> String {
    let rule = match ending {
        Ending::Normal => {
            "each player wants the last move, or else wants it to fall as soon after them as it can"
        }
        Ending::Misere => {
            "each player wants the last move to fall as soon after them as it can, and never to \
             them"
        }
    };
    let who = match last_mover {
        0 => "the player to move".into(),
        seats => format!("the player {} after the mover", counted(seats as u64, "seat")),
    };
    format!(
        "The preference rule: {rule}. Under it, {who} moves last. Players who err or gang up can \
         change that."
    )
}
