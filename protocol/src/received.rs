//! How a server reads a request, and what it says of one that it cannot read.
//!
//! There are three ways to read one, and the quickest that fits is taken: [`usual_take`] for a take
//! as our own clients write it, [`PlainMove`] for most other moves, and a general way for the rest.

use serde::Deserialize;
use serde_json::Value;

use crate::{
    ErrorCode, MAX_NUMBER, Move, Play, Refusal, Request, RequestId, Strict, VERSION, usual_take,
};

/// How much of a request that is not JSON is searched for the likely mistake.
const ADVICE_BYTES: usize = 1024;

/// What a server makes of the bytes of one request.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Received {
    /// The request's `id`, if one could be read.
    pub id: Option<RequestId>,
    /// The request, or the refusal that it earns.
    pub request: Result<Request, Refusal>,
}

impl Received {
    /// Decodes one line or frame. Any bytes give a request or a refusal.
    pub fn decode(bytes: &[u8]) -> Self {
        match usual_take::read(bytes).or_else(|| PlainMove::read(bytes)) {
            Some((play, id)) => {
                Self { id: id.map(RequestId::Number), request: Ok(Request::Move(play)) }
            }
            None => Self::decode_any(bytes),
        }
    }

    fn decode_any(bytes: &[u8]) -> Self {
        let value: Value = match serde_json::from_slice(bytes) {
            Ok(value) => value,
            Err(why) => {
                let advice = likely_mistake(bytes, &why);
                let message = format!(
                    "That is not JSON ({why}). {advice}Send one object at a time, such as \
                     {{\"type\":\"hello\",\"version\":{VERSION}}}."
                );
                return Refusal::new(ErrorCode::BadJson, message).into();
            }
        };

        let request = read_request(&value);
        match read_id(&value["id"]) {
            Ok(id) => Self { id, request },
            Err(bad_id) => match request {
                // The request's other refusals rank above a malformed `id`.
                Err(refusal) if refusal.code != ErrorCode::BadMessage => refusal.into(),
                _ => bad_id.into(),
            },
        }
    }
}

impl From<Refusal> for Received {
    fn from(refusal: Refusal) -> Self {
        Self { id: None, request: Err(refusal) }
    }
}

/// A request of type `move` with no other field. It is read without building a [`Value`] of it all.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct PlainMove<'a> {
    r#type: &'a str,
    game: &'a str,
    ply: u64,
    r#move: Option<Strict<Move>>,
    id: Option<u64>,
}

impl<'a> PlainMove<'a> {
    /// The move and its `id`. It gives `None` for anything unusual, which the general way then
    /// accepts or explains.
    fn read(bytes: &'a [u8]) -> Option<(Play, Option<u64>)> {
        // Serde would also take a struct's fields from an array.
        if !bytes.starts_with(b"{") {
            return None;
        }
        let Self { r#type, game, ply, r#move, id } = serde_json::from_slice(bytes).ok()?;
        if r#type != "move" || id.is_some_and(|id| id > MAX_NUMBER) {
            return None;
        }
        Some((Play { game: game.to_owned(), ply, played: r#move? }, id))
    }
}

/// A sentence for a person who has typed or pasted something that is not JSON, if one fits.
fn likely_mistake(bytes: &[u8], why: &serde_json::Error) -> &'static str {
    let text = String::from_utf8_lossy(&bytes[..bytes.len().min(ADVICE_BYTES)]);
    let first_word = text.split_whitespace().next().unwrap_or_default();
    if why.is_eof() {
        "It stops too soon; over TCP, a whole request goes on one line. "
    } else if ["GET", "HEAD", "POST"].iter().any(|method| first_word.eq_ignore_ascii_case(method)) {
        "For HTTP, connect again and send GET / HTTP/1.1 and then an empty line. "
    } else if text.contains('\0') || str::from_utf8(bytes).is_err() {
        "It must be text in UTF-8. "
    } else if text.contains(['\u{8}', '\u{1b}', '\u{7f}']) {
        "Your terminal has sent a key such as Backspace or an arrow; paste the line instead. "
    } else if text.contains(['“', '”', '„', '‘', '’']) {
        "It has curly quotes, which must be straight double ones. "
    } else if first_word.starts_with('\'') || text.replace(' ', "").starts_with("{'") {
        "It has single quotes, and JSON has only double ones. "
    } else {
        ""
    }
}

fn bad_message(message: impl std::fmt::Display) -> Refusal {
    Refusal::new(ErrorCode::BadMessage, message)
}

fn read_id(id: &Value) -> Result<Option<RequestId>, Refusal> {
    match (id, id.as_u64()) {
        (Value::Null, _) => Ok(None),
        (Value::String(text), _) => Ok(Some(RequestId::Text(text.clone()))),
        (_, Some(number)) if number <= MAX_NUMBER => Ok(Some(number.into())),
        _ => Err(bad_message(format!("An \"id\" is text or a whole number up to {MAX_NUMBER}."))),
    }
}

fn read_request(value: &Value) -> Result<Request, Refusal> {
    let Some(kind) = value["type"].as_str() else {
        return Err(bad_message("A message is a JSON object with a \"type\"."));
    };
    if kind == "hello" {
        check_version(&value["version"])?;
    }

    match Request::deserialize(value) {
        Ok(Request::Unknown) => {
            let message = format!("There is no request {:?}.", clipped(kind, 40));
            Err(Refusal::new(ErrorCode::UnknownType, message))
        }
        Ok(request) => Ok(request),
        Err(why) => {
            let why = clipped(&why.to_string(), 200).replace("u64", "a whole number");
            Err(bad_message(format!("This \"{kind}\" is malformed: {why}.")))
        }
    }
}

/// Refuses a `hello` of another version, whose other fields may mean anything.
fn check_version(version: &Value) -> Result<(), Refusal> {
    match version.as_u64() {
        Some(version) if version != VERSION => {
            let message = format!("This server speaks version {VERSION}, not {version}.");
            let mut refusal = Refusal::new(ErrorCode::UnsupportedVersion, message);
            refusal.supported = Some(vec![VERSION]);
            Err(refusal)
        }
        _ => Ok(()),
    }
}

/// The first `most` characters of some text, to quote in a refusal.
fn clipped(text: &str, most: usize) -> String {
    text.chars().take(most).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    const USUAL: &str =
        r#"{"type":"move","game":"K7QF2M","ply":4,"move":{"heap":0,"take":1},"id":7}"#;

    fn assert_ways_agree(bytes: &[u8]) {
        assert_eq!(
            Received::decode(bytes),
            Received::decode_any(bytes),
            "{}",
            bytes.escape_ascii()
        );
    }

    #[test]
    fn a_take_from_our_own_clients_is_read_the_shortest_way() {
        let play = Play::new("K7QF2M", 40, Move::Take { heap: 0, take: 12 });
        for id in [None, Some(7)] {
            let request = Request::Move(play.clone()).encode(id.map(RequestId::from).as_ref());
            assert_eq!(usual_take::read(request.as_bytes()), Some((play.clone(), id)));
        }
    }

    #[test]
    fn the_ways_to_read_a_move_agree_whichever_byte_is_added_changed_or_left_out() {
        let usual = USUAL.as_bytes();
        for (index, &present) in usual.iter().enumerate() {
            let (before, after) = (&usual[..index], &usual[index + 1..]);
            assert_ways_agree(&[before, after].concat());
            for byte in 0..=u8::MAX {
                assert_ways_agree(&[before, &[byte], after].concat());
                assert_ways_agree(&[before, &[present, byte], after].concat());
            }
        }
    }

    #[test]
    fn the_last_of_a_repeated_field_counts_and_a_null_id_is_none() {
        let request = USUAL.replace(":1", r#":1,"take":2"#).replace(":7", r#":7,"id":null"#);
        let play = Play::new("K7QF2M", 4, Move::Take { heap: 0, take: 2 });
        let expected = Received { id: None, request: Ok(Request::Move(play)) };
        assert_eq!(Received::decode(request.as_bytes()), expected);
    }

    #[test]
    fn the_ways_to_read_a_move_agree_on_unusual_ones_too() {
        let changes = [
            ("", ""),
            (r#":"move""#, r#":"resign""#),
            (r#","id":7"#, ""),
            (":7", ":null"),
            (":7", r#":"7""#),
            (":7", ":9007199254740992"),
            (":7", r#":7,"id":8"#),
            (":4", ":4.0"),
            (":4", ":-0"),
            ("take", "tale"),
            (":0", ":999999999999999"),
            (":1", ":999999999999999"),
            (":1", ":9007199254740991"),
            (":1", ":9007199254740992"),
            (":1", r#":1,"at":0"#),
            (":1", r#":1,"at":null"#),
            (":1", r#":1,"take":2"#),
            ("K7", r"K\u0037"),
            (r#"{"heap":0,"take":1}"#, "[0,1]"),
            (r#"{"heap":0,"take":1}"#, "null"),
            (r#""move":{"heap":0,"take":1},"#, ""),
            (USUAL, r#"["move","K7QF2M",4,{"heap":0,"take":1},7]"#),
        ];
        for (from, to) in changes {
            assert_ways_agree(USUAL.replace(from, to).as_bytes());
        }
    }
}
