//! Sprague and Grundy's method: give each piece a value, and play Nim with the values.

use itertools::Itertools;
use serde::Serialize;

use super::nim_sum;
use super::pieces::{Aim, Piece, Pieces};
use crate::coach::columns::ValueKind;
use crate::coach::method::{Method, Step};
use crate::model::words::{capitalised, listed};
use crate::solve::search::Search;
use crate::solve::theory::{Theory, ValueSource};
use crate::{Ending, Move, TooHard};

/// A game whose pieces are to be given values: a whole position, or one game of a sum.
#[derive(Clone, Copy)]
pub(crate) struct ValuedGame<'a> {
    /// Its index in the sum.
    pub game: Option<usize>,
    pub board: &'a dyn Theory,
}

#[derive(Serialize)]
#[serde(tag = "step", rename_all = "snake_case")]
enum ValuesStep {
    /// Says what values are for.
    UseValues { is_sum: bool },
    /// Finds the values of one game's pieces.
    Values { game: Option<usize>, source: ValueSource, sizes: Vec<u64>, values: Vec<u64> },
    /// Finds the first move that gives a value, in one piece or in any. A move in a row `leaves`
    /// these rows of it.
    TryMoves { piece: Option<Piece>, target: u64, played: Move, leaves: Option<Vec<u64>> },
}

impl Step for ValuesStep {
    fn sentence(&self) -> String {
        match self {
            Self::UseValues { is_sum } => {
                let pieces = if *is_sum { "game, or each of its rows," } else { "row" };
                format!("Give each {pieces} a number, called its value, and work with those.")
            }
            Self::Values { game, source, sizes, values } => {
                let sentence = values_sentence(*source, sizes, values);
                match game {
                    Some(game) => format!("In game {}, {sentence}", game + 1),
                    None => capitalised(sentence),
                }
            }
            Self::TryMoves { piece, target, leaves, .. } => {
                let search = match piece {
                    Some(piece) => format!("in {piece} until one leaves the value {target} there"),
                    None => format!("until one turns a value into {target}"),
                };
                let found = match leaves.as_deref() {
                    None => String::new(),
                    Some([]) => " An empty row has that value.".into(),
                    Some([size]) => format!(" A row of {size} has that value."),
                    Some(sizes) => {
                        format!(" Rows of {} have that value together.", listed(sizes, "and"))
                    }
                };
                format!("Try the moves {search}.{found}")
            }
        }
    }

    fn played(&self) -> Option<Move> {
        match self {
            Self::TryMoves { played, .. } => Some(played.clone()),
            _ => None,
        }
    }
}

/// How the values are found, and what they are. It has no capital letter.
fn values_sentence(source: ValueSource, sizes: &[u64], values: &[u64]) -> String {
    let all_sizes = listed(sizes, "and");
    let all_values = listed(values, "and");
    let of_rows = match sizes {
        [_] => format!("A row of {all_sizes} has the value {all_values}."),
        _ => format!("Rows of {all_sizes} have the values {all_values}."),
    };
    let mex = "the smallest number, from 0 up, that is not the value of";

    match source {
        ValueSource::Size => format!("a row's value is just its size: {all_values}."),
        ValueSource::Remainder { divisor } => format!(
            "a row's value is what is left over when its size is divided by {divisor}. {of_rows}"
        ),
        ValueSource::ToGo { divisor } => format!(
            "the count has {all_sizes} to go. Its value is what is left over when that is divided \
             by {divisor}, which is {all_values}."
        ),
        ValueSource::ShorterRows => {
            format!("a row's value is {mex} a row that it can become in one move. {of_rows}")
        }
        ValueSource::SplitRows => format!(
            "a row's value is {mex} what one move can leave of it. Two rows together have the \
             nim-sum of their values. {of_rows}"
        ),
        ValueSource::WholeGame => format!(
            "the value is {all_values}. It is {mex} a position which that game can reach in one \
             move."
        ),
    }
}

/// The method for games whose values decide them under this ending.
pub(crate) fn method(
    games: &[ValuedGame],
    ending: Ending,
    search: &mut Search,
) -> Result<Method, TooHard> {
    let mut method = Method::default();
    let pieces = add_values(&mut method, games, search)?;
    if let Some(aim) = nim_sum::add_steps(&mut method, &pieces, ending) {
        add_move(&mut method, games, &pieces, &aim, search)?;
    }
    Ok(method)
}

/// Adds the steps that find the values, and returns those.
pub(super) fn add_values(
    method: &mut Method,
    games: &[ValuedGame],
    search: &mut Search,
) -> Result<Pieces, TooHard> {
    let is_sum = games.iter().any(|valued| valued.game.is_some());
    method.add_to_verdict(ValuesStep::UseValues { is_sum });

    let mut pieces = Pieces { kind: ValueKind::Grundy, names: Vec::new(), values: Vec::new() };
    for &ValuedGame { game, board } in games {
        let values = board.values(search)?;
        let names_rows = values.len() > 1 || !is_sum;
        let name = |row| Piece { game, row: names_rows.then_some(row) };
        pieces.names.extend((0..values.len()).map(name));
        pieces.values.extend(&values);

        let sizes = board.heaps().into_owned();
        method.add_to_verdict(ValuesStep::Values {
            game,
            source: board.value_source(),
            sizes,
            values,
        });
    }
    Ok(pieces)
}

/// Adds the step that finds a move with this aim. A game that is over has none.
pub(super) fn add_move(
    method: &mut Method,
    games: &[ValuedGame],
    pieces: &Pieces,
    aim: &Aim,
    search: &mut Search,
) -> Result<(), TooHard> {
    // No move leaves a value as it was, so a piece whose target is its own value is passed over.
    let mut targets = pieces.values.clone();
    let (piece, target) = match *aim {
        Aim::Lower { index, target } => {
            targets[index] = target;
            (Some(pieces.names[index]), target)
        }
        Aim::RaiseToOne => {
            targets.fill(1);
            (None, 1)
        }
    };

    for &ValuedGame { game, board } in games {
        if piece.is_some_and(|piece| piece.game != game) {
            continue;
        }
        let own_pieces = pieces.names.iter().positions(|name| name.game == game);
        let own_targets = own_pieces.map(|index| targets[index]).collect_vec();
        let Some(played) = board.moves_to(&own_targets, 1, search)?.pop() else { continue };

        let leaves = rows_left(board, &played);
        let played = match game {
            Some(game) => played.in_part(game),
            None => played,
        };
        method.add_to_finding(ValuesStep::TryMoves { piece, target, played, leaves });
        break;
    }
    Ok(())
}

/// What a move leaves of its row, if rows have values of their own.
fn rows_left(board: &dyn Theory, played: &Move) -> Option<Vec<u64>> {
    if board.value_source() == ValueSource::WholeGame {
        return None;
    }
    let mut rows = match *played {
        Move::Take { heap, take } => vec![board.heaps()[heap] - take],
        Move::Knock { heap, take, at } => vec![at, board.heaps()[heap] - take - at],
        _ => return None,
    };
    rows.retain(|&size| size > 0);
    Some(rows)
}
