//! Every explanation is a method that works.
//!
//! A [`Reader`] does what each step says, with nothing but the board and its own earlier results.
//! It checks each fact that a step states, and arrives at a verdict and a move of its own. Those
//! must be the explanation's, and the brute force must confirm them.

mod columns;
mod one_row;
mod other_games;
mod reader;
mod sample;

use nimatron_engine::Budget;
use serde_json::{Value, json};

use crate::brute::{Oracle, successors};
use crate::game;
use reader::Reader;

/// Follows the explanation of a board, and confirms where it leads.
pub fn confirm(board: &Value, ending: &str, players: usize, oracle: &mut Oracle) {
    let successors = successors(board);
    if successors.is_empty() {
        return;
    }
    let (wins, played) = follow(board, ending, players, oracle);
    let case = format!("{board} {ending} {players}");
    assert_eq!(wins, oracle.truth(board).mover_wins(ending, players), "{case}");
    assert_eq!(played.is_some(), wins, "{case}");

    if let Some(played) = played {
        let next = successors.iter().find(|next| next.played == played).expect("it is legal");
        let has_moved_last = oracle.truth(&next.after).last_mover(ending, players) == players - 1;
        assert_eq!(has_moved_last, ending == "normal", "{case}: {played}");
    }
}

/// The verdict and the move that a reader arrives at, which must be those that are announced.
pub fn follow(
    board: &Value,
    ending: &str,
    players: usize,
    oracle: &mut Oracle,
) -> (bool, Option<Value>) {
    let game = game(board, ending);
    let steps = game.steps(players, &mut Budget::default()).unwrap();
    let (wins, played) = Reader::new(board, ending, players, oracle).follow(&steps);

    let explanation = game.explain(players, &mut Budget::default()).unwrap();
    let case = format!("{board} {ending} {players}");
    let finding = explanation.winning.as_ref().map_or(0, |winning| winning.finding.len());
    let sentences = usize::from(explanation.twist.is_some()) + explanation.reasons.len() + finding;
    assert_eq!(sentences, steps.len(), "{case}");
    assert_eq!(explanation.mover_wins, wins, "{case}");
    assert_eq!(json!(explanation.winning.map(|winning| winning.played)), json!(played), "{case}");
    (wins, played)
}
