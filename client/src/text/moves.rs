//! Reads moves as people type them. Whether a move is legal is the server's to say.

use std::ops::RangeInclusive;

use nimatron_protocol::{Board, Move, Position};

use super::tokens::Token::{Both, From, In, Letter, Number, Say, To};
use super::tokens::{ParseError, Token, tokenise};
use super::words::move_help;

/// Reads a move for a position: `2 3`, `B3`, `2, 3` and `take 3 from row 2` are all the same. So
/// is the move as JSON, and as [`Move`] displays it.
///
/// The error is a sentence that shows what to type.
pub fn parse_move(text: &str, position: &Position) -> Result<Move, String> {
    let board = &position.board;
    let parsed = if text.trim_start().starts_with('{') {
        serde_json::from_str(text).map_err(|_| ParseError::Unrecognised)
    } else {
        tokenise(text).and_then(|tokens| read_move(&tokens, board))
    };

    parsed.map_err(|error| match error {
        ParseError::Unrecognised => move_help(board).into(),
        ParseError::Invalid(why) => why,
    })
}

fn read_move(tokens: &[Token], board: &Board) -> Result<Move, ParseError> {
    match (board, tokens) {
        (Board::Sum(sum), _) => read_part(tokens, &sum.parts),
        _ if board.has_pins() => read_knock(tokens, board.heaps().len()),
        (Board::Moore(game), _) => read_several_takes(tokens, game.heaps.len()),
        (Board::Count(_), &([Number(say)] | [Say, Number(say)])) => Ok(Move::Say { say }),
        (Board::Count(_) | Board::Unknown(_), _) => Err(ParseError::Unrecognised),
        (
            Board::Wythoff(_),
            &([Both, Number(take)] | [Number(take), Both] | [Number(take), From, Both]),
        ) => Ok(Move::Both { take }),
        _ => match read_takes(tokens, board.heaps().len())?[..] {
            [Take { row, take }] => Ok(Move::Take { heap: to_index(row, "row")?, take }),
            _ => Err(ParseError::Unrecognised),
        },
    }
}

/// Reads a move in a sum, whose part is named first, or last after `in`.
fn read_part(tokens: &[Token], parts: &[Board]) -> Result<Move, ParseError> {
    let ([rest @ .., In, Number(number) | Letter(number)]
    | [Number(number) | Letter(number), rest @ ..]) = tokens
    else {
        return Err(ParseError::Unrecognised);
    };

    let part = to_index(*number, "game")?;
    let Some(board) = parts.get(part) else {
        let why = format!("There is no game {number}; the games are 1 to {}.", parts.len());
        return Err(ParseError::Invalid(why));
    };

    match read_move(rest, board) {
        Ok(played) => Ok(played.in_part(part)),
        Err(ParseError::Unrecognised) => Err(ParseError::Invalid(format!(
            "Type {number} for that game, and then the move. {}",
            move_help(board)
        ))),
        Err(invalid) => Err(invalid),
    }
}

/// Reads a row and the pins to knock down in it.
fn read_knock(tokens: &[Token], row_count: usize) -> Result<Move, ParseError> {
    let (row, pins) = match tokens {
        [Number(_)] | [Number(_), To, Number(_)] if row_count == 1 => (1, tokens),
        [pins @ .., From, Number(row) | Letter(row)] | [Number(row) | Letter(row), pins @ ..] => {
            (*row, pins)
        }
        _ => return Err(ParseError::Unrecognised),
    };

    let pins = read_pins(pins)?;
    let heap = to_index(row, "row")?;
    let at = to_index(*pins.start(), "pin")? as u64;
    Ok(Move::Knock { heap, take: pins.end() - at, at })
}

/// Reads one pin, the first and last of several, or all of several.
fn read_pins(tokens: &[Token]) -> Result<RangeInclusive<u64>, ParseError> {
    if let [Number(one), Number(other)] | [Number(one), To, Number(other)] = *tokens {
        return Ok(one.min(other)..=one.max(other));
    }

    let number = |token: &Token| match token {
        Number(pin) => Ok(*pin),
        _ => Err(ParseError::Unrecognised),
    };
    let mut pins = tokens.iter().map(number).collect::<Result<Vec<_>, _>>()?;
    pins.sort_unstable();
    if !pins.is_sorted_by(|pin, next| pin + 1 == *next) {
        return Err(ParseError::Invalid("Name pins that stand side by side.".into()));
    }
    match (pins.first(), pins.last()) {
        (Some(&first), Some(&last)) => Ok(first..=last),
        _ => Err(ParseError::Unrecognised),
    }
}

/// Reads a move of Moore's Nim, which may take from several heaps.
fn read_several_takes(tokens: &[Token], heap_count: usize) -> Result<Move, ParseError> {
    let mut takes = vec![0; heap_count];
    for Take { row, take } in read_takes(tokens, heap_count)? {
        match takes.get_mut(to_index(row, "row")?) {
            Some(count @ 0) => *count = take,
            Some(_) => return Err(ParseError::Invalid(format!("You named row {row} twice."))),
            None => {
                let why = format!("There is no row {row}; the rows are 1 to {heap_count}.");
                return Err(ParseError::Invalid(why));
            }
        }
    }
    Ok(Move::Takes { takes })
}

/// A count of stones, and the heap to take them from as it was typed, counting from 1.
#[derive(Clone, Copy)]
struct Take {
    row: u64,
    take: u64,
}

/// Reads one or more heaps, each with a count. With only one heap, the count is enough.
fn read_takes(mut tokens: &[Token], heap_count: usize) -> Result<Vec<Take>, ParseError> {
    if let &[Number(take)] = tokens
        && heap_count == 1
    {
        return Ok(vec![Take { row: 1, take }]);
    }

    let mut takes = Vec::new();
    while let [Number(take), From, Number(row) | Letter(row), rest @ ..]
    | [Number(row) | Letter(row), Number(take), rest @ ..] = tokens
    {
        takes.push(Take { row: *row, take: *take });
        tokens = rest;
    }

    if takes.is_empty() || !tokens.is_empty() {
        return Err(ParseError::Unrecognised);
    }
    Ok(takes)
}

/// Turns a number that counts from 1 into an index. `thing` is what it numbers.
fn to_index(number: u64, thing: &str) -> Result<usize, ParseError> {
    match number.checked_sub(1) {
        Some(index) => Ok(usize::try_from(index).unwrap_or(usize::MAX)),
        None => Err(ParseError::Invalid(format!("There is no {thing} 0; {thing}s count from 1."))),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_move_is_read_however_it_is_typed() {
        for typed in [
            "2 3",
            "  2\t 3\r",
            "2,3",
            "2, 3",
            "2;3",
            "2:3",
            "2/3",
            "2-3",
            "2 - 3",
            "2.3",
            "(2, 3)",
            "B 3",
            "b3",
            "B-3",
            "２　３",
            "2\u{a0}3",
            "\u{feff}2 3",
            "row 2 take 3",
            "Take 3 stones from row B.",
        ] {
            assert_eq!(
                parse_move(typed, &Position::default()),
                Ok(Move::Take { heap: 1, take: 3 }),
                "{typed}"
            );
        }
    }

    #[test]
    fn each_variant_has_a_short_form_and_reads_a_move_as_it_is_shown() {
        use serde_json::{from_value, json};
        let kayles = json!({"variant": "kayles", "heaps": [4, 9]});
        let treblecross = json!({"variant": "octal", "code": "0.007", "heaps": [9]});
        let three_pins = json!({"heap": 0, "take": 3, "at": 3});
        for (mut board, typed, played) in [
            (treblecross.clone(), "1 4-6", three_pins.clone()),
            (treblecross.clone(), "1 4 5 6", three_pins.clone()),
            (treblecross, "4 to 6", three_pins),
            (
                json!({"variant": "wythoff", "heaps": [4, 9]}),
                "Both 2",
                json!({"both": true, "take": 2}),
            ),
            (
                json!({"variant": "fibonacci", "heaps": [9], "limit": 8}),
                "2",
                json!({"heap": 0, "take": 2}),
            ),
            (
                json!({"variant": "moore", "heaps": [4, 9, 1], "k": 2}),
                "c1, a3",
                json!({"takes": [3, 0, 1]}),
            ),
            (
                json!({"variant": "count", "target": 9, "step": 3, "said": 4}),
                "6",
                json!({"say": 6}),
            ),
            (kayles.clone(), "2 4-5", json!({"heap": 1, "take": 2, "at": 3})),
            (
                json!({"variant": "sum", "parts": [kayles, kayles]}),
                "2 1 3",
                json!({"part": 1, "move": {"heap": 0, "take": 1, "at": 2}}),
            ),
        ] {
            board["ending"] = json!("normal");
            let position: Position = from_value(board).unwrap();
            let expected: Move = from_value(played.clone()).unwrap();
            for text in [typed.to_owned(), expected.to_string(), played.to_string()] {
                assert_eq!(parse_move(&text, &position).as_ref(), Ok(&expected), "{text}");
            }
        }
    }

    #[test]
    fn what_is_not_plainly_one_move_is_never_guessed() {
        for typed in [
            "",
            "23",
            "2 3 4",
            "2 1.5",
            "2 -3",
            "-2 3",
            "0 1",
            "3 B",
            "2 to 3",
            "two 3",
            "2 ٣",
            "1 99999999999999999999",
        ] {
            assert!(parse_move(typed, &Position::default()).is_err(), "{typed}");
        }
    }
}
