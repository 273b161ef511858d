//! Each variant's board and moves in words.

use nimatron_protocol::{Board, Move, MoveRange, Position, Span};
use serde_json::json;

use super::counted;

/// A larger heap is shown as a number alone.
const DRAWN_STONES: u64 = 30;

/// The board, a line a row.
pub fn board(position: &Position) -> Vec<String> {
    lines(&position.board)
}

fn lines(board: &Board) -> Vec<String> {
    let rows = |thing: &str| -> Vec<String> {
        let row = |(&size, number): (&u64, usize)| {
            let label = format!("Row {number} [{}]", counted(size, thing));
            if size > DRAWN_STONES {
                label
            } else {
                format!("{label}:{}", " ●".repeat(size as usize))
            }
        };
        board.heaps().iter().zip(1..).map(row).collect()
    };
    match board {
        Board::Kayles(_) => rows("pin"),
        Board::Fibonacci(game) => {
            [rows("stone"), vec![format!("The limit is {}.", game.limit)]].concat()
        }
        Board::Count(game) => vec![format!("The count is at {} of {}.", game.said, game.target)],
        Board::Sum(sum) => {
            let part = |(part, board)| {
                let inside = lines(board).into_iter().map(|line| format!("  {line}"));
                [format!("{}:", part_name(part, board))].into_iter().chain(inside)
            };
            sum.parts.iter().enumerate().flat_map(part).collect()
        }
        Board::Unknown(_) => vec![json!(board).to_string()],
        _ => rows("stone"),
    }
}

/// `Game 2 (kayles)`.
pub(crate) fn part_name(part: usize, board: &Board) -> String {
    format!("Game {} ({})", part + 1, board.variant())
}

/// A move in the past tense: `took 3 stones from row 2`.
pub fn did(played: &Move) -> String {
    match played {
        Move::Take { heap, take } => {
            format!("took {} from row {}", counted(*take, "stone"), heap.saturating_add(1))
        }
        Move::Part { part, played } => {
            format!("{} in game {}", did(played), part.saturating_add(1))
        }
        _ => {
            let told = played.to_string();
            let (verb, rest) = told.split_once(' ').unwrap_or_default();
            let past = match verb {
                "take" => "took",
                "knock" => "knocked",
                "say" => "said",
                _ => "played",
            };
            format!("{past} {rest}")
        }
    }
}

/// What the player who left this position, with no move in it, did.
pub(crate) fn last_move(position: &Position) -> String {
    match &position.board {
        Board::Count(game) => format!("said {}", game.target),
        Board::Kayles(_) => "took the last pin".into(),
        board if board.stones() > 0 || matches!(board, Board::Sum(_) | Board::Unknown(_)) => {
            "made the last move".into()
        }
        _ => "took the last stone".into(),
    }
}

/// Some legal moves: `take 1 to 3 from row 2`.
pub(crate) fn legal(range: &MoveRange) -> String {
    let span = |Span(least, most): Span| {
        if least == most { least.to_string() } else { format!("{least} to {most}") }
    };
    match range {
        MoveRange::Take { heap, take } => format!("take {} from row {}", span(*take), heap + 1),
        MoveRange::Both { take } => format!("take {} from both rows", span(*take)),
        MoveRange::Knock { heap, take, at } => {
            format!(
                "knock down {} of row {}, from pin {}",
                counted(take.0, "pin"),
                heap + 1,
                span(Span(at.0 + 1, at.1 + 1))
            )
        }
        MoveRange::Takes { k, .. } => format!("take any numbers from up to {}", counted(*k, "row")),
        MoveRange::Say { say } => format!("say {}", span(*say)),
        MoveRange::Part { part, range } => format!("{} in game {}", legal(range), part + 1),
        _ => json!(range).to_string(),
    }
}
