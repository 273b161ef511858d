//! Properties of the framing and of decoding. `PROPTEST_CASES` asks for a longer run.
#![allow(clippy::unwrap_used)]

mod laws {
    pub mod framing;
    pub mod messages;
}

use bytes::BytesMut;
use nimatron_protocol::{
    Chat, ErrorCode, Incoming, Line, LineCodec, MAX_NUMBER, MAX_REQUEST_BYTES, Message, Received,
    Request, RequestId,
};
use proptest::collection::{btree_map, vec};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};
use tokio_util::codec::{Decoder, Encoder};

const REQUESTS: &str = include_str!("fixtures/requests.jsonl");
const MESSAGES: &str = include_str!("fixtures/messages.jsonl");

const TELNET_OPTIONS: &[&[u8]] = &[b"\xff\xfb\x18", b"\xff\xfd\x03"];
const TELNET_ENDINGS: &[&[u8]] = &[b"\r\n", b"\r\0", b"\n"];

/// Any line of some fixture files.
fn fixture(files: &[&str]) -> impl Strategy<Value = Value> + use<> {
    let lines = files.iter().flat_map(|file| file.lines());
    select(lines.map(|line| serde_json::from_str(line).unwrap()).collect::<Vec<Value>>())
}

fn text() -> impl Strategy<Value = String> {
    vec(any::<char>(), 0..12).prop_map(String::from_iter)
}

fn id() -> impl Strategy<Value = RequestId> {
    prop_oneof![(0..=MAX_NUMBER).prop_map(RequestId::Number), text().prop_map(RequestId::Text)]
}

fn piece_sizes() -> impl Strategy<Value = Vec<usize>> {
    vec(1..40_usize, 1..5)
}

/// Streams that are dense in what the framing cares about.
fn stream() -> impl Strategy<Value = Vec<u8>> {
    const PARTS: &[&[u8]] =
        &[b"\n", b"\r\n", b"\r", b"\xef\xbb\xbf", b"\xef", b" ", b"x", b"{}", b"\xff", b"01234"];
    vec(select(PARTS), 0..60).prop_map(|parts| parts.concat())
}

fn any_json() -> impl Strategy<Value = Value> {
    let edges = json!([null, true, -1, 0.5, MAX_NUMBER, MAX_NUMBER + 1, u64::MAX, "nim"]);
    let leaf = prop_oneof![
        select(edges.as_array().unwrap().clone()),
        (0..9_u64).prop_map(Value::from),
        text().prop_map(Value::from),
    ];
    leaf.prop_recursive(2, 8, 3, |inner| {
        prop_oneof![
            vec(inner.clone(), 0..3).prop_map(Value::from),
            btree_map(text(), inner, 0..3).prop_map(|fields| json!(fields)),
        ]
    })
}

/// The JSON pointer of a value, and of everything inside it.
fn pointers(value: &Value, path: &str) -> Vec<String> {
    let mut found = vec![path.to_owned()];
    match value {
        Value::Object(fields) => {
            for (name, field) in fields {
                found.extend(pointers(field, &format!("{path}/{name}")));
            }
        }
        Value::Array(items) => {
            for (index, item) in items.iter().enumerate() {
                found.extend(pointers(item, &format!("{path}/{index}")));
            }
        }
        _ => {}
    }
    found
}

fn received(value: &Value) -> Received {
    Received::decode(value.to_string().as_bytes())
}

fn incoming(value: &Value) -> Incoming {
    Incoming::decode(value.to_string().as_bytes()).unwrap()
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(0),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_stream_gives_the_same_lines_however_it_is_cut(
        stream in stream(), limit in 0..24_usize, sizes in piece_sizes(),
    ) {
        laws::framing::check(&stream, limit, &sizes);
    }

    #[test]
    fn a_lenient_codec_reads_a_programs_whole_lines_as_any_other_does(
        stream in stream(), limit in 0..24_usize,
    ) {
        let stream = [&stream[..], b"\n"].concat();
        let mut codec = LineCodec::new(limit);
        codec.set_lenient(true);
        let mut buffer = BytesMut::from(&stream[..]);
        let lines = std::iter::from_fn(|| codec.decode_eof(&mut buffer).unwrap());
        prop_assert_eq!(lines.collect::<Vec<_>>(), laws::framing::check(&stream, limit, &[7]));
    }

    #[test]
    fn a_lenient_codec_reads_what_telnet_sends_however_that_is_cut(
        lines in vec((vec(select(TELNET_OPTIONS), 0..3), select(TELNET_ENDINGS)), 0..5),
        (last, is_last_whole) in select(&[("{}", true), ("{", false), ("{\"a", false)][..]),
        size in 1..9_usize,
    ) {
        let mut stream = Vec::new();
        for (options, ending) in &lines {
            stream.extend([&options.concat(), &b"{}"[..], ending].concat());
        }
        stream.extend(last.as_bytes());

        let mut codec = LineCodec::new(24);
        codec.set_lenient(true);
        let mut buffer = BytesMut::new();
        let mut read = Vec::new();
        for piece in stream.chunks(size) {
            buffer.extend_from_slice(piece);
            read.extend(std::iter::from_fn(|| codec.decode(&mut buffer).unwrap()));
        }
        read.extend(codec.decode_eof(&mut buffer).unwrap());
        let count = lines.len() + usize::from(is_last_whole);
        prop_assert_eq!(read, vec![Line::Whole("{}".into()); count]);
    }

    #[test]
    fn requests_with_any_text_arrive_as_they_were_sent(
        said in vec((text(), id()), 0..5), sizes in piece_sizes(),
    ) {
        let chat = |text| Request::Chat(Chat::builder().game("K7QF2M").text(text).build());
        let mut stream = BytesMut::new();
        let mut sent = Vec::new();
        for (text, id) in said {
            let request = chat(text);
            LineCodec::new(0).encode(request.encode(Some(&id)), &mut stream).unwrap();
            sent.push(Some(Received { id: Some(id), request: Ok(request) }));
        }

        let decode = |line| match line {
            Line::Whole(line) => Some(Received::decode(&line)),
            Line::TooLong => None,
        };
        let lines = laws::framing::check(&stream, MAX_REQUEST_BYTES, &sizes);
        prop_assert_eq!(lines.into_iter().map(decode).collect::<Vec<_>>(), sent);
    }

    #[test]
    fn any_value_in_any_field_is_taken_or_refused(
        mut message in fixture(&[REQUESTS, MESSAGES]), at: Index, value in any_json(),
    ) {
        let pointers = pointers(&message, "");
        *message.pointer_mut(at.get::<String>(&pointers)).unwrap() = value;
        laws::messages::check(message.to_string().as_bytes());
    }

    #[test]
    fn any_bytes_at_any_place_are_taken_or_refused(
        message in fixture(&[REQUESTS, MESSAGES]), at: Index, noise in vec(any::<u8>(), 0..4),
    ) {
        let mut bytes = message.to_string().into_bytes();
        let at = at.index(bytes.len());
        bytes.splice(at..=at, noise);
        laws::messages::check(&bytes);
    }

    #[test]
    fn part_of_a_request_is_never_a_request(request in fixture(&[REQUESTS]), at: Index) {
        let bytes = request.to_string().into_bytes();
        let refusal = Received::decode(&bytes[..at.index(bytes.len())]).request.unwrap_err();
        prop_assert_eq!(refusal.code, ErrorCode::BadJson);
    }

    #[test]
    fn an_unknown_field_changes_nothing(
        request in fixture(&[REQUESTS]), message in fixture(&[MESSAGES]), value in any_json(),
    ) {
        let grown = |mut object: Value| {
            object["added_later"] = value.clone();
            object
        };
        prop_assert_eq!(received(&request), received(&grown(request)));
        prop_assert_eq!(incoming(&message), incoming(&grown(message)));
    }

    #[test]
    fn any_id_comes_back_on_any_message(message in fixture(&[MESSAGES]), id in id()) {
        let message = incoming(&message).message;
        let labelled = Message::relabel(&message.encode(None), &id);
        let decoded = Incoming::decode(labelled.as_bytes()).unwrap();
        prop_assert_eq!(decoded, Incoming { message, re: Some(id) });
    }
}
