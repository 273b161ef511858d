//! Rooms' numbers and codes. A room is anything that has a code: a game, a tournament or a class.
//!
//! A code is a keyed permutation of the room's number, by a Feistel network. So a code is never
//! used twice, is hard to guess from others, and leads to its room with no look-up. The scheme is
//! part of the stored format, since the store keeps only the numbers.

use foldhash::HashMap;
use nimatron_protocol::{ErrorCode, Refusal, printable};
use serde::{Deserialize, Serialize};
use siphasher::sip::SipHasher24;

/// No 0, 1, I, L, O or U, which are misread or misheard.
pub(super) const ALPHABET: &[u8; 30] = b"23456789ABCDEFGHJKMNPQRSTVWXYZ";
const BASE: u64 = ALPHABET.len() as u64;
const LENGTH: usize = 6;
const HALF: u64 = BASE.pow(3);
const SPAN: u64 = HALF * HALF;
const ROUNDS: u64 = 8;

/// More than the games that a server holds with the default limits.
const MOST_RECENT_CODES: usize = 50_000;

/// The digit that each byte stands for, in either letter case.
const DIGITS: [Option<u8>; 256] = {
    let mut digits = [None; 256];
    let mut digit = 0;
    while digit < ALPHABET.len() {
        digits[ALPHABET[digit] as usize] = Some(digit as u8);
        digits[ALPHABET[digit].to_ascii_lowercase() as usize] = Some(digit as u8);
        digit += 1;
    }
    digits
};

/// A room's number. Rooms of every kind draw theirs from one counter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(crate) struct RoomId(pub u64);

/// The secret that makes one server's codes its own.
#[derive(Clone, Copy)]
pub(crate) struct Codes(pub [u8; 16]);

impl Codes {
    /// Six characters for the first 729 million rooms, and more after that.
    pub fn code(&self, RoomId(id): RoomId) -> String {
        let mut left = id % SPAN / HALF;
        let mut right = id % HALF;
        for round in 0..ROUNDS {
            let mixed = (left + self.mix(round, right)) % HALF;
            left = right;
            right = mixed;
        }

        let mut number = id / SPAN * SPAN + left * HALF + right;
        let mut digits = Vec::new();
        while number > 0 || digits.len() < LENGTH {
            digits.push(char::from(ALPHABET[(number % BASE) as usize]));
            number /= BASE;
        }
        digits.iter().rev().collect()
    }

    /// The room that a code would name, in either letter case.
    pub fn id(&self, code: &str) -> Option<RoomId> {
        let number = parse(code)?;
        let mut left = number % SPAN / HALF;
        let mut right = number % HALF;
        for round in (0..ROUNDS).rev() {
            let unmixed = (right + HALF - self.mix(round, left)) % HALF;
            right = left;
            left = unmixed;
        }
        (number / SPAN * SPAN).checked_add(left * HALF + right).map(RoomId)
    }

    fn mix(&self, round: u64, half: u64) -> u64 {
        SipHasher24::new_with_key(&self.0).hash(&(round * HALF + half).to_le_bytes()) % HALF
    }
}

/// Remembers the rooms that codes have lately led to. Working one out takes a hash for each round,
/// and every move names its game.
#[derive(Default)]
pub(crate) struct RecentCodes(HashMap<u64, RoomId>);

impl RecentCodes {
    /// The room that a code names. `work_out` is asked only if that is not remembered.
    pub fn id(&mut self, code: &str, work_out: impl Fn(&str) -> Option<RoomId>) -> Option<RoomId> {
        let number = parse(code)?;
        if let Some(&id) = self.0.get(&number) {
            return Some(id);
        }

        let id = work_out(code)?;
        if self.0.len() >= MOST_RECENT_CODES {
            self.0.clear();
        }
        self.0.insert(number, id);
        Some(id)
    }
}

/// The number that a code spells, if that is how [`Codes::code`] would spell it.
fn parse(code: &str) -> Option<u64> {
    let mut number = 0_u64;
    for byte in code.bytes() {
        number = number.checked_mul(BASE)?.checked_add(DIGITS[usize::from(byte)]?.into())?;
    }
    let is_padded = code.as_bytes().first() == ALPHABET.first();
    let is_long_number = code.len() > LENGTH && !is_padded;
    (code.len() == LENGTH || is_long_number).then_some(number)
}

pub(crate) fn no_such_class() -> Refusal {
    let why = "No class has that code. Check each letter, and try again.";
    Refusal::new(ErrorCode::NoSuchGame, why)
}

pub(crate) fn no_such_game(code: &str) -> Refusal {
    let shown: String = printable(code).chars().take(16).collect();
    Refusal::new(ErrorCode::NoSuchGame, format!("No game has the code \"{shown}\"."))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_number_has_its_own_code() {
        let codes = Codes([7; 16]);
        for id in (0..2000).chain(SPAN - 5..SPAN + 5).map(RoomId) {
            let code = codes.code(id);
            assert_eq!(code.len(), if id.0 < SPAN { 6 } else { 7 });
            assert_eq!(codes.id(&code.to_lowercase()), Some(id));
        }
    }

    #[test]
    fn recent_codes_lead_to_the_same_rooms_and_are_bounded() {
        let codes = Codes([7; 16]);
        let mut recent = RecentCodes::default();
        for id in (0..MOST_RECENT_CODES as u64 + 10).map(RoomId) {
            let code = codes.code(id);
            assert_eq!(recent.id(&code, |_| None), None);
            assert_eq!(recent.id(&code, |code| codes.id(code)), Some(id));
            assert_eq!(recent.id(&code.to_lowercase(), |_| None), Some(id));
        }
        assert_eq!(recent.0.len(), 10);
    }

    #[test]
    fn other_text_names_no_game() {
        for text in ["", "K7QF2", "2K7QF2M", "K7QF2O", "ZZZZZZZZZZZZZZZZZZ", "K7QF2é"] {
            assert_eq!(Codes([7; 16]).id(text), None, "{text}");
        }
    }
}
