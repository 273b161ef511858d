//! Splits a typed move into numbers, letters and the few words that matter.

use nimatron_protocol::MAX_NUMBER;

/// Words that people put between the numbers, and that change nothing.
const FILLER: &[&str] = &[
    "row", "rows", "heap", "pile", "take", "remove", "stone", "stones", "knock", "down", "pin",
    "pins", "and", "game",
];

/// One part of a typed move.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Token {
    Number(u64),
    /// A heap's letter, as its number: A is 1.
    Letter(u64),
    From,
    To,
    In,
    Both,
    Say,
}

/// Why some text is not a move.
pub(super) enum ParseError {
    /// It has the form of no move on the board, so its typist needs an example.
    Unrecognised,
    /// It has the form of a move, with the fault that this sentence names.
    Invalid(String),
}

/// Splits text at everything that is neither a letter nor a digit, and between the two.
pub(super) fn tokenise(text: &str) -> Result<Vec<Token>, ParseError> {
    let text: String = text.chars().map(to_narrow).flat_map(char::to_lowercase).collect();
    let mut tokens = Vec::new();
    let mut rest = text.as_str();

    while let Some(start) = rest.find(char::is_alphanumeric) {
        let (gap, from_word) = rest.split_at(start);
        let is_number = from_word.starts_with(|c: char| c.is_ascii_digit());
        let end = from_word.find(|c: char| !c.is_alphanumeric() || c.is_ascii_digit() != is_number);
        let (word, after) = from_word.split_at(end.unwrap_or(from_word.len()));
        rest = after;

        if is_number {
            // In `2-3` the dash only separates, but in `2 -3` and `-2 3` it is a sign.
            if gap.ends_with(['-', '−']) && (tokens.is_empty() || gap.chars().count() > 1) {
                return Err(ParseError::Invalid("A move has no negative numbers.".into()));
            }
            tokens.push(number(word)?);
        } else if !FILLER.contains(&word) {
            tokens.push(keyword(word)?);
        }
    }
    Ok(tokens)
}

fn number(digits: &str) -> Result<Token, ParseError> {
    match digits.parse() {
        Ok(number) if number <= MAX_NUMBER => Ok(Token::Number(number)),
        _ => Err(ParseError::Invalid("That number is too large.".into())),
    }
}

fn keyword(word: &str) -> Result<Token, ParseError> {
    match word.as_bytes() {
        [letter @ b'a'..=b'z'] => Ok(Token::Letter(u64::from(letter - b'a') + 1)),
        b"from" | b"of" => Ok(Token::From),
        b"to" => Ok(Token::To),
        b"in" => Ok(Token::In),
        b"both" => Ok(Token::Both),
        b"say" => Ok(Token::Say),
        _ => Err(ParseError::Unrecognised),
    }
}

/// East Asian keyboards give full-width digits, letters and punctuation.
fn to_narrow(c: char) -> char {
    match c {
        '！'..='～' => char::from_u32(u32::from(c) - 0xfee0).unwrap_or(c),
        _ => c,
    }
}
