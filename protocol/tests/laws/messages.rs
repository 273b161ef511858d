//! What holds of decoding for any bytes. The property tests and the fuzzer share it.

use std::mem::discriminant;

use nimatron_engine::{Budget, Game, Move, Position};
use nimatron_protocol::{ErrorCode, Incoming, MAX_MESSAGE_BYTES, Message, Received};
use serde_json::Value;

const SEARCH_STEPS: u64 = 20_000;

pub fn check(bytes: &[u8]) {
    as_a_request(bytes);
    as_a_message(bytes);
    if let Ok(value) = serde_json::from_slice(bytes) {
        as_a_game(&value);
    }
}

/// A request is sent on unchanged, and a refusal reaches its client with the request's `id`.
fn as_a_request(bytes: &[u8]) {
    let received = Received::decode(bytes);
    let is_json = serde_json::from_slice::<Value>(bytes).is_ok();
    assert_eq!(
        !is_json,
        received.request.as_ref().is_err_and(|why| why.code == ErrorCode::BadJson)
    );
    match &received.request {
        Ok(request) => {
            let encoded = request.encode(received.id.as_ref());
            assert!(!encoded.contains('\n'));
            // A faulty position or move is kept only as its refusal, and is written as null.
            let fields: serde_json::Map<_, _> = serde_json::from_str(&encoded).unwrap();
            if !fields.values().any(Value::is_null) {
                assert_eq!(Received::decode(encoded.as_bytes()), received);
            }
        }
        Err(refusal) => {
            let error = Message::Error(refusal.clone());
            let encoded = error.encode(received.id.as_ref());
            assert!(encoded.len() <= MAX_MESSAGE_BYTES && !encoded.contains('\n'));
            let heard = Incoming::decode(encoded.as_bytes()).unwrap();
            assert_eq!((heard.message, heard.re), (error, received.id));
        }
    }
}

/// What a client can read it can write, and labelling a broadcast equals encoding it again.
fn as_a_message(bytes: &[u8]) {
    let Ok(Incoming { message, re }) = Incoming::decode(bytes) else { return };
    let encoded = message.encode(re.as_ref());
    let again = Incoming::decode(encoded.as_bytes()).unwrap();
    assert_eq!((discriminant(&again.message), &again.re), (discriminant(&message), &re));
    if let Some(re) = &re {
        assert_eq!(Message::relabel(&message.encode(None), re), encoded);
    }
}

/// A position that is let in can be solved and played, and stays one that would be let in.
fn as_a_game(value: &Value) {
    let Ok(game) = Position::read(&value["position"]).and_then(Game::new) else { return };
    let analysis = game.analyse(&mut Budget::new(SEARCH_STEPS));
    let winning = analysis.map(|analysis| analysis.winning_moves).unwrap_or_default();
    assert!(winning.iter().all(|played| game.check(played).is_ok()));
    for played in winning.into_iter().take(3).chain(Move::read(&value["move"])) {
        let mut after = game.clone();
        assert_eq!(after.play(&played).is_ok(), after != game, "only a legal move counts");
        let written = serde_json::to_value(after.position()).unwrap();
        assert_eq!(Position::read(&written).and_then(Game::new).unwrap(), after);
    }
}
