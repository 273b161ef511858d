//! Encodes messages without an allocation for each.

use bytes::BytesMut;
use nimatron_protocol::{Message, RequestId};

use crate::model::{SHORT_TEXT_BYTES, Text};

/// Short messages are put one after another in blocks of this size.
const BLOCK_BYTES: usize = 16 * 1024;

#[derive(Default)]
pub(super) struct Encoder {
    /// Each message is written here first, since its length is not known.
    json: Vec<u8>,
    /// What is left of the latest block.
    block: BytesMut,
}

impl Encoder {
    pub fn encode(&mut self, message: &Message, re: Option<&RequestId>) -> Text {
        message.encode_into(re, &mut self.json);
        self.take_text()
    }

    /// A copy of an encoded message, as the answer to a request.
    pub fn relabel(&mut self, encoded: &Text, re: &RequestId) -> Text {
        Message::relabel_into(encoded, re, &mut self.json);
        self.take_text()
    }

    fn take_text(&mut self) -> Text {
        let json = if self.json.len() > SHORT_TEXT_BYTES {
            std::mem::take(&mut self.json).into()
        } else {
            if self.block.capacity() < self.json.len() {
                self.block = BytesMut::with_capacity(BLOCK_BYTES);
            }
            self.block.extend_from_slice(&self.json);
            self.json.clear();
            self.block.split().freeze()
        };
        Text::try_from(json).expect("JSON is text")
    }
}
