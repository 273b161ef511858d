//! From a mistake in a large position, finds one in a position that is small enough to study.

use nimatron_engine::{Game, Position};
use serde_json::{Value, json};

use super::exam::games_by_size;
use super::mistake::{Mistake, Solved};
use super::subject::Subject;

/// How many smaller positions are tried in all.
const MOST_TRIES: usize = 2000;

/// Takes stones away for as long as the program still goes wrong. It can be cancelled.
pub(super) async fn shrink(subject: &mut Subject<'_>, mistake: &mut Mistake) {
    let mut candidates = smaller_games(mistake.game.position()).into_iter();
    for _ in 0..MOST_TRIES {
        // Each further try could take the whole time again.
        if mistake.is_timeout() {
            break;
        }
        let Some(game) = candidates.next() else { break };
        let Ok(solved) = Solved::new(game) else { continue };

        let answer = subject.ask(&solved.game).await;
        if let Some(smaller) = solved.find_mistake(answer) {
            *mistake = smaller;
            candidates = smaller_games(solved.game.position()).into_iter();
        }
    }
}

/// Games like this one with a heap gone or smaller, the fewest stones first.
fn smaller_games(position: &Position) -> Vec<Game> {
    let whole = json!(position);
    let parts = whole["parts"].as_array().map_or(0, Vec::len);
    let boards = (0..parts).map(|part| format!("/parts/{part}")).chain([String::new()]);

    let mut smaller = Vec::new();
    for edit in boards.flat_map(|board| edits(&whole, &board)) {
        if let Some(edited) = edit.apply(&whole)
            && edited.board.stones() < position.board.stones()
        {
            smaller.push(edited);
        }
    }
    smaller.dedup();
    games_by_size(smaller)
}

/// A new value for one field of a position's JSON.
struct Edit {
    /// The field, as a JSON pointer.
    pointer: String,
    value: Value,
}

impl Edit {
    /// The position after the edit, if it still is one.
    fn apply(self, position: &Value) -> Option<Position> {
        let mut edited = position.clone();
        *edited.pointer_mut(&self.pointer)? = self.value;
        Position::read(&edited).ok()
    }
}

/// The ways to shrink the board at a JSON pointer: a part of a sum, or the whole position.
fn edits(position: &Value, board: &str) -> Vec<Edit> {
    let mut edits = Vec::new();

    let pointer = format!("{board}/target");
    if let Some(target) = position.pointer(&pointer) {
        edits.extend(lower_numbers(&pointer, target));
    }

    let pointer = format!("{board}/heaps");
    if let Some(Value::Array(heaps)) = position.pointer(&pointer) {
        for (index, size) in heaps.iter().enumerate() {
            let mut others = heaps.clone();
            others.remove(index);
            edits.push(Edit { pointer: pointer.clone(), value: others.into() });
            edits.extend(lower_numbers(&format!("{pointer}/{index}"), size));
        }
    }
    edits
}

/// Edits that set a number to 1, and then ever closer to what it is, as a search by halves would.
fn lower_numbers(pointer: &str, number: &Value) -> Vec<Edit> {
    let Some(number) = number.as_u64() else { return Vec::new() };

    let mut lower = vec![1];
    let mut gap = number / 2;
    while gap > 0 {
        lower.push(number - gap);
        gap /= 2;
    }
    lower.into_iter().map(|value| Edit { pointer: pointer.into(), value: value.into() }).collect()
}
