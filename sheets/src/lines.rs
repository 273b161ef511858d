//! A file's lines, one at a time and each of a bounded length.

use std::io::{self, BufRead};

use crate::text::{Unreadable, check_is_text};

/// This is the longest message of the protocol, so any position fits.
pub(crate) const MOST_LINE_BYTES: usize = 1 << 20;

pub(crate) struct Line {
    /// It counts from 1.
    pub number: usize,
    pub text: String,
    /// It is over the limit, and `text` is only its start.
    is_cut: bool,
}

impl Line {
    /// Checks that the line is whole, and is text.
    pub fn check(&self) -> Result<(), Unreadable> {
        if self.is_cut && !self.text.contains('\0') {
            let why = format!("This line is over {} MiB long.", MOST_LINE_BYTES >> 20);
            return Err(Unreadable(why));
        }
        check_is_text(&self.text)
    }
}

/// A line ends with a line feed, a carriage return, or both.
pub(crate) struct Lines<R> {
    file: R,
    count: usize,
    /// The last line ended with a carriage return, so a line feed may still belong to it.
    is_after_return: bool,
    /// The rest of the last line is still to be skipped.
    is_in_cut_line: bool,
}

impl<R: BufRead> Lines<R> {
    pub fn new(file: R) -> Self {
        Self { file, count: 0, is_after_return: false, is_in_cut_line: false }
    }

    pub fn next_line(&mut self) -> io::Result<Option<Line>> {
        while self.is_in_cut_line {
            self.read_piece()?;
        }
        let Some(bytes) = self.read_piece()? else { return Ok(None) };

        self.count += 1;
        let text = String::from_utf8_lossy(&bytes).into_owned();
        Ok(Some(Line { number: self.count, text, is_cut: self.is_in_cut_line }))
    }

    /// Reads to the end of the line, or to just past the limit; `None` at the end of the file.
    fn read_piece(&mut self) -> io::Result<Option<Vec<u8>>> {
        if std::mem::take(&mut self.is_after_return) && self.file.fill_buf()?.starts_with(b"\n") {
            self.file.consume(1);
        }
        self.is_in_cut_line = false;

        let mut piece = Vec::new();
        while piece.len() <= MOST_LINE_BYTES {
            let ready = self.file.fill_buf()?;
            if ready.is_empty() {
                return Ok((!piece.is_empty()).then_some(piece));
            }

            let ready = &ready[..ready.len().min(MOST_LINE_BYTES + 1 - piece.len())];
            if let Some(end) = ready.iter().position(|byte| b"\r\n".contains(byte)) {
                piece.extend(&ready[..end]);
                self.is_after_return = ready[end] == b'\r';
                self.file.consume(end + 1);
                return Ok(Some(piece));
            }
            piece.extend(ready);
            let length = ready.len();
            self.file.consume(length);
        }
        self.is_in_cut_line = true;
        Ok(Some(piece))
    }
}
