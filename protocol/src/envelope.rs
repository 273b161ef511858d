//! Requests and messages as JSON, with the `id` and `re` that pair an answer with its request.
//!
//! A server's reading of requests is in `received.rs`.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Message, Request};

/// Room for `re` with any number.
const LABEL_BYTES: usize = 24;

/// A label that a client puts on a request, and gets back on its answer.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(untagged)]
pub enum RequestId {
    /// A whole number.
    Number(u64),
    /// Any text.
    Text(String),
}

impl From<u64> for RequestId {
    fn from(number: u64) -> Self {
        Self::Number(number)
    }
}

impl Request {
    /// The request as JSON, with its `id` if it has one.
    pub fn encode(&self, id: Option<&RequestId>) -> String {
        text_of(|json| write_labelled(self, "id", id, json))
    }
}

// Encoding is `inline` so that it is compiled with the server, which is optimised for speed.
impl Message {
    /// The message as JSON, with `re` if it answers a request that had an `id`.
    #[inline]
    pub fn encode(&self, re: Option<&RequestId>) -> String {
        text_of(|json| self.encode_into(re, json))
    }

    /// The same as [`Message::encode`], but added to a buffer.
    #[inline]
    pub fn encode_into(&self, re: Option<&RequestId>, json: &mut Vec<u8>) {
        write_labelled(self, "re", re, json);
    }

    /// Adds `re` to a message that [`Message::encode`] has written without one, so that the
    /// requester's copy of a broadcast needs no second encoding.
    pub fn relabel(encoded: &str, re: &RequestId) -> String {
        text_of(|json| Self::relabel_into(encoded.as_bytes(), re, json))
    }

    /// The same as [`Message::relabel`], but added to a buffer.
    #[inline]
    pub fn relabel_into(encoded: &[u8], re: &RequestId, json: &mut Vec<u8>) {
        json.reserve(encoded.len() + LABEL_BYTES);
        json.extend_from_slice(encoded);
        add_label("re", re, json);
    }
}

fn text_of(write: impl FnOnce(&mut Vec<u8>)) -> String {
    let mut json = Vec::new();
    write(&mut json);
    String::from_utf8(json).expect("JSON is text")
}

fn write_json(value: &impl Serialize, json: &mut Vec<u8>) {
    serde_json::to_writer(json, value).expect("wire types have only string keys");
}

fn write_labelled(
    object: &impl Serialize,
    field: &str,
    id: Option<&RequestId>,
    json: &mut Vec<u8>,
) {
    write_json(object, json);
    if let Some(id) = id {
        add_label(field, id, json);
    }
}

/// Adds a field with the id to the object at the end of `json`.
#[inline]
fn add_label(field: &str, id: &RequestId, json: &mut Vec<u8>) {
    json.pop();
    for part in [",\"", field, "\":"] {
        json.extend_from_slice(part.as_bytes());
    }
    write_json(id, json);
    json.push(b'}');
}

/// What a client makes of the bytes of one message.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
pub struct Incoming {
    /// The message.
    #[serde(flatten)]
    pub message: Message,
    /// The `id` of the request that it answers.
    pub re: Option<RequestId>,
}

impl Incoming {
    /// Decodes one line or frame, bearing with whatever a newer server may add.
    pub fn decode(bytes: &[u8]) -> serde_json::Result<Self> {
        serde_json::from_slice(bytes)
    }
}
