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
    /// How many bytes at the start of the buffer are known to hold no line ending.
    searched: usize,
    /// The buffer starts inside a line that has been reported as too long.
    skipping: bool,
}

impl LineCodec {
    /// A codec for lines of up to `limit` bytes.
    pub fn new(limit: usize) -> Self {
        Self { limit, searched: 0, skipping: false }
    }

    /// Takes the next line from the buffer, without its LF, if all of it has come.
    fn take_line(&mut self, buffer: &mut BytesMut) -> Option<Bytes> {
        let offset = buffer[self.searched..].iter().position(|&byte| byte == b'\n')?;
        let line = buffer.split_to(self.searched + offset).freeze();
        buffer.advance(1);
        self.searched = 0;
        Some(line)
    }

    /// Deals with a buffer that holds only the start of a line, which is dropped if it is too long.
    fn hold_unfinished_line(&mut self, buffer: &mut BytesMut) -> Option<Line> {
        let longest = self.limit + BOM.len() + "\r".len();
        let has_just_overflowed = !self.skipping && buffer.len() > longest;
        if has_just_overflowed {
            self.skipping = true;
        }
        if self.skipping {
            buffer.clear();
        }
        self.searched = buffer.len();
        has_just_overflowed.then_some(Line::TooLong)
    }
}

/// A line without any BOM at its start or CR at its end.
fn trimmed(mut line: Bytes) -> Bytes {
    if line.starts_with(BOM) {
        line.advance(BOM.len());
    }
    if line.ends_with(b"\r") {
        line.truncate(line.len() - 1);
    }
    line
}

impl Decoder for LineCodec {
    type Item = Line;
    type Error = io::Error;

    fn decode(&mut self, buffer: &mut BytesMut) -> io::Result<Option<Line>> {
        while let Some(line) = self.take_line(buffer) {
            if self.skipping {
                self.skipping = false;
                continue;
            }

            let line = trimmed(line);
            if line.len() > self.limit {
                return Ok(Some(Line::TooLong));
            }
            if !line.trim_ascii().is_empty() {
                return Ok(Some(Line::Whole(line)));
            }
        }
        Ok(self.hold_unfinished_line(buffer))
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
