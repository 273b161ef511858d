//! The verdict on a position.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::search::Search;
use crate::{Budget, Ending, Game, Move, TooHard};

/// Who wins a two-player game with best play, and how.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Analysis {
    /// Whether the player to move can force a win. In misère, one who has no move has won.
    pub mover_wins: bool,
    /// The Grundy value: in normal play only, and only where it is known.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub grundy: Option<u64>,
    /// The ending is normal, but the Grundy value needs more search than the budget allows.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub grundy_unknown: bool,
    /// The moves that keep the win: all of them, unless `more` is set.
    pub winning_moves: Vec<Move>,
    /// The list of winning moves is not complete.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub more: bool,
}

impl Analysis {
    /// The longest list of winning moves.
    pub const MAX_MOVES: usize = 100;
}

impl Game {
    /// Solves the position exactly, or says that it cannot within the budget.
    pub fn analyse(&self, budget: &mut Budget) -> Result<Analysis, TooHard> {
        let rules = self.rules();
        let ending = self.ending();
        let search = &mut Search::new(budget);

        let mover_wins = rules.mover_wins(ending, search)?;
        let mut winning_moves = Vec::new();
        let mut more = false;
        if mover_wins {
            winning_moves = rules.winning_moves(ending, Analysis::MAX_MOVES + 1, search)?;
            more = winning_moves.len() > Analysis::MAX_MOVES || !rules.lists_every_win();
            winning_moves.truncate(Analysis::MAX_MOVES);
        }

        let grundy = match ending {
            Ending::Misere => None,
            Ending::Normal if mover_wins => rules.grundy(search).ok(),
            Ending::Normal => Some(0),
        };
        let grundy_unknown = ending == Ending::Normal && grundy.is_none();
        Ok(Analysis { mover_wins, grundy, grundy_unknown, winning_moves, more })
    }

    /// Whether the player to move wins a game of `players`. With three or more, that holds only if
    /// all keep to the preference rule.
    pub fn mover_wins(&self, players: usize, budget: &mut Budget) -> Result<bool, TooHard> {
        self.seat_wins(0, self.clamp_players(players), &mut Search::new(budget))
    }

    /// One winning move, always the same; `None` if there is none.
    pub fn winning_move(
        &self,
        players: usize,
        budget: &mut Budget,
    ) -> Result<Option<Move>, TooHard> {
        self.first_win(self.clamp_players(players), &mut Search::new(budget))
    }

    /// Whether a budget like this one finds the best move here and in every position to come.
    pub fn is_solved(&self, players: usize, budget: &mut Budget) -> bool {
        let rules = self.rules();
        let ending = self.ending();
        let players = self.clamp_players(players);

        // The margin covers what a later position costs beyond its search.
        budget.with_half(|half| {
            // Players may drop out, so a game of any size must be solved for two.
            let search = &mut Search::new(half);
            if rules.winning_moves(ending, 1, search).is_err()
                || rules.spend_worst_moves_to(search).is_err()
            {
                return false;
            }
            if players == 2 || self.is_over() {
                return true;
            }
            rules.spend_worst_forecast(ending, players, &mut Search::new(half)).is_ok()
        })
    }

    /// Whether the player `seat` seats after the mover wins.
    pub(crate) fn seat_wins(
        &self,
        seat: usize,
        players: usize,
        search: &mut Search,
    ) -> Result<bool, TooHard> {
        let ending = self.ending();
        if players == 2 {
            return Ok(self.rules().mover_wins(ending, search)? == (seat == 0));
        }

        let last_mover = if self.is_over() {
            players - 1
        } else {
            self.rules().forecast(ending, players, search)?.last_mover
        };
        Ok(ending.is_won(last_mover == seat))
    }

    /// The first winning move; `None` if there is none.
    pub(crate) fn first_win(
        &self,
        players: usize,
        search: &mut Search,
    ) -> Result<Option<Move>, TooHard> {
        if self.is_over() || !self.seat_wins(0, players, search)? {
            return Ok(None);
        }
        if players == 2 {
            return Ok(self.rules().winning_moves(self.ending(), 1, search)?.pop());
        }
        let forecast = self.rules().forecast(self.ending(), players, search)?;
        Ok(forecast.best.or_else(|| self.smallest_move()))
    }
}
