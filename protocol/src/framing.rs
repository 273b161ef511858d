//! One message a line, for TCP.

use std::io;

use bytes::{Buf, BufMut, Bytes, BytesMut};
use tokio_util::codec::{Decoder, Encoder};

const BOM: &[u8] = b"\xef\xbb\xbf";

/// What [`LineCodec`] finds in a stream.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Line {
    /// A line, without its ending. It need not be UTF-8: that is for the decoder of JSON to say.
    Whole(Bytes),
    /// A line over the limit. The rest of it is skipped.
    TooLong,
}

/// Splits a stream at LF or CRLF, skipping blank lines and a BOM at the start of one.
///
/// Unlike tokio-util's `LinesCodec`, it goes on after a bad line, and drops an unfinished last
/// line: half of a message is not a message.
#[derive(Debug)]
pub struct LineCodec {
    limit: usize,
    searched: usize,
    skipping: bool,
}

impl LineCodec {
    /// A codec for lines of up to `limit` bytes.
    pub fn new(limit: usize) -> Self {
        Self { limit, searched: 0, skipping: false }
    }
}

impl Decoder for LineCodec {
    type Item = Line;
    type Error = io::Error;

    fn decode(&mut self, buffer: &mut BytesMut) -> io::Result<Option<Line>> {
        let longest = self.limit + BOM.len() + "\r".len();
        while let Some(found) = buffer[self.searched..].iter().position(|&byte| byte == b'\n') {
            let mut line = buffer.split_to(std::mem::take(&mut self.searched) + found).freeze();
            buffer.advance(1);
            if std::mem::take(&mut self.skipping) {
                continue;
            }
            if line.starts_with(BOM) {
                line.advance(BOM.len());
            }
            line.truncate(line.len() - usize::from(line.ends_with(b"\r")));
            if line.len() > self.limit {
                return Ok(Some(Line::TooLong));
            }
            if !line.trim_ascii().is_empty() {
                return Ok(Some(Line::Whole(line)));
            }
        }
        let overflows = !self.skipping && buffer.len() > longest;
        self.skipping |= overflows;
        if self.skipping {
            buffer.clear();
        }
        self.searched = buffer.len();
        Ok(overflows.then_some(Line::TooLong))
    }

    fn decode_eof(&mut self, buffer: &mut BytesMut) -> io::Result<Option<Line>> {
        self.decode(buffer)
    }
}

impl<T: AsRef<[u8]>> Encoder<T> for LineCodec {
    type Error = io::Error;

    fn encode(&mut self, line: T, buffer: &mut BytesMut) -> io::Result<()> {
        buffer.reserve(line.as_ref().len() + 1);
        buffer.put_slice(line.as_ref());
        buffer.put_u8(b'\n');
        Ok(())
    }
}
