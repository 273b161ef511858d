//! Reads the commonest request by far: a take from one heap, spelt as our own clients spell it.
//!
//! Matching that one spelling takes a fraction of the time that a JSON parser needs. Any other
//! gives `None`, and is left to the parser.

use crate::{Move, Play};

/// With no more digits than this, a number is within the protocol's limit.
const MOST_DIGITS: usize = 15;

/// The move, and the request's `id` if it has one.
pub(crate) fn read(request: &[u8]) -> Option<(Play, Option<u64>)> {
    let rest = request.strip_prefix(br#"{"type":"move","game":""#)?;
    let (game, rest) = code(rest)?;
    let (ply, rest) = number(rest.strip_prefix(br#"","ply":"#)?)?;
    let (heap, rest) = number(rest.strip_prefix(br#","move":{"heap":"#)?)?;
    let (take, rest) = number(rest.strip_prefix(br#","take":"#)?)?;
    let id = match rest {
        b"}}" => None,
        _ => match number(rest.strip_prefix(br#"},"id":"#)?)? {
            (id, b"}") => Some(id),
            _ => return None,
        },
    };

    let played = Move::Take { heap: heap.try_into().ok()?, take };
    Some((Play::new(game, ply, played), id))
}

/// The letters and digits at the start, and the rest.
fn code(text: &[u8]) -> Option<(&str, &[u8])> {
    let (code, rest) = text.split_at(text.iter().position(|byte| !byte.is_ascii_alphanumeric())?);
    Some((str::from_utf8(code).ok()?, rest))
}

/// The whole number at the start, and the rest.
fn number(text: &[u8]) -> Option<(u64, &[u8])> {
    let (digits, rest) = text.split_at(text.iter().position(|byte| !byte.is_ascii_digit())?);
    let has_leading_zero = matches!(digits, [b'0', _, ..]);
    if has_leading_zero || !(1..=MOST_DIGITS).contains(&digits.len()) {
        return None;
    }
    let number = digits.iter().fold(0, |number, digit| 10 * number + u64::from(digit - b'0'));
    Some((number, rest))
}
