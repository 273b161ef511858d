//! One message a line, for TCP.

use std::io;

use bytes::{Buf, BufMut, Bytes, BytesMut};
use serde::de::IgnoredAny;
use tokio_util::codec::{Decoder, Encoder};

use crate::telnet;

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
    is_lenient: bool,
}

impl LineCodec {
    /// A codec for lines of up to `limit` bytes.
    pub fn new(limit: usize) -> Self {
        Self { limit, searched: 0, skipping: false, is_lenient: false }
    }

    /// Has the codec bear with a person at a terminal tool, and not only with a program.
    ///
    /// - A last line needs no ending, unless it is JSON that has been cut short.
    /// - The options that `telnet` offers are skipped, and its CR NUL ends a line.
    /// - Ctrl-C or Ctrl-D at the start of a line, as `telnet` sends them, is an error of the kind
    ///   [`io::ErrorKind::ConnectionAborted`].
    pub fn set_lenient(&mut self, is_lenient: bool) {
        self.is_lenient = is_lenient;
    }

    /// Where the first line in the buffer ends, if all of it has come.
    fn find_end(&self, buffer: &[u8]) -> Option<usize> {
        // Telnet may end a line with a carriage return and a zero byte.
        let candidates = memchr::memchr2_iter(b'\n', 0, &buffer[self.searched..]);
        let is_end = |&at: &usize| match buffer[at] {
            b'\n' => true,
            _ => self.is_lenient && buffer[..at].ends_with(b"\r"),
        };
        candidates.map(|offset| self.searched + offset).find(is_end)
    }

    /// Takes a line of this length from the buffer; `None` if it is blank. Skipping a blank line
    /// only moves the buffer's start, so a flood of them is cheap.
    fn take_line(&self, buffer: &mut BytesMut, length: usize) -> Option<Line> {
        let mut text = &buffer[..length];
        if self.is_lenient {
            text = telnet::without_options(text);
        }
        text = text.strip_prefix(BOM).unwrap_or(text);
        let start = length - text.len();
        text = text.strip_suffix(b"\r").unwrap_or(text);

        let is_too_long = text.len() > self.limit;
        if is_too_long || text.trim_ascii().is_empty() {
            buffer.advance(length);
            return is_too_long.then_some(Line::TooLong);
        }
        let end = start + text.len();
        Some(Line::Whole(buffer.split_to(length).freeze().slice(start..end)))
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

fn is_cut_short(json: &[u8]) -> bool {
    serde_json::from_slice::<IgnoredAny>(json).is_err_and(|why| why.is_eof())
}

impl Decoder for LineCodec {
    type Item = Line;
    type Error = io::Error;

    fn decode(&mut self, buffer: &mut BytesMut) -> io::Result<Option<Line>> {
        while let Some(end) = self.find_end(buffer) {
            self.searched = 0;
            if std::mem::take(&mut self.skipping) {
                buffer.advance(end + 1);
                continue;
            }

            let line = self.take_line(buffer, end);
            buffer.advance(1);
            if line.is_some() {
                return Ok(line);
            }
        }

        if self.is_lenient && !self.skipping && telnet::is_hang_up(buffer) {
            return Err(io::ErrorKind::ConnectionAborted.into());
        }
        Ok(self.hold_unfinished_line(buffer))
    }

    fn decode_eof(&mut self, buffer: &mut BytesMut) -> io::Result<Option<Line>> {
        let line = self.decode(buffer)?;
        if line.is_some() || !self.is_lenient {
            return Ok(line);
        }

        self.searched = 0;
        match self.take_line(buffer, buffer.len()) {
            Some(Line::Whole(last)) if is_cut_short(&last) => Ok(None),
            last => Ok(last),
        }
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
