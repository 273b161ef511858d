//! Reads moves and clocks as people type them. Whether a move is legal is the server's to say.

use std::time::Duration;

use nimatron_protocol::{Board, Clock, MAX_NUMBER, Move, Position};

/// Words that people put between the numbers, and that change nothing.
const FILLER: &[&str] = &[
    "row", "rows", "heap", "pile", "take", "remove", "stone", "stones", "knock", "down", "pin",
    "pins", "and", "game",
];

#[derive(Clone, Copy, PartialEq)]
enum Token {
    Number(u64),
    /// A row's letter, as its number: A is 1.
    Letter(u64),
    From,
    In,
    Both,
    Say,
}

/// Reads a move for a position: `2 3`, `B3`, `2, 3` and `take 3 from row 2` are all the same. So
/// is the move as JSON, and as [`Move`] displays it.
///
/// The error is a sentence that shows what to type.
pub fn parse_move(text: &str, position: &Position) -> Result<Move, String> {
    let help = || move_help(position);
    if text.trim_start().starts_with('{') {
        return serde_json::from_str(text).map_err(|_| help());
    }
    read(&tokens(text)?.ok_or_else(help)?, &position.board).unwrap_or_else(|| Err(help()))
}

fn index(number: u64, thing: &str) -> Result<usize, String> {
    let index = number
        .checked_sub(1)
        .ok_or_else(|| format!("There is no {thing} 0; {thing}s count from 1."))?;
    Ok(usize::try_from(index).unwrap_or(usize::MAX))
}

/// `None` if the tokens have the shape of no move on this board.
fn read(tokens: &[Token], board: &Board) -> Option<Result<Move, String>> {
    use Token::{Both, From, In, Letter, Number, Say};
    Some(match (board, tokens) {
        (
            Board::Sum(sum),
            [rest @ .., In, Number(part) | Letter(part)] | [Number(part) | Letter(part), rest @ ..],
        ) => {
            let found = index(*part, "game").and_then(|at| {
                let missing =
                    || format!("There is no game {part}; the games are 1 to {}.", sum.parts.len());
                Ok((at, sum.parts.get(at).ok_or_else(missing)?))
            });
            found.and_then(|(at, board)| {
                let help = || {
                    format!("Type {part} for that game, and then the move. {}", board_help(board))
                };
                Ok(read(rest, board).ok_or_else(help)??.in_part(at))
            })
        }
        (Board::Count(_), &([Number(say)] | [Say, Number(say)])) => Ok(Move::Say { say }),
        (
            Board::Wythoff(_),
            &([Both, Number(take)] | [Number(take), Both] | [Number(take), From, Both]),
        ) => Ok(Move::Both { take }),
        (Board::Kayles(game), [Number(pin)]) if game.heaps.len() == 1 => knock(1, &[Number(*pin)])?,
        (
            Board::Kayles(_),
            [pins @ .., From, Number(row) | Letter(row)] | [Number(row) | Letter(row), pins @ ..],
        ) => knock(*row, pins)?,
        (Board::Moore(game), _) => spread(&takes(tokens, game.heaps.len())?, game.heaps.len()),
        (Board::Count(_) | Board::Kayles(_) | Board::Sum(_) | Board::Unknown(_), _) => return None,
        _ => {
            let [(row, take)] = takes(tokens, board.heaps().len())?[..] else { return None };
            index(row, "row").map(|heap| Move::Take { heap, take })
        }
    })
}

/// Rows, each with a count.
fn takes(mut tokens: &[Token], rows: usize) -> Option<Vec<(u64, u64)>> {
    use Token::{From, Letter, Number};
    if let (&[Number(take)], 1) = (tokens, rows) {
        return Some(vec![(1, take)]);
    }
    let mut found = Vec::new();
    while let [Number(take), From, Number(row) | Letter(row), rest @ ..]
    | [Number(row) | Letter(row), Number(take), rest @ ..] = tokens
    {
        found.push((*row, *take));
        tokens = rest;
    }
    (tokens.is_empty() && !found.is_empty()).then_some(found)
}

fn spread(taken: &[(u64, u64)], rows: usize) -> Result<Move, String> {
    let mut takes = vec![0; rows];
    for &(row, take) in taken {
        match takes.get_mut(index(row, "row")?) {
            Some(count @ 0) => *count = take,
            Some(_) => return Err(format!("You named row {row} twice.")),
            None => return Err(format!("There is no row {row}; the rows are 1 to {rows}.")),
        }
    }
    Ok(Move::Takes { takes })
}

fn knock(row: u64, pins: &[Token]) -> Option<Result<Move, String>> {
    let (first, take) = match *pins {
        [Token::Number(pin)] => (pin, 1),
        [Token::Number(one), Token::Number(other)] if one.abs_diff(other) == 1 => {
            (one.min(other), 2)
        }
        [Token::Number(_), Token::Number(_)] => {
            return Some(Err("Name two pins that stand side by side.".into()));
        }
        _ => return None,
    };
    Some(
        index(row, "row")
            .and_then(|heap| Ok(Move::Knock { heap, take, at: index(first, "pin")? as u64 })),
    )
}

/// How to type a move in this position's variant.
pub(crate) fn move_help(position: &Position) -> String {
    board_help(&position.board).into()
}

fn board_help(board: &Board) -> &'static str {
    match board {
        Board::Wythoff(_) => "Type a row and how many to take, such as 2 3, or both 3.",
        Board::Kayles(_) => {
            "Type a row and then one pin or two, counted from the left, such as 1 3 or 1 3 4."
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

/// `None` if there is a word that is no part of a move.
fn tokens(text: &str) -> Result<Option<Vec<Token>>, String> {
    let text: String = text.chars().map(narrow).flat_map(char::to_lowercase).collect();
    let mut tokens = Vec::new();
    let mut rest = text.as_str();
    while let Some(start) = rest.find(char::is_alphanumeric) {
        let (gap, from_word) = rest.split_at(start);
        let digits = from_word.starts_with(|c: char| c.is_ascii_digit());
        let end = from_word.find(|c: char| !c.is_alphanumeric() || c.is_ascii_digit() != digits);
        let word;
        (word, rest) = from_word.split_at(end.unwrap_or(from_word.len()));
        // In `2-3` the dash only separates, but in `2 -3` and `-2 3` it is a sign.
        if digits && gap.ends_with(['-', '−']) && (tokens.is_empty() || gap.chars().count() > 1) {
            return Err("A move has no negative numbers.".into());
        }
        match word.as_bytes() {
            _ if digits => tokens.push(Token::Number(
                word.parse()
                    .ok()
                    .filter(|&number| number <= MAX_NUMBER)
                    .ok_or("That number is too large.")?,
            )),
            [letter @ b'a'..=b'z'] => tokens.push(Token::Letter(u64::from(letter - b'a') + 1)),
            b"from" | b"of" => tokens.push(Token::From),
            b"in" => tokens.push(Token::In),
            b"both" => tokens.push(Token::Both),
            b"say" => tokens.push(Token::Say),
            _ if FILLER.contains(&word) => {}
            _ => return Ok(None),
        }
    }
    Ok(Some(tokens))
}

/// East Asian keyboards give full-width digits, letters and punctuation.
fn narrow(c: char) -> char {
    match c {
        '！'..='～' => char::from_u32(u32::from(c) - 0xfee0).unwrap_or(c),
        _ => c,
    }
}

/// Reads a clock: `5+3` is five minutes and three seconds a move, and units work too (`30s+500ms`).
pub fn parse_clock(text: &str) -> Result<Clock, String> {
    let ms = |part: &str, unit_secs: f64| {
        let part = part.trim().to_lowercase();
        let duration = match part.parse::<f64>() {
            Ok(count) => Duration::try_from_secs_f64(count * unit_secs).ok()?,
            Err(_) => humantime::parse_duration(&part).ok()?,
        };
        u64::try_from(duration.as_millis()).ok()
    };
    let (initial, increment) = text.split_once('+').unwrap_or((text, "0"));
    match (ms(initial, 60.0), ms(increment, 1.0)) {
        (Some(initial_ms @ 1..), Some(increment_ms)) => Ok(Clock { initial_ms, increment_ms }),
        _ => Err("give minutes and seconds a move, as in 5+3, or units, as in 30s+1s".into()),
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
        for (mut board, typed, played) in [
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
            let (position, expected): (Position, Move) =
                (from_value(board).unwrap(), from_value(played.clone()).unwrap());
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
            "two 3",
            "2 ٣",
            "1 99999999999999999999",
        ] {
            assert!(parse_move(typed, &Position::default()).is_err(), "{typed}");
        }
    }

    #[test]
    fn clocks_are_minutes_and_seconds_unless_they_have_units() {
        for (typed, initial_ms, increment_ms) in
            [("5+3", 300_000, 3000), ("0.5", 30_000, 0), ("30S + 500ms", 30_000, 500)]
        {
            assert_eq!(parse_clock(typed), Ok(Clock { initial_ms, increment_ms }));
        }
        for typed in ["", "0", "-1", "5+", "fast", "inf", "nan"] {
            assert!(parse_clock(typed).is_err(), "{typed}");
        }
    }
}
