//! Each variant's board and moves in words.

use nimatron_protocol::{Board, Move, MoveRange, Position, Span, counted};
use serde_json::json;

use super::series::joined_with_and;

/// On a board with a larger heap, the stones have no spaces between them.
const MAX_SPACED_STONES: u64 = 30;

/// On a board with a larger heap, all are shown as numbers alone. Beside others that were drawn, it
/// would look empty.
const MAX_DRAWN_STONES: u64 = 64;

/// How many sizes are spelt out in a sentence.
const MAX_LISTED_SIZES: usize = 12;

/// The board, with a line for each heap.
pub fn board(position: &Position) -> Vec<String> {
    board_lines(&position.board)
}

fn board_lines(board: &Board) -> Vec<String> {
    match board {
        _ if board.has_pins() => heap_lines(board, "pin"),
        Board::Fibonacci(game) => {
            let mut lines = heap_lines(board, "stone");
            lines.push(format!("The limit is {}.", game.limit));
            lines
        }
        Board::Count(game) => vec![format!("The count is at {} of {}.", game.said, game.target)],
        Board::Sum(sum) => {
            let mut lines = Vec::new();
            for (part, board) in sum.parts.iter().enumerate() {
                lines.push(format!("{}:", part_name(part, board)));
                lines.extend(board_lines(board).iter().map(|line| format!("  {line}")));
            }
            lines
        }
        Board::Unknown(_) => vec![json!(board).to_string()],
        _ => heap_lines(board, "stone"),
    }
}

fn heap_lines(board: &Board, thing: &str) -> Vec<String> {
    let heaps = board.heaps();
    let largest = heaps.iter().copied().max().unwrap_or(0);

    let mut lines = Vec::new();
    for (heap, &size) in heaps.iter().enumerate() {
        let label = format!("Row {} [{}]", heap + 1, counted(size, thing));
        if largest > MAX_DRAWN_STONES {
            lines.push(label);
        } else if largest > MAX_SPACED_STONES && size > 0 {
            lines.push(format!("{label}: {}", "●".repeat(size as usize)));
        } else {
            lines.push(format!("{label}:{}", " ●".repeat(size as usize)));
        }
    }
    lines
}

/// Sizes as they have been understood: `2 rows, of 1 and 5`.
pub fn rows(sizes: &[u64]) -> String {
    let mut listed: Vec<String> = sizes.iter().take(MAX_LISTED_SIZES).map(u64::to_string).collect();
    if sizes.len() > MAX_LISTED_SIZES {
        listed.push("more".into());
    }
    let count = counted(sizes.len() as u64, "row");
    match joined_with_and(&listed) {
        Some(listed) => format!("{count}, of {listed}"),
        None => count,
    }
}

/// The name of one game of a sum: `Game 2 (kayles)`.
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
            let command = played.to_string();
            let (verb, rest) = command.split_once(' ').unwrap_or_default();
            let past_verb = match verb {
                "take" => "took",
                "knock" => "knocked",
                "say" => "said",
                _ => "played",
            };
            format!("{past_verb} {rest}")
        }
    }
}

/// What the player who left this position, with no move in it, did.
pub(super) fn last_move(position: &Position) -> String {
    match &position.board {
        Board::Count(game) => format!("said {}", game.target),
        Board::Sum(_) | Board::Unknown(_) => "made the last move".into(),
        board if board.stones() > 0 => "made the last move".into(),
        board if board.has_pins() => "took the last pin".into(),
        _ => "took the last stone".into(),
    }
}

/// A range of legal moves: `take 1 to 3 from row 2`.
pub(crate) fn legal(range: &MoveRange) -> String {
    match range {
        MoveRange::Take { heap, take } => format!("take {} from row {}", span(*take), heap + 1),
        MoveRange::Both { take } => format!("take {} from both rows", span(*take)),
        MoveRange::Knock { heap, take, at } => {
            let pins = counted(take.0, "pin");
            let first_pin = span(Span(at.0 + 1, at.1 + 1));
            let which = if at.0 == at.1 { "pin" } else { "any of pins" };
            format!("knock down {pins} of row {}, starting at {which} {first_pin}", heap + 1)
        }
        MoveRange::Takes { k, .. } => format!("take any numbers from up to {}", counted(*k, "row")),
        MoveRange::Say { say } => format!("say {}", span(*say)),
        MoveRange::Part { part, range } => format!("{} in game {}", legal(range), part + 1),
        _ => json!(range).to_string(),
    }
}

fn span(Span(least, most): Span) -> String {
    if least == most { least.to_string() } else { format!("{least} to {most}") }
}

/// How to type a move on this board.
pub(crate) fn move_help(board: &Board) -> &'static str {
    match board {
        Board::Wythoff(_) => "Type a row and how many to take, such as 2 3, or both 3.",
        _ if board.has_pins() => {
            "Type a row and its pins: 1 3 means pin 3 of row 1, and 1 3 5 means its pins 3 to 5."
        }
        Board::Moore(_) => {
            "Type a row and how many to take, for each row that you take from, such as 1 2, 3 1."
        }
        Board::Count(_) => "Type the number that you say.",
        Board::Sum(_) => {
            "Type a game's number and then the move there, such as 1 2 3 for 3 from row 2 of game 1."
        }
        Board::Unknown(_) => "This client does not know this variant; type the move as JSON.",
        _ if board.heaps().len() == 1 => "Type how many to take, such as 2.",
        _ => "Type a row and how many to take, such as 2 3 or B 3.",
    }
}
