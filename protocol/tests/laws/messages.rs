//! What holds of decoding for any bytes. The property tests and the fuzzer share it.

use std::mem::discriminant;

use nimatron_engine::rand::SeedableRng;
use nimatron_engine::rand::rngs::StdRng;
use nimatron_engine::{Budget, Game, Move, Position, PositionSpec, Preset};
use nimatron_protocol::{Build, ErrorCode, Incoming, MAX_MESSAGE_BYTES, Message, Received};
use serde_json::{Map, Value};

const SEARCH_STEPS: u64 = 20_000;

pub fn check(bytes: &[u8]) {
    as_a_request(bytes);
    as_a_message(bytes);
    if let Ok(value) = serde_json::from_slice(bytes) {
        as_a_game(&value);
        as_a_build(&value);
    }
}

/// A request is sent on unchanged, and a refusal reaches its client with the request's `id`.
fn as_a_request(bytes: &[u8]) {
    let received = Received::decode(bytes);
    let is_json = serde_json::from_slice::<Value>(bytes).is_ok();
    let is_bad_json = received.request.as_ref().is_err_and(|why| why.code == ErrorCode::BadJson);
    assert_eq!(is_bad_json, !is_json);

    match &received.request {
        Ok(request) => {
            let encoded = request.encode(received.id.as_ref());
            assert!(!encoded.contains('\n'));
            if is_written_exactly(&serde_json::from_str(&encoded).unwrap()) {
                assert_eq!(Received::decode(encoded.as_bytes()), received);
            }
        }
        Err(refusal) => {
            let error = Message::Error(refusal.clone());
            let encoded = error.encode(received.id.as_ref());
            assert!(encoded.len() <= MAX_MESSAGE_BYTES && !encoded.contains('\n'));

            let incoming = Incoming::decode(encoded.as_bytes()).unwrap();
            assert_eq!(incoming, Incoming { message: error, re: received.id });
        }
    }
}

/// Whether an encoded request holds all that was decoded. A faulty position or move is kept only as
/// its refusal, and is written as null. A fraction, which only a `build` keeps, may be rounded.
fn is_written_exactly(request: &Map<String, Value>) -> bool {
    !request.values().any(has_null_or_fraction)
}

fn has_null_or_fraction(value: &Value) -> bool {
    match value {
        Value::Array(items) => items.iter().any(has_null_or_fraction),
        Value::Object(fields) => fields.values().any(has_null_or_fraction),
        _ => value.is_null() || value.is_f64(),
    }
}

/// What a client can read it can write, and labelling a broadcast equals encoding it again.
fn as_a_message(bytes: &[u8]) {
    let Ok(Incoming { message, re }) = Incoming::decode(bytes) else { return };
    let encoded = message.encode(re.as_ref());
    let again = Incoming::decode(encoded.as_bytes()).unwrap();
    assert_eq!(discriminant(&again.message), discriminant(&message));
    assert_eq!(again.re, re);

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

/// What is built is a position that would be let in, and asking for it unchanged gives it back.
fn as_a_build(value: &Value) {
    let Ok(build) = serde_json::from_value::<Build>(value.clone()) else { return };
    let Ok(mut spec) = PositionSpec::try_from(build) else { return };
    let presets = Preset::all(&mut StdRng::seed_from_u64(1));
    let Ok(game) = spec.resolve(&presets).and_then(Game::new) else { return };

    let written = serde_json::to_value(game.position()).unwrap();
    spec.position = Some(Position::read(&written).unwrap());
    spec.changes = serde_json::from_value(written).unwrap();
    assert_eq!(&spec.resolve(&presets).unwrap(), game.position());
}
