//! Encodes messages without an allocation for each.

use bytes::BytesMut;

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
    /// The text that `write` adds to an empty buffer.
    pub fn encode(&mut self, write: impl FnOnce(&mut Vec<u8>)) -> Text {
        write(&mut self.json);
        if self.json.len() > SHORT_TEXT_BYTES {
            return std::mem::take(&mut self.json).into();
        }

        if self.block.capacity() < self.json.len() {
            self.block = BytesMut::with_capacity(BLOCK_BYTES);
        }
        self.block.extend_from_slice(&self.json);
        self.json.clear();
        self.block.split().freeze()
    }
}
