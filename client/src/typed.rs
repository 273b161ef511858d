//! Reads moves and clocks as people type them. Whether a move is legal is the server's to say.

use std::time::Duration;

use nimatron_protocol::{Board, Clock, MAX_NUMBER, Move, Position};

/// Words that people put between the numbers, and that change nothing.
const FILLER: &[&str] = &["row", "heap", "pile", "take", "remove", "stone", "stones"];

#[derive(Clone, Copy, PartialEq)]
enum Token {
    Number(u64),
    /// A row's letter, as its number: A is 1.
    Letter(u64),
    From,
}

/// Reads a move for a position: `2 3`, `B3`, `2, 3` and `take 3 from row 2` are all the same.
///
/// The error is a sentence that shows what to type.
pub fn parse_move(text: &str, position: &Position) -> Result<Move, String> {
    use Token::{From, Letter, Number};
    let Board::Nim(nim) = &position.board else {
        return serde_json::from_str(text).map_err(|_| move_help(position));
    };
    let (row, take) = match tokens(text)?.as_deref() {
        Some(
            &[Number(row) | Letter(row), Number(take)]
            | &[Number(take), From, Number(row) | Letter(row)],
        ) => (row, take),
        Some(&[Number(take)]) if nim.heaps.len() == 1 => (1, take),
        _ => return Err(move_help(position)),
    };
    let heap = row.checked_sub(1).ok_or("There is no row 0; rows count from 1.")?;
    Ok(Move::Take { heap: usize::try_from(heap).unwrap_or(usize::MAX), take })
}

/// How to type a move in this position's variant.
pub(crate) fn move_help(position: &Position) -> String {
    match &position.board {
        Board::Nim(nim) if nim.heaps.len() == 1 => "Type how many to take, such as 2.",
        Board::Nim(_) => "Type a row and how many to take, such as 2 3 or B 3.",
        _ => "This client does not know this variant; type the move as JSON.",
    }
    .into()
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
            b"from" => tokens.push(Token::From),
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
